// builtin_members.h: the members that TypeScript's library and @types/node declare for the classes that programs
// extend.
#pragma once

#include "clients/typings/inference/class_model.h"

// Of the built-in class of that name, with what it inherits.
bool builtin_has_member(const char *class, const char *name, bool is_static);
// Whether it overrides a member of a base that only TypeScript describes, and so might not fit it.
bool member_is_left_to_builtin(const Project *project, const TypeClass *class, const ClassMember *member);
