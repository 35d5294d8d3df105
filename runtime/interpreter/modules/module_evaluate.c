// Running a graph of modules, with cycles and top-level await (ECMA-262 16.2.1.6.1.3).
#include "runtime/interpreter/modules/module_record.h"
#include "runtime/object/error.h"
#include "runtime/object/vm.h"

static Value run_synthetic(Vm *vm, Module *module)
{
    if (value_is_undefined(module->evaluate))
        return VALUE_UNDEFINED;
    Value values = TRY(vm_call(vm, module->evaluate, VALUE_UNDEFINED, NO_ARGUMENTS));
    ValueList keys = {0};
    if (value_is_object(values))
        TRY(object_own_keys(vm, module->exports, &keys));
    for (uint32_t index = 0; index < keys.count; index++) {
        PropertyKey key = value_as_key(keys.items[index]);
        Value value = TRY(object_get(vm, value_as_object(values), key));
        TRY(module_set_export(vm, module, key_to_string(vm, key), value));
    }
    return VALUE_UNDEFINED;
}

static Value run(Vm *vm, Module *module)
{
    if (!module->body)
        return run_synthetic(vm, module);
    return vm_call(vm, value_from_cell(module->body), VALUE_UNDEFINED, NO_ARGUMENTS);
}

// AsyncModuleExecutionRejected, depth first, with a stack of its own since a chain may be long.
static void fail_async(Vm *vm, Module *first, Value error)
{
    ValueList stack = {0};
    value_list_push(vm, &stack, value_from_cell(first));
    while (stack.count) {
        Module *module = value_as_cell(stack.items[--stack.count]);
        if (module->status == MODULE_EVALUATED)
            continue;
        CELL_SET(vm, module, error, error);
        module->status = MODULE_EVALUATED;
        module->async_order = 0;
        if (module->promise)
            promise_reject(vm, module->promise, error);
        for (uint32_t index = module->async_parents.count; index--;)
            value_list_push(vm, &stack, module->async_parents.items[index]);
    }
}

static Value finish_async(Vm *vm, Module *module)
{
    module->status = MODULE_EVALUATED;
    module->async_order = 0;
    return module->promise ? promise_resolve(vm, module->promise, VALUE_UNDEFINED) : VALUE_UNDEFINED;
}

static int compare_async_order(const void *a, const void *b)
{
    const Module *first = value_as_cell(*(const Value *)a);
    const Module *second = value_as_cell(*(const Value *)b);
    return (first->async_order > second->async_order) - (first->async_order < second->async_order);
}

static void release_parents(Vm *vm, const Module *module, ValueList *ready)
{
    for (uint32_t index = 0; index < module->async_parents.count; index++) {
        Module *parent = value_as_cell(module->async_parents.items[index]);
        bool has_failed = parent->error != VALUE_EMPTY || parent->cycle_root->error != VALUE_EMPTY;
        if (!has_failed && --parent->pending_dependencies == 0)
            value_list_push(vm, ready, value_from_cell(parent));
    }
}

// GatherAvailableAncestors, in the order in which they are to run.
static ValueList gather_ready_ancestors(Vm *vm, const Module *module)
{
    ValueList ready = {0};
    release_parents(vm, module, &ready);
    for (uint32_t next = 0; next < ready.count; next++) {
        if (!module_awaits(value_as_cell(ready.items[next])))
            release_parents(vm, value_as_cell(ready.items[next]), &ready);
    }
    if (ready.count)
        qsort(ready.items, ready.count, sizeof(Value), compare_async_order);
    return ready;
}

static Value run_async(Vm *vm, Module *module);

// AsyncModuleExecutionFulfilled
static Value on_body_settled(Vm *vm, Value data, Value result, bool rejected)
{
    Module *module = value_as_cell(data);
    if (rejected)
        fail_async(vm, module, result);
    if (module->status == MODULE_EVALUATED)
        return VALUE_UNDEFINED;
    TRY(finish_async(vm, module));
    ValueList ready = gather_ready_ancestors(vm, module);
    for (uint32_t index = 0; index < ready.count; index++) {
        Module *next = value_as_cell(ready.items[index]);
        if (next->status == MODULE_EVALUATED)
            continue;
        Value outcome = module_awaits(next) ? run_async(vm, next) : run(vm, next);
        if (vm_is_terminating(vm))
            return VALUE_EXCEPTION;
        if (value_is_exception(outcome))
            fail_async(vm, next, vm_take_exception(vm));
        else if (!module_awaits(next))
            TRY(finish_async(vm, next));
    }
    return VALUE_UNDEFINED;
}

static Value run_async(Vm *vm, Module *module)
{
    promise_when_settled(vm, value_as_cell(TRY(run(vm, module))), on_body_settled, value_from_cell(module));
    return VALUE_UNDEFINED;
}

// Tarjan's search for cycles. `stack` holds the modules whose cycle is not complete.
typedef struct {
    ValueList stack;
    uint32_t next_index;
} Search;

static Value evaluate_inner(Vm *vm, Module *module, Search *search);

static Value evaluate_dependency(Vm *vm, Module *module, Module *required, Search *search)
{
    TRY(evaluate_inner(vm, required, search));
    if (required->status == MODULE_EVALUATING) {
        module->ancestor_index = MINIMUM(module->ancestor_index, required->ancestor_index);
    } else {
        required = required->cycle_root;
        if (required->error != VALUE_EMPTY)
            return throw_value(vm, required->error);
    }
    if (required->async_order) {
        module->pending_dependencies++;
        value_list_push(vm, &required->async_parents, value_from_cell(module));
        cell_barrier(vm, required);
    }
    return VALUE_UNDEFINED;
}

static void complete_cycle(Vm *vm, Module *root, Search *search)
{
    Module *member;
    do {
        member = value_as_cell(search->stack.items[--search->stack.count]);
        member->status = member->async_order ? MODULE_EVALUATING_ASYNC : MODULE_EVALUATED;
        CELL_SET(vm, member, cycle_root, root);
    } while (member != root);
}

// InnerModuleEvaluation
static Value evaluate_inner(Vm *vm, Module *module, Search *search)
{
    if (module->status != MODULE_LINKED)
        return module->error == VALUE_EMPTY ? VALUE_UNDEFINED : throw_value(vm, module->error);
    TRY(vm_check_stack(vm));
    module->status = MODULE_EVALUATING;
    module->cycle_root = module;
    module->search_index = module->ancestor_index = search->next_index++;
    value_list_push(vm, &search->stack, value_from_cell(module));
    for (uint32_t index = 0; index < module->requested->cell.size; index++)
        TRY(evaluate_dependency(vm, module, requested_module(module, index), search));

    if (module->pending_dependencies || module_awaits(module))
        module->async_order = ++module_state(vm)->last_async_order;
    if (!module->pending_dependencies)
        TRY(module_awaits(module) ? run_async(vm, module) : run(vm, module));
    if (module->ancestor_index == module->search_index)
        complete_cycle(vm, module, search);
    return VALUE_UNDEFINED;
}

// Modules are left on the stack by an error, or by a cycle that leads into an earlier search: one that
// is still under way because a module runs this one by `require`.
static void end_search(Vm *vm, Module *root, Search *search, Value error)
{
    for (uint32_t index = 0; index < search->stack.count && error != VALUE_EMPTY; index++) {
        Module *module = value_as_cell(search->stack.items[index]);
        module->status = MODULE_EVALUATED;
        module->async_order = 0;
        CELL_SET(vm, module, error, error);
    }
    if (search->stack.count && error == VALUE_EMPTY)
        complete_cycle(vm, root, search);
}

Value module_evaluate(Vm *vm, Module *module)
{
    if (module->status > MODULE_EVALUATING)
        module = module->cycle_root;
    if (module->promise)
        return value_from_cell(module->promise);
    Promise *promise = promise_new(vm);
    CELL_SET(vm, module, promise, promise);

    Search search = {0};
    Value outcome = evaluate_inner(vm, module, &search);
    if (vm_is_terminating(vm))
        return VALUE_EXCEPTION;
    Value error = value_is_exception(outcome) ? vm_take_exception(vm) : VALUE_EMPTY;
    end_search(vm, module, &search, error);
    if (error != VALUE_EMPTY)
        promise_reject(vm, promise, error);
    else if (!module->async_order)
        TRY(promise_resolve(vm, promise, VALUE_UNDEFINED));
    return value_from_cell(promise);
}
