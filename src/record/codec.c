#include "record/codec.h"

#include <string.h>

bool codec_decode(Codec *codec, StringView bytes, Text *utf8) {
    if (codec_convert(codec, false, bytes, utf8))
        return true;
    const size_t unit = codec_encoding(codec) >= ENCODING_UTF16_LITTLE ? 2 : 1;
    while (bytes.length >= unit) {
        size_t size = unit;
        while (!codec_convert(codec, false, (StringView){bytes.start, size}, utf8)) {
            size += unit;
            if (size > 4 || size > bytes.length) {
                utf8_append(utf8, REPLACEMENT_CHARACTER);
                size = unit;
                break;
            }
        }
        bytes = (StringView){bytes.start + size, bytes.length - size};
    }
    return false;
}

static uint32_t twin_of(uint32_t character) {
    // In pairs: the JIS standard's number for a character, and that of Windows.
    for (const uint32_t *pair = U"—―‖∥−－〜～¢￠£￡¬￢"; *pair; pair += 2)
        if (pair[0] == character)
            return pair[1];
    return character;
}

bool codec_encode(Codec *codec, StringView utf8, bool exact, Text *bytes) {
    Text twins = {0};
    Text encoded = {0};
    Text decoded = {0};
    for (const char *at = utf8.start; !exact && at < utf8.start + utf8.length;)
        utf8_append(&twins, twin_of(utf8_next(&at)));
    if (!exact)
        utf8 = (StringView){text_string(&twins), twins.length};
    // Systems put a likeness in the place of some characters, and do not say so.
    const bool ok =
        codec_convert(codec, true, utf8, &encoded) &&
        codec_convert(codec, false, (StringView){encoded.data, encoded.length}, &decoded) &&
        decoded.length == utf8.length &&
        memcmp(text_string(&decoded), utf8.start, utf8.length) == 0;
    if (ok)
        text_append_bytes(bytes, encoded.data, encoded.length);
    text_destroy(&twins);
    text_destroy(&encoded);
    text_destroy(&decoded);
    return ok;
}
