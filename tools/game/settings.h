// What the user can choose. A setting has one name as a flag, as a command and in the settings
// file.
#pragma once

#include "client/game_clock.h"

typedef enum {
    SET_PLAY,
    SET_HANDICAP,
    SET_LEVEL,
    SET_DEPTH,
    SET_THINK,
    SET_TIME,
    SET_PONDER,
    SET_RULE,
    SET_LIMIT,
    // Those above bear on the game or the engines, and those below only on what is shown.
    SET_THINKING,
    SET_PIECES,
    SET_NOTATION,
    SET_LANGUAGE,
    SET_COLOR,
    SET_NAME,
    SETTING_COUNT
} PlaySetting;

// The sides that people play, as bits by colour.
enum { PLAY_NONE, PLAY_BLACK, PLAY_WHITE, PLAY_BOTH };
enum { RULE_27, RULE_24, RULE_TRY, RULE_NONE };
enum { FULL_STRENGTH = 20, SETTING_LENGTH = 128 };

typedef struct {
    char texts[SETTING_COUNT][SETTING_LENGTH];
    bool is_chosen[SETTING_COUNT]; // and not just the default
    int values[SETTING_COUNT];     // a number, milliseconds, or the index of a choice
    TimeControl controls[COLOR_COUNT];
} PlaySettings;

PlaySettings play_settings_default(void);

// False, with nothing changed, unless the value is one that setting_takes describes.
bool play_settings_set(PlaySettings *settings, PlaySetting setting, StringView value);

// A missing file is no error. One that is damaged gives what it can, and its first fault.
bool play_settings_read(PlaySettings *settings, const char *path, Error *error);

// Changes one setting in the file, leaving its other lines as they are.
bool play_settings_remember(const char *path, PlaySetting setting, const char *value, Error *error);

// SETTING_COUNT for an unknown name.
PlaySetting setting_named(StringView name);
const char *setting_name(PlaySetting setting);

// Such as "on|off".
const char *setting_takes(PlaySetting setting, bool japanese);

// A setting's name and its value, in the language of messages. Either may be typed.
typedef struct {
    char text[SETTING_LENGTH];
} SettingText;

const char *setting_label(PlaySetting setting);
SettingText setting_value_words(const PlaySettings *settings, PlaySetting setting);
