// The names that a debugger's console has besides the program's globals.
#include "protocol/feedback/observed_types.h"
#include "protocol/feedback/type_domains.h"
#include "protocol/remote/evaluation.h"

typedef struct {
    Vm *vm;
    Value array;
    bool takes_keys;
} Collector;

static bool collect(const Member *member, void *context)
{
    const Collector *collector = context;
    Value value = member->value == VALUE_EMPTY ? VALUE_UNDEFINED : member->value;
    if (member->is_enumerable && member->symbol == VALUE_EMPTY)
        make_element(collector->vm, collector->array,
                     collector->takes_keys ? make_string(collector->vm, member->name) : value);
    return true;
}

static Value list_members(Vm *vm, Value object, bool takes_keys)
{
    Collector collector = {vm, make_array(vm), takes_keys};
    if (inspect_kind(object) >= KIND_FUNCTION)
        inspect_members(vm, object, MEMBERS_INDEXED | MEMBERS_NAMED, collect, &collector);
    return collector.array;
}

static Value keys(Vm *vm, void *context, Value object)
{
    return list_members(vm, object, true);
}

static Value values(Vm *vm, void *context, Value object)
{
    return list_members(vm, object, false);
}

// The program may keep this function, so it knows no client: it answers for the one that is evaluating.
static Value types(Vm *vm, void *inspector, Value function)
{
    CLEANUP(observed_types_free) ObservedTypes observed = {((Inspector *)inspector)->commanding_client};
    if (!observed.client || inspect_kind(function) != KIND_FUNCTION)
        return make_type_error(vm, "types(fn) takes a function, in a debugger's console");
    Value seen = observed_types_of(&observed, function);
    if (!value_is_undefined(seen))
        return seen;
    if (feedback_session_of(observed.client))
        return make_string(vm, text_from_ascii("This function has not run while types were being recorded."));
    // Recording costs time, so it waits until somebody asks.
    feedback_start(observed.client);
    return make_string(vm,
                       text_from_ascii("Types are being recorded from now on: ask again once the function has run."));
}

static Value load_require(Vm *vm, void *host)
{
    return ((InspectorHost *)host)->make_require(((InspectorHost *)host)->data);
}

Value command_line_api_new(Client *client, Value last_result)
{
    Vm *vm = client_vm(client);
    Inspector *inspector = client->inspector;
    Value api = make_object(vm);
    make_property(vm, api, text_from_ascii("$_"), last_result == VALUE_EMPTY ? VALUE_UNDEFINED : last_result);
    make_property(vm, api, text_from_ascii("keys"), make_function(vm, "keys", keys, NULL));
    make_property(vm, api, text_from_ascii("values"), make_function(vm, "values", values, NULL));
    make_property(vm, api, text_from_ascii("types"), make_function(vm, "types", types, inspector));
    if (inspector->host.make_require) {
        Outcome require = evaluation_run(vm, &(EvaluationRules){.never_stops = true}, load_require, &inspector->host);
        if (require.kind == OUTCOME_RETURNED)
            make_property(vm, api, text_from_ascii("require"), require.value);
    }
    return api;
}
