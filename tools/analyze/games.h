// Reviews the games of a record file, and writes what was asked for.
#pragma once

#include "analyze/settings.h"

bool games_run(const Settings *settings, Error *error);
