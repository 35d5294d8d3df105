// typed_functions.c: a function's type parameters, `this`, parameters and result.
#include "clients/typings/emitters/annotations.h"
#include "clients/typings/emitters/comment_layout.h"
#include "clients/typings/emitters/typescript/typist.h"
#include "clients/typings/evidence/evidence.h"

typedef struct {
    Typist *typist;
    const Use *use;
    const SourceFunction *function;
    const FunctionRecord *record;
    const DocComment *doc;      // NULL in TypeScript, whose comments have no types.
    const Signature *signature; // Or NULL.
    const char *name;
} Typed;

static const Annotation *annotation_at(const HashMap *map, uint32_t position)
{
    const HashEntry *entry = hash_map_find(map, position + 1ULL);
    return entry ? entry->pointer : NULL;
}

static bool is_any(const Annotation *annotation)
{
    const TypeNode *type = annotation->type->kind == TYPE_NODE_ARRAY ? annotation->type->type : annotation->type;
    return type->kind == TYPE_NODE_REFERENCE && !type->key && name_is(type->name, "any");
}

static bool has_declared_type(Typist *typist, const Node *target, uint32_t anchor)
{
    if (typist->renames)
        return doc_find(doc_comment_at(typist_arena(typist), typist->file, anchor), TAG_TYPE);
    const Annotation *annotation = annotation_at(&typist->annotations, target->start);
    return annotation && annotation->type && !is_any(annotation);
}

// `exports.a`, `module.exports` and `A.prototype.b` are `any` to TypeScript, and so give a function no types.
static bool is_untyped_target(const Node *target)
{
    for (; target->kind == NODE_MEMBER; target = target->member.object) {
        if (name_is(target->member.name, "prototype"))
            return true;
    }
    return node_is_named(target, "module") || node_is_named(target, "exports");
}

// Whether the place of an expression tells TypeScript its type.
static bool is_typed_by_context(Typist *typist, const Use *use)
{
    for (; use->outer; use = use->outer) {
        const Node *outer = use->outer->node;
        const Annotation *cast = annotation_at(&typist->typed_places, use->node->start - use->node->is_parenthesized);
        if (cast && cast->kind == ANNOTATION_CAST)
            return true;
        switch (outer->kind) {
        case NODE_CALL:
        case NODE_NEW:
        case NODE_SUPER_CALL:
        case NODE_TEMPLATE:
        case NODE_DEFAULT:
            return true;
        case NODE_DECLARATOR:
            return has_declared_type(typist, outer->assignment.target, use->outer->outer->node->start) ||
                   has_declared_type(typist, outer->assignment.target, use->function->anchor);
        case NODE_CLASS_MEMBER:
            return outer->property.kind == MEMBER_VALUE &&
                   (outer->property.is_computed || has_declared_type(typist, outer->property.key, outer->start));
        case NODE_ASSIGN:
            return !typist->renames && !is_untyped_target(outer->assignment.target);
        case NODE_RETURN: {
            const SourceFunction *owner = use->outer->function;
            const Annotation *result = annotation_at(&typist->typed_places, owner->tree->record->parameters_start);
            if (result && result->kind == ANNOTATION_RESULT)
                return true;
            // What a callback returns is typed with it.
            while (use->outer->outer && use->outer->outer->function == owner)
                use = use->outer;
            break;
        }
        case NODE_ARRAY:
            // An element of JSX reads as an array.
            if (typist_unit_at(typist, outer->start) == '<')
                return true;
            break;
        case NODE_PROPERTY:
        case NODE_OBJECT:
        case NODE_CONDITIONAL:
        case NODE_LOGICAL:
            break;
        default:
            return false;
        }
    }
    return false;
}

Signature *infer_own_signature(Typist *typist, const Use *use)
{
    const SourceFunction *function = use->function;
    if (!function->recorded || !function->recorded->invocations ||
        (use->node->kind == NODE_FUNCTION && is_typed_by_context(typist, use)))
        return NULL;
    Inference *inference = &typist->printer.inference;
    Callee callee = callee_of(inference->module, function);
    const DocComment *doc = doc_comment_of(typist_arena(typist), typist->file, function);
    bool has_written_types = false;
    for (size_t index = 0; doc && index < doc->tags.count; index++)
        has_written_types |= doc->tags.items[index].type != NULL;
    SignatureOptions options = {.is_member = function->class_node && !function->is_static,
                                .is_plain = !typist->renames || has_written_types || instance_name(typist, function) ||
                                            function->tree->record->kind > FUNCTION_METHOD};
    Signature *signature = signature_infer(inference, &callee, 1, options);
    options.is_plain = true;
    return signature->next ? signature_infer(inference, &callee, 1, options) : signature;
}

static const SignatureParameter *observed_parameter(const Typed *typed, size_t index)
{
    return typed->signature && index < typed->signature->parameters.count ? &typed->signature->parameters.items[index]
                                                                          : NULL;
}

// Also a tag like `@param names...`, which stands for `arguments`.
static const DocTag *parameter_tag(const Typed *typed, size_t index)
{
    const DocTag *tag = doc_parameter_of(typist_arena(typed->typist), typed->doc, typed->function->tree, index);
    if (tag || !typed->doc || index + 1 != typed->function->tree->parameters.count)
        return tag;
    VECTOR_FOR_EACH (other, &typed->doc->tags) {
        if (other->kind == TAG_PARAM && strstr(other->name, "..."))
            return other;
    }
    return NULL;
}

// Whether a default says all that was seen. In TypeScript, a default that has a type is the author's word.
static bool default_suffices(const Typist *typist, const Node *value, const Form *form)
{
    if (!typist->renames)
        return value->kind != NODE_OBJECT && !field_needs_type(value, form);
    TypeKind kind =
        value->kind == NODE_STRING ? TYPE_STRING : (value->kind == NODE_NUMBER ? TYPE_NUMBER : TYPE_BOOLEAN);
    return value->kind >= NODE_TRUE && value->kind <= NODE_STRING && !form_has_objects(form) && !form->words.count &&
           (form->kinds & ~KIND_BIT(TYPE_UNDEFINED)) == KIND_BIT(kind);
}

static TypeSources parameter_sources(const Typed *typed, uint32_t index)
{
    Typist *typist = typed->typist;
    const Node *node = typed->function->tree->parameters.items[index];
    const SignatureParameter *parameter = observed_parameter(typed, index);
    TypeSources sources = {typed->doc, parameter_tag(typed, index), .is_rest = node->kind == NODE_REST};
    const DocComment *own = typist->renames ? doc_comment_at(typist_arena(typist), typist->file, node->start) : NULL;
    if (node->start > typed->record->start && doc_find(own, TAG_TYPE)) {
        sources.doc = own;
        sources.tag = doc_find(own, TAG_TYPE);
    }
    if (!parameter)
        return sources;
    Profile *profile = typist->printer.inference.project->profile;
    const Type *seen =
        (sources.is_rest ? evidence_of_rest : evidence_of_argument)(profile, typed->function->recorded, index);
    sources.seen = type_without(&profile->types, seen, KIND_BIT(TYPE_UNDEFINED));
    sources.hint = (Hint){parameter->name, typed->name};
    if (sources.tag || node->kind != NODE_DEFAULT || !default_suffices(typist, node->assignment.value, parameter->form))
        sources.observed = parameter->form;
    return sources;
}

// The index from which parameters may have a `?`: no required one may follow, and a pattern cannot have it.
static uint32_t first_optional(const Typed *typed)
{
    const NodeList *nodes = &typed->function->tree->parameters;
    uint32_t index = nodes->count;
    for (; index && typed->record->kind != FUNCTION_SETTER; index--) {
        const Node *node = nodes->items[index - 1];
        const SignatureParameter *parameter = observed_parameter(typed, index - 1);
        const Annotation *annotation = annotation_at(&typed->typist->annotations, node->start);
        bool is_omitted = (parameter && parameter->is_optional) || tag_is_optional(parameter_tag(typed, index - 1));
        if (node->kind != NODE_DEFAULT && node->kind != NODE_REST &&
            (node->kind != NODE_IDENTIFIER || !(annotation ? annotation->is_optional : is_omitted)))
            break;
    }
    return index;
}

static void type_parameter(const Typed *typed, uint32_t index, bool is_optional)
{
    Typist *typist = typed->typist;
    const Node *node = typed->function->tree->parameters.items[index];
    const Node *target = parameter_target(node);
    const Annotation *annotation =
        annotation_at(&typist->annotations, target->start) ?: annotation_at(&typist->annotations, node->start);
    if (annotation && annotation->type && !(typist->replaces_any && is_any(annotation)))
        return;
    const char *type = print_best_type(typist, parameter_sources(typed, index)) ? typist_take(typist) : NULL;
    if (annotation && annotation->type) {
        if (type)
            edits_add(typist->edits, annotation->type->start, annotation->type->end, type);
        return;
    }
    if (is_optional && node->kind == NODE_IDENTIFIER && !annotation && (type || typist->renames))
        print(&typist->printer, "?");
    if (type)
        print(&typist->printer, ": %s", type);
    typist_insert(typist, annotation ? typist_skip_trivia(typist, target->end) + 1 : target->end);
}

// The constructor in `A.prototype.b = function` and in `A.prototype = { b: function }`, or NULL.
static const SourceFunction *prototype_owner(const Typed *typed)
{
    const Use *value = use_outer_kind(typed->use) == NODE_PROPERTY ? typed->use->outer->outer : typed->use;
    const Node *target = use_outer_kind(value) == NODE_ASSIGN ? value->outer->node->assignment.target : NULL;
    if (target && value == typed->use)
        target = target->kind == NODE_MEMBER || target->kind == NODE_INDEX ? target->member.object : NULL;
    if (!target || target->kind != NODE_MEMBER || !name_is(target->member.name, "prototype"))
        return NULL;
    return source_function_bound_to(typed->typist->file, variable_of(target->member.object));
}

static bool print_receiver(const Typed *typed)
{
    Typist *typist = typed->typist;
    Inference *inference = &typist->printer.inference;
    if (!typed->function->tree->this_variable || typed->function->class_node || typed->record->kind > FUNCTION_METHOD)
        return false;
    TypeSources sources = {typed->doc, written_tag(typist, typed->doc, "@this"), .hint = {"receiver", typed->name}};
    const SourceFunction *owner = prototype_owner(typed);
    const char *name = instance_name(typist, typed->function) ?: (owner ? instance_name(typist, owner) : NULL);
    if (name && !sources.tag) {
        print(&typist->printer, "%s", name);
        return true;
    }
    // In an object literal, TypeScript knows `this`.
    if (typed->signature && use_outer_kind(typed->use) != NODE_PROPERTY) {
        const Type *seen =
            evidence_of_output(inference->project->profile, typed->function->recorded, PROFILE_SITE_THIS);
        if (kinds_of(seen) == KIND_BIT(TYPE_INSTANCE))
            sources.observed = form_of(inference, seen, 1, READ_AS_INPUT);
    }
    return print_best_type(typist, sources);
}

// TypeScript infers a function, or a list of nothing known, as well as the run could say it.
static bool is_worth_stating(const Form *result)
{
    return form_is_telling(result) && !result->callees.count &&
           (!result->elements[BOX_ARRAY] || !form_is_unknown(result->elements[BOX_ARRAY])) &&
           (!result->elements[BOX_PROMISE] || result->elements[BOX_PROMISE]->is_result ||
            form_is_telling(result->elements[BOX_PROMISE]));
}

// With its colon, or "".
static const char *result_text(const Typed *typed)
{
    Typist *typist = typed->typist;
    Inference *inference = &typist->printer.inference;
    if (typed->record->kind >= FUNCTION_SETTER || instance_name(typist, typed->function))
        return "";
    TypeSources sources = {typed->doc, doc_find(typed->doc, TAG_RETURNS),
                           .hint = result_hint(&typist->printer, typed->name)};
    if (typed->signature && is_worth_stating(typed->signature->result))
        sources.observed = typed->signature->result;
    if (typed->signature && !typed->record->is_async && !typed->record->is_generator)
        sources.seen = evidence_of_output(inference->project->profile, typed->function->recorded, PROFILE_SITE_RETURN);
    if (!print_best_type(typist, sources))
        return "";
    const char *type = typist_take(typist);
    // `@returns {number}` on an async function means what it resolves with.
    bool needs_promise = typed->record->is_async && !typed->record->is_generator && !strstr(type, "Promise<");
    return inference_format(inference, needs_promise ? ": Promise<%s>" : ": %s", type);
}

static void print_variables(const Typed *typed)
{
    Typist *typist = typed->typist;
    const char *path = renames_find(typist->renames, typist->printer.inference.module->path);
    // But in a .ts file, `<T>(` before an arrow would begin an element of JSX.
    const char *closing = typed->record->kind == FUNCTION_ARROW && strcmp(strrchr(path, '.'), ".ts") != 0 ? ",>" : ">";
    if (typed->record->kind > FUNCTION_METHOD || print_written_variables(typist, typed->doc, closing))
        return;
    for (size_t index = 0; typed->signature && index < typed->signature->variables.count; index++)
        print(&typist->printer, "%s%s%s", index ? ", " : "<", typed->signature->variables.items[index],
              index + 1 == typed->signature->variables.count ? closing : "");
}

// A rest parameter would change what a function does, so one that reads `arguments` gets a signature above it.
static void add_variadic_signature(const Typed *typed)
{
    Typist *typist = typed->typist;
    const Signature *signature = typed->signature;
    const SourceFunction *function = typed->function;
    if (!signature || typed->use->node->kind != NODE_FUNCTION_DECLARATION || typed->record->is_generator ||
        signature->parameters.count <= function->tree->parameters.count || instance_name(typist, function) ||
        !function->binding || function->anchor != typed->record->start ||
        !layout_starts_line(typist->file, function->anchor))
        return;
    print(&typist->printer, "function %s", name_to_string(typist_arena(typist), function->binding->name));
    print_signature(&typist->printer, signature, typed->name, ": ");
    print(&typist->printer, ";\n");
    edits_add(typist->edits, function->anchor, function->anchor, typist_take_lines(typist, function->anchor));
}

static uint32_t closing_parenthesis(const Typed *typed)
{
    const NodeList *nodes = &typed->function->tree->parameters;
    uint32_t position = nodes->count ? nodes->items[nodes->count - 1]->end : typed->record->parameters_start + 1;
    position = typist_skip_trivia(typed->typist, position);
    return typist_unit_at(typed->typist, position) == ',' ? typist_skip_trivia(typed->typist, position + 1) : position;
}

static void type_opening(const Typed *typed)
{
    Typist *typist = typed->typist;
    type_constructor_function(typist, typed->use);
    add_variadic_signature(typed);
    print_variables(typed);
    typist_insert(typist, typed->record->parameters_start);
    if (!print_receiver(typed))
        return;
    print(&typist->printer, "this: %s%s", typist_take(typist), typed->function->tree->parameters.count ? ", " : "");
    typist_insert(typist, typed->record->parameters_start + 1);
}

void type_function(Typist *typist, const Use *use)
{
    const SourceFunction *function = use->function;
    const FunctionRecord *record = function->tree->record;
    Typed typed = {typist,
                   use,
                   function,
                   record,
                   .signature = typist->signatures[record->index],
                   .name = function_short_name(typist_arena(typist), function)};
    if (typist->renames) {
        typed.doc = doc_comment_of(typist_arena(typist), typist->file, function);
        type_opening(&typed);
    }
    const NodeList *nodes = &function->tree->parameters;
    size_t edit_count = typist->edits->count;
    bool is_bare = typist_unit_at(typist, record->parameters_start) != '(' && nodes->count == 1 &&
                   nodes->items[0]->start == record->parameters_start;
    for (uint32_t index = 0, optional = first_optional(&typed); index < nodes->count; index++)
        type_parameter(&typed, index, index >= optional);
    const char *result = typist->renames ? result_text(&typed) : "";
    if (is_bare && (*result || typist->edits->count > edit_count)) {
        edits_add(typist->edits, record->parameters_start, record->parameters_start, "(");
        print(&typist->printer, ")%s", result);
        typist_insert(typist, nodes->items[0]->end);
    } else if (*result) {
        print(&typist->printer, "%s", result);
        typist_insert(typist, closing_parenthesis(&typed) + 1);
    }
}
