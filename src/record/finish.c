#include "record/finish.h"

typedef enum { NOBODY_WINS, MOVER_WINS, MOVER_LOSES, BLACK_WINS, WHITE_WINS } Verdict;

typedef struct {
    const char *word;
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
    {"OUTE_SENNICHITE", FINISH_PERPETUAL_CHECK, MOVER_WINS},
    {0},
};

static const Term kif_terms[] = {
    {"投了", FINISH_RESIGNATION, MOVER_LOSES},    {"詰み", FINISH_CHECKMATE, MOVER_LOSES},
    {"切れ負け", FINISH_TIMEOUT, MOVER_LOSES},    {"反則勝ち", FINISH_FOUL, MOVER_WINS},
    {"反則負け", FINISH_FOUL, MOVER_LOSES},       {"入玉勝ち", FINISH_DECLARATION, MOVER_WINS},
    {"不戦勝", FINISH_DEFAULT, MOVER_WINS},       {"不戦敗", FINISH_DEFAULT, MOVER_LOSES},
    {"千日手", FINISH_REPETITION, NOBODY_WINS},   {"持将棋", FINISH_IMPASSE, NOBODY_WINS},
    {"不詰", FINISH_NO_MATE, NOBODY_WINS},        {"封じ手", FINISH_SEALED_MOVE, NOBODY_WINS},
    {"中断", FINISH_ABORT, NOBODY_WINS},          {"詰", FINISH_CHECKMATE, MOVER_LOSES},
    {"時間切れ", FINISH_TIMEOUT, MOVER_LOSES},    {"時間切れ負け", FINISH_TIMEOUT, MOVER_LOSES},
    {"Time-up", FINISH_TIMEOUT, MOVER_LOSES},     {"反則", FINISH_FOUL, MOVER_WINS},
    {"宣言勝ち", FINISH_DECLARATION, MOVER_WINS}, {"入玉宣言", FINISH_DECLARATION, MOVER_WINS},
    {"トライ", FINISH_TRY, MOVER_LOSES},          {"最大手数", FINISH_MOVE_LIMIT, NOBODY_WINS},
    {"引き分け", FINISH_DRAW, NOBODY_WINS},       {"待った", FINISH_TAKEBACK, NOBODY_WINS},
    {"エラー", FINISH_ERROR, NOBODY_WINS},        {0},
};

static const Term psn_terms[] = {
    {"Resigns", FINISH_RESIGNATION, MOVER_LOSES},
    {"Mate", FINISH_CHECKMATE, MOVER_LOSES},
    {"Timeout", FINISH_TIMEOUT, MOVER_LOSES},
    {"Illegal", FINISH_FOUL, MOVER_WINS},
    {"Declares", FINISH_DECLARATION, MOVER_WINS},
    {"Sennichite", FINISH_REPETITION, NOBODY_WINS},
    {"Jishogi", FINISH_IMPASSE, NOBODY_WINS},
    {"Interrupt", FINISH_ABORT, NOBODY_WINS},
    {"Resign", FINISH_RESIGNATION, MOVER_LOSES},
    {"Resigned", FINISH_RESIGNATION, MOVER_LOSES},
    {"Checkmate", FINISH_CHECKMATE, MOVER_LOSES},
    {"Time-up", FINISH_TIMEOUT, MOVER_LOSES},
    {"Win", FINISH_DECLARATION, MOVER_WINS},
    {"Repetition", FINISH_REPETITION, NOBODY_WINS},
    {"Impasse", FINISH_IMPASSE, NOBODY_WINS},
    {"Draw", FINISH_DRAW, NOBODY_WINS},
    {0},
};

static const char *const names[FINISH_COUNT] = {
    [FINISH_NONE] = "unfinished",
    [FINISH_RESIGNATION] = "resignation",
    [FINISH_CHECKMATE] = "checkmate",
    [FINISH_TIMEOUT] = "time forfeit",
    [FINISH_FOUL] = "foul",
    [FINISH_PERPETUAL_CHECK] = "perpetual check",
    [FINISH_DECLARATION] = "declaration",
    [FINISH_TRY] = "try rule",
    [FINISH_DEFAULT] = "default",
    [FINISH_REPETITION] = "repetition",
    [FINISH_IMPASSE] = "impasse",
    [FINISH_MOVE_LIMIT] = "move limit",
    [FINISH_DRAW] = "draw",
    [FINISH_ADJUDICATION] = "adjudication",
    [FINISH_UNSTATED] = "unstated",
    [FINISH_ABORT] = "aborted",
    [FINISH_SEALED_MOVE] = "sealed move",
    [FINISH_NO_MATE] = "no mate",
    [FINISH_TAKEBACK] = "takeback",
    [FINISH_ERROR] = "error",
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

const char *result_text(GameResult result) {
    static const char *const texts[] = {"*", "1-0", "0-1", "1/2-1/2"};
    return texts[result];
}

bool result_parse(Word word, GameResult *result) {
    for (GameResult each = RESULT_UNKNOWN; each <= RESULT_DRAW; each++) {
        if (word_is(word, result_text(each)) || (each == RESULT_DRAW && word_is(word, "1/2"))) {
            *result = each;
            return true;
        }
    }
    return false;
}

static Finish meaning(const Term *term, Color turn) {
    const Color winners[] = {COLOR_COUNT, turn, color_other(turn), BLACK, WHITE};
    return (Finish){term->reason, winners[term->verdict]};
}

static const Term *terms_of(FinishWords words) {
    return words == WORDS_OF_CSA ? csa_terms : words == WORDS_OF_KIF ? kif_terms : psn_terms;
}

const char *finish_word(Finish finish, Color turn, FinishWords words) {
    const bool drawn = finish_result(finish) == RESULT_DRAW;
    const bool fouled = finish.reason == FINISH_PERPETUAL_CHECK;
    const Finish nearest = {drawn    ? FINISH_IMPASSE
                            : fouled ? FINISH_FOUL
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

Finish finish_of_word(Word word, Color turn, FinishWords words) {
    for (const Term *term = terms_of(words); term->word; term++)
        if (word_is_any_case(word, term->word))
            return meaning(term, turn);
    return NO_FINISH;
}

bool finish_word_is_exact(Finish finish, Color turn, FinishWords words) {
    const Word word = word_of(finish_word(finish, turn, words));
    return finish_equals(finish_of_word(word, turn, words), finish);
}

void finish_format(Finish finish, Text *text) {
    text_format(text, "%s %s", result_text(finish_result(finish)), names[finish.reason]);
}

Finish finish_parse(const char *text) {
    GameResult result;
    if (result_parse(word_next(&text), &result))
        for (FinishReason reason = FINISH_RESIGNATION; reason < FINISH_COUNT; reason++)
            if (word_is_any_case(word_rest(text), names[reason]))
                return (Finish){reason, winner_of(result)};
    return NO_FINISH;
}
