#include "match/players.h"

#include "cli/arguments.h"
#include "client/interrupt.h"
#include "os/bytes.h"
#include "os/file.h"
#include "os/memory.h"
#include "record/codec.h"

#include <stdlib.h>
#include <string.h>

enum {
    // In a larger field, engines that are not playing are ended to free their memory.
    MAX_KEPT_ENGINES = 4,
    START_ATTEMPTS = 3,
    NAME_LIMIT = 200,
};

Players players_create(const MatchSettings *settings) {
    return (Players){settings,
                     memory_zeroed((size_t)settings->schedule.players, sizeof(UsiEngine))};
}

void players_dismiss(Players *players, int player) {
    usi_engine_destroy(&players->engines[player]);
}

void players_destroy(Players *players) {
    for (int player = 0; players->engines && player < players->settings->schedule.players; player++)
        players_dismiss(players, player);
    free(players->engines);
    *players = (Players){0};
}

static bool start(Players *players, int index, Error *error) {
    const PlayerSettings *player = &players->settings->players[index];
    const UsiEngineSetup setup = {.command = player->command,
                                  .arguments = player->arguments,
                                  .folder = player->folder,
                                  .options = player->options,
                                  .option_count = player->option_count,
                                  .patience = player->timeout};
    players_dismiss(players, index);
    if (!usi_engine_start(&players->engines[index], &setup, error)) {
        players_dismiss(players, index);
        return FAIL_AT(error, "engine %d", index + 1);
    }
    const TimeControl control = player_time_control(player);
    const GameClock clock = game_clock_start(&control);
    usi_engine_offer_margins(&players->engines[index], game_clock_allowance(&clock));
    usi_engine_offer_conditions(&players->engines[index], players->settings->rules,
                                player->ponders);
    return true;
}

static void append_as_utf8(Text *text, const char *name) {
    Text decoded = {0};
    Codec *codec = utf8_valid_length(name) < strlen(name) ? codec_open(ENCODING_SHIFT_JIS) : NULL;
    if (codec) {
        codec_decode(codec, view_of(name), &decoded);
        codec_close(codec);
        name = text_string(&decoded);
    }
    const StringView trimmed = word_rest(name);
    for (const char *at = trimmed.start;
         at < trimmed.start + trimmed.length && text->length < NAME_LIMIT;)
        utf8_append(text, utf8_next(&at));
    text_destroy(&decoded);
}

static bool name_is_taken(const Journal *journal, int index) {
    for (int other = 0; other < index; other++)
        if (strcmp(text_string(&journal->names[other]), text_string(&journal->names[index])) == 0)
            return true;
    return false;
}

static void choose_name(Journal *journal, int index, const char *name) {
    append_as_utf8(&journal->names[index], name);
    while (name_is_taken(journal, index))
        text_format(&journal->names[index], " #%d", index + 1);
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
static void note_undeclared_options(const UsiEngine *engine, const PlayerSettings *player,
                                    const char *name) {
    for (size_t i = 0; i < player->option_count; i++) {
        const StringView option = {player->options[i], strcspn(player->options[i], "=")};
        bool known = strncmp(option.start, "USI_", 4) == 0;
        for (size_t j = 0; j < engine->option_count; j++)
            known |= view_is_any_case(option, engine->options[j].name);
        if (!known)
            program_note(PROGRAM_NAME, "%s declares no option '%.*s', and may ignore it", name,
                         VIEW_ARGS(option));
    }
}

bool players_introduce(Players *players, Journal *journal, Error *error) {
    const int count = players->settings->schedule.players;
    for (int index = 0; index < count; index++) {
        if (!start(players, index, error))
            return false;
        const PlayerSettings *player = &players->settings->players[index];
        const UsiEngine *engine = &players->engines[index];
        choose_name(journal, index, player->name ? player->name : text_string(&engine->name));
        journal->programs[index] = program_checksum(engine);
        note_undeclared_options(engine, player, text_string(&journal->names[index]));
        if (count > MAX_KEPT_ENGINES)
            players_dismiss(players, index);
    }
    return true;
}

bool players_start_pairing(Players *players, const Pairing *pairing, const Journal *journal,
                           Error *error) {
    const int count = players->settings->schedule.players;
    for (int index = 0; index < count && count > MAX_KEPT_ENGINES; index++)
        if (index != pairing->players[BLACK] && index != pairing->players[WHITE])
            players_dismiss(players, index);

    for (Color color = BLACK; color < COLOR_COUNT; color++) {
        const int index = pairing->players[color];
        UsiEngine *engine = &players->engines[index];
        for (int attempt = 1; !engine->channel.process; attempt++)
            if (!start(players, index, error) &&
                (attempt == START_ATTEMPTS || interrupt_requested()))
                return false;
        // Its faults are told under the name that the match knows it by.
        text_set(&engine->name, view_of(text_string(&journal->names[index])));
    }
    return true;
}
