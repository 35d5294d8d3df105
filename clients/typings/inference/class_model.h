// class_model.h: the members that a class's declaration lists.
//
// TypeScript wants an override to fit what it overrides. So the topmost class that has a member declares it with
// all that was seen of it in the subclasses too, and a subclass repeats it only to narrow its type.
#pragma once

#include "clients/typings/inference/signature.h"

typedef enum { CLASS_FIELD, CLASS_ACCESSOR, CLASS_METHOD } ClassMemberKind;

typedef struct ClassMember {
    const char *name;
    ClassMemberKind kind;
    bool is_static;
    bool is_optional;
    Form *form;           // A field's, or a getter's.
    Form *setter;         // Or NULL.
    Signature *signature; // A method's.
    Callee callee;        // A method's or a getter's own function.
    uint32_t anchor;      // Of a field's comment, or NO_ANCHOR.
    uint64_t order;
} ClassMember;

typedef struct {
    TypeClass *base; // One that can be named, or NULL.
    Callee callee;
    Signature *constructor; // NULL if it is the default one.
    Signature *call;        // For a constructor function that also works without `new`.
    ARENA_LIST(ClassMember) members;
} ClassModel;

const ClassModel *class_model(Inference *inference, TypeClass *class);
