#include "clients/cli/typings/iterators.h"

#include "clients/cli/typings/class_origin.h"
#include "clients/cli/typings/deduction.h"
#include "clients/cli/typings/evidence.h"
#include "clients/cli/typings/spelling.h"

// Takes the built-in iterators out of the form if `removes`. False if it has none.
static bool find_iterators(Inference *inference, Form *form, bool removes)
{
    size_t kept = 0;
    size_t count = form->instances.count;
    for (size_t index = 0; index < count; index++) {
        TypeClass *class = form->instances.items[index];
        Origin origin = class_origin(inference, class);
        if (origin.kind == ORIGIN_GLOBAL && is_among(origin.name, "Generator AsyncGenerator IterableIterator"))
            continue;
        if (removes)
            form->instances.items[kept] = class;
        kept++;
    }
    form->instances.count = removes ? kept : count;
    return kept < count;
}

static void replace_iterators(Inference *inference, Form *form, const char *name, Form *item)
{
    Word word = {name, .is_global = true};
    LIST_PUSH(&inference->arena, &word.arguments, item);
    find_iterators(inference, form, true);
    LIST_PUSH(&inference->arena, &form->words, word);
}

// The name in `object.name` or `object[Symbol.name]`, or "".
static const char *method_name(Inference *inference, const Node *called)
{
    const Node *named = called->kind == NODE_INDEX ? called->member.key : called;
    bool has_name = named->kind == NODE_MEMBER && (named == called || node_is_named(named->member.object, "Symbol"));
    return has_name ? name_to_string(&inference->arena, named->member.name) : "";
}

// What the iterator from a call like `map.keys()` gives, or NULL.
static const Type *items_of_collection(Inference *inference, Callee within, const Node *called)
{
    TypeTable *table = inference_types(inference);
    const char *method = method_name(inference, called);
    if (!is_among(method, "keys values entries iterator"))
        return NULL;
    const Type *collection =
        type_without(table, deduce_contents(inference, within, called->member.object), NULLISH_KINDS);
    if (!collection || collection->kind < TYPE_ARRAY || collection->kind > TYPE_SET)
        return NULL;
    const Type *key = collection->kind == TYPE_SET ? collection->element : collection->key;
    key = collection->kind == TYPE_ARRAY ? type_of_kind(table, TYPE_NUMBER) : key;
    if (strcmp(method, "entries") != 0 && (strcmp(method, "iterator") != 0 || collection->kind != TYPE_MAP))
        return strcmp(method, "keys") == 0 ? key : collection->element;
    TypePart pair[] = {{.type = key}, {.type = collection->element}};
    return type_intern(table, &(Type){.kind = TYPE_ARRAY,
                                      .parts = pair,
                                      .part_count = COUNT_OF(pair),
                                      .element = type_join(table, key, collection->element)});
}

void iterators_refine_result(Inference *inference, Form *form, Callee callee)
{
    if (!find_iterators(inference, form, false))
        return;
    Callees generators = {0};
    const Type *items = NULL;
    VECTOR_FOR_EACH (operand, &callee.source->returns) {
        if (!*operand || (*operand)->kind == NODE_NULL)
            continue;
        if ((*operand)->kind != NODE_CALL)
            return;
        Callee target = deduce_target(inference, callee, *operand);
        const Type *more = items_of_collection(inference, callee, (*operand)->call.callee);
        if (target.source && target.source->tree->record->is_generator)
            LIST_PUSH(&inference->arena, &generators, target);
        else if (!more)
            return;
        items = type_join(inference_types(inference), items, more);
    }
    if (items && !generators.count) {
        replace_iterators(inference, form, "IterableIterator", form_of(inference, items, form->level, READ_AS_OUTPUT));
    } else if (generators.count && !items) {
        find_iterators(inference, form, true);
        LIST_PUSH(&inference->arena, &form->words,
                  signature_generator(inference, generators.items, generators.count, form->level - 1));
    }
}

// The variable in `for (const variable of use)`, or NULL.
static const Variable *loop_variable(const Use *use)
{
    const Node *loop = use_outer_kind(use) == NODE_FOR_OF ? use->outer->node : NULL;
    if (!loop || loop->for_each.subject != use->node || loop->for_each.target->kind != NODE_DECLARATION)
        return NULL;
    return variable_of(loop->for_each.target->declaration.declarators.items[0]->assignment.target);
}

void iterators_refine_parameter(Inference *inference, Form *form, Module *module, const Variable *parameter)
{
    const Uses *uses = uses_of_variable(module->source, parameter);
    const Variable *variable = uses->all.count == 1 ? loop_variable(uses->all.items[0]) : NULL;
    if (!variable || !find_iterators(inference, form, false))
        return;
    const Use *use = uses->all.items[0];
    const Type *items = evidence_of_variable(inference->project->profile, use->function, variable);
    bool is_async = use->outer->node->is_await;
    if (!is_async)
        form->elements[BOX_ARRAY] = form->elements[BOX_SET] = NULL;
    form->tuple.count = is_async ? form->tuple.count : 0;
    Form *item = form_of(inference, items, form->level, READ_AS_INPUT);
    if (is_async)
        replace_iterators(inference, form, "AsyncIterable", item);
    // `for await` takes both sorts.
    replace_iterators(inference, form, "Iterable", item);
}
