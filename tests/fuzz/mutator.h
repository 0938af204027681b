// Damages a seed at random, without libFuzzer's knowledge of what the damage reaches.
#pragma once

#include "fuzz/target.h"
#include "os/random.h"

// Replaces `mutant`.
void mutator_make(const Seeds *seeds, Random *random, Text *mutant);
