// typed_classes.c: the fields of a class, and the interface of a constructor function's instances.
#include "clients/typings/emitters/annotations.h"
#include "clients/typings/emitters/comment_layout.h"
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/emitters/typescript/typist.h"
#include "clients/typings/evidence/class_traits.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/inference/class_model.h"

static TypeClass *recorded_class(Typist *typist, const SourceFunction *constructor)
{
    Inference *inference = &typist->printer.inference;
    return constructor->recorded ? project_class_of(inference->project, inference->module, constructor->recorded)
                                 : NULL;
}

// `class` may be NULL.
static TypeSources field_sources(Typist *typist, TypeClass *class, const char *name, bool is_static, uint32_t anchor)
{
    Inference *inference = &typist->printer.inference;
    const DocComment *doc = doc_comment_at(typist_arena(typist), typist->file, anchor);
    TypeSources sources = {doc, doc_find(doc, TAG_TYPE), .hint = {name, class ? class->name : NULL}};
    if (class) {
        sources.observed = class_member_form(inference, class, name, is_static);
        sources.seen = type_without(inference_types(inference), class_member_seen(inference, class, name, is_static),
                                    KIND_BIT(TYPE_UNDEFINED));
    }
    return sources;
}

static void type_written_field(Typist *typist, TypeClass *class, const Node *member)
{
    const Node *key = member->property.key;
    const char *name =
        name_to_string(typist_arena(typist), key->kind == NODE_STRING ? key->string : key->reference.name);
    TypeSources sources = field_sources(typist, class, name, member->property.is_static, member->start);
    if (!sources.tag && (!sources.observed || !field_needs_type(member->property.value, sources.observed)))
        return;
    if (!print_best_type(typist, sources))
        return;
    print(&typist->printer, ": %s", typist_take(typist));
    typist_insert(typist, key->end);
}

static bool is_inherited(Typist *typist, const TypeClass *class, const char *name)
{
    Inference *inference = &typist->printer.inference;
    VECTOR_FOR_EACH (member, &class_model(inference, (TypeClass *)class)->members) {
        if (!member->is_static && strcmp(member->name, name) == 0)
            return false;
    }
    return class->base;
}

// With `declare`, since a plain field would be defined anew on each instance, and hide what a base has set.
static void print_field_declaration(Typist *typist, TypeClass *class, const SourceField *field, bool is_in_constructor)
{
    const char *name = name_to_string(typist_arena(typist), field->name);
    if (*name == '#' || (class && is_inherited(typist, class, name)))
        return;
    const char *declared = typist_take(typist);
    const char *type =
        print_best_type(typist, field_sources(typist, class, name, false, field->anchor)) ? typist_take(typist) : NULL;
    const Trait *trait = class ? class_trait(&typist->printer.inference, class, name, false) : NULL;
    bool is_always_set = trait ? trait->is_always_set : is_in_constructor && !field->is_conditional;
    print(&typist->printer, "%s\n  declare %s%s%s%s;", declared, name, is_always_set ? "" : "?", type ? ": " : "",
          type ?: "");
}

static void declare_fields(Typist *typist, TypeClass *class, const Node *node, HashMap *declared)
{
    for (int of_methods = 0; of_methods <= 1; of_methods++) {
        NODE_LIST_FOR_EACH (member, node->class_literal.members) {
            const Node *value = member->property.value;
            if (!value || value->kind != NODE_FUNCTION || member->property.is_static ||
                (member->property.kind != MEMBER_CONSTRUCTOR) != of_methods)
                continue;
            VECTOR_FOR_EACH (field, &typist->file->functions[value->function.record->index].fields) {
                if (!field->is_static && !hash_map_insert(declared, (uintptr_t)field->name)->number++)
                    print_field_declaration(typist, class, field, !of_methods);
            }
        }
    }
}

static void type_class_heading(Typist *typist, const Node *node, const DocComment *doc)
{
    const Node *binding = node->class_literal.binding;
    if (print_written_variables(typist, doc, ">"))
        typist_insert(typist, binding ? binding->end : node->start + (uint32_t)strlen("class"));
    const Node *heritage = node->class_literal.heritage;
    const DocTag *base = written_tag(typist, doc, "@extends") ?: written_tag(typist, doc, "@augments");
    const char *type = heritage && !heritage->is_parenthesized ? written_type(typist, doc, base) : NULL;
    if (type && strchr(base->type, '<') && strchr(type, '<')) {
        edits_add(typist->edits, heritage->end, heritage->end, strchr(type, '<'));
        typist_move_tag(typist, base, KEEP_PROSE);
    }
}

// After the class's `{`.
static uint32_t body_start(const Typist *typist, const Node *node)
{
    const Node *last = node->class_literal.heritage ?: node->class_literal.binding;
    uint32_t position = typist_skip_trivia(typist, last ? last->end : node->start + (uint32_t)strlen("class"));
    while (typist_unit_at(typist, position) == ')')
        position = typist_skip_trivia(typist, position + 1);
    return position + 1;
}

void type_class(Typist *typist, const Use *use)
{
    const Node *node = use->node;
    const SourceFunction *constructor =
        &typist->file->functions[node->class_literal.constructor->function.record->index];
    TypeClass *class = recorded_class(typist, constructor);
    type_class_heading(typist, node, doc_comment_at(typist_arena(typist), typist->file, constructor->class_anchor));
    CLEANUP(hash_map_free) HashMap declared = {0};
    NODE_LIST_FOR_EACH (member, node->class_literal.members) {
        const Node *key = member->property.key;
        if (!key || member->property.is_computed)
            continue;
        if (!member->property.is_static)
            hash_map_insert(&declared, (uintptr_t)(key->kind == NODE_STRING ? key->string : key->reference.name))
                ->number++;
        if (member->property.kind == MEMBER_VALUE)
            type_written_field(typist, class, member);
    }
    declare_fields(typist, class, node, &declared);
    if (!typist->text.size)
        return;
    print(&typist->printer, "\n");
    const char *lines = typist_take_lines(typist, node->start);
    // The line that follows brings its own indentation.
    int length = (int)(strrchr(lines, '\n') ? strrchr(lines, '\n') + 1 - lines : (ptrdiff_t)strlen(lines));
    print(&typist->printer, "%.*s", length, lines);
    typist_insert(typist, body_start(typist, node));
}

const char *instance_name(Typist *typist, const SourceFunction *function)
{
    if (!function->binding || !function->tree || !recorded_class(typist, function))
        return NULL;
    const char *name = name_to_string(typist_arena(typist), function->binding->name);
    return is_type_name(name) ? name : NULL;
}

// Of a method that never ran, only its comment knows anything.
static const Signature *method_signature(Inference *inference, const ClassMember *member)
{
    const Callee *callee = &member->callee;
    if (!member->signature || !callee->source || (callee->recorded && callee->recorded->invocations))
        return member->signature;
    inference->ignores_comments = false;
    const Signature *written = signature_infer(inference, callee, 1, (SignatureOptions){.is_member = true});
    inference->ignores_comments = true;
    return written;
}

static void print_member(Typist *typist, TypeClass *class, const ClassMember *member)
{
    Printer *printer = &typist->printer;
    for (const Signature *overload = method_signature(&printer->inference, member); overload;
         overload = overload->next) {
        print(printer, "  ");
        type_text_append_key(printer->out, member->name);
        print_signature(printer, overload, member->name, ": ");
        print(printer, ";\n");
    }
    if (member->signature)
        return;
    const char *before = typist_take(typist);
    TypeSources sources = field_sources(typist, class, member->name, false, member->anchor);
    sources.observed = member->kind == CLASS_FIELD ? sources.observed : member->form ?: member->setter;
    const char *type = print_best_type(typist, sources) ? typist_take(typist) : "unknown";
    print(printer, "%s  ", before);
    type_text_append_key(printer->out, member->name);
    print(printer, "%s: %s;\n", member->kind == CLASS_FIELD && member->is_optional ? "?" : "", type);
}

void type_constructor_function(Typist *typist, const Use *use)
{
    Printer *printer = &typist->printer;
    const SourceFunction *function = use->function;
    const char *name = function->class_node ? NULL : instance_name(typist, function);
    if (!name)
        return;
    const Use *statement = use;
    while (statement->outer && statement->node->kind != NODE_FUNCTION_DECLARATION &&
           statement->node->kind != NODE_DECLARATION && statement->node->kind != NODE_EXPRESSION_STATEMENT)
        statement = statement->outer;
    bool is_exported = use_outer_kind(statement) == NODE_EXPORT;
    uint32_t position = layout_above_comments(typist->file, (is_exported ? statement->outer : statement)->node->start);
    TypeClass *class = recorded_class(typist, function);
    const ClassModel *model = class_model(&printer->inference, class);
    print(printer, "%sinterface %s", is_exported ? "export " : "", name);
    if (model->base) {
        print(printer, " extends ");
        print_class(printer, model->base, false);
    }
    print(printer, " {\n");
    VECTOR_FOR_EACH (member, &model->members) {
        if (!member->is_static && *member->name != '[')
            print_member(typist, class, member);
    }
    print(printer, "}\n\n");
    edits_add(typist->edits, position, position, typist_take_lines(typist, position));
}
