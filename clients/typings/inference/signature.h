// signature.h: a function's type, from its calls, its source and its JSDoc.
#pragma once

#include "clients/typings/inference/form.h"

typedef struct {
    const char *name;
    Form *form; // For a rest parameter, of each argument.
    bool is_optional;
    bool is_rest;
} SignatureParameter;

struct Signature {
    ARENA_LIST(const char *) variables; // Its type parameters.
    ARENA_LIST(SignatureParameter) parameters;
    Form *result;
    Signature *next; // Overload.
    bool is_written; // JSDoc gave some of it.
    uint64_t hashes[HASH_DEPTH];
};

typedef struct {
    unsigned level;
    bool is_callback; // Its parameters are the arguments that it was given, not those that it declares.
    bool is_member;   // Of a class, so that it may return `this`.
    bool is_plain;    // No type parameters and no overloads.
} SignatureOptions;

// One signature that covers all the callees, which may be none.
Signature *signature_infer(Inference *inference, const Callee *callees, size_t count, SignatureOptions options);
Signature *signature_of_callbacks(Inference *inference, const Form *form);
// NULL if the form has no function, or lies too deep to spell one out.
Signature *form_signature(Inference *inference, Form *form);
// The parameters that a function's source declares, with no types.
Signature *signature_of_source(Inference *inference, const SourceFunction *function, unsigned level);

// `Generator<Y, R, unknown>`, for generator functions at `level`.
Word signature_generator(Inference *inference, const Callee *callees, size_t count, unsigned level);

// generics.c: makes type parameters of the places where the result follows an argument. False if there is none.
bool signature_generalize(Inference *inference, Signature *signature, Callee callee);
// overloads.c: a chain of signatures if the result depends on one argument, or else NULL.
Signature *signature_overloads(Inference *inference, Callee callee, SignatureOptions options);

// What tells types apart at a glance: the kinds of the members and the roots of their classes. Zero if nullish.
uint64_t type_family(const Type *type);
