#include "record/strategy.h"

#include "shogi/handicap.h"
#include "shogi/sfen.h"

const Strategy strategy_openings[] = {
    {"Double Ranging Rook", "相振り飛車", "", 40, BOTH_ROOKS_RANGE},
    {"Gokigen Central Rook", "ゴキゲン中飛車", "R5h P7f P6g P5f|P5e", 16, 5},
    {"Central Rook", "中飛車", "", 40, 5},
    {"Fourth-File Rook", "四間飛車", "", 40, 6},
    {"Ishida Third-File Rook", "石田流三間飛車", "P7e R7h|R7f", 30, 7},
    {"Third-File Rook", "三間飛車", "", 40, 7},
    {"Opposing Rook", "向かい飛車", "", 40, 8},

    {"Side Pawn", "横歩取り", "R3d !P2 !p8 !p3 !p2 P7f G7h g3b", 24, 0},
    {"Twisting Rook", "ひねり飛車", "R7f|R8f P7e !P2 !S7g", 40, 0},
    {"Bishop Exchange", "角換わり", "B* b* P7f p3d P8g p2c !P*", 20, 0},
    {"Double Wing", "相掛かり", "P2e p8e G7h P7g p3c", 12, 0},
    {"Double Wing", "相掛かり", "!P2 p8e|p8d G7h g3b B8h b2b S7i s3a P6g p4c", 20, 0},
    {"Yagura", "矢倉", "S7g P7f B8h|B7i !b*", 22, 0},
    {"Snowroof", "雁木", "S6g P6f G7h", 30, 0},
    {"Yagura", "矢倉", "S7g P7f B8h|B7i|B6h", 30, 0},
    {"Right Fourth-File Rook", "右四間飛車", "R4h P4f S4g|S5f", 30, 0},
    {"Sleeve Rook", "袖飛車", "R3h P3f|P3e", 16, 0},
    {0},
};

// A castle is listed before the simpler ones that it grows from.
const Strategy strategy_castles[] = {
    {"Anaguma", "穴熊", "K9i L9h S8h|G8h", 80, 0},
    {"Anaguma", "穴熊", "K1i L1h S2h|G2h", 80, 0},
    {"Millennium", "ミレニアム囲い", "K8i S8h G7i|G7h", 80, 0},
    {"Silver Crown", "銀冠", "K2h S2g G3h", 80, 0},
    {"Silver Crown", "銀冠", "K8h S8g G7h", 80, 0},
    {"Diamond Mino", "ダイヤモンド美濃", "K2h S3h G4i G5h S4g", 80, 0},
    {"High Mino", "高美濃", "K2h|K3i S3h G4i G4g", 80, 0},
    {"Mino", "美濃囲い", "K2h|K3i S3h G4i G5h", 80, 0},
    {"Kimura Mino", "木村美濃", "K2h G3h S4g", 80, 0},
    {"Half Mino", "片美濃", "K2h|K3i S3h G4i", 80, 0},
    {"Left Mino", "左美濃", "K8h|K8g|K7i S7h G6i", 80, 0},
    {"Peerless Golds", "金無双", "K3h G4h G5h", 80, 0},
    {"Gold Yagura", "金矢倉", "K8h|K7i G7h S7g G6g", 80, 0},
    {"Silver Yagura", "銀矢倉", "K8h|K7i G7h S7g S6g", 80, 0},
    {"Half Yagura", "片矢倉", "K7h G6h|G5h S7g G6g", 80, 0},
    {"Yagura", "矢倉囲い", "K8h|K7i G7h S7g", 80, 0},
    {"Snowroof", "雁木囲い", "K6i|K7i|K6h|K8h G7h S6g G5h|G4h", 80, 0},
    {"Bonanza", "ボナンザ囲い", "K7h S7g G6h G5h", 80, 0},
    {"Elmo", "エルモ囲い", "K7h S6h G7i", 80, 0},
    {"Boat", "舟囲い", "K7h G6i G5h S7i|S6h", 80, 0},
    {"Right King", "右玉", "K4h|K3h S4g N3g R2i", 80, 0},
    {"Nakahara", "中原囲い", "K6i G5i G7h S4h", 80, 0},
    {"Crab", "カニ囲い", "K6i G7h S6h G5h", 80, 0},
    {"Central House", "中住まい", "K5h G7h G3h|G4h S4h|S3h|S4g", 80, 0},
    {0},
};

static bool piece_is_there(const char **cursor, const Position *position, Color side) {
    const Piece written = sfen_piece_of_letter(*(*cursor)++);
    const Color color = piece_color(written) == BLACK ? side : color_other(side);
    const PieceType type = piece_type(written);
    const char place = *(*cursor)++;
    if (place == '*')
        return hand_count(position->hands[color], type) > 0;
    int first = 0;
    int last = RANK_COUNT - 1;
    if (**cursor >= 'a' && **cursor <= 'i')
        first = last = *(*cursor)++ - 'a';
    for (int rank = first; rank <= last; rank++)
        if (position->board[square_seen_by(side, square_at(place - '1', rank))] ==
            piece_of(color, type))
            return true;
    return false;
}

bool board_pattern_holds(const char *pattern, const Position *position, Color side) {
    for (const char *at = pattern; *at; at += *at == ' ') {
        const bool negated = *at == '!';
        at += negated;
        bool found = piece_is_there(&at, position, side);
        while (*at == '|') {
            at++;
            found |= piece_is_there(&at, position, side);
        }
        if (found == negated)
            return false;
    }
    return true;
}

enum { LAST_PLY = 80, LAST_RANGING_PLY = 30 };

typedef struct {
    Position positions[LAST_PLY + 1];
    int last_ply;
} EarlyGame;

static bool has_stood(const Strategy *strategy, const EarlyGame *game, Color side) {
    for (int ply = 0; ply <= min_int(strategy->last_ply, game->last_ply); ply++)
        if (board_pattern_holds(strategy->pattern, &game->positions[ply], side))
            return true;
    return false;
}

// A rook that swings to the left after its king has gone there belongs to a static opening.
static int ranging_file(const EarlyGame *game, Color side) {
    for (int ply = 0; ply <= min_int(LAST_RANGING_PLY, game->last_ply); ply++) {
        const Position *position = &game->positions[ply];
        if (!board_pattern_holds("K5|K4|K3", position, side))
            break;
        for (char rook[] = "R5h"; rook[1] <= '8'; rook[1]++)
            if (board_pattern_holds(rook, position, side))
                return rook[1] - '0';
    }
    return 0;
}

static const Strategy *opening_of(const EarlyGame *game) {
    int files[COLOR_COUNT] = {ranging_file(game, BLACK), ranging_file(game, WHITE)};
    const int file = files[BLACK] && files[WHITE] ? BOTH_ROOKS_RANGE : files[BLACK] + files[WHITE];
    for (const Strategy *row = strategy_openings; row->name; row++)
        for (Color side = BLACK; side <= WHITE && row->ranging_file == file; side++)
            if ((file == 0 || files[side]) && has_stood(row, game, side))
                return row;
    return NULL;
}

static const Strategy *castle_of(const EarlyGame *game, Color side) {
    for (const Strategy *row = strategy_castles; row->name; row++)
        if (has_stood(row, game, side))
            return row;
    return NULL;
}

Strategies strategies_of(const Record *record) {
    EarlyGame game;
    game.positions[game.last_ply = 0] = record->start;
    for (NodeId id = START_NODE; game.last_ply < LAST_PLY && (id = record_next_move(record, id));) {
        Position *next = &game.positions[++game.last_ply];
        *next = next[-1];
        position_play(next, record->nodes[id].move);
    }
    const bool is_even = handicap_of(&record->start) == HANDICAP_NONE;
    return (Strategies){is_even ? opening_of(&game) : NULL,
                        {castle_of(&game, BLACK), castle_of(&game, WHITE)}};
}
