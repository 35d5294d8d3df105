// env.h: what the functions of Node-API share. They are the only ones that an addon can call.
//
//   - A napi_value is a Value's own bits, and NULL is VALUE_EMPTY. An addon may keep one in malloc
//     memory until its scope closes, so each cell that it is given is also noted in `handles`.
//   - While an addon's code runs, an exception waits in `Addons.exception`, and not in the Vm.
//   - No finalizer runs during a collection: it waits in a queue for the event loop.
#pragma once

#define NAPI_VERSION 10
#include <node_api.h>

#include "runtime/node/bindings/binding.h"

// A ring with a head of its own. It is the first member of what it links.
typedef struct Link {
    struct Link *previous, *next;
} Link;

typedef struct {
    napi_finalize callback;
    void *data;
    void *hint;
} Finalizer;

// The state of all the addons of one Vm.
typedef struct {
    Vm *vm;
    VECTOR(napi_env) environments;
    VECTOR(Value) handles;
    uint32_t open_scopes;
    uint32_t callback_depth; // Ticks and jobs run when the outermost callback ends.
    uint32_t unfinished;     // Queued work and asynchronous cleanups, which the end must wait for.
    Value exception;
    bool was_terminated;
    bool is_stopping;
    Link references;
    Link collected; // References whose finalizer is due.
    Link cleanups;
    uv_async_t finalizers_due;
    PropertyKey wrap_key, tag_key, class_key;
    int64_t external_memory;
    napi_node_version node_version;
} Addons;

struct napi_env__ {
    Vm *vm;
    Addons *addons;
    int32_t version; // Of Node-API, as the addon asked for it.
    char *file_url;
    napi_extended_error_info last_error;
    Finalizer instance;
};

Addons *addons_of(Vm *vm);
napi_env env_new(Vm *vm, int32_t version, const char *file_url);

static inline void link_reset(Link *link)
{
    link->previous = link->next = link;
}

static inline void link_remove(Link *link)
{
    link->previous->next = link->next;
    link->next->previous = link->previous;
    link_reset(link);
}

static inline void link_append(Link *head, Link *link)
{
    *link = (Link){head->previous, head};
    head->previous->next = link;
    head->previous = link;
}

static inline Value from_handle(napi_value handle)
{
    return value_from_cell(handle);
}

static inline napi_value to_handle(napi_env env, Value value)
{
    if (value_is_cell(value))
        VECTOR_PUSH(&env->addons->handles, value);
    return value_as_cell(value);
}

// Ends a function with its result, unless the addon has no use for one.
static inline napi_status give(napi_env env, Value value, napi_value *result)
{
    if (result)
        *result = to_handle(env, value);
    return napi_ok;
}

// Moves what was just thrown from the Vm to the addon.
void env_catch(napi_env env);
napi_status env_script_status(napi_env env);
// Leaves an error with a `code` pending, and gives napi_pending_exception.
napi_status env_throw(napi_env env, Intrinsic prototype, const char *code, const char *message);

#define REQUIRE(condition, status)                        \
    do {                                                  \
        if (UNLIKELY(!(condition)))                       \
            return env->last_error.error_code = (status); \
    } while (0)

// Begins a function. `arguments` is true if none that it needs is NULL.
#define ENTER(arguments)                  \
    if (UNLIKELY(!env))                   \
        return napi_invalid_arg;          \
    env->last_error.error_code = napi_ok; \
    REQUIRE(arguments, napi_invalid_arg)

// The same for one that may run JavaScript or throw.
#define ENTER_SCRIPT(arguments)                                         \
    ENTER(true);                                                        \
    REQUIRE(env_script_status(env) == napi_ok, env_script_status(env)); \
    REQUIRE(arguments, napi_invalid_arg)

// TRY for a function that returns a status.
#define ATTEMPT_OR(expression, status)                    \
    __extension__({                                       \
        Value attempted_ = (expression);                  \
        if (UNLIKELY(value_is_exception(attempted_))) {   \
            env_catch(env);                               \
            return env->last_error.error_code = (status); \
        }                                                 \
        attempted_;                                       \
    })
#define ATTEMPT(expression) ATTEMPT_OR(expression, napi_pending_exception)
#define AS_OBJECT(handle) \
    value_as_object(ATTEMPT_OR(convert_to_object(env->vm, from_handle(handle)), napi_object_expected))

// One call into an addon's code.
typedef struct {
    size_t handle_count;
    uint32_t open_scopes;
    Value outer_context;
} Visit;

// From JavaScript. The end gives `result`, or throws what the addon left pending.
Visit visit_begin(napi_env env);
Value visit_end(napi_env env, Visit visit, napi_value result);
// From the event loop, in an AsyncLocalStorage context. The end reports an exception as uncaught.
Visit visit_begin_from_loop(napi_env env, Value context);
void visit_end_from_loop(napi_env env, Visit visit);

void finalizer_run(napi_env env, Finalizer finalizer);
// Calls the finalizer once `value` has been collected. With a `result`, the addon must delete that reference.
napi_ref finalizer_attach(napi_env env, Value value, Finalizer finalizer, napi_ref *result);
void references_after_marking(Addons *addons);
void references_finalize_collected(Addons *addons);
void references_finalize_all(Addons *addons);
void references_free(Addons *addons);

typedef struct {
    Link link;
    napi_cleanup_hook hook;
    void *argument;
} Cleanup;

Cleanup *cleanup_add(Addons *addons, napi_cleanup_hook hook, void *argument);
void cleanup_remove(Cleanup *cleanup);

// `owner` is the constructor whose instances alone may be the receiver, or VALUE_EMPTY.
Value addon_function_new(napi_env env, Value name, napi_callback callback, void *data, Value owner);
napi_status addon_define_property(napi_env env, Object *target, const napi_property_descriptor *property, Value owner);
