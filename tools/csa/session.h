#pragma once

#include "csa/settings.h"

// Logs in and plays the games that the server offers, connecting again whenever it hangs up.
bool session_run(const Settings *settings, Error *error);
