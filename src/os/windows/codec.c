#include "os/encoding.h"

#include "os/memory.h"
#include "os/windows/wide.h"

struct Codec {
    UINT code_page;
};

Codec *codec_open(Encoding encoding) {
    static const UINT pages[ENCODING_COUNT] = {CP_UTF8, CODE_PAGE_SHIFT_JIS, CODE_PAGE_EUC_JP};
    if (!IsValidCodePage(pages[encoding]))
        return NULL;
    Codec *codec = memory_zeroed(1, sizeof *codec);
    codec->code_page = pages[encoding];
    return codec;
}

void codec_close(Codec *codec) {
    memory_free(codec);
}

// Appends nothing unless all of it is well formed.
static bool decode_whole(UINT code_page, Word bytes, Text *utf8) {
    wchar_t *units = memory_zeroed(bytes.length, sizeof *units);
    const int count = MultiByteToWideChar(code_page, MB_ERR_INVALID_CHARS, bytes.start,
                                          (int)bytes.length, units, (int)bytes.length);
    wide_append(utf8, units, (size_t)count);
    memory_free(units);
    return count > 0;
}

size_t codec_decode(Codec *codec, Word bytes, Text *utf8) {
    if (decode_whole(codec->code_page, bytes, utf8))
        return 0;
    size_t replaced = 0;
    const size_t longest = codec->code_page == CP_UTF8 ? 4 : 2;
    while (bytes.length > 0) {
        size_t size = 1;
        while (!decode_whole(codec->code_page, (Word){bytes.start, size}, utf8)) {
            if (++size > longest || size > bytes.length) {
                utf8_append(utf8, REPLACEMENT_CHARACTER);
                replaced++;
                size = 1;
                break;
            }
        }
        bytes = (Word){bytes.start + size, bytes.length - size};
    }
    return replaced;
}

// Where the JIS standard and Windows give the same Shift_JIS character different numbers.
static wchar_t as_windows_has_it(wchar_t unit) {
    static const wchar_t pairs[][2] = {
        {0x2014, 0x2015}, {0x2016, 0x2225}, {0x2212, 0xff0d}, {0x301c, 0xff5e}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (unit == pairs[i][0])
            return pairs[i][1];
    return unit;
}

static bool encode_unit(UINT code_page, wchar_t unit, Text *bytes) {
    if (code_page == CODE_PAGE_SHIFT_JIS)
        unit = as_windows_has_it(unit);
    char encoded[4];
    BOOL is_missing = FALSE;
    const int size = WideCharToMultiByte(code_page, WC_NO_BEST_FIT_CHARS, &unit, 1, encoded,
                                         sizeof encoded, NULL, &is_missing);
    if (size == 0 || is_missing)
        return false;
    text_append_bytes(bytes, encoded, (size_t)size);
    return true;
}

size_t codec_encode(Codec *codec, Word utf8, Text *bytes) {
    if (codec->code_page == CP_UTF8)
        return codec_decode(codec, utf8, bytes);
    wchar_t *units = memory_zeroed(utf8.length, sizeof *units);
    const int count =
        MultiByteToWideChar(CP_UTF8, 0, utf8.start, (int)utf8.length, units, (int)utf8.length);
    size_t replaced = 0;
    for (int i = 0; i < count; i++) {
        if (units[i] < 0x80) {
            text_append_char(bytes, (char)units[i]);
        } else if (!IS_LOW_SURROGATE(units[i]) && !encode_unit(codec->code_page, units[i], bytes)) {
            text_append_char(bytes, '?');
            replaced++;
        }
    }
    memory_free(units);
    return replaced;
}
