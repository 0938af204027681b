#include "record/codec.h"

#include "os/memory.h"

#include <stdlib.h>
#include <windows.h>

struct Codec {
    Encoding encoding;
};

// UTF-16 is the system's own, and has none.
static const UINT code_pages[ENCODING_COUNT] = {CP_UTF8, 932, 20932, 28591};

Codec *codec_open(Encoding encoding) {
    if (code_pages[encoding] && !IsValidCodePage(code_pages[encoding]))
        return NULL;
    Codec *codec = memory_zeroed(1, sizeof *codec);
    codec->encoding = encoding;
    return codec;
}

void codec_close(Codec *codec) {
    memory_free(codec);
}

Encoding codec_encoding(const Codec *codec) {
    return codec->encoding;
}

bool codec_convert(Codec *codec, bool encodes, StringView input, Text *output) {
    const UINT from = encodes ? CP_UTF8 : code_pages[codec->encoding];
    const UINT to = encodes ? code_pages[codec->encoding] : CP_UTF8;
    const int length = (int)input.length;
    if (length == 0)
        return true;
    wchar_t *units = memory_zeroed(input.length, sizeof *units);
    int count = length % 2 == 0 ? length / 2 : 0;
    if (from)
        count = MultiByteToWideChar(from, MB_ERR_INVALID_CHARS, input.start, length, units, length);
    else if (codec->encoding == ENCODING_UTF16_BIG)
        _swab((char *)input.start, (char *)units, 2 * count);
    else
        CopyMemory(units, input.start, 2 * (size_t)count);
    char *bytes = memory_zeroed(input.length, 3);
    const int size = WideCharToMultiByte(to, encodes ? 0 : WC_ERR_INVALID_CHARS, units, count,
                                         bytes, 3 * count, NULL, NULL);
    text_append_bytes(output, bytes, (size_t)size);
    memory_free(units);
    memory_free(bytes);
    return size > 0;
}
