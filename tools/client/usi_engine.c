#include "client/engine_internal.h"

#include "client/interrupt.h"
#include "os/clock.h"
#include "os/file.h"
#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

// Milliseconds for an engine to exit by itself.
enum { QUIT_GRACE = 2000, CRASH_GRACE = 1000 };

bool usi_engine_fail(UsiEngine *engine, UsiEngineFault fault, Error *error, const char *format,
                     ...) {
    if (engine->fault == ENGINE_SOUND) {
        Text message = {0};
        text_format(&message, "%.100s ", text_string(&engine->name));
        va_list arguments;
        va_start(arguments, format);
        text_vformat(&message, format, arguments);
        va_end(arguments);
        error_format(&engine->failure, "%s", text_string(&message));
        text_destroy(&message);

        channel_close(&engine->channel, 0, NULL);
        channel_note(&engine->channel, engine->failure.message);
        engine->fault = fault;
        engine->state = ENGINE_IDLE;
    }
    *error = engine->failure;
    return false;
}

bool usi_engine_check_reply(UsiEngine *engine, Error *error) {
    const Move move = engine->reply.move;
    return engine->reply.kind != REPLY_ILLEGAL_MOVE ||
           usi_engine_fail(engine, ENGINE_TALKED_NONSENSE, error, "chose the illegal move %s: %s",
                           sfen_of_move(move).text,
                           legality_explain(legality_foul(&engine->root, move)));
}

static void note_crash(UsiEngine *engine, Error *error) {
    Text fate = {0};
    channel_close(&engine->channel, CRASH_GRACE, &fate);
    if (engine->channel.complaint.length > 0)
        text_format(&fate, " after saying '%.200s'", engine->channel.complaint.data);
    usi_engine_fail(engine, ENGINE_CRASHED, error, "crashed: it %s", text_string(&fate));
    text_destroy(&fate);
}

bool usi_engine_receive(UsiEngine *engine, const char **line, Error *error) {
    *line = NULL;
    const ChannelStatus status = channel_receive(&engine->channel, line);
    if (status == CHANNEL_ENDED)
        note_crash(engine, error);
    else if (status == CHANNEL_FLOODED)
        usi_engine_fail(engine, ENGINE_FLOODED, error, "flooded its output");
    return status == CHANNEL_LINE || status == CHANNEL_QUIET;
}

bool usi_engine_check_deadline(UsiEngine *engine, int64_t deadline, const char *answer,
                               Error *error) {
    if (interrupt_requested())
        return usi_engine_fail(engine, ENGINE_INTERRUPTED, error, "was interrupted");
    return clock_milliseconds() < deadline ||
           usi_engine_fail(engine, ENGINE_HUNG, error, "hung: no '%s' came within %g s", answer,
                           (double)engine->patience / 1000);
}

static void read_introduction(UsiEngine *engine, const char *line) {
    const Word first = word_next(&line);
    UsiEngineOption option;
    if (word_is(first, "id")) {
        const Word key = word_next(&line);
        if (word_is(key, "name") && word_rest(line).length > 0)
            text_set(&engine->name, word_rest(line));
        else if (word_is(key, "author"))
            text_set(&engine->author, word_rest(line));
    } else if (word_is(first, "option") && engine->option_count < ENGINE_MAX_OPTIONS &&
               usi_engine_option_parse(line, &option)) {
        engine->options = memory_grow(engine->options, &engine->option_capacity,
                                      engine->option_count + 1, sizeof option);
        engine->options[engine->option_count++] = option;
    }
}

static bool ask(UsiEngine *engine, const char *question, const char *answer, Error *error) {
    channel_renew(&engine->channel);
    channel_send(&engine->channel, question);
    const int64_t deadline = clock_milliseconds() + engine->patience;
    const bool introducing = strcmp(question, "usi") == 0;
    for (const char *line; usi_engine_receive(engine, &line, error);) {
        if (line && word_is(word_peek(line), answer))
            return true;
        if (line && introducing)
            read_introduction(engine, line);
        if (!usi_engine_check_deadline(engine, deadline, answer, error))
            break;
        if (!line)
            usi_engine_wait(&engine, 1, NULL,
                            min_int64(deadline - clock_milliseconds(), INTERRUPT_CHECK_INTERVAL));
    }
    return false;
}

// Appends each argument with its NUL. A backslash is itself, as in Windows paths.
static bool split_arguments(const char *text, Text *words, Error *error) {
    for (const char *at = word_peek(text).start; *at; at = word_peek(at).start) {
        char quote = '\0';
        for (; *at && (quote || word_peek(at).start == at); at++) {
            if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ? '\0' : *at);
            else
                text_append_char(words, *at);
        }
        if (quote)
            return FAIL(error, "a quote is not closed in the arguments '%s'", text);
        text_append_char(words, '\0');
    }
    return true;
}

static bool launch(UsiEngine *engine, const UsiEngineSetup *setup, Error *error) {
    Text words = {0};
    if (setup->command)
        text_append(&words, setup->command);
    else if (!path_beside_program("tokin", &words))
        text_append(&words, "tokin");
    text_append(&engine->name, text_string(&words));
    text_append_char(&words, '\0');

    bool ok = split_arguments(setup->arguments ? setup->arguments : "", &words, error);
    const char **arguments = memory_zeroed(words.length + 1, sizeof *arguments);
    for (size_t at = 0, count = 0; at < words.length; at += strlen(words.data + at) + 1)
        arguments[count++] = words.data + at;
    ok = ok && channel_open(&engine->channel, arguments, setup->folder, error);
    free(arguments);
    text_destroy(&words);
    if (!ok) {
        engine->fault = ENGINE_CRASHED;
        engine->failure = *error;
        channel_note(&engine->channel, error->message);
    }
    return ok;
}

static UsiEngineOption *option_named(const UsiEngine *engine, const char *name) {
    for (size_t i = 0; i < engine->option_count; i++)
        if (word_is_any_case(word_of(name), engine->options[i].name))
            return &engine->options[i];
    return NULL;
}

static bool apply_option(UsiEngine *engine, const char *setting, Error *error) {
    char *name = memory_copy_string(setting);
    char *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    UsiEngineOption *option = option_named(engine, name);
    if (option)
        option->is_chosen = true;
    const bool ok = !option || usi_engine_option_check(option, value ? value : "", error) ||
                    FAIL_AT(error, "%s", text_string(&engine->name));
    if (ok)
        usi_engine_set_option(engine, name, value);
    free(name);
    return ok;
}

bool usi_engine_start(UsiEngine *engine, const UsiEngineSetup *setup, Error *error) {
    *engine =
        (UsiEngine){.channel.log = setup->log,
                    .patience = setup->patience > 0 ? setup->patience : ENGINE_DEFAULT_PATIENCE};
    if (!launch(engine, setup, error) || !ask(engine, "usi", "usiok", error))
        return false;
    for (size_t i = 0; i < setup->option_count; i++)
        if (!apply_option(engine, setup->options[i], error))
            return false;
    return usi_engine_synchronize(engine, error);
}

void usi_engine_destroy(UsiEngine *engine) {
    usi_engine_stop(engine);
    channel_send(&engine->channel, "quit");
    channel_close(&engine->channel, QUIT_GRACE, NULL);
    channel_destroy(&engine->channel);
    for (size_t i = 0; i < engine->option_count; i++)
        usi_engine_option_destroy(&engine->options[i]);
    free(engine->options);
    thinking_destroy(&engine->thinking);
    text_destroy(&engine->name);
    text_destroy(&engine->author);
    text_destroy(&engine->position_line);
    text_destroy(&engine->go_line);
    *engine = (UsiEngine){0};
}

bool usi_engine_restart(UsiEngine *engine, const UsiEngineSetup *setup, Error *error) {
    UsiEngine old = *engine;
    channel_close(&old.channel, 0, NULL);
    if (!usi_engine_start(engine, setup, error)) {
        usi_engine_destroy(engine);
        *engine = old;
        engine->fault = ENGINE_CRASHED;
        engine->failure = *error;
        engine->state = ENGINE_IDLE;
        return false;
    }
    for (size_t i = 0; i < old.option_count; i++)
        if (old.options[i].value)
            usi_engine_set_option(engine, old.options[i].name, old.options[i].value);
    usi_engine_destroy(&old);
    return usi_engine_synchronize(engine, error);
}

const UsiEngineOption *usi_engine_find_option(const UsiEngine *engine, const char *name) {
    return option_named(engine, name);
}

void usi_engine_set_option(UsiEngine *engine, const char *name, const char *value) {
    UsiEngineOption *option = option_named(engine, name);
    const bool has_value = value && !(option && option->type == ENGINE_OPTION_BUTTON);
    Text line = {0};
    text_format(&line, "setoption name %s", option ? option->name : name);
    if (has_value)
        text_format(&line, " value %s", value);
    channel_send(&engine->channel, text_string(&line));
    text_destroy(&line);
    if (option && has_value) {
        char *earlier = option->value;
        option->value = memory_copy_string(value);
        free(earlier);
    }
}

bool usi_engine_would_accept(const UsiEngine *engine, const char *name, const char *value) {
    const UsiEngineOption *option = option_named(engine, name);
    Error unsuitable;
    return option && !option->is_chosen && strcmp(usi_engine_option_value(option), value) != 0 &&
           usi_engine_option_check(option, value, &unsuitable);
}

void usi_engine_offer_option(UsiEngine *engine, const char *name, const char *value) {
    if (usi_engine_would_accept(engine, name, value))
        usi_engine_set_option(engine, name, value);
}

void usi_engine_offer_conditions(UsiEngine *engine, Rules rules, bool ponders) {
    char move_limit[16];
    snprintf(move_limit, sizeof move_limit, "%d", rules.move_limit);
    usi_engine_offer_option(engine, "EnteringKingRule", impasse_rule_names[rules.impasse]);
    usi_engine_offer_option(engine, "MaxMovesToDraw", move_limit);
    if (ponders && !option_named(engine, "USI_Ponder"))
        usi_engine_set_option(engine, "USI_Ponder", "true");
    usi_engine_offer_option(engine, "USI_Ponder", ponders ? "true" : "false");
}

bool usi_engine_synchronize(UsiEngine *engine, Error *error) {
    return usi_engine_cancel(engine, error) && ask(engine, "isready", "readyok", error);
}

bool usi_engine_new_game(UsiEngine *engine, Error *error) {
    if (!usi_engine_synchronize(engine, error))
        return false;
    channel_send(&engine->channel, "usinewgame");
    return true;
}

bool usi_engine_game_over(UsiEngine *engine, Color side, Color winner, Error *error) {
    if (!usi_engine_cancel(engine, error))
        return false;
    channel_send(&engine->channel, winner == COLOR_COUNT ? "gameover draw"
                                   : winner == side      ? "gameover win"
                                                         : "gameover lose");
    return true;
}

void usi_engine_transcript(const UsiEngine *engine, Text *text) {
    channel_transcript(&engine->channel, text);
}
