#include "tests/test262/host.h"

#include <stdio.h>
#include <unistd.h>

#include "runtime/builtins/binary/array_buffer.h"
#include "runtime/builtins/binary/atomics.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/date/date.h"
#include "runtime/bytecode/compile.h"
#include "runtime/include/type_profile.h"
#include "runtime/interpreter/async/promise.h"
#include "tests/test262/modules.h"

typedef struct {
    double due;
    Value callback;
} Timer;

typedef struct {
    char *printed; // The first line: an async test reports how it ended.
    VECTOR(Timer) timers;
} Host;

static const Extension host_extension = {sizeof(Host)};

static Value host_print(Vm *vm, const Call *call)
{
    String *line = value_as_string(TRY(convert_to_string(vm, call_argument(call, 0))));
    Host *host = vm_extension(vm, &host_extension);
    if (!host->printed)
        host->printed = memory_copy_string(string_to_utf8(vm, line, NULL));
    return VALUE_UNDEFINED;
}

static Value host_set_timeout(Vm *vm, const Call *call)
{
    double delay = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 1))));
    Host *host = vm_extension(vm, &host_extension);
    vm_retain(vm, call_argument(call, 0));
    VECTOR_PUSH(&host->timers, (Timer){date_now() + delay, call_argument(call, 0)});
    return VALUE_UNDEFINED;
}

static Value run_event_loop(Vm *vm)
{
    Host *host = vm_extension(vm, &host_extension);
    for (TRY(vm_run_jobs(vm)); host->timers.count && !host->printed;) {
        Timer *first = host->timers.items;
        VECTOR_FOR_EACH (timer, &host->timers)
            first = timer->due < first->due ? timer : first;
        Timer timer = *first;
        memmove(first, first + 1, (--host->timers.count - (first - host->timers.items)) * sizeof timer);
        while (date_now() <= timer.due)
            usleep(1000);
        TRY(vm_call(vm, timer.callback, VALUE_UNDEFINED, NO_ARGUMENTS));
        TRY(vm_run_jobs(vm));
    }
    return VALUE_UNDEFINED;
}

static Value compile(Vm *vm, String *source, const char *path)
{
    return compile_script(vm, source, string_from_utf8(vm, path, strlen(path)), &(CompileOptions){0});
}

static Value run_script(Vm *vm, Value script)
{
    return vm_call(vm, TRY(script), vm->realm->global_this, NO_ARGUMENTS);
}

static Value host_eval_script(Vm *vm, const Call *call)
{
    return run_script(vm,
                      compile(vm, value_as_string(TRY(convert_to_string(vm, call_argument(call, 0)))), "evalScript"));
}

static Value host_detach(Vm *vm, const Call *call)
{
    ArrayBuffer *buffer = value_as_instance(call_argument(call, 0), &array_buffer_class);
    if (!buffer)
        return throw_type_error(vm, "Only an ArrayBuffer can be detached");
    array_buffer_detach(vm, buffer);
    return VALUE_NULL;
}

static Value host_collect(Vm *vm, const Call *call)
{
    vm_collect_garbage(vm);
    return VALUE_UNDEFINED;
}

// There is no other agent, so there is never a report.
static Value host_get_report(Vm *vm, const Call *call)
{
    return VALUE_NULL;
}

static Value host_now(Vm *vm, const Call *call)
{
    return value_from_number(date_now());
}

static Object *install_host(Vm *vm);

static Value host_create_realm(Vm *vm, const Call *call)
{
    Realm *outer = vm->realm;
    vm->realm = builtins_new_realm(vm, &ordinary_class);
    Object *api = install_host(vm);
    vm->realm = outer;
    return value_from_cell(api);
}

// Returns $262.
static Object *install_host(Vm *vm)
{
    static const Builtin globals[] = {
        BUILTIN_METHOD("print", host_print, 1),
        BUILTIN_METHOD("setTimeout", host_set_timeout, 2),
        BUILTIN_END,
    };
    static const Builtin methods[] = {
        BUILTIN_METHOD("createRealm", host_create_realm, 0),
        BUILTIN_METHOD("detachArrayBuffer", host_detach, 1),
        BUILTIN_METHOD("evalScript", host_eval_script, 1),
        BUILTIN_METHOD("gc", host_collect, 0),
        BUILTIN_END,
    };
    static const Builtin agent_methods[] = {
        BUILTIN_METHOD("getReport", host_get_report, 0),
        BUILTIN_METHOD("monotonicNow", host_now, 0),
        BUILTIN_END,
    };
    builtins_install(vm, vm->realm->global, globals);
    Object *api = builtin_namespace_install(vm, "$262", methods);
    Object *agent = object_new(vm);
    builtins_install(vm, agent, agent_methods);
    object_put(vm, api, KEY(vm, "agent"), value_from_cell(agent), ATTRIBUTES_BUILTIN);
    object_put(vm, api, KEY(vm, "global"), vm->realm->global_this, ATTRIBUTES_BUILTIN);
    return api;
}

static Value include(Vm *vm, const char *name)
{
    const char *path = string_to_utf8(vm, string_format(vm, "../harness/%s", name), NULL);
    return run_script(vm, compile(vm, value_as_string(TRY(read_source(vm, path))), path));
}

// Takes the exception.
static bool fail(Vm *vm, const char *phase, char verdict[VERDICT_SIZE])
{
    Value text = convert_to_string(vm, vm_take_exception(vm));
    snprintf(verdict, VERDICT_SIZE, "%s: %s", phase,
             value_is_exception(text) ? "threw something that has no text" : value_describe(vm, text));
    return false;
}

Vm *host_create(const HostOptions *options, bool harness)
{
    VmOptions vm_options = options->vm;
    vm_options.gc_stress = 0; // Until the test itself begins.
    Vm *vm = vm_create(&vm_options);
    install_host(vm);
    install_module_loader(vm);
    atomics_set_timer(vm, object_peek_own(vm->realm->global, KEY(vm, "setTimeout")));
    if (options->profile)
        type_session_start(type_session_shared(vm, true));
    if (harness && (value_is_exception(include(vm, "assert.js")) || value_is_exception(include(vm, "sta.js")))) {
        char verdict[VERDICT_SIZE];
        fail(vm, "harness", verdict);
        fprintf(stderr, "%s\n", verdict);
        return NULL;
    }
    return vm;
}

// `phase` names what was going on when it threw, as negative tests do.
static Value run_phases(Vm *vm, const HostOptions *options, const TestFile *test, bool strict, const char **phase)
{
    *phase = "harness";
    if (names_contain(&test->flags, "async"))
        TRY(include(vm, "doneprintHandle.js"));
    VECTOR_FOR_EACH (name, &test->includes)
        TRY(include(vm, *name));
    heap_set_stress(vm_heap(vm), options->vm.gc_stress);

    Promise *evaluation = NULL;
    if (names_contain(&test->flags, "module")) {
        evaluation = value_as_cell(TRY(run_module(vm, test->path, phase)));
    } else {
        *phase = "parse";
        Value source = TRY(string_concat(vm, string_from_ascii(vm, strict ? "\"use strict\";\n" : ""),
                                         string_from_utf8(vm, test->source, test->size)));
        Value script = TRY(compile(vm, value_as_string(source), test->path));
        *phase = "runtime";
        TRY(run_script(vm, script));
    }
    TRY(run_event_loop(vm));
    if (evaluation && evaluation->state == PROMISE_PENDING)
        return throw_value(vm, LITERAL(vm, "the module never finished"));
    return evaluation && evaluation->state == PROMISE_REJECTED ? throw_value(vm, evaluation->result) : VALUE_UNDEFINED;
}

static bool is_expected_error(Vm *vm, const TestFile *test, const char *phase)
{
    return test->negative_phase && !strcmp(test->negative_phase, phase) && value_is_object(vm->exception) &&
           string_equals_ascii(vm, object_constructor_name(vm, value_as_object(vm->exception)), test->negative_type);
}

bool host_run_test(Vm *vm, const HostOptions *options, const TestFile *test, bool strict, char verdict[VERDICT_SIZE])
{
    const char *phase;
    if (value_is_exception(run_phases(vm, options, test, strict, &phase)))
        return is_expected_error(vm, test, phase) || fail(vm, phase, verdict);
    if (test->negative_phase) {
        snprintf(verdict, VERDICT_SIZE, "expected a %s in the phase \"%s\"", test->negative_type, test->negative_phase);
        return false;
    }
    const char *printed = ((Host *)vm_extension(vm, &host_extension))->printed;
    snprintf(verdict, VERDICT_SIZE, "%s", printed ? printed : "$DONE was never called");
    return !names_contain(&test->flags, "async") || !strcmp(verdict, "Test262:AsyncTestComplete");
}
