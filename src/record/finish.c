#include "record/finish.h"

#include "record/japanese.h"
#include "record/scan.h"

// A side that a phrase names takes the place of the mover, or of the one who fouled just before.
typedef enum { NOBODY_WINS, MOVER_WINS, MOVER_LOSES, FOULER_LOSES, BLACK_WINS, WHITE_WINS } Verdict;

typedef struct {
    const char *word; // those that are only read may be several, as for scan_any
    FinishReason reason;
    Verdict verdict;
} Term;

// The first term for an ending is the one that is written. Those after the first abort are only
// read.
static const Term csa_terms[] = {
    {"TORYO", FINISH_RESIGNATION, MOVER_LOSES},
    {"TSUMI", FINISH_CHECKMATE, MOVER_LOSES},
    {"TIME_UP", FINISH_TIMEOUT, MOVER_LOSES},
    {"ILLEGAL_MOVE", FINISH_FOUL, MOVER_LOSES},
    {"+ILLEGAL_ACTION", FINISH_FOUL, WHITE_WINS},
    {"-ILLEGAL_ACTION", FINISH_FOUL, BLACK_WINS},
    {"KACHI", FINISH_DECLARATION, MOVER_WINS},
    {"SENNICHITE", FINISH_REPETITION, NOBODY_WINS},
    {"JISHOGI", FINISH_IMPASSE, NOBODY_WINS},
    {"MAX_MOVES", FINISH_MOVE_LIMIT, NOBODY_WINS},
    {"HIKIWAKE", FINISH_DRAW, NOBODY_WINS},
    {"FUZUMI", FINISH_NO_MATE, NOBODY_WINS},
    {"MATTA", FINISH_TAKEBACK, NOBODY_WINS},
    {"ERROR", FINISH_ERROR, NOBODY_WINS},
    {"CHUDAN", FINISH_ABORT, NOBODY_WINS},
    {"OUTE_SENNICHITE", FINISH_PERPETUAL_CHECK, FOULER_LOSES},
    {"RESIGN", FINISH_RESIGNATION, MOVER_LOSES},
    {"TIMEOUT|TIMEUP", FINISH_TIMEOUT, MOVER_LOSES},
    {"DISCONNECT", FINISH_DISCONNECTION, MOVER_LOSES},
    {0},
};

static const Term kif_terms[] = {
    {"投了", FINISH_RESIGNATION, MOVER_LOSES},
    {"詰み", FINISH_CHECKMATE, MOVER_LOSES},
    {"切れ負け", FINISH_TIMEOUT, MOVER_LOSES},
    {"反則勝ち", FINISH_FOUL, MOVER_WINS},
    {"反則負け", FINISH_FOUL, MOVER_LOSES},
    {"入玉勝ち", FINISH_DECLARATION, MOVER_WINS},
    {"不戦勝", FINISH_DEFAULT, MOVER_WINS},
    {"不戦敗", FINISH_DEFAULT, MOVER_LOSES},
    {"千日手", FINISH_REPETITION, NOBODY_WINS},
    {"持将棋", FINISH_IMPASSE, NOBODY_WINS},
    {"不詰", FINISH_NO_MATE, NOBODY_WINS},
    {"封じ手", FINISH_SEALED_MOVE, NOBODY_WINS},
    {"中断", FINISH_ABORT, NOBODY_WINS},
    {"詰|詰め|即詰み", FINISH_CHECKMATE, MOVER_LOSES},
    {"時間切れ|時間切|時間切れ負け|切負け", FINISH_TIMEOUT, MOVER_LOSES},
    {"接続切れ|接続切れ負け|切断|通信切断|回線切断", FINISH_DISCONNECTION, MOVER_LOSES},
    {"反則|反則手|禁じ手|二歩|打ち歩詰め|打歩詰|王手放置", FINISH_FOUL, FOULER_LOSES},
    {"連続王手|連続王手の千日手|王手千日手", FINISH_PERPETUAL_CHECK, FOULER_LOSES},
    {"宣言勝ち|入玉宣言|入玉宣言勝ち|勝ち宣言", FINISH_DECLARATION, MOVER_WINS},
    {"トライ|トライルール", FINISH_TRY, MOVER_LOSES},
    {"最大手数|手数制限", FINISH_MOVE_LIMIT, NOBODY_WINS},
    {"引き分け|引分け|引分", FINISH_DRAW, NOBODY_WINS},
    {"待った", FINISH_TAKEBACK, NOBODY_WINS},
    {"エラー", FINISH_ERROR, NOBODY_WINS},
    {0},
};

static const Term psn_terms[] = {
    {"Resigns", FINISH_RESIGNATION, MOVER_LOSES},
    {"Mate", FINISH_CHECKMATE, MOVER_LOSES},
    {"Timeout", FINISH_TIMEOUT, MOVER_LOSES},
    {"Illegal", FINISH_FOUL, FOULER_LOSES},
    {"Declares", FINISH_DECLARATION, MOVER_WINS},
    {"Sennichite", FINISH_REPETITION, NOBODY_WINS},
    {"Jishogi", FINISH_IMPASSE, NOBODY_WINS},
    {"Interrupt", FINISH_ABORT, NOBODY_WINS},
    {"Resign|Resigned", FINISH_RESIGNATION, MOVER_LOSES},
    {"Checkmate", FINISH_CHECKMATE, MOVER_LOSES},
    {"Time-up", FINISH_TIMEOUT, MOVER_LOSES},
    {"Win", FINISH_DECLARATION, MOVER_WINS},
    {"Repetition", FINISH_REPETITION, NOBODY_WINS},
    {"Impasse", FINISH_IMPASSE, NOBODY_WINS},
    {"Draw", FINISH_DRAW, NOBODY_WINS},
    {0},
};

// These mean an ending only within a phrase.
static const Term phrase_terms[] = {
    {"勝ち|勝|勝利", FINISH_UNSTATED, MOVER_WINS},
    {"負け", FINISH_UNSTATED, MOVER_LOSES},
    {"wins|win|won", FINISH_UNSTATED, MOVER_WINS},
    {"loses|lost", FINISH_UNSTATED, MOVER_LOSES},
    {"1-0|1–0", FINISH_UNSTATED, BLACK_WINS},
    {"0-1|0–1", FINISH_UNSTATED, WHITE_WINS},
    {"1/2-1/2|1/2|½-½|½–½|0.5-0.5|drawn", FINISH_DRAW, NOBODY_WINS},
    {"resignation", FINISH_RESIGNATION, MOVER_LOSES},
    {"on time|time up|time forfeit", FINISH_TIMEOUT, MOVER_LOSES},
    {"disconnection|disconnected", FINISH_DISCONNECTION, MOVER_LOSES},
    {"illegal move|foul", FINISH_FOUL, FOULER_LOSES},
    {"perpetual check", FINISH_PERPETUAL_CHECK, FOULER_LOSES},
    {"declaration", FINISH_DECLARATION, MOVER_WINS},
    {0},
};

static const char *const names[FINISH_COUNT] = {
    [FINISH_NONE] = TR_LATER("unfinished"),
    [FINISH_RESIGNATION] = TR_LATER("resignation"),
    [FINISH_CHECKMATE] = TR_LATER("checkmate"),
    [FINISH_TIMEOUT] = TR_LATER("time forfeit"),
    [FINISH_DISCONNECTION] = TR_LATER("disconnection"),
    [FINISH_FOUL] = TR_LATER("foul"),
    [FINISH_PERPETUAL_CHECK] = TR_LATER("perpetual check"),
    [FINISH_DECLARATION] = TR_LATER("declaration"),
    [FINISH_TRY] = TR_LATER("try rule"),
    [FINISH_DEFAULT] = TR_LATER("default"),
    [FINISH_REPETITION] = TR_LATER("repetition"),
    [FINISH_IMPASSE] = TR_LATER("impasse"),
    [FINISH_MOVE_LIMIT] = TR_LATER("move limit"),
    [FINISH_DRAW] = TR_LATER("draw"),
    [FINISH_ADJUDICATION] = TR_LATER("adjudication"),
    [FINISH_UNSTATED] = TR_LATER("unstated"),
    [FINISH_ABORT] = TR_LATER("aborted"),
    [FINISH_SEALED_MOVE] = TR_LATER("sealed move"),
    [FINISH_NO_MATE] = TR_LATER("no mate"),
    [FINISH_TAKEBACK] = TR_LATER("takeback"),
    [FINISH_ERROR] = TR_LATER("error"),
};

Finish finish_of_outcome(Outcome outcome) {
    static const FinishReason reasons[] = {
        [ENDING_NONE] = FINISH_NONE,
        [ENDING_CHECKMATE] = FINISH_CHECKMATE,
        [ENDING_NO_MOVE] = FINISH_CHECKMATE,
        [ENDING_REPETITION] = FINISH_REPETITION,
        [ENDING_PERPETUAL_CHECK] = FINISH_PERPETUAL_CHECK,
        [ENDING_TRY] = FINISH_TRY,
        [ENDING_MOVE_LIMIT] = FINISH_MOVE_LIMIT,
    };
    return (Finish){reasons[outcome.ending], outcome.winner};
}

static Color winner_of(GameResult result) {
    return result == RESULT_BLACK_WINS ? BLACK : result == RESULT_WHITE_WINS ? WHITE : COLOR_COUNT;
}

Finish finish_of_result(GameResult result) {
    if (result == RESULT_UNKNOWN)
        return NO_FINISH;
    return (Finish){result == RESULT_DRAW ? FINISH_DRAW : FINISH_UNSTATED, winner_of(result)};
}

GameResult finish_result(Finish finish) {
    if (finish.reason == FINISH_NONE)
        return RESULT_UNKNOWN;
    if (finish.winner != COLOR_COUNT)
        return finish.winner == BLACK ? RESULT_BLACK_WINS : RESULT_WHITE_WINS;
    return finish.reason < FINISH_ABORT ? RESULT_DRAW : RESULT_UNKNOWN;
}

const char *finish_name(FinishReason reason) {
    return names[reason];
}

const char *finish_japanese_name(FinishReason reason) {
    static const char *const reasons[FINISH_COUNT] = {
        [FINISH_RESIGNATION] = "投了",
        [FINISH_CHECKMATE] = "詰み",
        [FINISH_TIMEOUT] = "時間切れ",
        [FINISH_DISCONNECTION] = "接続切れ",
        [FINISH_FOUL] = "反則",
        [FINISH_PERPETUAL_CHECK] = "連続王手の千日手",
        [FINISH_DECLARATION] = "入玉宣言",
        [FINISH_TRY] = "トライ",
        [FINISH_DEFAULT] = "不戦",
        [FINISH_REPETITION] = "千日手",
        [FINISH_IMPASSE] = "持将棋",
        [FINISH_MOVE_LIMIT] = "最大手数",
        [FINISH_DRAW] = "引き分け",
        [FINISH_ADJUDICATION] = "判定",
        [FINISH_ABORT] = "中断",
        [FINISH_SEALED_MOVE] = "封じ手",
        [FINISH_NO_MATE] = "不詰",
        [FINISH_TAKEBACK] = "待った",
        [FINISH_ERROR] = "エラー",
    };
    return reasons[reason];
}

static Finish meaning(const Term *term, Color turn) {
    const Color winners[] = {COLOR_COUNT, turn, color_other(turn), turn, BLACK, WHITE};
    return (Finish){term->reason, winners[term->verdict]};
}

static const Term *terms_of(FinishWords words) {
    return words == WORDS_OF_CSA ? csa_terms : words == WORDS_OF_KIF ? kif_terms : psn_terms;
}

const char *finish_word(Finish finish, Color turn, FinishWords words) {
    const bool drawn = finish_result(finish) == RESULT_DRAW;
    const Finish nearest = {drawn                                     ? FINISH_IMPASSE
                            : finish.reason == FINISH_PERPETUAL_CHECK ? FINISH_FOUL
                            : finish.reason == FINISH_DISCONNECTION   ? FINISH_TIMEOUT
                                                                      : FINISH_RESIGNATION,
                            finish.winner};
    const char *fallback = NULL;
    const Term *term = terms_of(words);
    for (; term->reason != FINISH_ABORT; term++) {
        if (finish_equals(meaning(term, turn), finish))
            return term->word;
        if (!fallback && finish_equals(meaning(term, turn), nearest))
            fallback = term->word;
    }
    return fallback ? fallback : term->word;
}

// The term, of these or `found`, that reaches furthest from `start`.
static const Term *longest_term(const Term *terms, const char *start, const char **end,
                                const Term *found) {
    for (const Term *term = terms; term->word; term++) {
        const char *at = start;
        if (scan_any(&at, term->word) && at > *end) {
            found = term;
            *end = at;
        }
    }
    return found;
}

Finish finish_of_word(StringView word, Color turn, FinishWords words) {
    const char *end = word.start;
    const Term *term = longest_term(terms_of(words), word.start, &end, NULL);
    return term && end == word.start + word.length ? meaning(term, turn) : NO_FINISH;
}

static const char *skip_fillers(const char *at) {
    while (scan_any(&at, " |\t|　|-|_|=|.|,|:|!|(|)|、|。|（|）|の|が|で|にて|により|による|のため|"
                         "です|成立|by|the|a|an|has|game"))
        continue;
    return at;
}

// A player may go by the start of the name, as in "羽生の勝ち".
static bool scan_side(const char **cursor, const char *const players[COLOR_COUNT], Color *side) {
    if (japanese_scan_side_mark(cursor, side) || japanese_scan_side_name(cursor, side))
        return true;
    size_t lengths[COLOR_COUNT] = {0};
    for (Color color = BLACK; color <= WHITE; color++) {
        if (scan_any(cursor, color == BLACK ? "Black|Sente|Shitate" : "White|Gote|Uwate")) {
            *side = color;
            return true;
        }
        const char *name = players[color] ? players[color] : "";
        const char *at = *cursor;
        for (; *name && *name == *at; name++)
            at++;
        if (*name ? starts_with(at, "の") : !is_letter(*at))
            lengths[color] = (size_t)(at - *cursor);
    }
    if (lengths[BLACK] == lengths[WHITE])
        return false;
    *side = lengths[BLACK] > lengths[WHITE] ? BLACK : WHITE;
    *cursor += lengths[*side];
    return true;
}

// "Black wins" settles the winner, and "on time" only the reason, in whichever order they come.
static void add_term(FinishPhrase *phrase, const Term *term, Color turn) {
    Finish *finish = &phrase->finish;
    const bool has_subject = phrase->subject != COLOR_COUNT && term->verdict != NOBODY_WINS;
    const bool names_winner = has_subject || term->verdict >= BLACK_WINS;
    if (has_subject)
        turn = term->verdict == FOULER_LOSES ? color_other(phrase->subject) : phrase->subject;
    const bool lacks_reason = finish->reason == FINISH_NONE || finish->reason == FINISH_DRAW ||
                              (finish->reason == FINISH_UNSTATED && term->verdict != NOBODY_WINS);
    if (finish->reason == FINISH_NONE ||
        (names_winner && (!phrase->names_winner || term->reason == FINISH_UNSTATED)))
        finish->winner = meaning(term, turn).winner;
    if (lacks_reason)
        finish->reason = term->reason;
    phrase->names_winner |= names_winner;
    // Such as "まで64手で千日手、先手の勝ち", where a rule of the event gave the game.
    if (phrase->names_winner && finish->reason >= FINISH_REPETITION)
        finish->reason = FINISH_UNSTATED;
    phrase->is_report |= term->reason == FINISH_TIMEOUT || term->reason == FINISH_DISCONNECTION;
    phrase->is_report |=
        names_winner && (finish->reason != FINISH_UNSTATED || (unsigned char)term->word[0] < 0x80);
}

bool finish_scan_phrase(const char **cursor, Color turn, const char *const players[COLOR_COUNT],
                        FinishPhrase *phrase) {
    *phrase = (FinishPhrase){NO_FINISH, COLOR_COUNT, .moves = -1};
    const char *at = *cursor;
    int moves;
    phrase->is_report = scan_any(&at, "まで|以上|--");
    at = skip_fillers(at);
    if (phrase->is_report && japanese_scan_count(&at, &moves) && scan_any(&at, "手|手まで"))
        phrase->moves = moves;
    for (;;) {
        const char *const start = at = skip_fillers(at);
        const Term *term = longest_term(phrase_terms, start, &at, NULL);
        term = longest_term(psn_terms, start, &at, longest_term(kif_terms, start, &at, term));
        if (term)
            add_term(phrase, term, turn);
        else if (scan_take(&at, "終局"))
            phrase->is_report = true;
        else if (scan_side(&at, players, &phrase->subject))
            continue;
        else
            return phrase->finish.reason != FINISH_NONE;
        while (scan_any(&at, "-|.|!|)|）|。|です|成立"))
            continue;
        if (phrase->finish.reason != FINISH_NONE)
            *cursor = at;
    }
}

bool finish_word_is_exact(Finish finish, Color turn, FinishWords words) {
    const StringView word = view_of(finish_word(finish, turn, words));
    return finish_equals(finish_of_word(word, turn, words), finish);
}

void finish_format(Finish finish, Text *text) {
    text_format(text, "%s %s", result_text(finish_result(finish)), names[finish.reason]);
}

Finish finish_parse(const char *text) {
    GameResult result;
    if (result_parse(word_next(&text), &result))
        for (FinishReason reason = FINISH_RESIGNATION; reason < FINISH_COUNT; reason++)
            if (view_is_any_case(word_rest(text), names[reason]))
                return (Finish){reason, winner_of(result)};
    return NO_FINISH;
}
