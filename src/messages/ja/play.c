// tokin-play, and the game in progress.
#include "messages/catalogue.h"

const Translation ja_play[] = {
    {"a name that 'help handicap' lists", "「ヘルプ 手合割」にある名前"},
    {"0 (weakest) to 20 (full strength)", "0（最弱）から20（全力）"},
    {"1 to 100 plies, or 0 for no limit", "1から100手、0は無制限"},
    {"seconds for a hint or an untimed move, to 3600", "ヒントと時計なしの一手の秒数（3600まで）"},
    {"none, 10m,30 or 5m+10; see 'help time'", "なし、10分,30秒、5分+10秒など（ヘルプ 時間）"},
    {"moves until a draw, to 100000; 0 for no limit",
     "引き分けになる手数（100000まで）、0は無制限"},
    {"your name, in up to 127 bytes", "名前（127バイトまで）"},
    {"%s: longer than the limit of %d lines", "%s: 上限の%d行を超えています"},
    {"%s:%zu: written by a later version", "%s:%zu: 新しいバージョンで書かれたファイルです"},
    {"there is no setting '%.*s'", "設定「%.*s」はありません"},
    {"%s takes %s", "%s の値は %s です"},
    {"some of its moves", "指し手の一部"},
    {"its other games", "ほかの棋譜"},
    {"text that could not be read", "読み取れなかった部分"},
    {"%s: there are not so many games", "%s: その番号の棋譜はありません"},
    {"%s would lose %s; give another name",
     "%s を上書きすると%sが失われます。別の名前にしてください"},
    {"%s: another program holds the folder", "%s: ほかのプログラムがこのフォルダを使っています"},
    {"%s: cannot rename: %s", "%s: 名前を変えられません：%s"},
    {"there is no game to resume", "その対局はありません"},
    {", level %d", " レベル%d"},
    {"Hint: %s", "ヒント：%s"},
    {"%s's %s. Attacked by: ", "%s、%s。相手の利き："},
    {"%s is empty. Reached by %s: ", "%sは空きマス。%sの利き："},
    {". Defended by: ", "。味方の利き："},
    {". By %s: ", "。%sの利き："},
    {".", "。"},
    {", attacked and loose: ", "、ただで取られる駒："},
    {", attacked but defended: ", "、ひも付きの当たり駒："},
    {"entered", "入玉"},
    {"not entered", "未入玉"},
    {"Hint: 'declare' a win.", "ヒント：「宣言」で入玉宣言できます。"},
    {"The engine sees no move worth playing.", "有効な手がありません。"},
    {"'%.100s' is not a square like 7g.", "「%.100s」はマスではありません。"},
    {"No piece is attacked.", "当たっている駒はありません。"},
    {"= marks the pieces that are defended and not attacked.",
     "= はひもが付いていて、当たっていない駒です。"},
    {"%s: king %s; %d of %d pieces; %d of %d points (%d in all).",
     "%s：%s、敵陣の駒 %d/%d枚、宣言点 %d/%d点（全体で%d点）。"},
    {"The rule '%s' has no declarations.", "ルール「%s」に宣言はありません。"},
    {"To declare, the king and the pieces must be in the enemy camp, and the king out of check. "
     "Points are for those pieces and the hand.",
     "宣言には、玉が敵陣にいて王手されていないことが必要です。"
     "宣言点は敵陣の駒と持ち駒の合計です。"},
    {"No move has been played.", "まだ指していません。"},
    {"  In hand: ", "  持駒："},
    {" byoyomi ", " 秒読み "},
    {" for %d moves", " 残り%d手"},
    {"you", "あなた"},
    {"Check! ", "王手！"},
    {"Third repetition. ", "同一局面3回目。"},
    {"'return' goes back to the game; 'go' plays from here.",
     "「戻る」で対局に戻り、「再開」でここから指します。"},
    {"Paused with %s to move: 'go' continues.", "中断中（%sの番）。「再開」で続けます。"},
    {"%s is thinking.", "%sが考えています。"},
    {"%s to move.", "%sの番です。"},
    {"Editing: end with 'done' or 'cancel'.\n",
     "局面編集中：「完了」で終わり、「中止」で取り消します。\n"},
    {"Going by your results, try 'level %d' next.",
     "成績からみて、次は「レベル %d」がおすすめです。"},
    {"'review' shows where the game was decided.", "「検討」でこの対局を振り返れます。"},
    {"%s has no SkillLevel option that takes %d, so the level has no effect. Weaken it with "
     "'depth 1' or a handicap.",
     "%sにはSkillLevelオプション（値%d）がないため、レベルは効きません。「深さ "
     "1」や駒落ちで調整してください。"},
    {"'go' starts the engine again.", "「再開」でエンジンを再起動します。"},
    {"The game is not being kept, so 'save' it: %s.",
     "自動保存できません。「保存」で保存してください：%s。"},
    {"Not remembered: %s.", "設定を保存できません：%s。"},
    {"There is no handicap '%.100s'.", "手合割「%.100s」はありません。"},
    {"There is no move to take back.", "戻せる手がありません。"},
    {"There is no move to redo.", "やり直せる手がありません。"},
    {"The moves run from %d, the start, to %d.", "手数は%dから%dまでです。"},
    {"No engine is thinking.", "エンジンは考えていません。"},
    {"A declaration would lose now, so it was not made.", "今は宣言の条件を満たしていません。"},
    {"%s takes %s.", "%sの値は %s です。"},
    {"%s is now %s.", "%sを%sにしました。"},
    {"'%s' takes nothing after it.", "「%s」に引数はありません。"},
    {"'%.*s' is no move or command. Type a move like 7g7f or P-7f, or 'help'.",
     "「%.*s」は指し手でもコマンドでもありません。例：７六歩、7776。一覧は「ヘルプ」。"},
    {"Not set up: %s.", "局面を読めません：%s。"},
    {"Not yet: %s.", "この局面は使えません：%s。"},
    {"The editor cannot do '%s'.", "「%s」は編集できません。"},
    {"can go to:", "行ける所："},
    {"may promote on:", "成れる所："},
    {"must promote on:", "必ず成る所："},
    {"The game is over: 'undo' takes a move back, and 'new' starts another.",
     "対局は終わりました。「待った」で一手戻り、「新規」で次の対局を始めます。"},
    {"It is the engine's turn: 'now' makes it move at once.",
     "エンジンの手番です。「すぐ」ですぐに指させます。"},
    {"Type a square to go there.", "マスを入力すると指せます。"},
    {"It has no legal move.", "行ける所がありません。"},
    {"%s has no %s in hand.", "%sの持ち駒に%sはありません。"},
    {"'%.100s' is illegal: %s.", "「%.100s」は指せません：%s。"},
    {"resume %zu: at move %d", "続き %zu：%d手目"},
    {"Not saved: %s.", "保存できません：%s。"},
    {"Saved %s.", "%s に保存しました。"},
    {"That format leaves out the variations.", "この形式に変化は入りません。"},
    {"Give a file's name, such as game.kif.", "game.kif のようにファイル名を指定してください。"},
    {"The file has several games; this is the first. 'load FILE 2' opens the next.",
     "複数の棋譜のうち、最初の一局です。次は「読込 ファイル名 2」。"},
    {"Loaded %s.", "%s を読み込みました。"},
    {"Not loaded: %s.", "読み込めません：%s。"},
    {"Give a number that 'games' lists.", "「一覧」にある番号を指定してください。"},
    {"Not resumed: %s.", "再開できません：%s。"},
    {"No game is unfinished.", "指しかけの対局はありません。"},
    {"Your last game stopped at move %d: 'resume' goes on with it.",
     "前回の対局は%d手目で中断しています。「続き」で再開できます。"},
    {"Moving   7g7f  P-7f  7776  ７六歩    a drop: P*5e    + promotes, = does not\n"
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
     "         review [SECONDS]            finds the mistakes, and better moves\n"
     "Files    save FILE   load FILE       .kif .csa .psn ...; a position: .sfen .bod\n"
     "         games   resume [N]          lists unfinished games; opens one\n"
     "Set up   edit   sfen [SFEN]   time 10m,30\n"
     "Display  flip   board   pieces letters|kanji   language en|ja   color off\n"
     "More     settings   help handicap   help time   help edit\n",
     "指す    ７六歩  76歩  7776  7g7f     打つ：５五歩打   成る：２二角成\n"
     "        77 または 歩（持ち駒）       行ける所を表示。続けてマスを入力\n"
     "対局    新規 [手合割]   待った   進む   投了   宣言   中断   再開   終了\n"
     "相手    レベル 0-20   深さ N         強さ\n"
     "        すぐ                         すぐに指させる\n"
     "        読み筋 オン   先読み オン    読み筋の表示、こちらの手番での先読み\n"
     "手番    交代   手番 先手|後手|両方|観戦   自分が指す側\n"
     "助言    ヒント   利き [マス]   点数  最善手、駒の利き、入玉の点数\n"
     "        詰み   受け                  詰みや、詰めろの受けを探す\n"
     "棋譜    棋譜   手数 N   前   次   戻る   「再開」で表示中の局面から指し継ぐ\n"
     "        検討 [秒数]                  悪手と、代わりの最善手を示す\n"
     "保存    保存 名前   読込 名前        .kif .csa など。局面は .sfen .bod\n"
     "        一覧   続き [N]              指しかけの対局を表示、再開\n"
     "準備    編集   局面 [SFEN]   時間 10分,30秒\n"
     "表示    反転   盤   駒 漢字|英字   言語 日本語|英語   色 オフ\n"
     "詳しく  設定   ヘルプ 手合割   ヘルプ 時間   ヘルプ 編集\n"
     "英語の名前（new、undo、level など）も使えます。\n"},
    {"time 10m,30       10 minutes, then a byoyomi of 30 seconds; 0,30 for it alone\n"
     "time 5m+10        5 minutes, and 10 seconds more for each move\n"
     "time 40/1h,20/30m an hour for 40 moves, then half an hour for each 20\n"
     "time none 0,5     one for Black and one for White\n"
     "time none         no clocks: the engine takes the seconds set by 'think'\n",
     "時間 10分,30秒           持ち時間10分、秒読み30秒（10分 秒読み30秒 とも書ける）\n"
     "時間 秒読み10秒          初手から一手10秒\n"
     "時間 10分切れ負け        秒読みなし\n"
     "時間 5分+10秒            持ち時間5分、一手ごとに10秒加算（フィッシャー）\n"
     "時間 40/1時間,20/30分    40手で1時間、以後20手ごとに30分\n"
     "時間 なし 0,5秒          先手と後手で別々に指定\n"
     "時間 なし                時計なし（エンジンは「思考時間」の秒数だけ考える）\n"},
    {"G5c  k5a  +r2b   puts a piece: capitals are Black's      x5e   empties a square\n"
     "P*   g*2         one more in hand; just so many          7g7f  moves a piece\n"
     "clear   rest     empties everything; gives White all the pieces left over\n"
     "black   white    who is to move                          done   cancel\n"
     "Several may share a line: clear k5a P5c G* rest done\n",
     "▲５三金  △５一玉  G5c  k5a   駒を置く（大文字が先手）   x55   駒を消す\n"
     "▲歩*  △金*2  P*   持ち駒を一枚増やす、枚数を指定        7g7f  駒を動かす\n"
     "全消去   すべて消す     残り   残りの駒をすべて後手の持ち駒に\n"
     "先手番   後手番   手番を決める     完了   中止\n"
     "一行に並べられます：全消去 △５一玉 ▲５三歩 ▲金* 残り 完了\n"},
    {"'new 6-piece' starts such a game. White gives the pieces and moves first.",
     "「新規 六枚落ち」のように始めます。駒を落とす上手が先に指します。"},
    {"Type a name and a value to change one.", "名前と値を入力すると変更できます。"},
    {"Plays shogi in the terminal: against Tokin or any USI engine, between two people,\n"
     "or engine against engine. Type 'help' in the game for its commands.\n",
     "端末で将棋を指します。Tokin やほかのUSIエンジンとの対局、人どうし、エンジンどうしの\n"
     "対局ができます。対局中のコマンドは「ヘルプ」と入力すると出ます。\n"},
    {"Usage: tokin-play [RECORD] [FLAGS]\n", "使い方: tokin-play [棋譜] [オプション]\n"},
    {"Start (by default a new game):\n", "開始（既定は新しい対局）:\n"},
    {"  --resume  --sfen POSITION  --game N (of a RECORD that has several)\n",
     "  --resume             前回の続きから\n"
     "  --sfen POSITION      この局面から。「７六歩 ３四歩」のような手順でもよい\n"
     "  --game N             複数の棋譜があるファイルのN局目\n"},
    {"  --handicap NAME      lance, bishop, rook, rook-lance, 2-piece to 8-piece, 10-piece\n",
     "  --handicap NAME      手合割：香落ち、角落ち、飛車落ち、飛香落ち、二枚落ちから十枚落ち\n"},
    {"Settings (typed in the game without the dashes, they are remembered):\n",
     "設定（対局中に「レベル 5」のように入力すると、次回にも引き継がれる）:\n"},
    {"  --play SIDES         that you play: black (the default), white, both or none\n",
     "  --play SIDES         自分が指す側：先手（既定）、後手、両方、観戦\n"},
    {"  --level N            from 0 to 20, which is full strength (20)\n",
     "  --level N            0から20まで。20が全力（20）\n"},
    {"  --depth N            the most plies that the engine searches\n",
     "  --depth N            エンジンが読む深さの上限\n"},
    {"  --time CONTROL       10m,30 (byoyomi), 5m+10 (increment), 40/1h,30m (stages)\n",
     "  --time CONTROL       10分,30秒（秒読み）、5分+10秒（加算）、40/1時間,30分（段階制）\n"},
    {"  --think SECONDS      for a hint, and for a move without clocks (1)\n",
     "  --think SECONDS      ヒントと、時計のない対局の一手に使う秒数（1）\n"},
    {"  --ponder on|off  --thinking on|off\n",
     "  --ponder on|off  --thinking on|off      先読み、読み筋の表示\n"},
    {"  --rule 27|24|try|none  --limit MOVES\n",
     "  --rule 27|24|try|none  --limit MOVES    入玉のルール、最大手数\n"},
    {"  --pieces kanji|letters  --color on|off  --name TEXT\n",
     "  --pieces kanji|letters  --color on|off  --name TEXT    駒の文字、色、自分の名前\n"},
    {"  --notation western|japanese|kif|usi|csa\n",
     "  --notation western|japanese|kif|usi|csa    指し手の表記\n"},
    {"Engines:\n", "エンジン:\n"},
    {"  --engine2 PROGRAM    plays White against it; with --engine2-args, -dir, --option2\n",
     "  --engine2 PROGRAM    後手を持つエンジン。--engine2-args、-dir、--option2 も使える\n"},
    {"Other:\n", "その他:\n"},
    {"  --plain              scrolling text without colour, as when piped\n",
     "  --plain              色をつけず、パイプのときと同じように順に表示する\n"},
    {"  --home FOLDER        for settings and games (~/.config/tokin)\n",
     "  --home FOLDER        設定と対局の保存先（~/.config/tokin）\n"},
    {"The game is kept: 'tokin-play --resume' opens it again.",
     "対局は保存されています。「tokin-play --resume」で再開できます。"},
    {"--%s takes %s, not '%s'", "--%s の値は %s です。「%s」は使えません"},
    {"give only one of a file, --sfen, --handicap and --resume",
     "ファイル、--sfen、--handicap、--resume は、どれか一つだけ指定してください"},
    {"--game needs a file", "--game にはファイルが必要です"},
    {"standard input is for moves and commands, so name a file",
     "標準入力は指し手とコマンドに使うため、ファイル名を指定してください"},
    {"give at most one file", "指定できるファイルは一つだけです"},
    {"Type a move such as 7g7f, or a square such as 7g. 'help' lists all commands.",
     "７六歩や7776のように入力して指します。コマンドの一覧は「ヘルプ」。"},
    {"New to shogi? Try 'level 0', 'pieces letters' or 'new 6-piece'.",
     "初めての方は「レベル 0」や「新規 六枚落ち」をどうぞ。"},
    {"That line is too long.", "行が長すぎます。"},
    {"line %zu of the input has no end", "入力の%zu行目が終わりません"},
    {"%s: best move %.0f%%, mean loss %.1f", "%s：一致率%.0f%%、平均損失%.1f"},
    {", %s %d", "、%s%d"},
    {"    best: ", "    最善："},
    {"The game turned at move %d.", "勝負の分かれ目は%d手目でした。"},
    {"'goto %d' shows the position before move %d, and 'go' plays on from it.",
     "「手数 %d」で%d手目を指す前の局面を表示し、「再開」でそこから指し直せます。"},
    {"The engine found no mistake to show you.", "指摘するような悪手はありませんでした。"},
    {"Give the seconds for each position, up to 600, such as 'review 2'.",
     "「検討 2」のように、1局面あたりの秒数を600までで指定してください。"},
    {"There are no moves to review.", "検討する指し手がありません。"},
    {"Promote? (y/n) ", "成りますか？ (y/n) "},
    {" exists. Replace it? (y/n) ", " を上書きしますか？ (y/n) "},
    {"-- Enter shows more --\n", "-- Enterで続き --\n"},
    {"-- Enter shows the board --\n", "-- Enterで盤面へ --\n"},
    {"Searching...\r", "探索中...\r"},
    {"%s mates in %d%s: ", "%sに%d手%sの詰みがあります："},
    {" or fewer", "以内"},
    {"%s threatens mate in %d: ", "%sの詰めろです（%d手）："},
    {"But these would allow one:", "ただし次の手は詰まされます："},
    {"Checks that allow one:", "詰まされる王手："},
    {"Defences:", "受け："},
    {"Checks, which may only put it off:", "王手（一時しのぎの場合も）："},
    {"Give the seconds to search, up to %d.", "秒数は%dまでです。"},
    {"There is no memory for the search.", "メモリが足りません。"},
    {"Time ran out before all was known: '%s 60' searches for a minute.",
     "時間内に読み切れませんでした。「%s 60」で1分間読みます。"},
    {"%s has no mate by checks.", "%sから詰みはありません。"},
    {"No mate is threatened.", "詰めろではありません。"},
    {"There is no defence.", "受けはありません。"},
    {"%s on %s", "%sの%s"},
    {"depth %d  ", "深さ%d  "},
    {"%s mates in %d  ", "%s勝ち（%d手）  "},
    {"%s mates  ", "%s勝ち  "},
    {"%s.", "%s。"},
    {"defend", "受け"},
    {0},
};
