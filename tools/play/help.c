#include "play/ui.h"

#include "record/start.h"

// Each fits a terminal of 80 by 24.
static const char overview[] =
    TR_LATER("Moving   7g7f  P-7f  7776  ７六歩    a drop: P*5e    + promotes, = does not\n"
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
             "More     settings   help handicap   help time   help edit\n");

static const char on_time[] =
    TR_LATER("time 10m,30       10 minutes, then a byoyomi of 30 seconds; 0,30 for it alone\n"
             "time 5m+10        5 minutes, and 10 seconds more for each move\n"
             "time 40/1h,20/30m an hour for 40 moves, then half an hour for each 20\n"
             "time none 0,5     one for Black and one for White\n"
             "time none         no clocks: the engine takes the seconds set by 'think'\n");

static const char on_editing[] =
    TR_LATER("G5c  k5a  +r2b   puts a piece: capitals are Black's      x5e   empties a square\n"
             "P*   g*2         one more in hand; just so many          7g7f  moves a piece\n"
             "clear   rest     empties everything; gives White all the pieces left over\n"
             "black   white    who is to move                          done   cancel\n"
             "Several may share a line: clear k5a P5c G* rest done\n");

static void list_handicaps(PlayUi *ui) {
    Text text = {0};
    for (Handicap handicap = HANDICAP_NONE; handicap < HANDICAP_COUNT; handicap++)
        text_format(&text, "%s ",
                    language_is_japanese() ? start_name(handicap, NAMES_OF_KIF)
                                           : handicap_name(handicap));
    ui_say_text(ui, &text);
    ui_say(ui, "'new 6-piece' starts such a game. White gives the pieces and moves first.");
}

void command_help(PlayUi *ui, const char *topic) {
    if (word_is_among(topic, "handicap 手合 手合割 駒落ち"))
        list_handicaps(ui);
    else if (word_is_among(topic, "time 時間 持ち時間"))
        text_append(&ui->messages, tr(on_time));
    else if (word_is_among(topic, "edit 編集") || ui->live.is_editing)
        text_append(&ui->messages, tr(on_editing));
    else
        text_append(&ui->messages, tr(overview));
}

void command_settings(PlayUi *ui) {
    for (PlaySetting setting = 0; setting < SETTING_COUNT; setting++) {
        Text line = {0};
        append_padded(&line, -10, setting_label(setting));
        append_padded(&line, -12, setting_value_words(&ui->live.settings, setting).text);
        text_format(&line, " %s", setting_takes(setting, language_is_japanese()));
        ui_say_text(ui, &line);
    }
    ui_say(ui, "Type a name and a value to change one.");
}
