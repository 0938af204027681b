#include "board/system.h"

#include "os/windows/wide.h"

#include <shellapi.h>
#include <stdlib.h>
#include <wincrypt.h>

bool system_random_bytes(uint8_t *bytes, size_t count, Error *error) {
    HCRYPTPROV provider;
    if (!CryptAcquireContextW(&provider, NULL, NULL, PROV_RSA_FULL, CRYPT_VERIFYCONTEXT))
        return FAIL(error, "no random numbers: %s", error_of_code(GetLastError()).message);
    const bool ok = CryptGenRandom(provider, (DWORD)count, bytes) ||
                    FAIL(error, "no random numbers: %s", error_of_code(GetLastError()).message);
    CryptReleaseContext(provider, 0);
    return ok;
}

bool system_open_link(const char *link) {
    enum { LAST_ERROR_CODE = 32 };
    wchar_t *wide = wide_string(link, CP_UTF8);
    const INT_PTR result = (INT_PTR)ShellExecuteW(NULL, L"open", wide, NULL, NULL, SW_SHOWNORMAL);
    free(wide);
    return result > LAST_ERROR_CODE;
}
