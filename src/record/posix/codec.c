#include "record/codec.h"

#include "os/memory.h"

#include <errno.h>
#include <iconv.h>

struct Codec {
    Encoding encoding;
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
    static const char *const names[ENCODING_COUNT] = {"UTF-8",      "CP932",    "EUC-JP",
                                                      "ISO-8859-1", "UTF-16LE", "UTF-16BE"};
    Codec *codec = memory_zeroed(1, sizeof *codec);
    codec->encoding = encoding;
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

Encoding codec_encoding(const Codec *codec) {
    return codec->encoding;
}

bool codec_convert(Codec *codec, bool encodes, StringView input, Text *output) {
    const size_t before = output->length;
    char *from = (char *)input.start;
    for (bool goes_on = true; input.length > 0 && goes_on;) {
        char chunk[4096];
        char *to = chunk;
        size_t room = sizeof chunk;
        goes_on = iconv(encodes ? codec->encoder : codec->decoder, &from, &input.length, &to,
                        &room) == (size_t)-1 &&
                  errno == E2BIG;
        text_append_bytes(output, chunk, sizeof chunk - room);
    }
    if (input.length > 0)
        output->data[output->length = before] = '\0';
    return input.length == 0;
}
