// At each allocation of a conversation in turn, a child process finds the system full: it can have
// only what it frees. That lasts to the end of the next command. Each command must still be answered
// in valid JSON, the server must work afterwards, and every block must be freed at the end.
#include "tests/unit/unit.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "protocol/inspector.h"
#include "runtime/base/files.h"
#include "runtime/base/low_memory.h"

enum { COMMANDS_WHILE_FULL = 1, HANG_SECONDS = 60 };

#ifdef __SANITIZE_ADDRESS__
enum { STRIDE = 7 }; // A fork takes many times as long.
#else
enum { STRIDE = 1 };
#endif

static struct {
    bool is_forking;
    bool is_child;
    bool is_full;
    size_t room; // While it is full.
    long blocks;
    long allocations;
    long first_failure;
} memory;

typedef struct {
    Vm *vm;
    Client *client;
    const char *rest; // A message on each line.
    int commands_while_full;
    int unanswered;
    char last_message[128];
} Conversation;

void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static void fork_a_full_system(void)
{
    pid_t child = fork();
    if (!child) {
        signal(SIGSEGV, SIG_DFL); // cmocka would catch it.
        alarm(HANG_SECONDS);
        memory.is_forking = false;
        memory.is_child = memory.is_full = true;
        return;
    }
    int status = -1;
    if ((waitpid(child, &status, 0) < 0 || status) && !memory.first_failure)
        memory.first_failure = memory.allocations;
}

static bool is_granted(void *block, size_t size)
{
    size_t growth = size - MINIMUM(size, malloc_usable_size(block));
    if (growth && memory.is_forking && ++memory.allocations % STRIDE == 0)
        fork_a_full_system();
    if (memory.is_full && growth > memory.room) {
        errno = ENOMEM;
        return false;
    }
    memory.room -= memory.is_full ? growth : 0;
    memory.blocks += !block;
    return true;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return is_granted(NULL, count * size) ? __real_calloc(count, size) : NULL;
}

void *__wrap_realloc(void *block, size_t size)
{
    return is_granted(block, size) ? __real_realloc(block, size) : NULL;
}

void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}

void __wrap_free(void *block)
{
    memory.blocks -= block != NULL;
    memory.room += memory.is_full ? malloc_usable_size(block) : 0;
    __real_free(block);
}

static void require(bool holds, const char *what)
{
    if (!holds && memory.is_child) {
        fprintf(stderr, "after allocation %ld: not so that %s\n", memory.allocations, what);
        _exit(EXIT_FAILURE);
    }
    assert_true(holds);
}

static void receive(void *data, Buffer *message)
{
    Conversation *conversation = data;
    __typeof__(memory) before = memory;
    memory.is_forking = memory.is_full = false;
    cJSON *json = json_parse(message->bytes, message->size);
    require(json, "each message is JSON");
    conversation->unanswered -= !json_get(json, "method");
    snprintf(conversation->last_message, sizeof conversation->last_message, "%.*s", (int)message->size, message->bytes);
    cJSON_Delete(json);
    memory = before;
}

static void send_command(Conversation *conversation, const char *command, size_t size)
{
    conversation->unanswered++;
    inspector_dispatch(conversation->client, command, size);
}

// Also while paused. A child has seen enough after its shortage.
static bool send_next(void *data)
{
    static const char resume[] = "{\"id\":0,\"method\":\"Debugger.disable\"}";
    Conversation *conversation = data;
    const char *line = conversation->rest;
    if (!*line || (memory.is_child && conversation->commands_while_full++ >= COMMANDS_WHILE_FULL)) {
        memory.is_forking = memory.is_full = false;
        send_command(conversation, resume, strlen(resume));
        return false;
    }
    conversation->rest = strchr(line, '\n') + 1;
    send_command(conversation, line, (size_t)(conversation->rest - line));
    if (!memory.is_full)
        inspector_tick(conversation->client);
    return true;
}

static void run_jobs(void *data)
{
    Vm *vm = ((Conversation *)data)->vm;
    if (value_is_exception(vm_run_jobs(vm)))
        vm_take_exception(vm);
}

static void require_an_answer(Conversation *conversation)
{
    static const char question[] = "{\"id\":0,\"method\":\"Runtime.evaluate\",\"params\":{\"expression\":\"6*7\"}}";
    send_command(conversation, question, strlen(question));
    require(strstr(conversation->last_message, "\"value\":42"), "the server works");
    require(!conversation->unanswered, "each command has one reply");
}

// Returns how many more blocks there are afterwards.
static long converse(const char *lines, bool with_shortages)
{
    long blocks_before = memory.blocks;
    Conversation conversation = {vm_create(&(VmOptions){0}), .rest = lines};
    Inspector *inspector = inspector_create(conversation.vm, &(InspectorHost){&conversation, "", send_next, run_jobs});
    conversation.client = inspector_connect(inspector, &(Channel){&conversation, receive});
    require_an_answer(&conversation);

    memory.is_forking = with_shortages;
    inspector_disconnect(inspector_connect(inspector, &(Channel){&conversation, receive}));
    while (send_next(&conversation))
        continue;
    require_an_answer(&conversation);
    inspector_destroy(inspector);
    vm_destroy(conversation.vm);
    return memory.blocks - blocks_before;
}

static void check_conversation(const char *lines)
{
    converse(lines, false); // What lasts as long as the process is made now.
    memory.allocations = memory.first_failure = 0;
    fflush(NULL);
    require(converse(lines, true) == 0, "every block is freed");
    if (memory.is_child)
        _exit(EXIT_SUCCESS);
    assert_true(memory.allocations > 0);
    assert_int_equal(memory.first_failure, 0);
}

static void survives_each_refusal(void **state)
{
    CLEANUP(buffer_free) Buffer path = {0};
    CLEANUP(buffer_free) Buffer lines = {0};
    buffer_format(&path, "%s/%s.txt", SEEDS, (const char *)*state);
    assert_true(file_read_regular(buffer_string(&path), SIZE_MAX, &lines));
    check_conversation(buffer_string(&lines));
}

static void survives_each_refusal_in_long_replies(void **state)
{
    check_conversation(
        "{\"id\":1,\"method\":\"Runtime.evaluate\",\"params\":{\"expression\":\"'é'.repeat(2e5)\"}}\n"
        "{\"id\":2,\"method\":\"Runtime.evaluate\",\"params\":{\"returnByValue\":true,"
        "\"awaitPromise\":true,\"expression\":\"Promise.resolve(Array(300).fill('x'.repeat(999)))\"}}\n");
}

// No CPU profile, because fork leaves its thread behind.
static void survives_each_refusal_in_profiles(void **state)
{
    check_conversation("{\"id\":1,\"method\":\"Profiler.enable\"}\n"
                       "{\"id\":2,\"method\":\"Profiler.startTypeProfile\"}\n"
                       "{\"id\":3,\"method\":\"Profiler.startPreciseCoverage\",\"params\":{\"detailed\":true}}\n"
                       "{\"id\":4,\"method\":\"Runtime.evaluate\",\"params\":{\"expression\":\"f=a=>a?1:2;f(3)\"}}\n"
                       "{\"id\":5,\"method\":\"Profiler.takeTypeProfile\"}\n"
                       "{\"id\":6,\"method\":\"Profiler.takePreciseCoverage\"}\n");
}

#define CONVERSATION(seed) ((struct CMUnitTest){seed, survives_each_refusal, .initial_state = (seed)})

int main(void)
{
    cJSON_InitHooks(&(cJSON_Hooks){__wrap_malloc, __wrap_free});
    const struct CMUnitTest tests[] = {
        CONVERSATION("objects"),
        CONVERSATION("evaluation"),
        CONVERSATION("scripts"),
        CONVERSATION("stepping"),
        CONVERSATION("feedback"),
        cmocka_unit_test(survives_each_refusal_in_profiles),
        cmocka_unit_test(survives_each_refusal_in_long_replies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
