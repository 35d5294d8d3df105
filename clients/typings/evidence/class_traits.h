// class_traits.h: what the samples, the sites and the source say that a class has under each name.
#pragma once

#include "clients/typings/inference/form.h"

typedef struct {
    Callee within;
    const Node *value;
} Store;

// What one class alone is known to have under a name.
typedef struct {
    const char *name;
    const Type *type;
    bool is_static;
    bool is_field;      // On instances, not on the prototype.
    bool is_always_set; // By the time the constructor returns.
    bool is_assigned;   // By the constructor, so that a field without an initializer does not stay undefined.
    uint32_t anchor;    // Of the statement that introduces it, for its place in the list and its comment.
    bool is_private;
    uint64_t setup_count;             // How often the constructor set it.
    ARENA_LIST(Store) stores;         // In the constructor and the methods, whether they ran or not.
    const struct ClassMember *member; // That is declared for it, once the class has a model.
} Trait;

typedef struct {
    Inference *inference;
    const TypeClass *class;
    Module *module;
    ARENA_LIST(Trait *) list;
} Traits;

const Traits *class_traits(Inference *inference, const TypeClass *class);
// NULL if the class has nothing of that name, or was not recorded.
Trait *class_trait(Inference *inference, const TypeClass *class, const char *name, bool is_static);

// Objects in a field are a map if the source only ever indexes that field by computed keys.
Form *class_field_form(Inference *inference, const Module *module, const char *name, const Type *type);
// All that was seen in a field of a class's instances, or of the class itself, in its subclasses too.
const Type *class_field_type(Inference *inference, const TypeClass *class, const char *name, bool is_static);
// That, with what the source adds.
Form *class_member_form(Inference *inference, const TypeClass *class, const char *name, bool is_static);
// What was seen under a name in this class alone. A private name begins with `#`.
const Type *class_member_seen(Inference *inference, const TypeClass *class, const char *name, bool is_static);
