#include "play/ui.h"

#include "record/start.h"

// Each fits a terminal of 80 by 24.
static const char *const overview[] = {
    "Moving   7g7f  P-7f  7776  ７六歩    a drop: P*5e    + promotes, = does not\n"
    "         7g, or P for the hand       shows where it can go; then type a square\n"
    "Game     new [HANDICAP]   undo   redo   resign   declare   pause   go   quit\n"
    "Engine   level 0-20   depth N        how strong it is\n"
    "         now                         makes it move at once\n"
    "         thinking on   ponder on     shows its thoughts; thinks on your time\n"
    "Sides    switch                      changes places with the engine\n"
    "         play black|white|both|none  the sides that you play\n"
    "Advice   hint                        the best move\n"
    "         attacks [SQUARE]            what is attacked and defended\n"
    "         mate   defend               finds a mate, or a defence against one\n"
    "         impasse                     counts the points of both sides\n"
    "Review   moves   goto N   back   next   return      'go' plays on from there\n"
    "Files    save FILE   load FILE       .kif .csa .psn ...; a position: .sfen .bod\n"
    "         games   resume [N]          lists unfinished games; opens one\n"
    "Set up   edit   sfen [SFEN]   time 10m,30\n"
    "Display  flip   board   pieces letters|kanji   language en|ja   color off\n"
    "More     settings   help handicap   help time   help edit\n",

    "指す    ７六歩  76歩  7776  7g7f     打つ：５五歩打   成る：２二角成\n"
    "        77 または 歩（持ち駒）       行ける所を表示。続けてマスを入力\n"
    "対局    new [手合割] 新規   undo 待った   redo 進む   resign 投了\n"
    "        declare 宣言   pause 中断   go 再開   quit 終了\n"
    "相手    level 0-20   depth N         強さ\n"
    "        now すぐ                     すぐに指させる\n"
    "        thinking on   ponder on      読み筋の表示、先読み\n"
    "手番    switch 交代   play black|white|both|none   自分が指す側\n"
    "助言    hint ヒント   attacks [マス] 利き   impasse 点数\n"
    "        mate 詰み   defend 受け      詰みや、詰めろの受けを探す\n"
    "棋譜    moves 棋譜   goto N 手数   back 前   next 次   return 戻る\n"
    "        表示中の局面から指し継ぐには go\n"
    "保存    save FILE 保存   load FILE 読込   .kif .csa など、局面は .sfen .bod\n"
    "        games 一覧   resume [N] 続き   指しかけの対局を表示、再開\n"
    "準備    edit 編集   sfen [SFEN]   time 10m,30\n"
    "表示    flip 反転   board 盤   pieces letters|kanji   language en|ja\n"
    "詳しく  settings 設定   help handicap   help time   help edit\n",
};

static const char *const on_time[] = {
    "time 10m,30       10 minutes, then a byoyomi of 30 seconds; 0,30 for it alone\n"
    "time 5m+10        5 minutes, and 10 seconds more for each move\n"
    "time 40/1h,20/30m an hour for 40 moves, then half an hour for each 20\n"
    "time none 0,5     one for Black and one for White\n"
    "time none         no clocks: the engine takes the seconds set by 'think'\n",

    "time 10m,30        持ち時間10分、秒読み30秒（秒読みだけなら 0,10）\n"
    "time 5m+10         持ち時間5分、一手ごとに10秒加算\n"
    "time 40/1h,20/30m  40手で1時間、以後20手ごとに30分\n"
    "time none 0,5      先手と後手で別々に指定\n"
    "time none          時計なし（エンジンは「think」の秒数だけ考えます）\n",
};

static const char *const on_editing[] = {
    "G5c  k5a  +r2b   puts a piece: capitals are Black's      x5e   empties a square\n"
    "P*   g*2         one more in hand; just so many          7g7f  moves a piece\n"
    "clear   rest     empties everything; gives White all the pieces left over\n"
    "black   white    who is to move                          done   cancel\n"
    "Several may share a line: clear k5a P5c G* rest done\n",

    "▲５三金  △５一玉  G5c  k5a   駒を置く（大文字が先手）   x55   駒を消す\n"
    "▲歩*  △金*2  P*   持ち駒を一枚増やす、枚数を指定        7g7f  駒を動かす\n"
    "clear  すべて消す     rest  残りの駒をすべて後手の持ち駒に\n"
    "black  white  手番    done  完了    cancel  やめる\n"
    "一行に並べられます：clear △５一玉 ▲５三歩 ▲金* rest done\n",
};

static void list_handicaps(PlayUi *ui) {
    Text text = {0};
    for (Handicap handicap = HANDICAP_NONE; handicap < HANDICAP_COUNT; handicap++)
        text_format(&text, "%s ",
                    TR(ui, handicap_name(handicap), start_name(handicap, NAMES_OF_KIF)));
    ui_say_text(ui, &text);
    ui_say(ui, TR(ui, "'new 6-piece' starts such a game. White gives the pieces and moves first.",
                  "「new 六枚落ち」のように始めます。駒を落とす上手が先に指します。"));
}

void command_help(PlayUi *ui, const char *topic) {
    const StringView word = view_of(topic);
    if (view_is_any_case(word, "handicap")) {
        list_handicaps(ui);
        return;
    }
    const char *const *page = view_is_any_case(word, "time")                          ? on_time
                              : view_is_any_case(word, "edit") || ui->live.is_editing ? on_editing
                                                                                      : overview;
    text_append(&ui->messages, page[speaks_japanese(ui)]);
}

void command_settings(PlayUi *ui) {
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++)
        ui_say(ui, "%-9s %-12s %s", setting_name(setting), ui->live.settings.texts[setting],
               setting_takes(setting, speaks_japanese(ui)));
    ui_say(ui,
           TR(ui, "Type a name and a value to change one.", "名前と値を入力すると変更できます。"));
}
