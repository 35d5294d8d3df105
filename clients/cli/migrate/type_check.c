// type_check.c: runs the script of repair/ in a child of this program, which keeps a compiler's faults out of this one.
//
// The child gets three files in memory, as repair/main.cjs describes: the request, a compiler, and room for its reply.
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clients/cli/migrate/plan.h"
#include "protocol/json/reader.h"
#include "protocol/json/writer.h"
#include "runtime/base/embedded.h"
#include "runtime/base/files.h"

enum { REQUEST, COMPILER, REPLY, CHANNEL_COUNT, FIRST_DESCRIPTOR = 3 };

extern const EmbeddedFiles repair_files;

static void write_request(JsonWriter *json, Plan *plan)
{
    json_begin_object(json, NULL);
    json_string(json, "configuration", buffer_string(&plan->configuration));
    json_begin_array(json, "files");
    VECTOR_FOR_EACH (file, &plan->files) {
        json_begin_object(json, NULL);
        json_string(json, "path", file->path);
        json_string(json, "newPath", file->new_path);
        json_text(json, "text", file->text);
        json_begin_array(json, "edits");
        edits_sort(&file->edits);
        VECTOR_FOR_EACH (edit, &file->edits) {
            json_begin_object(json, NULL);
            json_integer(json, "start", edit->start);
            json_integer(json, "end", edit->end);
            json_string(json, "text", edit->text);
            json_end_object(json);
        }
        json_end_array(json);
        json_end_object(json);
    }
    json_end_array(json);
    json_end_object(json);
}

// Its descriptor lies above those that the child gets, so that none is overwritten on the way. Or -1.
static int open_channel(const char *bytes, size_t size)
{
    int first = memfd_create("migrate", MFD_CLOEXEC);
    if (first < 0)
        return -1;
    bool is_written = pwrite(first, bytes, size, 0) == (ssize_t)size;
    int channel = is_written ? fcntl(first, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR + CHANNEL_COUNT) : -1;
    close(first);
    return channel;
}

static bool run_child(const int *channels, Buffer *reply, Buffer *error)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO); // Standard output is the diff's.
    for (int index = 0; index < CHANNEL_COUNT; index++)
        posix_spawn_file_actions_adddup2(&actions, channels[index], FIRST_DESCRIPTOR + index);
    char *arguments[] = {"typescope", "-e", (char *)embedded_find(&repair_files, "repair.cjs")->bytes, NULL};
    pid_t child = 0;
    int status = 0;
    int failure = posix_spawn(&child, "/proc/self/exe", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure || waitpid(child, &status, 0) < 0 || status) {
        buffer_append_string(error, failure ? strerror(failure) : "the compiler stopped");
        return false;
    }
    CLEANUP(buffer_free) Buffer path = {0};
    buffer_format(&path, "/proc/self/fd/%d", channels[REPLY]);
    return file_read(buffer_string(&path), INT32_MAX, reply, error);
}

static void take_edits(PlannedFile *file, const cJSON *edits)
{
    edits_free(&file->edits);
    const cJSON *edit = NULL;
    cJSON_ArrayForEach (edit, edits) {
        uint32_t end = MINIMUM((uint32_t)json_get_integer(edit, "end", 0), file->text.length);
        edits_add(&file->edits, MINIMUM((uint32_t)json_get_integer(edit, "start", 0), end), end,
                  json_get_string(edit, "text") ?: "");
    }
}

bool plan_repair(Plan *plan)
{
    JsonWriter request = {0};
    write_request(&request, plan);
    const EmbeddedFile *compiler = embedded_find(&repair_files, "typescript.json.br");
    int channels[CHANNEL_COUNT] = {open_channel(request.buffer.bytes, request.buffer.size),
                                   open_channel(compiler->bytes, embedded_size(compiler)), open_channel("", 0)};
    CLEANUP(buffer_free) Buffer text = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    if (channels[REQUEST] < 0 || channels[COMPILER] < 0 || channels[REPLY] < 0)
        buffer_append_string(&error, strerror(errno));
    CLEANUP(json_release)
    cJSON *reply =
        !error.size && run_child(channels, &text, &error) ? json_parse(buffer_string(&text), text.size) : NULL;
    json_writer_free(&request);
    for (int index = 0; index < CHANNEL_COUNT; index++) {
        if (channels[index] >= 0)
            close(channels[index]);
    }
    const cJSON *edits = json_get(reply, "edits");
    if (!edits || (size_t)cJSON_GetArraySize(edits) != plan->files.count) {
        command_fail("the type check failed: %s (--no-check goes without it)",
                     json_get_string(reply, "failure") ?: buffer_string(&error));
        return false;
    }
    PlannedFile *file = plan->files.items;
    const cJSON *item = NULL;
    cJSON_ArrayForEach (item, edits)
        take_edits(file++, item);
    cJSON_ArrayForEach (item, json_get(reply, "notes"))
        command_note("%s", cJSON_GetStringValue(item) ?: "");
    return true;
}
