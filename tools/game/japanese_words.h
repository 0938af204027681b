// The names and values of settings as they may be typed in Japanese.
#pragma once

#include "game/settings.h"

const char *japanese_setting_name(PlaySetting setting);
bool japanese_names_setting(StringView name, PlaySetting setting);

// Such as "オフ|オン", in the order of the English. NULL unless the setting is a choice.
const char *japanese_choices(PlaySetting setting);

// Turns "10分 秒読み30秒" into "10分,30秒", which time_control_parse reads, in place. All else
// stays as it is.
void japanese_respell_time(char *text);
