#include "match/lineup.h"

#include "cli/arguments.h"
#include "client/interrupt.h"
#include "os/bytes.h"
#include "os/encoding.h"
#include "os/file.h"
#include "os/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
    // In a larger field, engines that are not playing are ended to free their memory.
    MAX_KEPT_ENGINES = 4,
    START_ATTEMPTS = 3,
    NAME_LIMIT = 200,
};

Lineup lineup_create(const Settings *settings) {
    return (Lineup){settings, memory_zeroed((size_t)settings->schedule.players, sizeof(UsiEngine))};
}

void lineup_dismiss(Lineup *lineup, int player) {
    usi_engine_destroy(&lineup->engines[player]);
}

void lineup_destroy(Lineup *lineup) {
    for (int player = 0; lineup->engines && player < lineup->settings->schedule.players; player++)
        lineup_dismiss(lineup, player);
    free(lineup->engines);
    *lineup = (Lineup){0};
}

static Word option_name(const char *setting) {
    return (Word){setting, strcspn(setting, "=")};
}

static bool start(Lineup *lineup, int index, Error *error) {
    const Player *player = &lineup->settings->players[index];
    const UsiEngineSetup setup = {.command = player->command,
                                  .arguments = player->arguments,
                                  .folder = player->folder,
                                  .options = player->options,
                                  .option_count = player->option_count,
                                  .patience = player->timeout};
    lineup_dismiss(lineup, index);
    if (!usi_engine_start(&lineup->engines[index], &setup, error)) {
        lineup_dismiss(lineup, index);
        return FAIL_AT(error, "engine %d", index + 1);
    }
    usi_engine_offer_conditions(&lineup->engines[index], lineup->settings->rules, player->ponders);
    return true;
}

static void append_as_utf8(Text *text, const char *name) {
    Text decoded = {0};
    Codec *codec = utf8_valid_length(name) < strlen(name) ? codec_open(ENCODING_SHIFT_JIS) : NULL;
    if (codec) {
        codec_decode(codec, word_of(name), &decoded);
        codec_close(codec);
        name = text_string(&decoded);
    }
    const Word trimmed = word_rest(name);
    for (const char *at = trimmed.start;
         at < trimmed.start + trimmed.length && text->length < NAME_LIMIT;)
        utf8_append(text, utf8_next(&at));
    text_destroy(&decoded);
}

static bool name_is_taken(const Ledger *ledger, int index) {
    for (int other = 0; other < index; other++)
        if (strcmp(text_string(&ledger->names[other]), text_string(&ledger->names[index])) == 0)
            return true;
    return false;
}

static void choose_name(Ledger *ledger, int index, const char *name) {
    append_as_utf8(&ledger->names[index], name);
    while (name_is_taken(ledger, index))
        text_format(&ledger->names[index], " #%d", index + 1);
}

// 0 if the file cannot be read.
static uint32_t program_checksum(const UsiEngine *engine) {
    Error ignored;
    FILE *file = file_open(process_path(engine->channel.process), "rb", &ignored);
    uint32_t checksum = 0;
    uint8_t chunk[16384];
    for (size_t size; file && (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        checksum = checksum * 31 + bytes_checksum(chunk, size);
    file_close(file);
    return checksum;
}

// USI lets an engine obey the options that start with "USI_" without declaring them.
static void note_undeclared_options(const UsiEngine *engine, const Player *player,
                                    const char *name) {
    for (size_t i = 0; i < player->option_count; i++) {
        const Word option = option_name(player->options[i]);
        bool known = strncmp(option.start, "USI_", 4) == 0;
        for (size_t j = 0; j < engine->option_count; j++)
            known |= word_is_any_case(option, engine->options[j].name);
        if (!known)
            program_note(PROGRAM_NAME, "%s declares no option '%.*s', and may ignore it", name,
                         WORD_ARGS(option));
    }
}

bool lineup_introduce(Lineup *lineup, Ledger *ledger, Error *error) {
    const int players = lineup->settings->schedule.players;
    for (int index = 0; index < players; index++) {
        if (!start(lineup, index, error))
            return false;
        const Player *player = &lineup->settings->players[index];
        const UsiEngine *engine = &lineup->engines[index];
        choose_name(ledger, index, player->name ? player->name : text_string(&engine->name));
        ledger->programs[index] = program_checksum(engine);
        note_undeclared_options(engine, player, text_string(&ledger->names[index]));
        if (players > MAX_KEPT_ENGINES)
            lineup_dismiss(lineup, index);
    }
    return true;
}

bool lineup_prepare(Lineup *lineup, const Fixture *fixture, const Ledger *ledger, Error *error) {
    const int players = lineup->settings->schedule.players;
    for (int index = 0; index < players && players > MAX_KEPT_ENGINES; index++)
        if (index != fixture->players[BLACK] && index != fixture->players[WHITE])
            lineup_dismiss(lineup, index);

    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        const int index = fixture->players[color];
        UsiEngine *engine = &lineup->engines[index];
        for (int attempt = 1; !engine->channel.process; attempt++)
            if (!start(lineup, index, error) &&
                (attempt == START_ATTEMPTS || interrupt_requested()))
                return false;
        // Its faults are told under the name that the match knows it by.
        text_clear(&engine->name);
        text_append(&engine->name, text_string(&ledger->names[index]));
    }
    return true;
}
