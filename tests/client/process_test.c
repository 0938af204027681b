#include "client/channel.h"
#include "os/file.h"
#include "support/check.h"

static Channel shell(const char *script, const char *folder) {
    Channel channel = {0};
    Error error;
    CHECK_THAT(channel_open(&channel, (const char *[]){"sh", "-c", script, NULL}, folder, &error),
               "%s", error.message);
    return channel;
}

// NULL at the end.
static const char *next_line(Channel *channel) {
    const char *line = NULL;
    while (channel_receive(channel, &line) == CHANNEL_QUIET)
        process_wait(&channel->process, 1, NULL, 1000);
    return line;
}

static void check_fate(Channel *channel, int64_t grace, const char *expected) {
    Text fate = {0};
    channel_close(channel, grace, &fate);
    CHECK_STRING(text_string(&fate), expected);
    text_destroy(&fate);
    channel_destroy(channel);
}

TEST(a_child_works_in_its_folder_and_keeps_its_streams_apart) {
    Error error;
    CHECK(file_write_whole(check_scratch_path("here"), "", 0, &error));
    Channel channel =
        shell("echo oops >&2; ls; printf 'a\\r\\n\\nb\\rlast'; exit 7", check_scratch_path(""));
    static const char *const lines[] = {"here", "a", "b", "last"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        CHECK_STRING(next_line(&channel), lines[i]);
    CHECK(!next_line(&channel));
    CHECK_STRING(text_string(&channel.complaint), "oops");
    check_fate(&channel, 60000, "exited with status 7");
}

TEST(writing_to_a_dead_child_is_harmless) {
    Channel channel = shell("kill -s KILL $$", NULL);
    CHECK(!next_line(&channel));
    for (int i = 0; i < 20000; i++)
        channel_send(&channel, "isready");
    check_fate(&channel, 60000, "was ended by signal 9");
}

TEST(a_child_that_stays_is_killed) {
    Channel channel = shell("trap '' TERM; echo up; sleep 600", NULL);
    CHECK_STRING(next_line(&channel), "up");
    check_fate(&channel, 10, "had to be killed");
}

TEST(says_why_a_child_cannot_start) {
    Error error;
    const char *plain = check_scratch_path("plain");
    CHECK(file_write_whole(plain, "", 0, &error));
    CHECK(!process_start((const char *[]){plain, NULL}, NULL, &error));
    CHECK_CONTAINS(error.message, "plain: cannot start: ");
    CHECK(!process_start((const char *[]){"sh", NULL}, check_scratch_path("gone"), &error));
    CHECK_CONTAINS(error.message, "gone: no such folder");
}
