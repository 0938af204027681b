#include "client/engine_internal.h"

#include "os/clock.h"
#include "os/file.h"
#include "os/interrupt.h"
#include "os/memory.h"
#include "shogi/legality.h"
#include "shogi/sfen.h"

#include <stdlib.h>
#include <string.h>

// Milliseconds for an engine to exit by itself.
enum { QUIT_GRACE = 2000, CRASH_GRACE = 1000 };

bool engine_fail(Engine *engine, EngineFault fault, Error *error, const char *format, ...) {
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

bool engine_check_reply(Engine *engine, Error *error) {
    const Move move = engine->reply.move;
    return engine->reply.kind != REPLY_ILLEGAL_MOVE ||
           engine_fail(engine, ENGINE_TALKED_NONSENSE, error, "chose the illegal move %s: %s",
                       sfen_of_move(move).text,
                       legality_explain(legality_foul(&engine->root, move)));
}

static void note_crash(Engine *engine, Error *error) {
    Text fate = {0};
    channel_close(&engine->channel, CRASH_GRACE, &fate);
    if (engine->channel.complaint.length > 0)
        text_format(&fate, " after saying '%.200s'", engine->channel.complaint.data);
    engine_fail(engine, ENGINE_CRASHED, error, "crashed: it %s", text_string(&fate));
    text_destroy(&fate);
}

bool engine_receive(Engine *engine, const char **line, Error *error) {
    *line = NULL;
    const ChannelStatus status = channel_receive(&engine->channel, line);
    if (status == CHANNEL_ENDED)
        note_crash(engine, error);
    else if (status == CHANNEL_FLOODED)
        engine_fail(engine, ENGINE_FLOODED, error, "flooded its output");
    return status == CHANNEL_LINE || status == CHANNEL_QUIET;
}

bool engine_check_deadline(Engine *engine, int64_t deadline, const char *answer, Error *error) {
    if (interrupt_requested())
        return engine_fail(engine, ENGINE_INTERRUPTED, error, "was interrupted");
    return clock_milliseconds() < deadline ||
           engine_fail(engine, ENGINE_HUNG, error, "hung: no '%s' came within %g s", answer,
                       (double)engine->patience / 1000);
}

static void read_introduction(Engine *engine, const char *line) {
    const Word first = word_next(&line);
    EngineOption option;
    if (word_is(first, "id")) {
        const Word key = word_next(&line);
        if (word_is(key, "name") && word_rest(line).length > 0)
            text_set(&engine->name, word_rest(line));
        else if (word_is(key, "author"))
            text_set(&engine->author, word_rest(line));
    } else if (word_is(first, "option") && engine->option_count < ENGINE_MAX_OPTIONS &&
               engine_option_parse(line, &option)) {
        engine->options = memory_grow(engine->options, &engine->option_capacity,
                                      engine->option_count + 1, sizeof option);
        engine->options[engine->option_count++] = option;
    }
}

static bool ask(Engine *engine, const char *question, const char *answer, Error *error) {
    channel_renew(&engine->channel);
    channel_send(&engine->channel, question);
    const int64_t deadline = clock_milliseconds() + engine->patience;
    const bool introducing = strcmp(question, "usi") == 0;
    for (const char *line; engine_receive(engine, &line, error);) {
        if (line && word_is(word_peek(line), answer))
            return true;
        if (line && introducing)
            read_introduction(engine, line);
        if (!engine_check_deadline(engine, deadline, answer, error))
            break;
        if (!line)
            engine_wait(&engine, 1, NULL,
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

static bool launch(Engine *engine, const EngineSetup *setup, Error *error) {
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

static EngineOption *option_named(const Engine *engine, const char *name) {
    for (size_t i = 0; i < engine->option_count; i++)
        if (word_is_any_case(word_of(name), engine->options[i].name))
            return &engine->options[i];
    return NULL;
}

static bool apply_option(Engine *engine, const char *setting, Error *error) {
    char *name = memory_copy_string(setting);
    char *value = strchr(name, '=');
    if (value)
        *value++ = '\0';
    EngineOption *option = option_named(engine, name);
    if (option)
        option->is_chosen = true;
    const bool ok = !option || engine_option_check(option, value ? value : "", error) ||
                    FAIL_AT(error, "%s", text_string(&engine->name));
    if (ok)
        engine_set_option(engine, name, value);
    free(name);
    return ok;
}

bool engine_start(Engine *engine, const EngineSetup *setup, Error *error) {
    *engine = (Engine){.channel.log = setup->log,
                       .patience = setup->patience > 0 ? setup->patience : ENGINE_DEFAULT_PATIENCE};
    if (!launch(engine, setup, error) || !ask(engine, "usi", "usiok", error))
        return false;
    for (size_t i = 0; i < setup->option_count; i++)
        if (!apply_option(engine, setup->options[i], error))
            return false;
    return engine_synchronize(engine, error);
}

void engine_destroy(Engine *engine) {
    engine_stop(engine);
    channel_send(&engine->channel, "quit");
    channel_close(&engine->channel, QUIT_GRACE, NULL);
    channel_destroy(&engine->channel);
    for (size_t i = 0; i < engine->option_count; i++)
        engine_option_destroy(&engine->options[i]);
    free(engine->options);
    thinking_destroy(&engine->thinking);
    text_destroy(&engine->name);
    text_destroy(&engine->author);
    text_destroy(&engine->position_line);
    text_destroy(&engine->go_line);
    *engine = (Engine){0};
}

bool engine_restart(Engine *engine, const EngineSetup *setup, Error *error) {
    Engine old = *engine;
    channel_close(&old.channel, 0, NULL);
    if (!engine_start(engine, setup, error)) {
        engine_destroy(engine);
        *engine = old;
        engine->fault = ENGINE_CRASHED;
        engine->failure = *error;
        engine->state = ENGINE_IDLE;
        return false;
    }
    for (size_t i = 0; i < old.option_count; i++)
        if (old.options[i].value)
            engine_set_option(engine, old.options[i].name, old.options[i].value);
    engine_destroy(&old);
    return engine_synchronize(engine, error);
}

const EngineOption *engine_find_option(const Engine *engine, const char *name) {
    return option_named(engine, name);
}

void engine_set_option(Engine *engine, const char *name, const char *value) {
    EngineOption *option = option_named(engine, name);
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

bool engine_would_accept(const Engine *engine, const char *name, const char *value) {
    const EngineOption *option = option_named(engine, name);
    Error unsuitable;
    return option && !option->is_chosen && strcmp(engine_option_value(option), value) != 0 &&
           engine_option_check(option, value, &unsuitable);
}

void engine_offer_option(Engine *engine, const char *name, const char *value) {
    if (engine_would_accept(engine, name, value))
        engine_set_option(engine, name, value);
}

void engine_offer_conditions(Engine *engine, Rules rules, bool ponders) {
    char move_limit[16];
    snprintf(move_limit, sizeof move_limit, "%d", rules.move_limit);
    engine_offer_option(engine, "EnteringKingRule", impasse_rule_names[rules.impasse]);
    engine_offer_option(engine, "MaxMovesToDraw", move_limit);
    if (ponders && !option_named(engine, "USI_Ponder"))
        engine_set_option(engine, "USI_Ponder", "true");
    engine_offer_option(engine, "USI_Ponder", ponders ? "true" : "false");
}

bool engine_synchronize(Engine *engine, Error *error) {
    return engine_cancel(engine, error) && ask(engine, "isready", "readyok", error);
}

bool engine_new_game(Engine *engine, Error *error) {
    if (!engine_synchronize(engine, error))
        return false;
    channel_send(&engine->channel, "usinewgame");
    return true;
}

bool engine_game_over(Engine *engine, Color side, Color winner, Error *error) {
    if (!engine_cancel(engine, error))
        return false;
    channel_send(&engine->channel, winner == COLOR_COUNT ? "gameover draw"
                                   : winner == side      ? "gameover win"
                                                         : "gameover lose");
    return true;
}

void engine_transcript(const Engine *engine, Text *text) {
    channel_transcript(&engine->channel, text);
}
