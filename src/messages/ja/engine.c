// The tokin program, and weights files.
#include "messages/catalogue.h"

#include <inttypes.h>

const Translation ja_engine[] = {
    {"out of memory", "メモリが足りません"},
    {"no memory for %zu MB", "%zu MBのメモリを確保できません"},
    {"%d is not a number of threads from 1 to %d", "スレッド数%dは使えません。1から%dまでです"},
    {"no memory for %d", "%dスレッド分のメモリがありません"},
    {"the system cannot start %d", "%dスレッドを起動できません"},
    {"%s: not the %d numbers of eight bytes that it should hold",
     "%s: 8バイトの数が%d個入っているはずですが、大きさが合いません"},
    {"%s: number %d is out of range", "%s: %d番目の数が範囲外です"},
    {"damaged: its numbers cannot be read", "ファイルが壊れています：数値を読めません"},
    {"cut short: it ends within the feature weights", "ファイルが特徴量の重みの途中で切れています"},
    {" or ", "または"},
    {"cut short: it ends before its layers", "ファイルが層の手前で切れています"},
    {"cut short or of an unknown shape: no layers fill its last %" PRIu64 " bytes",
     "途中で切れているか、未知の構成です：残りの%" PRIu64 "バイトに合う層がありません"},
    {"cut short: it ends within its header", "ファイルがヘッダの途中で切れています"},
    {"an unknown shape, with the hash 0x%08" PRIX32, "未知の構成です（ハッシュ 0x%08" PRIX32 "）"},
    {"%s: %" PRId64 " bytes, where its hash suggests %s with %" PRId64,
     "%s：%" PRId64 "バイトですが、ハッシュの示す %s なら%" PRId64 "バイトのはずです"},
    {"damaged: no compressed block at byte %" PRIu64,
     "ファイルが壊れています：%" PRIu64 "バイト目に圧縮ブロックがありません"},
    {"cannot be read to its end", "最後まで読み込めません"},
    {"an unknown shape: a width of %" PRIu64 ", where the limit is %d",
     "未知の構成です：幅が%" PRIu64 "で、上限の%dを超えています"},
    {"an unknown shape: no feature set has %" PRIu64 " inputs",
     "未知の構成です：入力が%" PRIu64 "個の特徴量はありません"},
    {"EvalArch: '%.*s' is no known part of an architecture's name",
     "EvalArch: 「%.*s」はアーキテクチャ名の要素として解釈できません"},
    {"EvalArch: '%.100s' needs three sizes, as in 1024_7_64",
     "EvalArch: 「%.100s」には 1024_7_64 のように三つの大きさが必要です"},
    {"it may be %s or %s; give its name in the option EvalArch, or in a line of eval_options.txt",
     "%s か %s か判別できません。オプション EvalArch か eval_options.txt "
     "で名前を指定してください"},
    {"the file does not say how one of its %d layer stacks is chosen (%s); give its name in the "
     "option EvalArch, or in a line of eval_options.txt",
     "%d個のレイヤースタックの選び方がわかりません（%s）。オプション EvalArch か "
     "eval_options.txt で名前を指定してください"},
    {"EvalArch: %s does not fit a file with %d layer stacks%s",
     "EvalArch: %s は、レイヤースタックが%d個のファイル%sには合いません"},
    {"its layer stacks go by %s, but its progress.bin is not beside it (if they go by another "
     "rule, give its name in the option EvalArch, or in a line of eval_options.txt)",
     "レイヤースタックは %s で選ばれますが、同じ場所に progress.bin がありません（別の規則なら、"
     "オプション EvalArch か eval_options.txt で名前を指定してください）"},
    {"EvalArch: the file is cut short, or its sizes are not those of %.100s",
     "EvalArch: ファイルが途中で切れているか、大きさが %.100s と違います"},
    {"layers of several sizes would fill it; give its name in the option EvalArch, or in a line "
     "of eval_options.txt",
     "層の大きさを一つに決められません。オプション EvalArch か eval_options.txt "
     "で名前を指定してください"},
    {"not a Tokin weights file", "Tokin の評価関数ファイルではありません"},
    {"truncated: the header is incomplete", "ファイルがヘッダの途中で切れています"},
    {"weights format version %d is not known to this Tokin, which reads 1 and 2",
     "評価関数の形式がバージョン%dです。この Tokin が読めるのはバージョン1と2です"},
    {"unsupported shape: %d features, %s", "対応していない構成です：特徴量%d個、%s"},
    {"the scale or the tempo is out of range", "スケールか手番の価値が範囲外です"},
    {"output weight %d is beyond the limit of %d", "出力層の%d番目の重みが上限の%dを超えています"},
    {"the weights of feature %d are not zero", "特徴量%dの重みが0ではありません"},
    {"truncated: %zu bytes where its shape needs %zu",
     "ファイルが途中で切れています：%zuバイトですが、この構成には%zuバイト必要です"},
    {"too long: its shape needs %zu bytes",
     "ファイルが長すぎます：この構成なら%zuバイトのはずです"},
    {"damaged: the checksum does not match", "ファイルが壊れています：チェックサムが合いません"},
    {"no memory to read it", "読み込むためのメモリが足りません"},
    {"no memory for its %zu MB", "必要な%zu MBのメモリを確保できません"},
    {"the file is empty", "ファイルが空です"},
    {"not a Tokin weights file, nor a YaneuraOu NNUE network",
     "Tokin の評価関数ファイルでも、やねうら王のNNUE評価関数でもありません"},
    {"the built-in weights", "内蔵の評価関数"},
    {"too long for a list of options", "オプションの一覧にしては長すぎます"},
    {"FV_SCALE must be a number from 1 to %d, not '%.*s'",
     "FV_SCALE は1から%dまでの数です。「%.*s」は使えません"},
    {"%s: a YaneuraOu network must be an ordinary file",
     "%s: やねうら王の評価関数は通常のファイルでなければなりません"},
    {"%s: holds a KPPT evaluation, which Tokin does not read; it needs an NNUE network (nn.bin)",
     "%s: KPPT型の評価関数は読めません。NNUE型（nn.bin）が必要です"},
    {"%s: no nn.bin in this folder", "%s: このフォルダに nn.bin がありません"},
    {"Usage: tokin              speak USI on standard input and output\n"
     "       tokin bench [N]    search fixed positions to depth N; print nodes and speed\n"
     "       tokin --help | --version\n",
     "使い方: tokin              標準入出力でUSIエンジンとして動く\n"
     "        tokin bench [N]    決まった局面を深さNまで読み、ノード数と速さを表示する\n"
     "        tokin --help | --version\n"},
    {"Tokin is a shogi engine. Register this program in ShogiGUI, Shogidokoro or ShogiHome,\n"
     "or pipe commands into it. Its command 'help' lists them all.\n",
     "Tokin は将棋の思考エンジンです。将棋所、ShogiGUI、ShogiHome にエンジンとして\n"
     "登録するか、パイプでコマンドを渡してください。コマンドの一覧は「help」で出ます。\n"},
    {"Examples:\n", "例:\n"},
    {"Try '%s --help'.\n", "使い方は「%s --help」で表示できます。\n"},
    {"cannot write the output: %s", "出力を書き込めません：%s"},
    {"unexpected argument '%s'", "引数「%s」は使えません"},
    {"cut short", "ファイルが途中で切れています"},
    {"no usual rule fits it and its folder", "ファイルにもフォルダにも合う既知の規則がありません"},
    {" and progress weights", "（進行度の重みつき）"},
    {0},
};
