// code.c: the annotations of a TypeScript file that ran, each against the sites that it speaks of.
#include "clients/typings/annotated/code.h"

#include "clients/typings/evidence/evidence.h"
#include "clients/typings/source/doc_comment.h"
#include "clients/typings/source/uses.h"
#include "runtime/base/pairing.h"
#include "runtime/base/unicode.h"

typedef struct {
    CodeCheck *check;
    const SourceFunction *function;
    const Node *class_node; // Whose instance, or with `is_static` whose constructor, `this` is.
    bool is_static;
} Walk;

static uint64_t site_key(ProfileSiteKind kind, uint32_t offset)
{
    return (offset + 1ULL) << 8 | kind;
}

// In a file that changed, only a function of the same text and length still has its sites where they were.
static void index_sites(CodeCheck *check)
{
    const SourceFile *source = check->module->source;
    VECTOR_FOR_EACH (function, &check->module->script->functions) {
        uint32_t shift = 0;
        if (source->has_changed) {
            const SourceFunction *now =
                profile_function_is_written(function) ? source_function_recorded_at(source, function->start) : NULL;
            const FunctionRecord *record = now && now->recorded ? now->tree->record : NULL;
            if (!record || record->text_end - record->text_start != function->end - function->start)
                continue;
            shift = record->text_start - function->start;
        }
        VECTOR_FOR_EACH (site, &function->sites)
            hash_map_insert(&check->sites, site_key(site->kind, site->offset + shift))->pointer =
                arena_copy(CHECKER_ARENA(check->checker), &(Recorded){function, site}, sizeof(Recorded));
    }
}

Recorded code_site(const CodeCheck *check, ProfileSiteKind kind, uint32_t offset)
{
    const HashEntry *entry = hash_map_find(&check->sites, site_key(kind, offset));
    return entry ? *(const Recorded *)entry->pointer : (Recorded){0};
}

bool code_fills_in(const CodeCheck *check, const Stated *stated, const Node *value, Recorded recorded)
{
    if (!value || !recorded.site || recorded.site->kind != PROFILE_SITE_ASSIGNMENT)
        return false;
    const Node *callee = value->kind == NODE_CALL ? value->call.callee : NULL;
    bool is_made_here = value->kind == NODE_OBJECT ||
                        (callee && callee->kind == NODE_MEMBER && node_is_named(callee->member.object, "Object"));
    return is_made_here &&
           judge_may_fit(check->checker, stated, profile_site_type(check->checker->project->profile, recorded.site));
}

static Claim claim_of(const CodeCheck *check, const Annotation *annotation, const char *subject)
{
    Checker *checker = check->checker;
    const TypeNode *type = annotation->type;
    return (Claim){checker,
                   check->file,
                   annotation->kind == ANNOTATION_RESULT ? type->start : annotation->subject_start,
                   checker_format(checker, "%s is declared as %s", subject,
                                  checker_quote(checker, check->file, type->start, type->end)),
                   stated_resolve(&checker->resolver, (TypeScope){check->file}, type),
                   .allows_undefined = annotation->is_optional};
}

// NULL unless it has a type.
static const Annotation *annotation_at(const CodeCheck *check, AnnotationKind kind, uint32_t start)
{
    const Annotation *annotation = type_file_annotation(check->file, kind, start);
    return annotation && annotation->type ? annotation : NULL;
}

static const char *name_text(const CodeCheck *check, const Name *name)
{
    return name_to_string(CHECKER_ARENA(check->checker), name);
}

// It stays open until the end of the file, for the assignments that may come.
static Claim *open_claim(CodeCheck *check, uint64_t key, Claim claim)
{
    Claim *open = arena_copy(CHECKER_ARENA(check->checker), &claim, sizeof claim);
    hash_map_insert(&check->claims, key)->pointer = open;
    LIST_PUSH(CHECKER_ARENA(check->checker), &check->open_claims, open);
    return open;
}

static void see_assignment(const CodeCheck *check, Claim *claim, uint32_t offset, const Node *value)
{
    Recorded recorded = code_site(check, PROFILE_SITE_ASSIGNMENT, offset);
    claim->forgives_missing = code_fills_in(check, claim->stated, value, recorded);
    claim_see_site(claim, recorded.function, recorded.site);
}

// The word before a position, which moves to its start.
static Text name_before(Text text, uint32_t *position)
{
    uint32_t end = *position;
    while (end && (text_at(text, end - 1) <= ' ' || text_at(text, end - 1) == '?'))
        end--;
    uint32_t start = end;
    while (start && (unicode_is_identifier_continue(text_at(text, start - 1)) || text_at(text, start - 1) == '$'))
        start--;
    *position = start;
    return text_slice(text, start, end);
}

// An abstract method is a signature too, but of no function.
static bool is_signature_of(Text text, uint32_t start, Text name, const FunctionRecord *record)
{
    Text word = name_before(text, &start);
    return name.length && text_equals(word, name) &&
           text_equals(name_before(text, &start), text_from_ascii("function")) == record->is_declaration;
}

// They are the signatures of its name that stand between it and the function before.
static void check_own_overloads(CodeCheck *check, const SourceFunction *function, const char *name)
{
    const FunctionRecord *record = function->tree->record;
    const Annotation *generic = type_file_annotation(check->file, ANNOTATION_TYPE_PARAMETERS, record->parameters_start);
    Text word = name_before(check->file->text, &(uint32_t){generic ? generic->type->start : record->parameters_start});
    const FunctionRecord *before = check->file->parsed->syntax->functions.items[record->index - 1];
    uint32_t earliest = MAXIMUM(before->start, function->class_node ? function->class_node->start : 0);
    ARENA_LIST(LazyType) signatures = {0};
    VECTOR_FOR_EACH (overload, &check->overloads) {
        uint32_t start = (*overload)->subject_start;
        if (start > earliest && start < record->start && is_signature_of(check->file->text, start, word, record))
            LIST_PUSH(CHECKER_ARENA(check->checker), &signatures, (LazyType){(*overload)->type, {check->file}});
    }
    if (signatures.count)
        check_overloads(check->checker, signatures.items, signatures.count, function->recorded, name);
}

static void check_parameter(CodeCheck *check, const SourceFunction *function, uint32_t index, const char *name)
{
    const Node *parameter = function->tree->parameters.items[index];
    const Node *target = parameter_target(parameter);
    const Annotation *annotation = annotation_at(check, ANNOTATION_BINDING, target->start);
    if (!annotation)
        return;
    const Variable *variable = variable_of(target);
    const char *label = variable ? name_text(check, variable->name) : checker_format(check->checker, "%u", index + 1);
    Claim claim = claim_of(check, annotation, checker_format(check->checker, "parameter %s of %s", label, name));
    claim.allows_undefined |= parameter->kind == NODE_DEFAULT;
    if (function->recorded)
        claim_see_argument(&claim, function->recorded, index, parameter->kind == NODE_REST, false);
    open_claim(check, (uintptr_t)variable ?: (uintptr_t)target, claim);
}

static void check_function(CodeCheck *check, const SourceFunction *function)
{
    const char *name = source_function_name(CHECKER_ARENA(check->checker), function);
    name = *name ? name : "a function";
    for (uint32_t index = 0; index < function->tree->parameters.count; index++)
        check_parameter(check, function, index, name);
    const Annotation *result = annotation_at(check, ANNOTATION_RESULT, function->tree->record->parameters_start);
    if (result) {
        Claim claim = claim_of(check, result, checker_format(check->checker, "the result of %s", name));
        if (function->recorded)
            claim_see_result(&claim, function->recorded);
        claim_close(&claim);
    }
    if (function->recorded && check->overloads.count && !function->is_expression)
        check_own_overloads(check, function, name);
}

// Each name in `const { a, b }: T = value` has a site, and the whole has none.
static void check_pattern(CodeCheck *check, const Annotation *annotation, const Node *pattern)
{
    Resolver *resolver = &check->checker->resolver;
    const Stated *whole = stated_resolve(resolver, (TypeScope){check->file}, annotation->type);
    for (uint32_t index = 0; index < pattern->list.count; index++) {
        const Node *item = pattern->list.items[index];
        const Node *key = item->kind == NODE_PROPERTY ? item->property.key : NULL;
        const Node *target = key ? item->property.value : item;
        if (target->kind != NODE_IDENTIFIER || (key && (key->kind != NODE_STRING || item->property.is_computed)))
            continue;
        const char *spelt =
            key ? resolver_key(resolver, key->string)
                : type_table_name(CHECKER_TYPES(check->checker), checker_format(check->checker, "%u", index));
        const char *type = checker_quote(check->checker, check->file, annotation->type->start, annotation->type->end);
        Claim claim = {check->checker, check->file, target->start,
                       checker_format(check->checker, "variable %s is declared as the %s of %s",
                                      name_text(check, target->reference.name), key ? spelt : "item", type),
                       stated_indexed(resolver, whole, stated_literal(resolver, TYPE_STRING, spelt))};
        see_assignment(check, &claim, target->start, NULL);
        claim_close(&claim);
    }
}

static void declare_variable(CodeCheck *check, const Node *declarator)
{
    const Node *target = declarator->assignment.target;
    const Node *value = declarator->assignment.value;
    const Annotation *annotation = annotation_at(check, ANNOTATION_BINDING, target->start);
    if (annotation && target->kind != NODE_IDENTIFIER) {
        check_pattern(check, annotation, target);
    } else if (annotation) {
        const char *subject = checker_format(check->checker, "variable %s", name_text(check, target->reference.name));
        Claim *claim = open_claim(check, (uintptr_t)variable_of(target) ?: (uintptr_t)target,
                                  claim_of(check, annotation, subject));
        if (value)
            see_assignment(check, claim, target->start, value);
    }
}

static uint64_t field_key(const Node *class_node, const Name *name, bool is_static)
{
    return key_mix((uintptr_t)class_node + is_static, (uintptr_t)name);
}

// Samples of instances show what was assigned from outside the class. One may be of an instance that is half built.
static void see_instances(CodeCheck *check, Claim *claim, const SourceFunction *constructor, const Name *name)
{
    const ProfileFunction *recorded = constructor->recorded;
    const TypeClass *class = recorded ? project_class_of(check->checker->project, check->module, recorded) : NULL;
    const TypePart *field =
        class && class->fields ? type_find_field(class->fields, resolver_key(&check->checker->resolver, name)) : NULL;
    if (!field || claim->found.misfits)
        return;
    VECTOR_FOR_EACH (sample, &recorded->samples) {
        if (sample->threw)
            return;
    }
    claim->forgives_missing = true;
    claim_see(claim, type_without(CHECKER_TYPES(check->checker), field->type, KIND_BIT(TYPE_UNDEFINED)));
}

// NULL unless the member is a field with a plain name.
static const Name *field_name(const Node *member)
{
    if (member->property.kind != MEMBER_VALUE || member->property.is_computed)
        return NULL;
    const Node *key = member->property.key;
    return key->kind == NODE_STRING ? key->string : key->reference.name;
}

static void declare_fields(CodeCheck *check, const Node *class_node)
{
    const Name *class_name = class_node->class_literal.name;
    NODE_LIST_FOR_EACH (member, class_node->class_literal.members) {
        const Name *name = field_name(member);
        const Annotation *annotation =
            name ? annotation_at(check, ANNOTATION_BINDING, member->property.key->start) : NULL;
        if (!annotation)
            continue;
        const char *subject = checker_format(check->checker, "field %s of %s", name_text(check, name),
                                             class_name ? name_text(check, class_name) : "a class");
        Claim *claim = open_claim(check, field_key(class_node, name, member->property.is_static),
                                  claim_of(check, annotation, subject));
        if (member->property.value)
            see_assignment(check, claim, member->property.key->start, member->property.value);
    }
}

static Claim *find_claim(const CodeCheck *check, uint64_t key)
{
    const HashEntry *entry = key ? hash_map_find(&check->claims, key) : NULL;
    return entry ? entry->pointer : NULL;
}

static const SourceFunction *function_of(const CodeCheck *check, const Node *node)
{
    return &check->module->source->functions[node->function.record->index];
}

static void finish_fields(CodeCheck *check, const Node *class_node)
{
    NODE_LIST_FOR_EACH (member, class_node->class_literal.members) {
        const Name *name = member->property.is_static ? NULL : field_name(member);
        Claim *claim = name ? find_claim(check, field_key(class_node, name, false)) : NULL;
        if (claim)
            see_instances(check, claim, function_of(check, class_node->class_literal.constructor), name);
    }
}

// The first pass, since a variable may be assigned above its declaration.
static void visit_declarations(Node *node, void *context)
{
    CodeCheck *check = context;
    if (stack_is_exhausted(check->stack_limit))
        return;
    if (node->kind == NODE_DECLARATOR)
        declare_variable(check, node);
    else if (node->kind == NODE_CLASS)
        declare_fields(check, node);
    else if ((node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION) && function_of(check, node)->tree)
        check_function(check, function_of(check, node));
    ast_visit_children(node, visit_declarations, check);
}

static void check_store(const Walk *walk, const Node *node)
{
    const Node *target = node->assignment.target;
    if (target->kind == NODE_OBJECT_PATTERN || target->kind == NODE_ARRAY_PATTERN)
        return;
    if (node->operation == OPERATOR_NONE)
        casts_check_at(walk->check, node->assignment.value,
                       code_site(walk->check, PROFILE_SITE_ASSIGNMENT, target->start));
    uint64_t key = walk->class_node && node_is_own_field(target)
                       ? field_key(walk->class_node, member_name(target), walk->is_static)
                       : (uintptr_t)variable_of(target);
    Claim *claim = node->kind == NODE_ASSIGN ? find_claim(walk->check, key) : NULL;
    if (claim)
        see_assignment(walk->check, claim, target->start, node->assignment.value);
}

static void check_return(const Walk *walk, const Node *node)
{
    const FunctionRecord *record = walk->function->tree->record;
    uint32_t offset = record->has_expression_body ? function_return_position(record) : node->start;
    // An async generator awaits what it returns before the site sees it.
    if (!(record->is_async && record->is_generator))
        casts_check_at(walk->check, node->operand, code_site(walk->check, PROFILE_SITE_RETURN, offset));
}

static void visit_values(Node *node, void *context);

static void visit_member(const Walk *walk, const Node *class_node, Node *member)
{
    Walk inner = {walk->check, walk->function, class_node, member->property.is_static || !member->property.key};
    Node *value = member->property.value;
    if (field_name(member))
        casts_check_at(walk->check, value,
                       code_site(walk->check, PROFILE_SITE_ASSIGNMENT, member->property.key->start));
    if (value && value->kind == NODE_FUNCTION && member->property.kind != MEMBER_VALUE) {
        inner.function = function_of(walk->check, value);
        ast_visit_children(value, visit_values, &inner);
    } else if (value) {
        visit_values(value, &inner);
    }
}

static void visit_values(Node *node, void *context)
{
    Walk walk = *(Walk *)context;
    if (stack_is_exhausted(walk.check->stack_limit) || !walk.function->tree)
        return;
    if (node->kind == NODE_CLASS) {
        NODE_LIST_FOR_EACH (member, node->class_literal.members)
            visit_member(&walk, node, member);
        finish_fields(walk.check, node);
        return;
    }
    if (node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION) {
        walk.function = function_of(walk.check, node);
        walk.class_node = node->function.record->kind == FUNCTION_ARROW ? walk.class_node : NULL;
    } else if (node->kind == NODE_ASSIGN || node->kind == NODE_DECLARATOR) {
        check_store(&walk, node);
    } else if (node->kind == NODE_RETURN) {
        check_return(&walk, node);
    } else if (node->kind == NODE_CALL || node->kind == NODE_NEW) {
        casts_check_arguments(walk.check, walk.function, node);
    }
    ast_visit_children(node, visit_values, &walk);
}

void check_code(Checker *checker, Module *module, TypeFile *file)
{
    CodeCheck check = {checker, module, file, parsed_file_stack_limit()};
    index_sites(&check);
    casts_index(&check);
    VECTOR_FOR_EACH (annotation, &file->parsed->types.annotations) {
        if (annotation->kind == ANNOTATION_OVERLOAD && annotation->type)
            LIST_PUSH(CHECKER_ARENA(checker), &check.overloads, annotation);
    }
    NodeList body = file->parsed->tree.root->body;
    NODE_LIST_FOR_EACH (statement, body)
        visit_declarations(statement, &check);
    NODE_LIST_FOR_EACH (statement, body)
        visit_values(statement, &(Walk){&check, module->source->functions});
    SOURCE_FOR_EACH_FUNCTION (function, module->source) {
        if (function->recorded)
            casts_check_parameters(&check, function);
    }
    VECTOR_FOR_EACH (claim, &check.open_claims)
        claim_close(*claim);
    casts_finish(&check);
    hash_map_free(&check.sites);
    hash_map_free(&check.claims);
}
