#include "record/finish.h"

#include "record/japanese.h"
#include "record/scan.h"

// A side that a phrase names takes the place of the mover, or of the one who fouled just before.
typedef enum { NOBODY_WINS, MOVER_WINS, MOVER_LOSES, FOULER_LOSES, BLACK_WINS, WHITE_WINS } Winner;

typedef struct {
    const char *word; // those that are only read may be several, as for scan_any
    Ending ending;
    Winner winner;
} Term;

// The first term for an ending is the one that is written. Those after the first abort are only
// read.
static const Term csa_terms[] = {
    {"TORYO", ENDING_RESIGNATION, MOVER_LOSES},
    {"TSUMI", ENDING_CHECKMATE, MOVER_LOSES},
    {"TIME_UP", ENDING_TIME, MOVER_LOSES},
    {"ILLEGAL_MOVE", ENDING_FOUL, MOVER_LOSES},
    {"+ILLEGAL_ACTION", ENDING_FOUL, WHITE_WINS},
    {"-ILLEGAL_ACTION", ENDING_FOUL, BLACK_WINS},
    {"KACHI", ENDING_DECLARATION, MOVER_WINS},
    {"SENNICHITE", ENDING_REPETITION, NOBODY_WINS},
    {"JISHOGI", ENDING_IMPASSE, NOBODY_WINS},
    {"MAX_MOVES", ENDING_MOVE_LIMIT, NOBODY_WINS},
    {"HIKIWAKE", ENDING_DRAW, NOBODY_WINS},
    {"FUZUMI", ENDING_NO_MATE, NOBODY_WINS},
    {"MATTA", ENDING_TAKEBACK, NOBODY_WINS},
    {"ERROR", ENDING_ERROR, NOBODY_WINS},
    {"CHUDAN", ENDING_ABORT, NOBODY_WINS},
    {"OUTE_SENNICHITE", ENDING_PERPETUAL_CHECK, FOULER_LOSES},
    {"RESIGN", ENDING_RESIGNATION, MOVER_LOSES},
    {"TIMEOUT|TIMEUP", ENDING_TIME, MOVER_LOSES},
    {"DISCONNECT", ENDING_DISCONNECTION, MOVER_LOSES},
    {0},
};

static const Term kif_terms[] = {
    {"投了", ENDING_RESIGNATION, MOVER_LOSES},
    {"詰み", ENDING_CHECKMATE, MOVER_LOSES},
    {"切れ負け", ENDING_TIME, MOVER_LOSES},
    {"反則勝ち", ENDING_FOUL, MOVER_WINS},
    {"反則負け", ENDING_FOUL, MOVER_LOSES},
    {"入玉勝ち", ENDING_DECLARATION, MOVER_WINS},
    {"不戦勝", ENDING_DEFAULT, MOVER_WINS},
    {"不戦敗", ENDING_DEFAULT, MOVER_LOSES},
    {"千日手", ENDING_REPETITION, NOBODY_WINS},
    {"持将棋", ENDING_IMPASSE, NOBODY_WINS},
    {"不詰", ENDING_NO_MATE, NOBODY_WINS},
    {"封じ手", ENDING_SEALED_MOVE, NOBODY_WINS},
    {"中断", ENDING_ABORT, NOBODY_WINS},
    {"詰|詰め|即詰み", ENDING_CHECKMATE, MOVER_LOSES},
    {"時間切れ|時間切|時間切れ負け|切負け", ENDING_TIME, MOVER_LOSES},
    {"接続切れ|接続切れ負け|切断|通信切断|回線切断", ENDING_DISCONNECTION, MOVER_LOSES},
    {"反則|反則手|禁じ手|二歩|打ち歩詰め|打歩詰|王手放置", ENDING_FOUL, FOULER_LOSES},
    {"連続王手|連続王手の千日手|王手千日手", ENDING_PERPETUAL_CHECK, FOULER_LOSES},
    {"宣言勝ち|入玉宣言|入玉宣言勝ち|勝ち宣言", ENDING_DECLARATION, MOVER_WINS},
    {"トライ|トライルール", ENDING_TRY, MOVER_LOSES},
    {"最大手数|手数制限", ENDING_MOVE_LIMIT, NOBODY_WINS},
    {"引き分け|引分け|引分", ENDING_DRAW, NOBODY_WINS},
    {"待った", ENDING_TAKEBACK, NOBODY_WINS},
    {"エラー", ENDING_ERROR, NOBODY_WINS},
    {0},
};

static const Term psn_terms[] = {
    {"Resigns", ENDING_RESIGNATION, MOVER_LOSES},
    {"Mate", ENDING_CHECKMATE, MOVER_LOSES},
    {"Timeout", ENDING_TIME, MOVER_LOSES},
    {"Illegal", ENDING_FOUL, FOULER_LOSES},
    {"Declares", ENDING_DECLARATION, MOVER_WINS},
    {"Sennichite", ENDING_REPETITION, NOBODY_WINS},
    {"Jishogi", ENDING_IMPASSE, NOBODY_WINS},
    {"Interrupt", ENDING_ABORT, NOBODY_WINS},
    {"Resign|Resigned", ENDING_RESIGNATION, MOVER_LOSES},
    {"Checkmate", ENDING_CHECKMATE, MOVER_LOSES},
    {"Time-up", ENDING_TIME, MOVER_LOSES},
    {"Win", ENDING_DECLARATION, MOVER_WINS},
    {"Repetition", ENDING_REPETITION, NOBODY_WINS},
    {"Impasse", ENDING_IMPASSE, NOBODY_WINS},
    {"Draw", ENDING_DRAW, NOBODY_WINS},
    {0},
};

// These mean an ending only within a phrase.
static const Term phrase_terms[] = {
    {"勝ち|勝|勝利", ENDING_UNSTATED, MOVER_WINS},
    {"負け", ENDING_UNSTATED, MOVER_LOSES},
    {"wins|win|won", ENDING_UNSTATED, MOVER_WINS},
    {"loses|lost", ENDING_UNSTATED, MOVER_LOSES},
    {"1-0|1–0", ENDING_UNSTATED, BLACK_WINS},
    {"0-1|0–1", ENDING_UNSTATED, WHITE_WINS},
    {"1/2-1/2|1/2|½-½|½–½|0.5-0.5|drawn", ENDING_DRAW, NOBODY_WINS},
    {"resignation", ENDING_RESIGNATION, MOVER_LOSES},
    {"on time|time up|time forfeit", ENDING_TIME, MOVER_LOSES},
    {"disconnection|disconnected", ENDING_DISCONNECTION, MOVER_LOSES},
    {"illegal move|foul", ENDING_FOUL, FOULER_LOSES},
    {"perpetual check", ENDING_PERPETUAL_CHECK, FOULER_LOSES},
    {"declaration", ENDING_DECLARATION, MOVER_WINS},
    {0},
};

Outcome finish_of_outcome(Outcome outcome) {
    if (outcome.ending == ENDING_NO_MOVE)
        outcome.ending = ENDING_CHECKMATE;
    else if (outcome.ending == ENDING_HANG)
        outcome.ending = ENDING_TIME;
    else if (outcome.ending > ENDING_TIME && outcome.ending < ENDING_FOUL)
        outcome.ending = ENDING_FOUL;
    return outcome;
}

static Outcome meaning(const Term *term, Color turn) {
    const Color winners[] = {COLOR_COUNT, turn, color_other(turn), turn, BLACK, WHITE};
    return (Outcome){term->ending, winners[term->winner]};
}

static const Term *terms_of(FinishWords words) {
    return words == WORDS_OF_CSA ? csa_terms : words == WORDS_OF_KIF ? kif_terms : psn_terms;
}

const char *finish_word(Outcome finish, Color turn, FinishWords words) {
    const bool drawn = outcome_result(finish) == RESULT_DRAW;
    const Outcome nearest = {drawn                                     ? ENDING_IMPASSE
                             : finish.ending == ENDING_PERPETUAL_CHECK ? ENDING_FOUL
                             : finish.ending == ENDING_DISCONNECTION   ? ENDING_TIME
                                                                       : ENDING_RESIGNATION,
                             finish.winner};
    const char *fallback = NULL;
    const Term *term = terms_of(words);
    for (; term->ending != ENDING_ABORT; term++) {
        if (outcome_equals(meaning(term, turn), finish))
            return term->word;
        if (!fallback && outcome_equals(meaning(term, turn), nearest))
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

Outcome finish_of_word(StringView word, Color turn, FinishWords words) {
    const char *end = word.start;
    const Term *term = longest_term(terms_of(words), word.start, &end, NULL);
    return term && end == word.start + word.length ? meaning(term, turn) : NO_OUTCOME;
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
    Outcome *finish = &phrase->finish;
    const bool has_subject = phrase->subject != COLOR_COUNT && term->winner != NOBODY_WINS;
    const bool names_winner = has_subject || term->winner >= BLACK_WINS;
    if (has_subject)
        turn = term->winner == FOULER_LOSES ? color_other(phrase->subject) : phrase->subject;
    const bool lacks_reason = finish->ending == ENDING_NONE || finish->ending == ENDING_DRAW ||
                              (finish->ending == ENDING_UNSTATED && term->winner != NOBODY_WINS);
    if (finish->ending == ENDING_NONE ||
        (names_winner && (!phrase->names_winner || term->ending == ENDING_UNSTATED)))
        finish->winner = meaning(term, turn).winner;
    if (lacks_reason)
        finish->ending = term->ending;
    phrase->names_winner |= names_winner;
    // Such as "まで64手で千日手、先手の勝ち", where a rule of the event gave the game.
    if (phrase->names_winner && finish->ending >= ENDING_REPETITION)
        finish->ending = ENDING_UNSTATED;
    phrase->is_report |= term->ending == ENDING_TIME || term->ending == ENDING_DISCONNECTION;
    phrase->is_report |=
        names_winner && (finish->ending != ENDING_UNSTATED || (unsigned char)term->word[0] < 0x80);
}

bool finish_scan_phrase(const char **cursor, Color turn, const char *const players[COLOR_COUNT],
                        FinishPhrase *phrase) {
    *phrase = (FinishPhrase){NO_OUTCOME, COLOR_COUNT, .moves = -1};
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
            return phrase->finish.ending != ENDING_NONE;
        while (scan_any(&at, "-|.|!|)|）|。|です|成立"))
            continue;
        if (phrase->finish.ending != ENDING_NONE)
            *cursor = at;
    }
}

bool finish_word_is_exact(Outcome finish, Color turn, FinishWords words) {
    const StringView word = view_of(finish_word(finish, turn, words));
    return outcome_equals(finish_of_word(word, turn, words), finish);
}

void finish_format(Outcome finish, Text *text) {
    text_format(text, "%s %s", result_text(outcome_result(finish)), ending_name(finish.ending));
}

Outcome finish_parse(const char *text) {
    GameResult result;
    if (result_parse(word_next(&text), &result))
        for (Ending ending = ENDING_NONE + 1; ending < ENDING_COUNT; ending++)
            if (view_is_any_case(word_rest(text), ending_name(ending)))
                return finish_of_outcome((Outcome){ending, outcome_of_result(result).winner});
    return NO_OUTCOME;
}
