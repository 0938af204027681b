// tokin-xboard.
#include "messages/catalogue.h"

const Translation ja_xboard[] = {
    {"Lets XBoard and WinBoard play and analyse shogi with Tokin or any USI engine.\n"
     "The board starts it, and talks to it on standard input and output.\n",
     "XBoard や WinBoard から、Tokin やほかのUSIエンジンで対局や検討ができるようにします。\n"
     "XBoard がこのプログラムを起動し、標準入出力でやりとりします。\n"},
    {"Usage: tokin-xboard [FLAGS]\n", "使い方: tokin-xboard [オプション]\n"},
    {"  --byoyomi-only       states each clock as a byoyomi, for engines that know no other\n",
     "  --byoyomi-only       秒読みしか扱えないエンジンのために、時間をすべて秒読みで伝える\n"},
    {"  --log FILE           adds all talk with the engine\n",
     "  --log FILE           エンジンとの通信を追記する\n"},
    {"unexpected '%s': name an engine with --engine",
     "引数「%s」は使えません。エンジンは --engine で指定してください"},
    {"--log needs a file: standard output is the board's",
     "--log にはファイルが必要です。標準出力は XBoard との通信に使います"},
    {0},
};
