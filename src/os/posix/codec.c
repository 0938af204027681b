#include "os/encoding.h"

#include "os/memory.h"

#include <errno.h>
#include <iconv.h>

struct Codec {
    iconv_t decoder, encoder;
};

static bool is_open(iconv_t converter) {
    return (intptr_t)converter != -1;
}

static void close_converter(void *converter, size_t size) {
    (void)size;
    resource_untrack(converter);
    iconv_close(converter);
}

static iconv_t open_converter(const char *to, const char *from) {
    iconv_t converter = iconv_open(to, from);
    if (!is_open(converter) && errno == ENOMEM)
        memory_exhausted();
    return is_open(converter) ? resource_track((Resource){converter, 0, close_converter})
                              : converter;
}

Codec *codec_open(Encoding encoding) {
    static const char *const names[ENCODING_COUNT] = {"UTF-8", "CP932", "EUC-JP"};
    Codec *codec = memory_zeroed(1, sizeof *codec);
    codec->decoder = open_converter("UTF-8", names[encoding]);
    codec->encoder = open_converter(names[encoding], "UTF-8");
    if (is_open(codec->decoder) && is_open(codec->encoder))
        return codec;
    codec_close(codec);
    return NULL;
}

void codec_close(Codec *codec) {
    if (codec && is_open(codec->decoder))
        close_converter(codec->decoder, 0);
    if (codec && is_open(codec->encoder))
        close_converter(codec->encoder, 0);
    memory_free(codec);
}

// Converts up to the end, or to the first character that cannot be converted. Returns what is left.
static Word convert(iconv_t converter, Word input, Text *output) {
    char *from = (char *)input.start;
    bool output_full = true;
    while (input.length > 0 && output_full) {
        char chunk[4096];
        char *to = chunk;
        size_t room = sizeof chunk;
        output_full =
            iconv(converter, &from, &input.length, &to, &room) == (size_t)-1 && errno == E2BIG;
        text_append_bytes(output, chunk, sizeof chunk - room);
    }
    return (Word){from, input.length};
}

size_t codec_decode(Codec *codec, Word bytes, Text *utf8) {
    size_t replaced = 0;
    for (; (bytes = convert(codec->decoder, bytes, utf8)).length > 0; replaced++) {
        utf8_append(utf8, REPLACEMENT_CHARACTER);
        bytes = (Word){bytes.start + 1, bytes.length - 1};
    }
    return replaced;
}

size_t codec_encode(Codec *codec, Word utf8, Text *bytes) {
    size_t replaced = 0;
    for (; (utf8 = convert(codec->encoder, utf8, bytes)).length > 0; replaced++) {
        text_append_char(bytes, '?');
        do
            utf8 = (Word){utf8.start + 1, utf8.length - 1};
        while (utf8.length > 0 && (utf8.start[0] & 0xc0) == 0x80);
    }
    return replaced;
}
