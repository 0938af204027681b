// Every program starts here, so that its main() finds what it would on any other system.
#include "os/memory.h"
#include "os/windows/console.h"
#include "os/windows/wide.h"

#include <stdlib.h>

// The C library expands "*.kif" when this is set. No shell does it here.
int _dowildcard = -1;

int main(int count, char **arguments);
int wmain(int count, wchar_t **wide_arguments);

int wmain(int count, wchar_t **wide_arguments) {
    // Children inherit this. An engine that crashes must end, and not wait for a click.
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    console_prepare();
    char **arguments = memory_zeroed((size_t)count + 1, sizeof *arguments);
    for (int i = 0; i < count; i++) {
        Text argument = {0};
        wide_append_string(&argument, wide_arguments[i]);
        arguments[i] = argument.data;
    }
    exit(main(count, arguments));
}
