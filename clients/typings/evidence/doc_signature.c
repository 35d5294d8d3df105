#include "clients/typings/evidence/doc_signature.h"

#include "clients/typings/emitters/spelling.h"

// `unknown` is what `annotate` writes where it knew nothing, so it gives way to a later observation.
static bool wins(DocType type, const DocTag *tag, const Form *observed)
{
    return type.form && strcmp(tag->type, "unknown") != 0 && (type.is_understood || form_is_unknown(observed));
}

// `Object` is written `object`, so the primitives that it stood for must be spelt out.
static Form *with_seen_primitives(Form *written, const Form *observed)
{
    if (written->allows_primitives && !written->structures.count)
        written->kinds |= observed->kinds & PRIMITIVE_KINDS;
    return written;
}

static void add_variables(DocScope scope, Signature *signature)
{
    VECTOR_FOR_EACH (tag, &scope.doc->tags) {
        for (const char *at = tag->name; tag->kind == TAG_TEMPLATE && *(at += strspn(at, ", "));
             at += strcspn(at, ", ")) {
            const char *name = inference_format(scope.inference, "%.*s", (int)strcspn(at, ", "), at);
            if (is_type_name(name))
                LIST_PUSH(&scope.inference->arena, &signature->variables, name);
        }
    }
}

static bool has_parameter(const Signature *signature, const char *name)
{
    VECTOR_FOR_EACH (parameter, &signature->parameters) {
        if (strcmp(parameter->name, name) == 0)
            return true;
    }
    return false;
}

// Adds the comment's parameters from the one at `index`.
static void add_parameters(DocScope scope, Signature *signature, size_t index)
{
    for (const DocTag *tag; (tag = doc_parameter_at(scope.doc, index)); index++) {
        DocType type = doc_type_of(scope, tag);
        const char *name = binding_name_from(&scope.inference->arena, tag->name);
        if (has_parameter(signature, name))
            name = inference_format(scope.inference, "%s_%zu", name, index + 1);
        type.is_optional |= signature->parameters.count && VECTOR_LAST(&signature->parameters).is_optional;
        LIST_PUSH(&scope.inference->arena, &signature->parameters,
                  (SignatureParameter){name, type.form ?: form_new(scope.inference, 1),
                                       type.is_optional && !type.is_rest, type.is_rest});
        if (type.is_rest)
            return;
    }
}

Signature *doc_signature_of_tags(DocScope scope)
{
    Signature *signature = ARENA_NEW(&scope.inference->arena, Signature);
    signature->is_written = true;
    add_variables(scope, signature);
    add_parameters(scope, signature, 0);
    signature->result =
        doc_type_of(scope, doc_find(scope.doc, TAG_RETURNS)).form ?: form_of_word(scope.inference, (Word){"void"});
    return signature;
}

static Signature *signature_of_overloads(DocScope scope)
{
    Signature *first = NULL;
    Signature **link = &first;
    for (scope.doc = scope.doc->overloads; scope.doc; scope.doc = scope.doc->overloads) {
        *link = doc_signature_of_tags(scope);
        link = &(*link)->next;
    }
    return first;
}

Form *doc_form_of_argument(DocType type, bool is_rest)
{
    return is_rest && !type.is_rest ? type.form->elements[BOX_ARRAY] ?: type.form : type.form;
}

static void apply_parameter(DocScope scope, Signature *signature, size_t index, const DocTag *tag)
{
    SignatureParameter *parameter = &signature->parameters.items[index];
    DocType type = doc_type_of(scope, tag);
    if (!wins(type, tag, parameter->form)) {
        parameter->is_optional |= type.is_optional && !parameter->is_rest;
        return;
    }
    signature->is_written = true;
    parameter->form = with_seen_primitives(doc_form_of_argument(type, parameter->is_rest), parameter->form);
    parameter->is_rest |= type.is_rest && index + 1 == signature->parameters.count;
    parameter->is_optional = !parameter->is_rest && (parameter->is_optional || type.is_optional || type.is_rest);
}

static void apply_parameters(DocScope scope, Signature *signature, const FunctionTree *tree)
{
    size_t count = MINIMUM(tree->parameters.count, signature->parameters.count);
    // Tags past the declared parameters describe `arguments`.
    bool has_more = tree->arguments_variable && !tree->record->has_rest_parameter && doc_parameter_at(scope.doc, count);
    if (has_more)
        signature->parameters.count = count;
    for (size_t index = 0; index < count; index++)
        apply_parameter(scope, signature, index, doc_parameter_of(&scope.inference->arena, scope.doc, tree, index));
    if (has_more && !(count && signature->parameters.items[count - 1].is_rest)) {
        add_parameters(scope, signature, count);
        signature->is_written = true;
    }
}

Signature *doc_signature_apply(Inference *inference, Signature *observed, Callee callee, SignatureOptions options)
{
    DocScope scope = {inference, callee.module, doc_comment_of(&inference->arena, callee.module->source, callee.source),
                      options.is_member};
    if (!scope.doc)
        return observed;
    if (scope.doc->overloads)
        return signature_of_overloads(scope);
    DocType whole = doc_type_of(scope, doc_find(scope.doc, TAG_TYPE));
    if (whole.is_understood && whole.form->signature && !doc_find(scope.doc, TAG_TEMPLATE))
        return whole.form->signature;
    apply_parameters(scope, observed, callee.source->tree);
    const DocTag *returns = doc_find(scope.doc, TAG_RETURNS);
    DocType result = doc_type_of(scope, returns);
    if (wins(result, returns, observed->result)) {
        observed->result = with_seen_primitives(result.form, observed->result);
        observed->is_written = true;
        // `@returns {number}` on an async function means what it resolves with.
        const FunctionRecord *record = callee.source->tree->record;
        if (record->is_async && !record->is_generator && !result.form->elements[BOX_PROMISE]) {
            observed->result = form_new(inference, options.level + 1);
            observed->result->elements[BOX_PROMISE] = result.form;
        }
    }
    if (observed->is_written)
        add_variables(scope, observed);
    return observed;
}

Signature *doc_signature_of_variable(Inference *inference, Module *module, Callee callee, const char *name)
{
    SourceFile *file = module->source;
    const HashEntry *entry =
        file && name ? hash_map_find(&file->made_variables, (uintptr_t)source_name(file, name)) : NULL;
    if (!entry || (callee.source && callee.source->binding))
        return NULL;
    DocScope scope = {inference, module, doc_comment_at(&inference->arena, file, (uint32_t)entry->number)};
    const DocTag *returns = doc_find(scope.doc, TAG_RETURNS);
    return returns && returns->type ? doc_signature_of_tags(scope) : NULL;
}

Form *doc_form_at(Inference *inference, Module *module, uint32_t anchor)
{
    const DocComment *doc = doc_comment_at(&inference->arena, module->source, anchor);
    DocType type = doc_type_of((DocScope){inference, module, doc}, doc_find(doc, TAG_TYPE));
    return type.is_understood && !doc_find(doc, TAG_TEMPLATE) ? type.form : NULL;
}
