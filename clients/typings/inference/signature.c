#include "clients/typings/inference/signature.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/doc_signature.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/evidence/literals.h"
#include "clients/typings/evidence/parameter_flow.h"
#include "clients/typings/evidence/untaken_paths.h"
#include "clients/typings/inference/iterators.h"
#include "runtime/base/pairing.h"

enum { LEVEL_LIMIT = 3 };

typedef struct {
    Inference *inference;
    const Callee *callees;
    size_t count;
    SignatureOptions options;
} Functions;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `callee`.
#define FOR_EACH_CALLEE(callee, functions) \
    for (const Callee *callee = (functions)->callees; (callee) < (functions)->callees + (functions)->count; (callee)++)

uint64_t type_family(const Type *type)
{
    uint64_t family = kinds_of(type) & ~NULLISH_KINDS;
    if (family & KIND_BIT(TYPE_RECORD))
        family = (family & ~KIND_BIT(TYPE_RECORD)) | KIND_BIT(TYPE_OBJECT);
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const TypeClass *root = class_root(type_member(type, index)->class);
        family |= (uint64_t)(root ? hash_word((uintptr_t)root) : 0) << 32;
    }
    return family;
}

static const Node *declared_parameter(const SourceFunction *source, size_t index)
{
    return source && index < source->tree->parameters.count ? source->tree->parameters.items[index] : NULL;
}

static size_t fixed_count(const SourceFunction *source)
{
    return source ? source->tree->record->parameter_count : 0;
}

static const char *name_of_parameter(Inference *inference, const Node *parameter)
{
    const Node *target = parameter_target(parameter);
    if (target->kind == NODE_IDENTIFIER)
        return binding_name_from(&inference->arena, name_to_string(&inference->arena, target->reference.name));
    return target->kind == NODE_OBJECT_PATTERN ? "options" : "items";
}

static void add_parameter(Inference *inference, Signature *signature, SignatureParameter parameter)
{
    const char *name = parameter.name;
    for (size_t index = 0; index < signature->parameters.count; index++) {
        if (strcmp(signature->parameters.items[index].name, name) == 0)
            parameter.name = inference_format(inference, "%s_%zu", name, signature->parameters.count + 1);
    }
    LIST_PUSH(&inference->arena, &signature->parameters, parameter);
}

Signature *signature_of_source(Inference *inference, const SourceFunction *function, unsigned level)
{
    Signature *signature = ARENA_NEW(&inference->arena, Signature);
    NODE_LIST_FOR_EACH (node, function->tree->parameters)
        add_parameter(inference, signature,
                      (SignatureParameter){name_of_parameter(inference, node), form_new(inference, level + 1),
                                           node->kind == NODE_DEFAULT, node->kind == NODE_REST});
    signature->result = form_new(inference, level + 1);
    return signature;
}

// The key of a default may be left out, and one that no caller passed is still a key.
static void apply_pattern(Inference *inference, Form *form, const Node *pattern)
{
    if (pattern->kind != NODE_OBJECT_PATTERN || form->structures.count != 1 || form->structures.items[0]->is_closed)
        return;
    Structure *structure = form->structures.items[0];
    NODE_LIST_FOR_EACH (property, pattern->list) {
        if (property->kind != NODE_PROPERTY || property->property.is_computed)
            continue;
        const char *key = name_to_string(&inference->arena, property->property.key->string);
        Field *field =
            structure_field(inference, structure, type_table_name(inference_types(inference), key), form->level);
        if (property->property.value->kind == NODE_DEFAULT)
            structure_make_optional(structure, field);
        apply_pattern(inference, field->form, parameter_target(property->property.value));
    }
}

// A key that was never passed has the type of its default, which its own site saw.
static void apply_pattern_sites(Inference *inference, Form *form, const ProfileFunction *function, uint32_t index)
{
    for (size_t at = 0; function && form->structures.count == 1 && at < function->sites.count; at++) {
        const ProfileSite *site = &function->sites.items[at];
        Field *field = site->destructured && site->argument == index && site->defaulted
                           ? structure_find(inference, form->structures.items[0], site->name)
                           : NULL;
        if (field && form_is_unknown(field->form))
            field->form =
                form_of(inference, profile_site_type(inference->project->profile, site), form->level, READ_AS_INPUT);
    }
}

// An overload stands for some of a function's calls, and the source speaks of them all.
static bool is_whole(const Functions *functions)
{
    const Callee *callee = functions->callees;
    return functions->count == 1 && !functions->options.is_callback && callee->source &&
           callee->recorded == callee->source->recorded;
}

static void apply_source(const Functions *functions, SignatureParameter *parameter, Callee callee, uint32_t index)
{
    Inference *inference = functions->inference;
    Form *form = parameter->form;
    const Node *target = parameter_target(declared_parameter(callee.source, index));
    const Variable *variable = variable_of(target);
    apply_pattern(inference, form, target);
    apply_pattern_sites(inference, form, callee.recorded, index);
    if (functions->count == 1)
        literals_narrow_parameter(inference, form, callee.source->tree, target);
    if (variable)
        option_keys_add(inference, form, callee.module, variable);
    else if (target->kind == NODE_OBJECT_PATTERN)
        option_keys_add_pattern(inference, form, callee, target);
    if (!variable || !is_whole(functions))
        return;
    iterators_refine_parameter(inference, form, callee.module, variable);
    parameter->is_optional = parameter->is_optional || parameter_may_be_absent(inference, callee.module, variable);
    // The library's own way to skip an argument is no part of its interface. Its JSDoc must allow for it, though.
    if (parameter->is_optional && !inference->is_for_comments && parameter_null_is_internal(inference, callee, index))
        form->kinds &= ~KIND_BIT(TYPE_NULL);
}

// Another function's callers say which keys there are, but not which of them this one needs.
static void loosen(Form *form)
{
    for (size_t index = 0; form->structures.count == 1 && index < form->structures.items[0]->fields.count; index++) {
        if (!form->structures.items[0]->is_closed)
            structure_make_optional(form->structures.items[0], form->structures.items[0]->fields.items[index]);
    }
}

static SignatureParameter infer_parameter(const Functions *functions, uint32_t index)
{
    Inference *inference = functions->inference;
    bool is_callback = functions->options.is_callback;
    const Type *type = NULL;
    const Callee *namer = NULL;
    bool has_default = false;
    FOR_EACH_CALLEE (callee, functions) {
        type = type_join(inference_types(inference), type,
                         evidence_of_argument(inference->project->profile, callee->recorded, index));
        if (index >= fixed_count(callee->source))
            continue;
        namer = namer ?: callee;
        has_default |= !is_callback && declared_parameter(callee->source, index)->kind == NODE_DEFAULT;
    }
    const Node *node = namer ? declared_parameter(namer->source, index) : NULL;
    const char *name = node ? name_of_parameter(inference, node) : inference_format(inference, "arg%u", index + 1);
    bool is_pattern = node && parameter_target(node)->kind == NODE_OBJECT_PATTERN;
    bool is_optional = has_default || kinds_of(type) & KIND_BIT(TYPE_UNDEFINED);
    bool is_borrowed = kinds_of(type) == KIND_BIT(TYPE_UNDEFINED) && namer && !is_callback;
    if (is_borrowed)
        type = evidence_by_forwarding(inference->project, *namer, index) ?: type;
    const Type *passed = type_without(inference_types(inference), type, KIND_BIT(TYPE_UNDEFINED));
    unsigned level = functions->options.level + 1;
    Form *form = form_of(inference, passed, level, READ_AS_INPUT | (is_options_name(name) ? READ_AS_OPTIONS : 0));
    if (node && form->structures.count > 1 && parameter_is_map(namer->module, variable_of(parameter_target(node))))
        form = form_of(inference, passed, level, READ_AS_INPUT | READ_AS_MAP);
    SignatureParameter parameter = {name, form, is_optional};
    if (!node || is_callback)
        return parameter;
    if (is_borrowed && is_options_name(name))
        loosen(form);
    if (type && form_is_unknown(form) && is_pattern) {
        LIST_PUSH(&inference->arena, &form->structures, structure_new(inference));
        form->structures.items[0]->count = 1;
    }
    apply_source(functions, &parameter, *namer, index);
    return parameter;
}

// The name of the rest parameter, or NULL if there is none. Reading `arguments` counts, unless no call had more.
static const char *rest_name(const Functions *functions, size_t fixed)
{
    FOR_EACH_CALLEE (callee, functions) {
        const FunctionTree *tree = callee->source ? callee->source->tree : NULL;
        if (tree && tree->record->has_rest_parameter)
            return name_of_parameter(functions->inference,
                                     declared_parameter(callee->source, fixed_count(callee->source)));
        bool has_run = callee->recorded && callee->recorded->samples.count;
        if (tree && tree->arguments_variable && (evidence_of_arity(callee->recorded) > fixed || (!has_run && !fixed)))
            return "args";
    }
    return functions->count && (functions->callees->source || functions->callees->recorded) ? NULL : "args";
}

static size_t count_declared(const Functions *functions)
{
    size_t declared = 0;
    FOR_EACH_CALLEE (callee, functions)
        declared = MAXIMUM(declared, fixed_count(callee->source));
    return declared;
}

static size_t count_parameters(const Functions *functions, bool *has_rest)
{
    size_t declared = count_declared(functions);
    size_t passed = 0;
    bool has_run = false;
    FOR_EACH_CALLEE (callee, functions) {
        passed = MAXIMUM(passed, evidence_of_arity(callee->recorded));
        has_run |= callee->recorded && callee->recorded->samples.count;
    }
    bool follows_calls = has_run && (functions->options.is_callback || !functions->callees->source);
    *has_rest = !follows_calls && rest_name(functions, declared);
    return follows_calls ? passed : declared;
}

static void infer_parameters(const Functions *functions, Signature *signature)
{
    Inference *inference = functions->inference;
    bool has_rest = false;
    uint32_t count = (uint32_t)count_parameters(functions, &has_rest);
    for (uint32_t index = 0; index < count; index++)
        add_parameter(inference, signature, infer_parameter(functions, index));
    // What a callback only sometimes got, and never asked for, came from the likes of `filter`.
    while (functions->options.is_callback && !has_rest && count && VECTOR_LAST(&signature->parameters).is_optional &&
           count > count_declared(functions))
        signature->parameters.count = --count;
    if (!has_rest)
        return;
    const Type *type = NULL;
    FOR_EACH_CALLEE (callee, functions)
        type = type_join(inference_types(inference), type,
                         evidence_of_rest(inference->project->profile, callee->recorded, count));
    Form *form = form_of(inference, type, functions->options.level + 1, READ_AS_INPUT);
    add_parameter(inference, signature, (SignatureParameter){rest_name(functions, count), form, .is_rest = true});
}

static bool returns_map(const Callee *callee)
{
    const Node *returned = callee->source ? callee->source->returned : NULL;
    if (returned && returned->kind == NODE_CALL && returned->call.callee->kind == NODE_MEMBER)
        return name_is(returned->call.callee->member.name, "fromEntries");
    return returned && returned->kind == NODE_IDENTIFIER && returned->reference.variable &&
           returned->reference.variable->kind != VARIABLE_PARAMETER &&
           source_uses_as_map(callee->module->source, returned->reference.variable);
}

// A sample of like items is no tuple. But `return [quotient, remainder]` on every path is one.
static const Type *result_as_tuple(TypeTable *table, const SourceFunction *function, const Type *type)
{
    enum { TUPLE_LIMIT = 4 };
    const Node *last = function->returned;
    if (!type || type->kind != TYPE_ARRAY || type->part_count || !type->element || !last || last->kind != NODE_ARRAY ||
        last->list.count < 2 || last->list.count > TUPLE_LIMIT)
        return type;
    VECTOR_FOR_EACH (operand, &function->returns) {
        if (!*operand || (*operand)->kind != NODE_ARRAY || (*operand)->has_spread ||
            (*operand)->list.count != last->list.count)
            return type;
    }
    // Constants are the items of a list.
    NodeKind first = last->list.items[0]->kind;
    if (first != NODE_IDENTIFIER && first < NODE_MEMBER)
        return type;
    TypePart parts[TUPLE_LIMIT];
    for (uint32_t index = 0; index < last->list.count; index++)
        parts[index] = (TypePart){.type = type->element};
    return type_intern(
        table, &(Type){.kind = TYPE_ARRAY, .element = type->element, .parts = parts, .part_count = last->list.count});
}

static bool returns_this(const Functions *functions)
{
    FOR_EACH_CALLEE (callee, functions) {
        const SourceFunction *source = callee->source;
        if (!source || !source->returns.count || source->this_return_count != source->returns.count ||
            source->tree->record->is_async || source->tree->record->is_generator ||
            kinds_of(
                evidence_of_output(functions->inference->project->profile, callee->recorded, PROFILE_SITE_RETURN)) &
                NULLISH_KINDS)
            return false;
    }
    return functions->count && functions->options.is_member;
}

static Form *infer_output(const Functions *functions, ProfileSiteKind kind, bool as_call)
{
    Inference *inference = functions->inference;
    Profile *profile = inference->project->profile;
    const Type *type = NULL;
    FOR_EACH_CALLEE (callee, functions) {
        const Type *output = evidence_of_output(profile, callee->recorded, kind);
        if (as_call && is_whole(functions))
            output =
                result_as_tuple(&profile->types, callee->source, result_with_untaken_paths(inference, *callee, output));
        // A function that changed has no record, but its source still says that it is async.
        ProfileFunction unrecorded = {.async = callee->source && callee->source->tree->record->is_async};
        type = type_join(&profile->types, type,
                         as_call ? evidence_of_call(profile, callee->recorded ?: &unrecorded, output) : output);
    }
    Reading reading = functions->options.is_callback ? READ_AS_INPUT : READ_AS_OUTPUT;
    if (functions->count == 1 && kind == PROFILE_SITE_RETURN && returns_map(functions->callees))
        reading |= READ_AS_MAP;
    Form *form = form_of(inference, type, functions->options.level + 1, reading);
    // A search that never found anything gave undefined, but is not void.
    const SourceFunction *source =
        functions->count == 1 && !functions->options.is_callback ? functions->callees->source : NULL;
    form->is_result = kind == PROFILE_SITE_RETURN && !(source && source->returns_value);
    if (source && as_call) {
        literals_narrow_result(inference, form, *functions->callees);
        iterators_refine_result(inference, form, *functions->callees);
    }
    return form;
}

Word signature_generator(Inference *inference, const Callee *callees, size_t count, unsigned level)
{
    Functions functions = {inference, callees, count, {level}};
    Word generator = {callees->source->tree->record->is_async ? "AsyncGenerator" : "Generator", .is_global = true};
    LIST_PUSH(&inference->arena, &generator.arguments, infer_output(&functions, PROFILE_SITE_YIELD, false));
    LIST_PUSH(&inference->arena, &generator.arguments, infer_output(&functions, PROFILE_SITE_RETURN, false));
    LIST_PUSH(&inference->arena, &generator.arguments, form_new(inference, 0));
    return generator;
}

static Form *infer_result(const Functions *functions)
{
    Inference *inference = functions->inference;
    if (returns_this(functions))
        return form_of_word(inference, (Word){"this"});
    const FunctionRecord *record =
        functions->count && functions->callees->source ? functions->callees->source->tree->record : NULL;
    if (!record || !record->is_generator)
        return infer_output(functions, PROFILE_SITE_RETURN, true);
    return form_of_word(inference,
                        signature_generator(inference, functions->callees, functions->count, functions->options.level));
}

// Only trailing parameters can be left out. Before a required one, the caller passes undefined.
static void settle_optionals(Signature *signature)
{
    bool may_be_optional = true;
    for (size_t index = signature->parameters.count; index-- > 0;) {
        SignatureParameter *parameter = &signature->parameters.items[index];
        may_be_optional &= parameter->is_optional || parameter->is_rest;
        if (parameter->is_optional && !may_be_optional && !form_is_unknown(parameter->form))
            parameter->form->kinds |= KIND_BIT(TYPE_UNDEFINED);
        parameter->is_optional &= may_be_optional;
    }
}

Signature *signature_infer(Inference *inference, const Callee *callees, size_t count, SignatureOptions options)
{
    Functions functions = {inference, callees, count, options};
    Signature *signature = ARENA_NEW(&inference->arena, Signature);
    infer_parameters(&functions, signature);
    signature->result = infer_result(&functions);
    if (count && callees->source && !options.is_callback && !inference->ignores_comments)
        signature = doc_signature_apply(inference, signature, *callees, options);
    for (Signature *overload = signature; overload; overload = overload->next)
        settle_optionals(overload);
    if (count != 1 || options.is_plain || options.is_callback || signature->is_written || !callees->recorded ||
        !callees->source || signature_generalize(inference, signature, *callees) || callees->recorded->generator)
        return signature;
    return signature_overloads(inference, *callees, options) ?: signature;
}

Signature *signature_of_callbacks(Inference *inference, const Form *form)
{
    return signature_infer(inference, form->callees.items, form->callees.count,
                           (SignatureOptions){form->level, .is_callback = true});
}

Signature *form_signature(Inference *inference, Form *form)
{
    if (form->signature || !form->callees.count || form->level >= LEVEL_LIMIT)
        return form->signature;
    const Callee *first = form->callees.items;
    uint64_t key = form->level;
    VECTOR_FOR_EACH (callee, &form->callees)
        key = key_mix(key_mix(key, (uintptr_t)callee->source), (uintptr_t)callee->recorded);
    const HashEntry *known = hash_map_find(&inference->signatures, key);
    if (known)
        return form->signature = known->pointer;
    // A library's own function is what it declares. A caller's may be any that takes what it was given.
    bool is_own = form->callees.count == 1 && !module_is_client(first->module);
    form->signature = is_own ? signature_infer(inference, first, 1, (SignatureOptions){form->level})
                             : signature_of_callbacks(inference, form);
    hash_map_insert(&inference->signatures, key)->pointer = form->signature;
    return form->signature;
}
