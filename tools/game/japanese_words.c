#include "game/japanese_words.h"

#include "record/scan.h"

#include <string.h>

// No word has "ー", which a Japanese keyboard also gives for "-", and which is folded into that.
static const struct {
    const char *name, *other_name, *choices;
} words[SETTING_COUNT] = {
    [SET_PLAY] = {"手番", "自分", "観戦|先手|後手|両方"},
    [SET_HANDICAP] = {"手合割", .other_name = "手合"},
    [SET_LEVEL] = {"レベル", .other_name = "強さ"},
    [SET_DEPTH] = {.name = "深さ"},
    [SET_THINK] = {.name = "思考時間"},
    [SET_TIME] = {"時間", .other_name = "持ち時間"},
    [SET_PONDER] = {"先読み", .choices = "オフ|オン"},
    [SET_RULE] = {"入玉", .choices = "27点法|24点法|トライ|なし"},
    [SET_LIMIT] = {.name = "最大手数"},
    [SET_THINKING] = {"読み筋", .choices = "オフ|オン"},
    [SET_PIECES] = {"駒", .choices = "英字|漢字"},
    [SET_NOTATION] = {"表記", .choices = "西洋式|日本式|kif|usi|csa|自動"},
    [SET_LANGUAGE] = {"言語", .choices = "英語|日本語"},
    [SET_COLOR] = {"色", .choices = "オフ|オン"},
    [SET_NAME] = {.name = "名前"},
};

const char *japanese_setting_name(PlaySetting setting) {
    return words[setting].name ? words[setting].name : setting_name(setting);
}

bool japanese_names_setting(StringView name, PlaySetting setting) {
    return view_is(name, japanese_setting_name(setting)) ||
           (words[setting].other_name && view_is(name, words[setting].other_name));
}

const char *japanese_choices(PlaySetting setting) {
    return words[setting].choices;
}

// No spelling is longer than its word, and the longer of two words that start alike comes first.
static const char *take_time_word(const char **cursor, bool starts_control) {
    static const char *const spellings[][2] = {
        {",秒読み", ","}, {" 秒読み", ","}, {"秒読み", ","}, {" 切れ負け", ""},
        {"切れ負け", ""}, {"なし", "none"}, {"手/", "/"},
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        if (!scan_take(cursor, spellings[i][0]))
            continue;
        if (spellings[i][1][0] != ',')
            return spellings[i][1];
        *cursor = skip_blanks(*cursor);
        return starts_control ? "0," : ",";
    }
    return NULL;
}

void japanese_respell_time(char *text) {
    char *to = text;
    for (const char *from = text; *from;) {
        const char *spelling = take_time_word(&from, to == text);
        if (!spelling)
            *to++ = *from++;
        while (spelling && *spelling)
            *to++ = *spelling++;
    }
    *to = '\0';
}
