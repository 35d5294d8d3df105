#include "tests/unit/unit.h"

#include <pthread.h>

#include "runtime/base/memory.h"
#include "runtime/include/embed.h"

static int create_vm(void **state)
{
    *state = vm_create(&(VmOptions){.gc_stress = 1});
    return 0;
}

static int destroy_vm(void **state)
{
    vm_destroy(*state);
    return 0;
}

static void assert_text(Vm *vm, Value value, const char *expected)
{
    CLEANUP(memory_release) char *text = embed_to_string(vm, value);
    assert_non_null(text);
    assert_string_equal(text, expected);
}

static void assert_threw(Vm *vm, Value outcome, const char *name)
{
    assert_true(value_is_exception(outcome));
    assert_text(vm, embed_get(vm, vm_take_exception(vm), "name"), name);
}

static void text_is_utf8_both_ways(void **state)
{
    Vm *vm = *state;
    embed_set(vm, embed_global(vm), "größe", embed_string(vm, "😀é"));
    assert_text(vm, embed_evaluate(vm, "größe + größe.length", NULL), "😀é3");
    assert_text(vm, embed_string(vm, ""), "");
}

static Value count_arguments(Vm *vm, void *total, EmbedCall call)
{
    *(uint32_t *)total += call.count;
    return call.count ? embed_get(vm, call.receiver, "tag") : embed_throw_type_error(vm, "100% empty");
}

static void a_callback_gets_its_call_and_can_throw(void **state)
{
    Vm *vm = *state;
    uint32_t total = 0;
    embed_set(vm, embed_global(vm), "count", embed_function(vm, "count", count_arguments, &total));
    assert_text(vm, embed_evaluate(vm, "count.call({ tag: count.name }, 1, 2, 3)", NULL), "count");
    assert_int_equal(total, 3);
    assert_text(vm, embed_evaluate(vm, "try { count() } catch (error) { error }", NULL), "TypeError: 100% empty");
}

static void a_script_function_gets_its_call(void **state)
{
    Vm *vm = *state;
    Value function = embed_evaluate(vm, "(function (a, b) { 'use strict'; return [typeof this, a - b] })", NULL);
    Value arguments[] = {value_from_int(5), value_from_number(0.5)};
    assert_text(vm, embed_call(vm, function, (EmbedCall){VALUE_TRUE, arguments, 2}), "boolean,4.5");
    assert_text(vm, embed_call(vm, function, (EmbedCall){0}), "undefined,NaN");
}

static void an_exception_passes_through_nested_calls(void **state)
{
    Vm *vm = *state;
    assert_threw(vm, embed_call(vm, embed_get(vm, embed_evaluate(vm, "(", NULL), "f"), (EmbedCall){0}), "SyntaxError");
    assert_threw(vm, embed_set(vm, embed_global(vm), "x", embed_evaluate(vm, "missing", NULL)), "ReferenceError");
    assert_threw(vm, embed_call(vm, VALUE_NULL, (EmbedCall){0}), "TypeError");
    assert_threw(vm, embed_set(vm, embed_global(vm), "undefined", VALUE_NULL), "TypeError");
    assert_null(embed_to_string(vm, embed_evaluate(vm, "Symbol()", NULL)));
    assert_threw(vm, VALUE_EXCEPTION, "TypeError");
}

// Each level starts in machine code, and goes on in the interpreter at the throw.
static void *recurse_through_both_tiers(void *unused)
{
    static const char source[] = "function f() { try { throw 1 } catch { f() } } try { f() } catch (e) { e.name }";
    Vm *vm = vm_create(&(VmOptions){0});
    char *name = embed_to_string(vm, embed_evaluate(vm, source, NULL));
    vm_destroy(vm);
    return name;
}

static void recursion_fits_a_small_stack(void **state)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, (size_t)3 << 20);
    pthread_t thread;
    assert_int_equal(pthread_create(&thread, &attributes, recurse_through_both_tiers, NULL), 0);
    pthread_attr_destroy(&attributes);
    void *name = NULL;
    pthread_join(thread, &name);
    assert_string_equal(name, "RangeError");
    free(name);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_utf8_both_ways),          cmocka_unit_test(a_callback_gets_its_call_and_can_throw),
        cmocka_unit_test(a_script_function_gets_its_call), cmocka_unit_test(an_exception_passes_through_nested_calls),
        cmocka_unit_test(recursion_fits_a_small_stack),
    };
    return cmocka_run_group_tests(tests, create_vm, destroy_vm);
}
