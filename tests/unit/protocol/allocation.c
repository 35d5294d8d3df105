// Makes each allocation of a session fail in turn, in a child process. Every command must then be
// answered, with its result or an error, or else the process must end cleanly, saying why.
#include "tests/unit/unit.h"

#include <limits.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/inspector.h"
#include "runtime/base/memory.h"

enum { EXIT_NONE_FAILED = 3, EXIT_REPLY_MISSING = 4 };

static long allocations_left = -1; // Negative while none is to fail.

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

static bool is_refused(void)
{
    return allocations_left >= 0 && allocations_left-- == 0;
}

void *__wrap_malloc(size_t size)
{
    return is_refused() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_refused() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size)
{
    return is_refused() ? NULL : __real_realloc(block, size);
}

static const char *const session[] = {
    "{\"id\":1,\"method\":\"Debugger.enable\"}",
    "{\"id\":2,\"method\":\"Debugger.setBreakpointByUrl\",\"params\":{\"url\":\"a.js\",\"lineNumber\":0}}",
    "{\"id\":3,\"method\":\"Runtime.evaluate\",\"params\":{\"expression\":\"({a:1})\\n//# sourceURL=a.js\"}}",
    "{\"id\":4,\"method\":\"Runtime.getProperties\",\"params\":{\"objectId\":\"1\",\"ownProperties\":true}}",
    "{\"id\":5,\"method\":\"Runtime.evaluate\",\"params\":{\"expression\":5}}",
};

static void count_replies(void *count, Buffer *message)
{
    *(size_t *)count += strncmp(message->bytes, "{\"method\"", strlen("{\"method\"")) != 0;
}

static void run_nothing(void *data)
{
}

static int run_session(Inspector *inspector, long failing_allocation)
{
    size_t replies = 0;
    allocations_left = failing_allocation;
    Client *client = inspector_connect(inspector, &(Channel){&replies, count_replies, .is_in_process = true});
    for (size_t index = 0; index < COUNT_OF(session); index++)
        inspector_dispatch(client, session[index], strlen(session[index]));
    inspector_disconnect(client);
    if (replies != COUNT_OF(session))
        return EXIT_REPLY_MISSING;
    return allocations_left >= 0 ? EXIT_NONE_FAILED : EXIT_SUCCESS;
}

static int status_of_child(Inspector *inspector, long failing_allocation, char *message, size_t capacity)
{
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    fflush(NULL);
    pid_t child = fork();
    if (!child) {
        signal(SIGSEGV, SIG_DFL); // cmocka would catch it.
        dup2(ends[1], STDERR_FILENO);
        _exit(run_session(inspector, failing_allocation));
    }
    close(ends[1]);
    ssize_t size = read(ends[0], message, capacity - 1);
    message[MAXIMUM(size, 0)] = '\0';
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    close(ends[0]);
    assert_true(WIFEXITED(status));
    return WEXITSTATUS(status);
}

static void no_failed_allocation_crashes_or_loses_a_reply(void **state)
{
    Vm *vm = vm_create(&(VmOptions){0});
    Inspector *inspector = inspector_create(vm, &(InspectorHost){.title = "", .run_pending = run_nothing});
    assert_int_equal(run_session(inspector, LONG_MAX), EXIT_NONE_FAILED); // Loads the schema.
    allocations_left = -1;
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, free});

    long survived = 0;
    char message[256];
    for (long failing = 0, status;
         (status = status_of_child(inspector, failing, message, sizeof message)) != EXIT_NONE_FAILED; failing++) {
        survived += status == EXIT_SUCCESS;
        if (status != EXIT_SUCCESS) {
            assert_int_equal(status, EXIT_OUT_OF_MEMORY);
            assert_non_null(strstr(message, "out of memory"));
        }
    }
    assert_true(survived > 0);
    inspector_destroy(inspector);
    vm_destroy(vm);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_failed_allocation_crashes_or_loses_a_reply)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
