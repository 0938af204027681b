#include "api/api.h"

#include <errno.h>
#include <stdio.h>

const char *tokin_version(void) {
    return TOKIN_VERSION;
}

void tokin_free(char *text) {
    memory_free(text);
}

static void tell(tokin_error *error, tokin_status status, const char *message) {
    if (!error)
        return;
    error->status = status;
    error->message[0] = '\0';
    if (status != TOKIN_OK)
        snprintf(error->message, sizeof error->message, "%s", message);
}

void api_begin(ApiCall *call, tokin_error *error) {
    shogi_init();
    call->pool = (ResourcePool){0};
    call->error = error;
    tell(error, TOKIN_OK, "");
    memory_guard_begin(&call->guard, &call->pool);
    errno = 0;
}

void api_end(ApiCall *call) {
    memory_guard_end(&call->guard);
    if (call->guard.has_failed) {
        resource_pool_release(call->guard.pool);
        tell(call->error, TOKIN_NO_MEMORY, "out of memory");
    }
    resource_pool_forget(&call->pool);
}

bool api_check(ApiCall *call, bool ok) {
    // A large block or a file that cannot be had is an ordinary failure, which leaves its errno.
    if (!ok)
        tell(call->error, errno == ENOMEM ? TOKIN_NO_MEMORY : TOKIN_BAD_INPUT, call->cause.message);
    return ok;
}
