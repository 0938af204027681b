// The words after -engine and -each.
#pragma once

#include "match/key_values.h"
#include "match/settings.h"

// An engine's own words prevail over those for each. Refuses a wrong call, and so exits.
void player_parse(Player *player, int number, const Group *each, const Group *own);
