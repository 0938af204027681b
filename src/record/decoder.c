#include "record/decoder.h"

void decoder_destroy(Decoder *decoder) {
    for (Encoding encoding = 0; encoding < ENCODING_COUNT; encoding++)
        codec_close(decoder->codecs[encoding]);
    *decoder = (Decoder){0};
}

// The bytes above ASCII in a line.
typedef struct {
    size_t count, longest_run;
    bool odd_run;
    bool below_a1, below_c0;
    bool beyond_half_width_kana; // a byte that Shift_JIS would hardly have on its own
} Survey;

static Survey survey_of(Word line) {
    Survey survey = {0};
    size_t run = 0;
    for (size_t i = 0; i <= line.length; i++) {
        const unsigned char byte = (unsigned char)line.start[i];
        if (byte < 0x80) {
            survey.odd_run |= run % 2 == 1;
            run = 0;
            continue;
        }
        survey.count++;
        survey.below_a1 |= byte < 0xa1;
        survey.below_c0 |= byte < 0xc0;
        survey.beyond_half_width_kana |= byte >= 0xe0 || (run % 2 == 0 && byte <= 0xa5);
        survey.longest_run = ++run > survey.longest_run ? run : survey.longest_run;
    }
    return survey;
}

// Appends nothing unless the whole line is in this encoding.
static bool try_encoding(Decoder *decoder, Encoding encoding, Word line, Text *utf8) {
    if (!decoder->codecs[encoding])
        decoder->codecs[encoding] = codec_open(encoding);
    if (!decoder->codecs[encoding])
        return false;
    const size_t before = utf8->length;
    if (codec_decode(decoder->codecs[encoding], line, utf8) > 0) {
        utf8->data[utf8->length = before] = '\0';
        return false;
    }
    decoder->latest = encoding;
    return true;
}

static void append_damaged(const Decoder *decoder, Word line, Text *utf8) {
    if (decoder->latest != ENCODING_UTF8) {
        codec_decode(decoder->codecs[decoder->latest], line, utf8);
        return;
    }
    for (const char *at = line.start; *at;)
        utf8_append(utf8, utf8_next(&at));
}

static bool append_legacy(Decoder *decoder, Word line, Text *utf8) {
    if (decoder->latest == ENCODING_SHIFT_JIS && try_encoding(decoder, decoder->latest, line, utf8))
        return true;
    const Survey survey = survey_of(line);
    // Accented letters that stand singly among ASCII ones are Latin-1.
    if (decoder->latest == ENCODING_UTF8 && !survey.below_c0 && survey.odd_run &&
        survey.longest_run <= 2) {
        for (size_t i = 0; i < line.length; i++)
            utf8_append(utf8, (unsigned char)line.start[i]);
        return true;
    }
    const bool like_euc = !survey.below_a1 && !survey.odd_run &&
                          (survey.beyond_half_width_kana || decoder->latest == ENCODING_EUC_JP);
    if ((like_euc && try_encoding(decoder, ENCODING_EUC_JP, line, utf8)) ||
        try_encoding(decoder, ENCODING_SHIFT_JIS, line, utf8))
        return true;
    append_damaged(decoder, line, utf8);
    return false;
}

bool decoder_append(Decoder *decoder, Word line, Text *utf8) {
    if (text_is_ascii(line)) {
        text_append_bytes(utf8, line.start, line.length);
        return true;
    }
    if (utf8_valid_length(line.start) < line.length)
        return append_legacy(decoder, line, utf8);
    // A character or two of another encoding can be well-formed UTF-8 by chance.
    if (decoder->latest != ENCODING_UTF8 && survey_of(line).count <= 4 &&
        try_encoding(decoder, decoder->latest, line, utf8))
        return true;
    decoder->latest = ENCODING_UTF8;
    text_append_bytes(utf8, line.start, line.length);
    return true;
}
