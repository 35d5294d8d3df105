// parameter_flow.h: what the source does with a parameter, in its own function and in those that it is handed to.
#pragma once

#include "clients/typings/evidence/deduction.h"

// Whether a name is one that programs give to a bag of settings.
bool is_options_name(const char *name);
// option_keys.c. If the parameter is such a bag, the one structure in `form` gains the keys that the library reads
// from it, as optional fields.
void option_keys_add(Inference *inference, Form *form, Module *module, const Variable *parameter);
// The same for a parameter that is an OBJECT_PATTERN.
void option_keys_add_pattern(Inference *inference, Form *form, Callee callee, const Node *pattern);

// Whether the function only looks up computed keys in it, or goes through its keys.
bool parameter_is_map(const Module *module, const Variable *parameter);
// Whether it has the name of options, here or where it is handed to.
bool parameter_is_options(Inference *inference, Module *module, const Variable *parameter);
// Whether the function first gives it a default, as in `size = size || 1`; or it holds options, and is only handed to
// functions that do without.
bool parameter_may_be_absent(Inference *inference, Module *module, const Variable *parameter);
// Whether the counts show that each null which it got was written in one of the library's own calls.
bool parameter_null_is_internal(Inference *inference, Callee callee, uint32_t index);
