// doc_signature.h: the types that JSDoc states, as Forms.
//
// It reads TypeScript's syntax and Closure's. What it cannot read, such as a name that nothing defines, is
// `is_anything`, so nothing that a comment says can break a declaration.
#pragma once

#include "clients/typings/inference/signature.h"
#include "clients/typings/source/doc_comment.h"

// Where a type is written.
typedef struct {
    Inference *inference;
    Module *module;
    const DocComment *doc; // Its @template tags are in scope.
    bool is_member;        // So is `this`.
} DocScope;

typedef struct {
    Form *form; // NULL if the tag has no type.
    bool is_optional;
    bool is_rest;
    bool is_understood; // All of it.
} DocType;

// doc_type.c. The type of a tag, with the fields that tags like `@param options.name` add. `tag` may be NULL.
DocType doc_type_of(DocScope scope, const DocTag *tag);

// doc_class.c. Each gives NULL if no class, or more than one, may be meant.
TypeClass *doc_class_named(DocScope scope, const char *name);
// `import("specifier").name`. An empty name means the module itself.
TypeClass *doc_class_imported(DocScope scope, const char *specifier, const char *name);

// doc_signature.c. Puts what the callee's comment says in the place of what was observed.
Signature *doc_signature_apply(Inference *inference, Signature *observed, Callee callee, SignatureOptions options);
// What a parameter's type says of one argument: a rest parameter may be written as `...T` or as `T[]`.
Form *doc_form_of_argument(DocType type, bool is_rest);
// The signature that the tags of a @callback or an @overload spell out.
Signature *doc_signature_of_tags(DocScope scope);
// For a function that has no comment of its own, as in `const name = makeFunction()`: what the variable's says. Or
// NULL.
Signature *doc_signature_of_variable(Inference *inference, Module *module, Callee callee, const char *name);
// What a @type before `anchor` says, or NULL.
Form *doc_form_at(Inference *inference, Module *module, uint32_t anchor);
