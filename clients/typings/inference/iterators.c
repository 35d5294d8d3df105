#include "clients/typings/inference/iterators.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/class_origin.h"
#include "clients/typings/evidence/deduction.h"
#include "clients/typings/evidence/evidence.h"

enum { LEVEL_LIMIT = 3 }; // A generator may yield its like.

static const char iterator_names[] = "Generator AsyncGenerator IterableIterator";

static Form *builtin_argument(Inference *inference, const Form *form, const BuiltinArgument *argument,
                              const Type *instance)
{
    Form *seen = form_of(inference, builtin_argument_type(argument, instance), form->level + 1, READ_AS_OUTPUT);
    if (argument->is_weak)
        seen->kinds = form_has_objects(seen) ? seen->kinds & ~KIND_BIT(TYPE_SYMBOL) : KIND_BIT(TYPE_OBJECT);
    return seen;
}

static Word generator_of(Inference *inference, const Form *form, const Type *functions)
{
    Callees callees = {0};
    for (uint32_t index = 0; index < type_member_count(functions); index++) {
        Callee callee = project_callee(inference->project, type_member(functions, index)->place);
        if (!callee.source)
            return (Word){0};
        LIST_PUSH(&inference->arena, &callees, callee);
    }
    return callees.count ? signature_generator(inference, callees.items, callees.count, form->level) : (Word){0};
}

bool iterators_add_instance(Inference *inference, Form *form, const Type *instance)
{
    const char *name = instance->class->name;
    if ((!instance->key && !instance->element) || instance->class->place.script || form->level >= LEVEL_LIMIT)
        return false;
    VECTOR_FOR_EACH (word, &form->words) {
        if (strcmp(word->text, name) == 0)
            return true;
    }
    Word word = {name, .is_global = true};
    const BuiltinSpelling *builtin = builtin_spelling(inference->project->profile, instance->class);
    if (builtin) {
        word.text = builtin->name;
        for (unsigned index = 0; index < builtin_argument_count(builtin); index++)
            LIST_PUSH(&inference->arena, &word.arguments,
                      builtin_argument(inference, form, builtin->arguments[index], instance));
    } else {
        word = generator_of(inference, form, instance->key);
    }
    if (word.text)
        LIST_PUSH(&inference->arena, &form->words, word);
    return word.text;
}

// Takes the built-in iterators out of the form if `removes`. False if it has none.
static bool find_iterators(Inference *inference, Form *form, bool removes)
{
    Form rest = {0};
    VECTOR_FOR_EACH (class, &form->instances) {
        Origin origin = class_origin(inference, *class);
        if (origin.kind != ORIGIN_GLOBAL || !is_among(origin.name, iterator_names))
            LIST_PUSH(&inference->arena, &rest.instances, *class);
    }
    VECTOR_FOR_EACH (word, &form->words) {
        if (!is_among(word->text, iterator_names))
            LIST_PUSH(&inference->arena, &rest.words, *word);
    }
    bool has_any = rest.instances.count < form->instances.count || rest.words.count < form->words.count;
    if (removes) {
        form->instances = rest.instances;
        form->words = rest.words;
    }
    return has_any;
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
    const Type *items = NULL;
    VECTOR_FOR_EACH (operand, &callee.source->returns) {
        if (!*operand || (*operand)->kind == NODE_NULL)
            continue;
        const Type *more =
            (*operand)->kind == NODE_CALL ? items_of_collection(inference, callee, (*operand)->call.callee) : NULL;
        if (!more)
            return;
        items = type_join(inference_types(inference), items, more);
    }
    if (items)
        replace_iterators(inference, form, "IterableIterator",
                          form_of(inference, items, form->level + 1, READ_AS_OUTPUT));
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
