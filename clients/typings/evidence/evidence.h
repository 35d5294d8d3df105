// evidence.h: what a profile says of a function's arguments and results, leaving out the calls that threw.
//
// A NULL function is one that never ran, and a NULL type is "nothing seen".
#pragma once

#include "clients/typings/project.h"
#include "runtime/types/type_members.h"

// The topmost of a class and its bases.
const TypeClass *class_root(const TypeClass *class);

const Type *evidence_of_argument(Profile *profile, const ProfileFunction *function, uint32_t index);
// The kinds of argument that only calls that threw had.
uint32_t evidence_of_refused(Profile *profile, const ProfileFunction *function, uint32_t index);
// What a call was seen to call. NULL in a function that was edited, since its offsets have moved.
const Type *evidence_of_targets(const SourceFunction *function, const Node *call);
// The reverse: the node of a call that `caller` made, or NULL.
const Node *evidence_call_node(Callee caller, const ProfileCall *call);
// What a variable was declared with, in the function that declares it.
const Type *evidence_of_variable(Profile *profile, const SourceFunction *function, const Variable *variable);
// How often an argument was null.
uint64_t evidence_of_null_count(const ProfileFunction *function, uint32_t index);
// For a parameter that no call passed: what was seen by the functions that it is handed on to.
const Type *evidence_by_forwarding(const Project *project, Callee callee, uint32_t index);
// Of all arguments from `index` on.
const Type *evidence_of_rest(Profile *profile, const ProfileFunction *function, uint32_t index);
// The most arguments that a call had.
uint32_t evidence_of_arity(const ProfileFunction *function);
// What it returned or yielded; for an async function, once awaited.
const Type *evidence_of_output(Profile *profile, const ProfileFunction *function, ProfileSiteKind kind);
// What a caller gets: for an async function a promise, and for a generator nothing.
const Type *evidence_of_call(Profile *profile, const ProfileFunction *function, const Type *returned);

// A function as a value: a TYPE_CONSTRUCTOR if it has a class, a TYPE_FUNCTION, or NULL.
const Type *evidence_of_function(const Project *project, Callee callee);
// What `new` makes of a TYPE_CONSTRUCTOR. NULL for any other type.
const Type *evidence_of_instance(TypeTable *table, const Type *constructor);
// With each accessor replaced by what its getter gives.
const Type *evidence_through_getters(const Project *project, const Type *type);
