// class_model.h: the members that a class's declaration lists.
//
// TypeScript wants an override to fit what it overrides. So the topmost class that has a member declares it with
// all that was seen of it in the subclasses too, and a subclass repeats it only to narrow its type.
#pragma once

#include "clients/cli/typings/signature.h"

typedef enum { CLASS_FIELD, CLASS_ACCESSOR, CLASS_METHOD } ClassMemberKind;

typedef struct {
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

// Objects in a field are a map if the source only ever indexes that field by computed keys.
Form *class_field_form(Inference *inference, const Module *module, const char *name, const Type *type);
// All that was seen in a field of a class's instances, or of the class itself, in its subclasses too.
const Type *class_field_type(Inference *inference, const TypeClass *class, const char *name, bool is_static);
// That, with what the source adds.
Form *class_member_form(Inference *inference, const TypeClass *class, const char *name, bool is_static);
// What was seen under a name in this class alone. A private name begins with `#`.
const Type *class_member_seen(Inference *inference, const TypeClass *class, const char *name, bool is_static);
