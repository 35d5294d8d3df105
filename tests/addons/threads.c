// An addon that works on other threads, and cleans up at the end. It registers itself in the old way.
#include <uv.h>

#include "tests/addons/addon.h"

typedef struct {
    napi_async_work work;
    napi_deferred deferred;
    int64_t number;
} Squaring;

static void square_execute(napi_env env, void *data)
{
    Squaring *job = data;
    job->number *= job->number;
}

static void square_complete(napi_env env, napi_status status, void *data)
{
    Squaring *job = data;
    napi_resolve_deferred(env, job->deferred, integer(env, job->number));
    napi_delete_async_work(env, job->work);
    free(job);
}

static napi_value name_of_resource(napi_env env)
{
    napi_value name = NULL;
    napi_create_string_utf8(env, "test", NAPI_AUTO_LENGTH, &name);
    return name;
}

static napi_value square(napi_env env, napi_callback_info info)
{
    Squaring *job = calloc(1, sizeof *job);
    napi_value promise = NULL;
    napi_get_value_int64(env, arguments_of(env, info).at[0], &job->number);
    napi_create_promise(env, &job->deferred, &promise);
    napi_create_async_work(env, NULL, name_of_resource(env), square_execute, square_complete, job, &job->work);
    napi_queue_async_work(env, job->work);
    return promise;
}

typedef struct {
    uv_thread_t thread;
    napi_threadsafe_function function;
    int64_t end;
} Counting;

static void count_on_thread(void *data)
{
    Counting *job = data;
    for (int64_t number = 0; number < job->end; number++) {
        int64_t *message = malloc(sizeof *message);
        *message = number;
        if (napi_call_threadsafe_function(job->function, message, napi_tsfn_blocking) != napi_ok) {
            free(message);
            return;
        }
    }
    napi_release_threadsafe_function(job->function, napi_tsfn_release);
}

static void count_deliver(napi_env env, napi_value callback, void *context, void *data)
{
    if (env) {
        napi_value number = integer(env, *(int64_t *)data);
        napi_call_function(env, callback, callback, 1, &number, NULL);
    }
    free(data);
}

static void count_finish(napi_env env, void *data, void *hint)
{
    uv_thread_join(&((Counting *)data)->thread);
    free(data);
}

// count(end, callback) calls back from a thread, through a queue of two places.
static napi_value count(napi_env env, napi_callback_info info)
{
    Arguments arguments = arguments_of(env, info);
    Counting *job = calloc(1, sizeof *job);
    napi_get_value_int64(env, arguments.at[0], &job->end);
    napi_create_threadsafe_function(env, arguments.at[1], NULL, name_of_resource(env), 2, 1, job, count_finish, NULL,
                                    count_deliver, &job->function);
    uv_thread_create(&job->thread, count_on_thread, job);
    return NULL;
}

static void print_line(void *line)
{
    puts(line);
    fflush(stdout);
}

static napi_value add_cleanups(napi_env env, napi_callback_info info)
{
    static char first[] = "first", removed[] = "removed", last[] = "last";
    CHECK(napi_add_env_cleanup_hook(env, print_line, first));
    CHECK(napi_add_env_cleanup_hook(env, print_line, removed));
    CHECK(napi_add_env_cleanup_hook(env, print_line, last));
    CHECK(napi_remove_env_cleanup_hook(env, print_line, removed));
    return NULL;
}

static napi_value initialize(napi_env env, napi_value exports)
{
    napi_property_descriptor methods[] = {METHOD("square", square), METHOD("count", count),
                                          METHOD("addCleanups", add_cleanups)};
    CHECK(napi_define_properties(env, exports, sizeof methods / sizeof *methods, methods));
    return exports;
}

__attribute__((constructor)) static void announce(void)
{
    static napi_module module = {.nm_version = 1, .nm_register_func = initialize, .nm_modname = "threads"};
    napi_module_register(&module);
}
