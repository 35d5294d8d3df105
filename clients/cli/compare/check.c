// check.c: `typescope check`: holds the types that JSDoc states against those that were observed.
#include "clients/cli/typings/class_model.h"
#include "clients/cli/typings/doc_signature.h"
#include "clients/cli/typings/evidence.h"
#include "clients/cli/typings/selection.h"
#include "protocol/profile/type_text.h"

static const char help[] = "Usage: typescope check PROFILE [PATH...]\n"
                           "\n"
                           "Prints each place where a JSDoc type disagrees with what was observed, and exits\n"
                           "with status 1 if there is one. The arguments of calls that threw are left out.\n"
                           "\n"
                           "  -h, --help  show this help\n";

typedef struct {
    Inference inference;
    size_t checked;
    size_t disagreements;
} Checker;

static const Type *find_misfits(Inference *inference, const Form *form, const Type *type);

static bool fits(Inference *inference, const Form *form, const Type *type)
{
    return !find_misfits(inference, form, type);
}

static bool fits_structure(Inference *inference, const Structure *structure, const Type *object)
{
    VECTOR_FOR_EACH (field, &structure->fields) {
        const TypePart *part = type_find_field(object, (*field)->name);
        bool is_optional = field_is_optional(structure, *field);
        if (!part && !is_optional && !object->truncated &&
            !fits(inference, (*field)->form, type_of_kind(inference_types(inference), TYPE_UNDEFINED)))
            return false;
        if (part &&
            !fits(inference, (*field)->form,
                  type_without(inference_types(inference), part->type, is_optional ? KIND_BIT(TYPE_UNDEFINED) : 0)))
            return false;
    }
    return true;
}

static bool fits_object(Inference *inference, const Form *form, const Type *object)
{
    VECTOR_FOR_EACH (structure, &form->structures) {
        if (fits_structure(inference, *structure, object))
            return true;
    }
    bool is_map = form->elements[BOX_RECORD];
    for (uint32_t index = 0; is_map && index < object->part_count; index++)
        is_map = fits(inference, form->elements[BOX_RECORD], object->parts[index].type);
    return is_map;
}

static bool fits_container(Inference *inference, const Form *form, const Type *container)
{
    Box box = box_of_kind(container->kind);
    if (!form->elements[box])
        return false;
    for (uint32_t index = 0; box == BOX_ARRAY && index < MINIMUM(form->tuple.count, container->part_count); index++) {
        if (!fits(inference, form->tuple.items[index], container->parts[index].type))
            return false;
    }
    return fits(inference, form->elements[box], container->element) &&
           (box != BOX_MAP || fits(inference, form->key, container->key));
}

static bool derives_from(const Classes *classes, TypeClass *class)
{
    VECTOR_FOR_EACH (base, classes) {
        if (type_class_common_base(*base, class) == *base)
            return true;
    }
    return false;
}

static bool fits_word(const Word *word, const Type *member)
{
    if (word->kinds != KIND_BIT(TYPE_INSTANCE))
        return word->kinds & KIND_BIT(member->kind);
    const TypeClass *class = member->kind == TYPE_INSTANCE ? member->class : NULL;
    while (class && strcmp(class->name, word->text) != 0)
        class = class->base;
    return class;
}

// A subclass of Array, Map, Set or Promise is one, though its contents are not sampled.
static bool fits_instance(const Form *form, TypeClass *class)
{
    static const char *const containers[BOX_COUNT] = {"", "Array", "Map", "Set", "Promise"};
    const TypeClass *root = class_root(class);
    for (Box box = BOX_ARRAY; box < BOX_COUNT; box++) {
        if (form->elements[box] && strcmp(root->name, containers[box]) == 0)
            return true;
    }
    return form->structures.count || form->elements[BOX_RECORD] || derives_from(&form->instances, class);
}

// What was not sampled is given the benefit of the doubt.
static bool fits_member(Inference *inference, const Form *form, const Type *member)
{
    VECTOR_FOR_EACH (word, &form->words) {
        if (fits_word(word, member))
            return true;
    }
    if (member->kind < TYPE_INSTANCE || KIND_BIT(member->kind) & NULLISH_KINDS)
        return form->kinds & KIND_BIT(member->kind);
    if (member->kind == TYPE_ACCESSOR || (form->kinds & KIND_BIT(TYPE_OBJECT) && !form->structures.count))
        return true;
    switch (member->kind) {
    case TYPE_OBJECT:
        return fits_object(inference, form, member);
    case TYPE_INSTANCE:
        return fits_instance(form, member->class);
    case TYPE_FUNCTION:
    case TYPE_CONSTRUCTOR:
        return form->signature || form->constructors.count || form->kinds & KIND_BIT(TYPE_FUNCTION);
    case TYPE_RECURSIVE:
        return form->structures.count || form->elements[BOX_RECORD];
    default:
        return fits_container(inference, form, member) || (member->kind == TYPE_RECORD && form->structures.count);
    }
}

// The members of `type` that `form` does not allow, or NULL.
static const Type *find_misfits(Inference *inference, const Form *form, const Type *type)
{
    const Type *misfits = NULL;
    for (uint32_t index = 0; !form_is_unknown(form) && index < type_member_count(type); index++) {
        if (!fits_member(inference, form, type_member(type, index)))
            misfits = type_join(inference_types(inference), misfits, type_member(type, index));
    }
    return misfits;
}

static void check_tag(Checker *checker, const DocTag *tag, const Form *form, const Type *seen, const char *subject)
{
    Inference *inference = &checker->inference;
    if (!form || !seen)
        return;
    checker->checked++;
    const Type *misfits = find_misfits(inference, form, seen);
    if (!misfits)
        return;
    checker->disagreements++;
    CLEANUP(buffer_free) Buffer line = {0};
    buffer_format(&line, "%s:", inference->module->path);
    append_position(&line, inference->module, tag->start);
    buffer_format(&line, ": %s is documented as %s, but was ", subject, tag->type);
    type_text_append(&line, inference->project->profile, misfits, SITE_TEXT_LIMIT);
    terminal_print(stdout, buffer_string(&line));
    putchar('\n');
}

static void check_parameter(Checker *checker, DocScope scope, const SourceFunction *function, uint32_t index,
                            const char *name)
{
    Inference *inference = &checker->inference;
    const DocTag *tag = doc_parameter_of(&inference->arena, scope.doc, function->tree, index);
    DocType type = doc_type_of(scope, tag);
    if (!type.form)
        return;
    const Node *node = index < function->tree->parameters.count ? function->tree->parameters.items[index] : NULL;
    bool is_rest = type.is_rest || (node && node->kind == NODE_REST);
    const Type *seen =
        (is_rest ? evidence_of_rest : evidence_of_argument)(inference->project->profile, function->recorded, index);
    if (type.is_optional || (node && node->kind == NODE_DEFAULT))
        seen = type_without(inference_types(inference), seen, KIND_BIT(TYPE_UNDEFINED));
    const Form *form = is_rest && !type.is_rest ? type.form->elements[BOX_ARRAY] ?: type.form : type.form;
    check_tag(checker, tag, form, seen, inference_format(inference, "parameter %s of %s", tag->name, name));
}

static void check_result(Checker *checker, DocScope scope, const SourceFunction *function, const char *name)
{
    Inference *inference = &checker->inference;
    const DocTag *tag = doc_find(scope.doc, TAG_RETURNS);
    const Form *form = doc_type_of(scope, tag).form;
    const ProfileFunction *recorded = function->recorded;
    // What `new` gives is not what a constructor returns.
    if (!form ||
        project_class_at(inference->project, project_place(inference->project, inference->module, recorded->start)))
        return;
    const Type *seen = evidence_of_output(inference->project->profile, recorded, PROFILE_SITE_RETURN);
    if (seen && (recorded->generator || form->elements[BOX_PROMISE] || form->words.count))
        seen = evidence_of_call(inference->project->profile, recorded, seen);
    check_tag(checker, tag, form, seen, inference_format(inference, "the result of %s", name));
}

static void check_fields(Checker *checker, const SourceFunction *constructor, TypeClass *class)
{
    Inference *inference = &checker->inference;
    VECTOR_FOR_EACH (field, &constructor->fields) {
        DocScope scope = {inference, inference->module,
                          doc_comment_at(&inference->arena, inference->module->source, field->anchor)};
        const DocTag *tag = doc_find(scope.doc, TAG_TYPE);
        const char *name = name_to_string(&inference->arena, field->name);
        const Type *seen = tag ? class_field_type(inference, class, name, field->is_static) : NULL;
        // A field with no initializer is undefined until the constructor sets it.
        if (!field->value)
            seen = type_without(inference_types(inference), seen, KIND_BIT(TYPE_UNDEFINED));
        check_tag(checker, tag, doc_type_of(scope, tag).form, seen,
                  inference_format(inference, "field %s of %s", name, class->name));
    }
}

// `@type` on a variable, against what its declaration and later assignments in that function gave it.
static void check_variables(Checker *checker, const SourceFunction *function, const ProfileFunction *recorded)
{
    Inference *inference = &checker->inference;
    VECTOR_FOR_EACH (variable, &function->variables) {
        DocScope scope = {inference, inference->module,
                          doc_comment_at(&inference->arena, inference->module->source, variable->anchor)};
        const DocTag *tag = doc_find(scope.doc, TAG_TYPE);
        if (!tag || !recorded)
            continue;
        size_t namesakes = 0;
        VECTOR_FOR_EACH (other, &function->variables)
            namesakes += other->name == variable->name;
        const char *name = name_to_string(&inference->arena, variable->name);
        const Type *seen = NULL;
        VECTOR_FOR_EACH (site, &recorded->sites) {
            if (namesakes == 1 && site->kind == PROFILE_SITE_ASSIGNMENT && site->name && strcmp(site->name, name) == 0)
                seen =
                    type_join(inference_types(inference), seen, profile_site_type(inference->project->profile, site));
        }
        if (!variable->value)
            seen = type_without(inference_types(inference), seen, KIND_BIT(TYPE_UNDEFINED));
        // `{}` is often filled in by the statements that follow.
        if (!variable->value || variable->value->kind != NODE_OBJECT || variable->value->list.count)
            check_tag(checker, tag, doc_type_of(scope, tag).form, seen,
                      inference_format(inference, "variable %s", name));
    }
}

static void check_function(Checker *checker, const SourceFunction *function)
{
    Inference *inference = &checker->inference;
    DocScope scope = {inference, inference->module,
                      doc_comment_of(&inference->arena, inference->module->source, function), true};
    const char *name = source_function_name(&inference->arena, function);
    name = *name ? name : "a function";
    if (scope.doc && !doc_find(scope.doc, TAG_OVERLOAD)) {
        for (uint32_t index = 0; index < function->tree->parameters.count || doc_parameter_at(scope.doc, index);
             index++)
            check_parameter(checker, scope, function, index, name);
        check_result(checker, scope, function, name);
    }
    TypeClass *class = project_class_at(
        inference->project, project_place(inference->project, inference->module, function->recorded->start));
    if (class)
        check_fields(checker, function, class);
    check_variables(checker, function, function->recorded);
}

static void check_module(Checker *checker, const Module *module)
{
    VECTOR_FOR_EACH (recorded, &module->script->functions) {
        if (recorded->kind == PROFILE_FUNCTION_SCRIPT && !module->source->has_changed)
            check_variables(checker, module->source->functions, recorded);
    }
    SOURCE_FOR_EACH_FUNCTION (function, module->source) {
        if (function->recorded)
            check_function(checker, function);
    }
}

int check_main(int argc, char **argv)
{
    static const struct option options[] = {{"help", 0, NULL, 'h'}, {0}};
    command_next_option(argc, argv, "", options, help);
    if (optind == argc)
        return command_misused(argv[0], "check needs a profile");

    CLEANUP(selection_close) Selection selection = {0};
    if (!selection_open(&selection, argv + optind, argc - optind, SELECT_ALL))
        return EXIT_FAILURE;
    Checker checker = {0};
    VECTOR_FOR_EACH (module, &selection.modules) {
        checker.inference = (Inference){&selection.project, *module};
        check_module(&checker, *module);
        inference_free(&checker.inference);
    }
    fflush(stdout);
    command_note("%zu of %zu documented types disagree with the profile", checker.disagreements, checker.checked);
    return command_finish_output(checker.disagreements || selection.has_failures ? EXIT_FAILURE : EXIT_SUCCESS);
}
