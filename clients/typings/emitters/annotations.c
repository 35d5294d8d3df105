#include "clients/typings/emitters/annotations.h"

#include "clients/typings/emitters/comment_layout.h"
#include "clients/typings/emitters/printer.h"
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/class_traits.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/inference/class_model.h"

// A function, or one of the fields that a constructor sets.
typedef struct {
    const SourceFunction *function;
    const DocComment *doc;
    const char *name;
    uint32_t anchor;
    Form *field;
    Signature *signature;
    Signature *overloads;
    bool has_result;
    bool needs_new; // And its source does not say so.
} Target;

typedef struct {
    Printer printer;
    SourceFile *file;
    Edits *edits;
    Buffer tags;      // Where the printer writes.
    HashMap exported; // SourceFunctions, and the classes that were looked into.
    ARENA_LIST(Target) targets;
    size_t crowded;
} Annotator;

static void mark_exported(Annotator *annotator, const Type *type)
{
    Inference *inference = &annotator->printer.inference;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (hash_map_insert(&annotator->exported, (uintptr_t)member)->number++)
            continue;
        Place place = member->kind == TYPE_CONSTRUCTOR ? member->class->place : member->place;
        if (project_module_at(inference->project, place) == inference->module)
            hash_map_insert(&annotator->exported,
                            (uintptr_t)source_function_recorded_at(annotator->file, place.offset) | 1);
        for (const TypeClass *class = member->class; class; class = class->base) {
            mark_exported(annotator, class->members);
            mark_exported(annotator, class->statics);
        }
        if (member->kind == TYPE_ACCESSOR) {
            mark_exported(annotator, member->getter);
            mark_exported(annotator, member->setter);
        }
        for (uint32_t part = 0; part < member->part_count; part++)
            mark_exported(annotator, member->parts[part].type);
    }
}

bool field_needs_type(const Node *value, const Form *form)
{
    if (form_is_unknown(form))
        return false;
    if (!value || value->kind == NODE_NULL ||
        (value->kind == NODE_IDENTIFIER && name_is(value->reference.name, "undefined")))
        return form_has_objects(form) || form->kinds & ~NULLISH_KINDS;
    if (value->kind == NODE_ARRAY || value->kind == NODE_OBJECT)
        return !value->list.count;
    if (value->kind == NODE_NEW)
        return !value->call.arguments.count && (form->elements[BOX_MAP] || form->elements[BOX_SET]);
    return value->kind == NODE_CALL && form->elements[BOX_RECORD];
}

static void add_target(Annotator *annotator, Target target)
{
    if (layout_has_room(annotator->file, target.anchor))
        LIST_PUSH(&annotator->printer.inference.arena, &annotator->targets, target);
    else
        annotator->crowded += !target.field;
}

static void add_fields(Annotator *annotator, const SourceFunction *constructor, TypeClass *class)
{
    Inference *inference = &annotator->printer.inference;
    CLEANUP(hash_map_free) HashMap seen = {0};
    VECTOR_FOR_EACH (field, &constructor->fields) {
        const char *name = name_to_string(&inference->arena, field->name);
        const DocComment *doc = doc_comment_at(&inference->arena, annotator->file, field->anchor);
        if (hash_map_insert(&seen, (uintptr_t)field->name + field->is_static)->number++ || field->anchor == NO_ANCHOR ||
            doc_find(doc, TAG_TYPE))
            continue;
        Form *form = class_member_form(inference, class, name, field->is_static);
        if (field_needs_type(field->value, form))
            add_target(annotator, (Target){constructor, doc, name, field->anchor, form});
    }
}

const char *function_short_name(Arena *arena, const SourceFunction *function)
{
    const char *name = source_function_name(arena, function);
    for (const char *mark; (mark = strpbrk(name, ". "));)
        name = mark + 1;
    return name;
}

static void add_function(Annotator *annotator, const SourceFunction *function, TypeClass *class)
{
    Inference *inference = &annotator->printer.inference;
    const DocComment *doc = doc_comment_of(&inference->arena, annotator->file, function);
    if (doc_find(doc, TAG_TYPE) || doc_find(doc, TAG_INHERIT) || (doc && doc->overloads))
        return;
    FunctionKind kind = function->tree->record->kind;
    Callee callee = callee_of(inference->module, function);
    SignatureOptions options = {.is_member = function->class_node && !function->is_static,
                                .is_plain = class || kind > FUNCTION_METHOD || doc_find(doc, TAG_TEMPLATE)};
    Target target = {function, doc, function_short_name(&inference->arena, function), function->anchor,
                     .signature = signature_infer(inference, &callee, 1, options)};
    if (target.signature->next) {
        target.overloads = doc || !layout_starts_line(annotator->file, target.anchor) ? NULL : target.signature;
        options.is_plain = true;
        target.signature = signature_infer(inference, &callee, 1, options);
    }
    const Form *result = target.signature->result;
    bool is_void = result->kinds == KIND_BIT(TYPE_UNDEFINED) && !form_has_objects(result);
    target.has_result = !class && kind < FUNCTION_SETTER && !is_void;
    target.needs_new =
        class && kind == FUNCTION_NORMAL && !doc_find(doc, TAG_CLASS) && !class_model(inference, class)->call;
    add_target(annotator, target);
}

// TypeScript takes an export that starts as null, or as an empty list, for `any`.
static void add_exported_values(Annotator *annotator)
{
    Inference *inference = &annotator->printer.inference;
    CLEANUP(hash_map_free) HashMap assignments = {0};
    const SourceFunction *top = annotator->file->functions;
    VECTOR_FOR_EACH (field, &top->exports)
        hash_map_insert(&assignments, (uintptr_t)field->name)->number++;
    VECTOR_FOR_EACH (field, &top->exports) {
        const char *name = type_table_name(inference_types(inference), name_to_string(&inference->arena, field->name));
        const Type *type = module_export_type(inference->module, name);
        const DocComment *doc = doc_comment_at(&inference->arena, annotator->file, field->anchor);
        if (!type || doc_find(doc, TAG_TYPE) || hash_map_find(&assignments, (uintptr_t)field->name)->number > 1)
            continue;
        Form *form = class_field_form(inference, inference->module, name, type);
        // It does so even for `@type {null}`.
        form->is_anything |= form->kinds == KIND_BIT(TYPE_NULL) && !form_has_objects(form);
        if (field->value->kind == NODE_NULL ||
            (field->value->kind != NODE_OBJECT && field_needs_type(field->value, form)))
            add_target(annotator, (Target){top, doc, name, field->anchor, form});
    }
}

// Functions that never ran get `unknown` only where they are exported, since otherwise callers would see `any`.
static void collect_targets(Annotator *annotator)
{
    Inference *inference = &annotator->printer.inference;
    mark_exported(annotator, inference->module->script->exports);
    if (!annotator->file->has_changed)
        add_exported_values(annotator);
    SOURCE_FOR_EACH_FUNCTION (function, annotator->file) {
        if (!function->recorded)
            continue;
        TypeClass *class = project_class_of(inference->project, inference->module, function->recorded);
        bool is_exported = hash_map_find(&annotator->exported, (uintptr_t)function | 1);
        if (function->anchor != NO_ANCHOR &&
            (function->recorded->sites.count || function->recorded->samples.count || is_exported))
            add_function(annotator, function, class);
        if (class)
            add_fields(annotator, function, class);
    }
}

// The tags that were printed since the last call.
static const char *take_tags(Annotator *annotator)
{
    const char *tags = arena_copy_string(&annotator->printer.inference.arena, buffer_string(&annotator->tags));
    annotator->tags.size = 0;
    return tags;
}

static void print_parameter_type(Printer *printer, const SignatureParameter *parameter, const char *owner,
                                 const char *mark)
{
    print(printer, " {%s", parameter->is_rest ? "..." : "");
    if (parameter->is_rest)
        print_rest_type(printer, parameter->form, (Hint){parameter->name, owner}, "");
    else
        print_type(printer, parameter->form, (Hint){parameter->name, owner});
    print(printer, "%s}", mark);
}

static void print_parameter_tag(Printer *printer, const Target *target, const Signature *signature, size_t index)
{
    const SignatureParameter *parameter = &signature->parameters.items[index];
    const NodeList *declared = &target->function->tree->parameters;
    const Node *node = index < declared->count ? parameter_target(declared->items[index]) : NULL;
    const char *name = node && node->kind == NODE_IDENTIFIER
                           ? name_to_string(&printer->inference.arena, node->reference.name)
                           : parameter->name;
    print(printer, "@param");
    print_parameter_type(printer, parameter, target->name, "");
    print(printer, parameter->is_optional ? " [%s]\n" : " %s\n", name);
}

static void print_result_type(Printer *printer, const Target *target, const Signature *signature)
{
    print(printer, " {");
    print_type(printer, signature->result, result_hint(printer, target->name));
    print(printer, "}");
}

static void print_result_tag(Printer *printer, const Target *target, const Signature *signature)
{
    print(printer, "@returns");
    print_result_type(printer, target, signature);
    print(printer, "\n");
}

static void print_variables(Printer *printer, const Signature *signature)
{
    for (size_t index = 0; !signature->is_written && index < signature->variables.count; index++)
        print(printer, "@template %s\n", signature->variables.items[index]);
}

static void print_tags(Printer *printer, const Target *target, const Signature *signature, bool has_result)
{
    print_variables(printer, signature);
    for (size_t index = 0; index < signature->parameters.count; index++)
        print_parameter_tag(printer, target, signature, index);
    if (has_result)
        print_result_tag(printer, target, signature);
}

static void add_comment(Annotator *annotator, const Target *target)
{
    const char *tags = take_tags(annotator);
    if (!*tags)
        return;
    if (target->doc)
        layout_finish(annotator->edits, annotator->file, target->doc, tags);
    else if (!target->field && target->function->is_expression && !layout_starts_line(annotator->file, target->anchor))
        layout_add_inline(annotator->edits, target->function->tree->record->start, tags);
    else
        layout_add_above(annotator->edits, annotator->file, target->anchor, tags);
}

// TypeScript reads `@overload` only on declarations and methods.
static void annotate_overloads(Annotator *annotator, const Target *target)
{
    Printer *printer = &annotator->printer;
    if (target->function->is_expression) {
        Form whole = {.signature = target->overloads};
        print(printer, "@type {");
        print_type(printer, &whole, (Hint){target->name});
        print(printer, "}\n");
        return;
    }
    for (const Signature *overload = target->overloads; overload; overload = overload->next) {
        print(printer, "@overload\n");
        print_tags(printer, target, overload, true);
        add_comment(annotator, target);
    }
    print_tags(printer, target, target->signature, target->has_result);
}

// Puts the `pending` tags before one that the comment has, and gives that one the type just printed.
static bool complete_tag(Annotator *annotator, const Target *target, const DocTag *tag, const char *pending)
{
    const char *type = take_tags(annotator);
    if (*pending)
        layout_add_tags(annotator->edits, annotator->file, target->doc, tag, pending);
    if (*type)
        edits_add(annotator->edits, tag->word_end, tag->word_end, type);
    return *pending;
}

static void complete_comment(Annotator *annotator, const Target *target)
{
    Printer *printer = &annotator->printer;
    const Signature *signature = target->signature;
    const FunctionTree *tree = target->function->tree;
    bool has_grown = false;
    print_variables(printer, signature);
    for (size_t index = 0; index < signature->parameters.count; index++) {
        const SignatureParameter *parameter = &signature->parameters.items[index];
        const DocTag *tag = doc_parameter_of(&printer->inference.arena, target->doc, tree, index);
        if (!tag) {
            // A comment that describes the parameters has its own view of `arguments`.
            if (index < tree->parameters.count || !doc_find(target->doc, TAG_PARAM))
                print_parameter_tag(printer, target, signature, index);
            continue;
        }
        const char *pending = take_tags(annotator);
        if (!tag->type)
            print_parameter_type(printer, parameter, target->name,
                                 parameter->is_optional && !tag->is_optional ? "=" : "");
        has_grown |= complete_tag(annotator, target, tag, pending);
    }
    const DocTag *returns = doc_find(target->doc, TAG_RETURNS);
    if (returns) {
        const char *pending = take_tags(annotator);
        if (!returns->type && target->has_result)
            print_result_type(printer, target, signature);
        has_grown |= complete_tag(annotator, target, returns, pending);
    } else if (target->has_result) {
        print_result_tag(printer, target, signature);
    }
    if (has_grown || annotator->tags.size)
        layout_finish(annotator->edits, annotator->file, target->doc, take_tags(annotator));
}

static void annotate_target(Annotator *annotator, const Target *target)
{
    Printer *printer = &annotator->printer;
    printer->position = target->anchor;
    if (target->needs_new)
        print(printer, "@constructor\n");
    if (target->field) {
        print(printer, "@type {");
        print_type(printer, target->field, (Hint){target->name});
        print(printer, "}\n");
    } else if (target->doc) {
        complete_comment(annotator, target);
    } else if (target->overloads) {
        annotate_overloads(annotator, target);
    } else {
        print_tags(printer, target, target->signature, target->has_result);
    }
    add_comment(annotator, target);
}

// A @typedef is in scope in the function around it, so they go before the first target, in the innermost function
// that holds every target.
static uint32_t place_for_definitions(const Annotator *annotator)
{
    uint32_t first = UINT32_MAX;
    uint32_t last = 0;
    VECTOR_FOR_EACH (target, &annotator->targets) {
        first = MINIMUM(first, target->anchor);
        last = MAXIMUM(last, target->anchor);
    }
    const FunctionRecord *home = annotator->targets.items->function->tree->record;
    home = home->parent ?: home;
    const SourceFunction *functions = annotator->file->functions;
    while (home->parent && (!functions[home->index].tree || home->has_expression_body || home->body_start >= first ||
                            home->end <= last))
        home = home->parent;
    NODE_LIST_FOR_EACH (statement, functions[home->index].tree->body) {
        if (statement->end > first)
            return statement->start;
    }
    return first;
}

static void print_definition(Printer *printer, const StructureUse *use)
{
    const Structure *structure = use->structure;
    bool has_plain_keys = !structure->others.form;
    VECTOR_FOR_EACH (field, &structure->fields)
        has_plain_keys &= is_identifier((*field)->name);
    print(printer, "@typedef {");
    if (has_plain_keys)
        print(printer, "object");
    else
        print_structure_body(printer, structure, use->name);
    print(printer, "} %s\n", use->name);
    for (size_t index = 0; has_plain_keys && index < structure->fields.count; index++) {
        const Field *field = structure->fields.items[index];
        print(printer, "@property {");
        print_type(printer, field->form, (Hint){field->name, use->name});
        print(printer, field_is_optional(structure, field) ? "} [%s]\n" : "} %s\n", field->name);
    }
}

static void annotate_targets(Annotator *annotator, Edits *edits)
{
    annotator->edits = edits;
    VECTOR_FOR_EACH (target, &annotator->targets)
        annotate_target(annotator, target);
}

size_t annotations_collect(Edits *edits, Project *project, Module *module)
{
    Annotator annotator = {.printer.inference = {project, module, .is_for_comments = true}, .file = module->source};
    Printer *printer = &annotator.printer;
    printer->out = &annotator.tags;
    printer_take_names_of_file(printer);
    collect_targets(&annotator);
    CLEANUP(edits_free) Edits trial = {0};
    CLEANUP(edits_free) Edits comments = {0};
    annotate_targets(&annotator, &trial);
    printer_begin_final_pass(printer);
    annotate_targets(&annotator, &comments);

    // Definitions are added first, so that at one place they come before the comment that uses them.
    printer->position = printer->declarations.count ? place_for_definitions(&annotator) : 0;
    for (size_t index = 0; index < printer->declarations.count; index++) {
        print_definition(printer, printer->declarations.items[index]);
        layout_add_apart(edits, annotator.file, printer->position, take_tags(&annotator));
    }
    VECTOR_FOR_EACH (edit, &comments)
        edits_add(edits, edit->start, edit->end, edit->text);
    buffer_free(&annotator.tags);
    hash_map_free(&annotator.exported);
    printer_free(printer);
    return annotator.crowded;
}
