// documented.c: the types that JSDoc states, against those that were observed.
#include "clients/typings/annotated/claim.h"

#include "clients/typings/evidence/class_traits.h"
#include "clients/typings/evidence/doc_signature.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/inference/fit.h"
#include "runtime/base/pairing.h"
#include "runtime/types/type_text.h"

typedef struct {
    Inference inference;
    Checker *checker;
} Documented;

static void check_tag(Documented *check, const DocTag *tag, const Form *form, const Type *seen, const char *subject)
{
    Inference *inference = &check->inference;
    if (!form || !seen)
        return;
    check->checker->documented.judged++;
    const Type *misfits = fit_find_misfits(inference, form, seen);
    if (!misfits)
        return;
    check->checker->documented.disagreeing++;
    CLEANUP(buffer_free) Buffer line = {0};
    buffer_format(&line, "%s is documented as %s, but was ", subject, tag->type);
    type_text_append(&line, inference->project->profile, misfits, SITE_TEXT_LIMIT);
    fit_append_reason(&line, inference, form, misfits);
    const SourceFile *source = inference->module->source;
    checker_report(check->checker, inference->module->path ?: inference->module->script->url,
                   syntax_lines(source->syntax), source->text, tag->start, buffer_string(&line));
}

static void check_parameter(Documented *check, DocScope scope, const SourceFunction *function, uint32_t index,
                            const char *name)
{
    Inference *inference = &check->inference;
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
    const char *label = *tag->name ? tag->name : inference_format(inference, "%u", index + 1);
    check_tag(check, tag, doc_form_of_argument(type, is_rest), seen,
              inference_format(inference, "parameter %s of %s", label, name));
}

static void check_result(Documented *check, DocScope scope, const SourceFunction *function, const char *name)
{
    Inference *inference = &check->inference;
    const DocTag *tag = doc_find(scope.doc, TAG_RETURNS);
    const Form *form = doc_type_of(scope, tag).form;
    const ProfileFunction *recorded = function->recorded;
    // What `new` gives is not what a constructor returns.
    if (!form || project_class_of(inference->project, inference->module, recorded))
        return;
    const Type *seen = evidence_of_output(inference->project->profile, recorded, PROFILE_SITE_RETURN);
    if (seen && (recorded->generator || form->elements[BOX_PROMISE] || form->words.count))
        seen = evidence_of_call(inference->project->profile, recorded, seen);
    check_tag(check, tag, form, seen, inference_format(inference, "the result of %s", name));
}

static void check_fields(Documented *check, const SourceFunction *constructor, TypeClass *class)
{
    Inference *inference = &check->inference;
    VECTOR_FOR_EACH (field, &constructor->fields) {
        DocScope scope = {inference, inference->module,
                          doc_comment_at(&inference->arena, inference->module->source, field->anchor)};
        const DocTag *tag = doc_find(scope.doc, TAG_TYPE);
        const char *name = name_to_string(&inference->arena, field->name);
        const Type *seen = tag ? class_field_type(inference, class, name, field->is_static) : NULL;
        // A field with no initializer is undefined until the constructor sets it.
        if (!field->value)
            seen = type_without(inference_types(inference), seen, KIND_BIT(TYPE_UNDEFINED));
        check_tag(check, tag, doc_type_of(scope, tag).form, seen,
                  inference_format(inference, "field %s of %s", name, class->name));
    }
}

// Maps a hash of each variable's name to all that was assigned under it. A name that is declared twice has no type.
static void gather_variables(HashMap *types, Inference *inference, const SourceFunction *function,
                             const ProfileFunction *recorded)
{
    TypeTable *table = inference_types(inference);
    CLEANUP(hash_map_free) HashMap declarations = {0};
    VECTOR_FOR_EACH (variable, &function->variables)
        hash_map_insert(&declarations, key_mix_string(0, name_to_string(&inference->arena, variable->name)))->number++;
    VECTOR_FOR_EACH (site, &recorded->sites) {
        uint64_t key = site->kind == PROFILE_SITE_ASSIGNMENT && site->name ? key_mix_string(0, site->name) : 0;
        const HashEntry *declared = key ? hash_map_find(&declarations, key) : NULL;
        if (!declared || declared->number > 1)
            continue;
        HashEntry *entry = hash_map_insert(types, key);
        entry->pointer = (void *)type_join(table, entry->pointer, profile_site_type(inference->project->profile, site));
    }
}

// `@type` on a variable, against what its declaration and later assignments in that function gave it.
static void check_variables(Documented *check, const SourceFunction *function, const ProfileFunction *recorded)
{
    Inference *inference = &check->inference;
    CLEANUP(hash_map_free) HashMap types = {0};
    gather_variables(&types, inference, function, recorded);
    VECTOR_FOR_EACH (variable, &function->variables) {
        DocScope scope = {inference, inference->module,
                          doc_comment_at(&inference->arena, inference->module->source, variable->anchor)};
        const DocTag *tag = doc_find(scope.doc, TAG_TYPE);
        const char *name = name_to_string(&inference->arena, variable->name);
        const HashEntry *entry = tag ? hash_map_find(&types, key_mix_string(0, name)) : NULL;
        // `{}` is often filled in by the statements that follow.
        if (!entry || (variable->value && variable->value->kind == NODE_OBJECT && !variable->value->list.count))
            continue;
        const Type *seen =
            type_without(inference_types(inference), entry->pointer, variable->value ? 0 : KIND_BIT(TYPE_UNDEFINED));
        check_tag(check, tag, doc_type_of(scope, tag).form, seen, inference_format(inference, "variable %s", name));
    }
}

static void check_function(Documented *check, const SourceFunction *function)
{
    Inference *inference = &check->inference;
    DocScope scope = {inference, inference->module,
                      doc_comment_of(&inference->arena, inference->module->source, function), true};
    const char *name = source_function_name(&inference->arena, function);
    name = *name ? name : "a function";
    if (scope.doc && !doc_find(scope.doc, TAG_OVERLOAD)) {
        for (uint32_t index = 0; index < function->tree->parameters.count || doc_parameter_at(scope.doc, index);
             index++)
            check_parameter(check, scope, function, index, name);
        check_result(check, scope, function, name);
    }
    TypeClass *class = project_class_of(inference->project, inference->module, function->recorded);
    if (class)
        check_fields(check, function, class);
    check_variables(check, function, function->recorded);
}

void check_documented(Checker *checker, Module *module)
{
    Documented check = {{checker->project, module}, checker};
    VECTOR_FOR_EACH (recorded, &module->script->functions) {
        if (recorded->kind == PROFILE_FUNCTION_SCRIPT && !module->source->has_changed)
            check_variables(&check, module->source->functions, recorded);
    }
    SOURCE_FOR_EACH_FUNCTION (function, module->source) {
        if (function->recorded)
            check_function(&check, function);
    }
    inference_free(&check.inference);
}
