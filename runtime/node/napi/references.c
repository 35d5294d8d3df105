// Node-API's references, finalizers, wrapped objects and externals.
//
// A reference retains its value while its count is above zero. The value is tenured, so only a full
// collection has to look for the dead.
#include "runtime/node/napi/addons.h"
#include "runtime/node/napi/env.h"

enum { FIRST_VERSION_WITH_ANY_REFERENCE = 10 };

struct napi_ref__ {
    Link link;
    napi_env env;
    Value value; // VALUE_EMPTY once it is gone.
    uint32_t count;
    bool is_the_addons; // Otherwise it is freed when its finalizer has run.
    bool is_wrap;
    Finalizer finalizer;
};

static bool can_be_weak(Value value)
{
    return value_is_object(value) || value_is_symbol(value);
}

static napi_ref reference_new(napi_env env, Value value, uint32_t count)
{
    napi_ref reference = NEW(struct napi_ref__);
    *reference = (struct napi_ref__){.env = env, .value = value, .count = count};
    link_append(&env->addons->references, &reference->link);
    if (can_be_weak(value))
        heap_tenure(vm_heap(env->vm), value_as_cell(value));
    else if (!count)
        reference->value = VALUE_EMPTY;
    if (count)
        vm_retain(env->vm, value);
    return reference;
}

// Lets go of the value, and leaves a wrapped object with no pointer to the reference.
static void reference_clear(napi_ref reference)
{
    Vm *vm = reference->env->vm;
    Value value = reference->value;
    if (value == VALUE_EMPTY)
        return;
    reference->value = VALUE_EMPTY;
    if (reference->count)
        vm_release(vm, value);
    if (reference->is_wrap)
        object_put(vm, value_as_object(value), reference->env->addons->wrap_key, VALUE_UNDEFINED, 0);
}

static void reference_free(napi_ref reference)
{
    reference_clear(reference);
    link_remove(&reference->link);
    free(reference);
}

napi_ref finalizer_attach(napi_env env, Value value, Finalizer finalizer, napi_ref *result)
{
    napi_ref reference = reference_new(env, value, 0);
    reference->finalizer = finalizer;
    reference->is_the_addons = result != NULL;
    if (result)
        *result = reference;
    return reference;
}

void finalizer_run(napi_env env, Finalizer finalizer)
{
    if (!finalizer.callback)
        return;
    Visit visit = visit_begin_from_loop(env, VALUE_UNDEFINED);
    finalizer.callback(env, finalizer.data, finalizer.hint);
    visit_end_from_loop(env, visit);
}

static void queue_finalizer(Addons *addons, napi_ref reference)
{
    link_remove(&reference->link);
    link_append(&addons->collected, &reference->link);
    if (addons->is_stopping)
        return;
    uv_ref(
        (uv_handle_t *)&addons->finalizers_due); // The finalizer may call back, so the program must still be running.
    uv_async_send(&addons->finalizers_due);
}

void references_after_marking(Addons *addons)
{
    for (Link *link = addons->references.next, *next; link != &addons->references; link = next) {
        next = link->next;
        napi_ref reference = (napi_ref)link;
        if (reference->count || reference->value == VALUE_EMPTY ||
            cell_is_alive(addons->vm, value_as_cell(reference->value)))
            continue;
        reference->value = VALUE_EMPTY;
        queue_finalizer(addons, reference);
    }
}

// The finalizer may delete any reference, even its own. The addon's references move to `survivors`.
static void finalize(napi_ref reference, Link *survivors)
{
    napi_env env = reference->env;
    Finalizer finalizer = reference->finalizer;
    reference->finalizer.callback = NULL;
    if (reference->is_the_addons) {
        reference_clear(reference);
        link_remove(&reference->link);
        link_append(survivors, &reference->link);
    } else {
        reference_free(reference);
    }
    finalizer_run(env, finalizer);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): a reference leaves its ring before it is freed.
void references_finalize_collected(Addons *addons)
{
    while (addons->collected.next != &addons->collected)
        finalize((napi_ref)addons->collected.next, &addons->references);
}

void references_finalize_all(Addons *addons)
{
    // Finalizers go first, the newest before the older, since they may read the plain references.
    for (bool has_more = true; has_more;) {
        for (Link *link = addons->references.previous, *next; link != &addons->references; link = next) {
            next = link->previous;
            if (((napi_ref)link)->finalizer.callback)
                queue_finalizer(addons, (napi_ref)link);
        }
        has_more = addons->collected.next != &addons->collected;
        references_finalize_collected(addons);
    }
}

void references_free(Addons *addons)
{
    Link *rings[] = {&addons->references, &addons->collected};
    for (size_t index = 0; index < COUNT_OF(rings); index++) {
        while (rings[index]->next != rings[index]) {
            Link *link = rings[index]->next;
            link_remove(link);
            free(link);
        }
    }
}
// NOLINTEND(clang-analyzer-unix.Malloc)

napi_status napi_create_reference(napi_env env, napi_value value, uint32_t initial_refcount, napi_ref *result)
{
    ENTER(value && result && (env->version >= FIRST_VERSION_WITH_ANY_REFERENCE || can_be_weak(from_handle(value))));
    *result = reference_new(env, from_handle(value), initial_refcount);
    (*result)->is_the_addons = true;
    return napi_ok;
}

napi_status napi_delete_reference(napi_env env, napi_ref ref)
{
    ENTER(ref);
    reference_free(ref);
    return napi_ok;
}

napi_status napi_reference_ref(napi_env env, napi_ref ref, uint32_t *result)
{
    ENTER(ref);
    if (ref->value != VALUE_EMPTY && ref->count++ == 0)
        vm_retain(env->vm, ref->value);
    if (result)
        *result = ref->count;
    return napi_ok;
}

napi_status napi_reference_unref(napi_env env, napi_ref ref, uint32_t *result)
{
    ENTER(ref);
    REQUIRE(ref->count > 0, napi_generic_failure);
    if (--ref->count == 0 && ref->value != VALUE_EMPTY) {
        vm_release(env->vm, ref->value);
        if (!can_be_weak(ref->value))
            ref->value = VALUE_EMPTY;
    }
    if (result)
        *result = ref->count;
    return napi_ok;
}

napi_status napi_get_reference_value(napi_env env, napi_ref ref, napi_value *result)
{
    ENTER(ref && result);
    return give(env, ref->value, result);
}

napi_status napi_add_finalizer(napi_env env, napi_value js_object, void *finalize_data, napi_finalize finalize_cb,
                               void *finalize_hint, napi_ref *result)
{
    ENTER(js_object && value_is_object(from_handle(js_object)) && finalize_cb);
    finalizer_attach(env, from_handle(js_object), (Finalizer){finalize_cb, finalize_data, finalize_hint}, result);
    return napi_ok;
}

// Experimental in Node. node-addon-api uses it where it can.
napi_status node_api_post_finalizer(napi_env env, napi_finalize finalize_cb, void *finalize_data, void *finalize_hint)
{
    ENTER(finalize_cb);
    Finalizer finalizer = {finalize_cb, finalize_data, finalize_hint};
    queue_finalizer(env->addons, finalizer_attach(env, VALUE_UNDEFINED, finalizer, NULL));
    return napi_ok;
}

// A wrapped object holds the address of its reference as a number, under a private key.
static napi_ref wrap_of(napi_env env, napi_value object)
{
    Value address = object_peek_own(value_as_object(from_handle(object)), env->addons->wrap_key);
    return value_is_number(address) ? value_as_cell((Value)value_as_integer(address)) : NULL;
}

static bool is_object(napi_value value)
{
    return value && value_is_object(from_handle(value));
}

napi_status napi_wrap(napi_env env, napi_value js_object, void *native_object, napi_finalize finalize_cb,
                      void *finalize_hint, napi_ref *result)
{
    ENTER_SCRIPT(is_object(js_object) && !wrap_of(env, js_object) && (finalize_cb || !result));
    Value object = from_handle(js_object);
    napi_ref reference = finalizer_attach(env, object, (Finalizer){finalize_cb, native_object, finalize_hint}, result);
    reference->is_wrap = true;
    object_put(env->vm, value_as_object(object), env->addons->wrap_key, value_from_integer((intptr_t)reference), 0);
    return napi_ok;
}

napi_status napi_unwrap(napi_env env, napi_value js_object, void **result)
{
    ENTER_SCRIPT(is_object(js_object) && result);
    napi_ref reference = wrap_of(env, js_object);
    REQUIRE(reference, napi_invalid_arg);
    *result = reference->finalizer.data;
    return napi_ok;
}

napi_status napi_remove_wrap(napi_env env, napi_value js_object, void **result)
{
    ENTER_SCRIPT(is_object(js_object));
    napi_ref reference = wrap_of(env, js_object);
    REQUIRE(reference, napi_invalid_arg);
    if (result)
        *result = reference->finalizer.data;
    object_put(env->vm, value_as_object(reference->value), env->addons->wrap_key, VALUE_UNDEFINED, 0);
    reference->is_wrap = false;
    reference->finalizer.callback = NULL;
    if (!reference->is_the_addons)
        reference_free(reference);
    return napi_ok;
}

typedef struct {
    Object object;
    void *data;
} External;

const ObjectClass external_class = {"External", sizeof(External)};

napi_status napi_create_external(napi_env env, void *data, napi_finalize finalize_cb, void *finalize_hint,
                                 napi_value *result)
{
    ENTER_SCRIPT(result);
    External *external = object_new_of_class(env->vm, &external_class, NULL);
    external->data = data;
    ATTEMPT(object_try_prevent_extensions(env->vm, &external->object));
    if (finalize_cb)
        finalizer_attach(env, value_from_cell(external), (Finalizer){finalize_cb, data, finalize_hint}, NULL);
    return give(env, value_from_cell(external), result);
}

napi_status napi_get_value_external(napi_env env, napi_value value, void **result)
{
    ENTER(value && result && value_as_instance(from_handle(value), &external_class));
    *result = ((External *)value)->data;
    return napi_ok;
}
