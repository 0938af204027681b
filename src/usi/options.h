#pragma once

#include "usi/engine.h"

Settings options_defaults(void);

// The "option" lines of the answer to "usi".
void options_declare(Output *output);

// `arguments` is what follows "setoption". A bad name or value is reported and changes nothing.
void options_set(Engine *engine, const char *arguments);
