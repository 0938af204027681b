// tokin-board, on the command line. Its page has its own words, in tools/board/page/japanese.js.
#include "messages/catalogue.h"

const Translation ja_board[] = {
    {"Plays and studies shogi on a board in your browser. It drives Tokin or any USI engine,\n"
     "and a second person can join from another screen.\n",
     "ブラウザの将棋盤で対局や検討をします。Tokinのほか、どのUSIエンジンも使えます。\n"
     "別の画面から、もう一人が参加することもできます。\n"},
    {"Usage: tokin-board [RECORD] [FLAGS]\n", "使い方: tokin-board [棋譜] [オプション]\n"},
    {"  --problems PATH      a file or folder of mate problems to solve\n"
     "  --book FILE          whose moves the study shows; default: Tokin's own\n"
     "  --home FOLDER        for settings, games and studies (~/.config/tokin)\n"
     "  --no-browser         only print the link\n"
     "  --port N             default: 8181, or any that is free\n"
     "  --share              let others on your network join or watch\n"
     "  --address IPV4       to share at, if this machine has several\n",
     "  --problems PATH      解きたい詰将棋のファイルまたはフォルダ\n"
     "  --book FILE          検討で表示する定跡。既定はTokinの定跡\n"
     "  --home FOLDER        設定、対局、検討の保存先（~/.config/tokin）\n"
     "  --no-browser         リンクの表示だけを行う\n"
     "  --port N             既定は8181。使用中なら空いている番号\n"
     "  --share              同じネットワークの人が参加や観戦をできるようにする\n"
     "  --address IPV4       公開するアドレス（複数ある場合）\n"},
    {"  --engine2 PROGRAM    plays White when engines meet; with --option2\n"
     "  --jobs N             engines that share a review; default: one for each core\n",
     "  --engine2 PROGRAM    エンジン同士の対局で後手を持つ。設定は--option2\n"
     "  --jobs N             棋譜解析を分担するエンジンの数。既定はコアの数\n"},
    {"a guest plays at %s", "ゲストの対局用リンク: %s"},
    {"others watch at %s", "観戦用リンク: %s"},
    {"open the link in a browser", "このリンクをブラウザで開いてください"},
    {"every game is saved as it goes; Ctrl-C ends the program",
     "対局は一手ごとに保存されます。終了するにはCtrl-Cを押してください"},
    {"this machine is on no network", "このコンピュータはネットワークにつながっていません"},
    {"%s: not an IPv4 address", "%s: IPv4アドレスではありません"},
    {"%s:%d: cannot listen: %s", "%s:%d: 待ち受けできません: %s"},
    {"/dev/urandom: cannot read", "/dev/urandom: 読み込めません"},
    {"no random numbers: %s", "乱数を取得できません: %s"},
    {"a collection may have %d problems", "問題集は%d問までです"},
    {"stopped", "中止しました"},
    {0},
};
