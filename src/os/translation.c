#include "os/translation.h"

#include <stdatomic.h>

// A message may be made anywhere, so the language is the whole program's, as a locale is.
static _Atomic(Translator) current;

const char *tr(const char *english) {
    const Translator translator = atomic_load(&current);
    return translator ? translator(english) : english;
}

void translator_set(Translator translator) {
    atomic_store(&current, translator);
}

bool translator_is_set(void) {
    return atomic_load(&current) != NULL;
}
