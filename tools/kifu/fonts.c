#include "kifu/fonts.h"

// groff's fonts have no letters with a macron, so it strikes one over the other.
const ExtraCharacter extra_characters[] = {
    {U'ā', "amacron", "\\o'a\\[a-]'"},
    {U'ē', "emacron", "\\o'e\\[a-]'"},
    {U'ī', "imacron", "\\o'\\[.i]\\[a-]'"},
    {U'ō', "omacron", "\\o'o\\[a-]'"},
    {U'ū', "umacron", "\\o'u\\[a-]'"},
    {U'Ō', "Omacron", "\\Z'\\v!-.2m!\\h!.2m!\\[a-]'O"},
    {U'œ', "oe", "\\[oe]"},
    {U'‘', "quoteleft", "\\[oq]"},
    {U'’', "quoteright", "\\[cq]"},
    {U'“', "quotedblleft", "\\[lq]"},
    {U'”', "quotedblright", "\\[rq]"},
    {U'–', "endash", "\\[en]"},
    {U'—', "emdash", "\\[em]"},
    {U'…', "ellipsis", "..."},
};

const int extra_character_count = COUNT_OF(extra_characters);

int extra_character_index(uint32_t character) {
    for (int i = 0; i < extra_character_count; i++)
        if (extra_characters[i].character == character)
            return i;
    return -1;
}

void font_coverage_destroy(FontCoverage *coverage) {
    codec_close(coverage->codec);
}

static bool font_has(FontCoverage *coverage, uint32_t character) {
    const bool only_basic = coverage->fonts == FONTS_LATEX;
    for (const uint32_t *missing = U"«»ÐðÞþ"; only_basic && *missing; missing++)
        if (character == *missing)
            return false;
    if (!is_japanese(character))
        return true;
    if (character > 0xffff || (character >= 0xe000 && character < 0xf900))
        return false;
    if (!coverage->codec)
        coverage->codec = codec_open(ENCODING_SHIFT_JIS);
    if (!coverage->codec)
        return true;
    Text utf8 = {0};
    Text bytes = {0};
    utf8_append(&utf8, character);
    const bool found = codec_encode(coverage->codec, view_of(utf8.data), false, &bytes);
    const unsigned char lead = (unsigned char)text_string(&bytes)[0];
    const bool is_basic = bytes.length == 2 && lead != 0x87 && lead <= 0xea;
    text_destroy(&utf8);
    text_destroy(&bytes);
    return found && (is_basic || !only_basic);
}

static uint32_t stand_in_for(const FontCoverage *coverage, uint32_t character) {
    // In pairs. The basic set lacks the first of each, or has it under another code than Windows.
    static const uint32_t basic[] = U"☗▲☖△髙高﨑崎～〜－-∥|＼\\￠¢￡£￢¬";
    for (const uint32_t *pair = coverage->fonts == FONTS_LATEX ? basic : U"☗▲☖△"; *pair; pair += 2)
        if (pair[0] == character)
            return pair[1];
    return 0;
}

void font_coverage_append(FontCoverage *coverage, StringView text, Text *fitted) {
    if (coverage->fonts == FONTS_ANY) {
        text_append_bytes(fitted, text.start, text.length);
        return;
    }
    for (const char *at = text.start; at < text.start + text.length;) {
        uint32_t character = utf8_next(&at);
        if (character < ' ' || (character >= 0x7f && character <= 0xa0)) {
            character = ' ';
        } else if (stand_in_for(coverage, character)) {
            character = stand_in_for(coverage, character);
        } else if (!font_has(coverage, character)) {
            coverage->replaced++;
            text_format(fitted, "[U+%04X]", character);
            continue;
        }
        coverage->has_japanese |= is_japanese(character);
        utf8_append(fitted, character);
    }
}
