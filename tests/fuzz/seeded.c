// The short pass: each target takes its seeds and the same mutants every time, and reports in TAP.
//   --list                 names the targets
//   --seeds NAME FOLDER    writes a target's seeds into the folder
#include "fuzz/mutator.h"
#include "os/file.h"

#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SECONDS_FOR_AN_INPUT = 120 };

static void overwrite(FILE *file, const Text *content) {
    rewind(file);
    REQUIRE(fwrite(content->data, 1, content->length, file) == content->length &&
            file_truncate(file, content->length));
}

// Keeps only the latest input, and what was said about it, for the parent to show.
static _Noreturn void try_mutants(const Target *target, FILE *latest, FILE *said) {
    REQUIRE(freopen("/dev/null", "w", stdout) && dup2(fileno(said), STDERR_FILENO) >= 0);
    scratch_enter();
    Seeds seeds = {0};
    target->seed(&seeds);
    Random random = {1};
    Text mutant = {0};
    for (size_t i = 0; i < seeds.count + (size_t)target->trials; i++) {
        if (i >= seeds.count)
            mutator_make(&seeds, &random, &mutant);
        const Text *input = i < seeds.count ? &seeds.items[i] : &mutant;
        overwrite(latest, input);
        if (file_size(said) > 0)
            REQUIRE(file_truncate(stderr, 0) && file_seek(stderr, 0));
        alarm(SECONDS_FOR_AN_INPUT);
        target_run(target, input->data, input->length);
    }
    text_destroy(&mutant);
    seeds_destroy(&seeds);
    exit(0);
}

// In the escapes of printf's %b.
static void show(FILE *file) {
    rewind(file);
    for (int byte; (byte = getc(file)) != EOF;)
        fprintf(stderr,
                byte == '\n' || (byte >= ' ' && byte <= '~' && byte != '\\') ? "%c" : "\\x%02x",
                byte);
    fputc('\n', stderr);
}

static bool survives(const Target *target) {
    FILE *latest = tmpfile();
    FILE *said = tmpfile();
    REQUIRE(latest && said && fflush(stdout) == 0);
    const pid_t child = fork();
    if (child == 0)
        try_mutants(target, latest, said);
    int status;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    if (status != 0) {
        show(said);
        fprintf(stderr, "%s ended with wait status %d. Its last input:\n", target->name, status);
        show(latest);
    }
    fclose(latest);
    fclose(said);
    return status == 0;
}

static void write_seeds(const Target *target, const char *folder) {
    REQUIRE(target && path_is_absolute(folder));
    scratch_enter();
    Seeds seeds = {0};
    target->seed(&seeds);
    Text path = {0};
    for (size_t i = 0; i < seeds.count; i++) {
        text_clear(&path);
        text_format(&path, "%s/seed-%zu", folder, i);
        scratch_write(path.data, &seeds.items[i]);
    }
    text_destroy(&path);
    seeds_destroy(&seeds);
}

int main(int count, char **arguments) {
    shogi_init();
    if (count == 4 && strcmp(arguments[1], "--seeds") == 0) {
        write_seeds(target_named(arguments[2]), arguments[3]);
        return 0;
    }
    if (count == 2 && strcmp(arguments[1], "--list") == 0) {
        for (const Target *target = target_first(); target; target = target->next)
            puts(target->name);
        return 0;
    }
    int ran = 0;
    int failures = 0;
    for (const Target *target = target_first(); target; target = target->next) {
        if (count > 1 && !strstr(target->name, arguments[1]))
            continue;
        const bool ok = survives(target);
        failures += !ok;
        printf("%s %d - %s\n", ok ? "ok" : "not ok", ++ran, target->name);
    }
    printf("1..%d\n", ran);
    return failures > 0 || ran == 0;
}
