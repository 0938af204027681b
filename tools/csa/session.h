#pragma once

#include "csa/server.h"

// Logs in and plays the games that the server offers, connecting again for each.
bool csa_session_run(const CsaSettings *settings, Error *error);
