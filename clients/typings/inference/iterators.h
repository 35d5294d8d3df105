// iterators.h: the type arguments of generators, iterators and weak collections.
//
// The profiler cannot look into an iterator without running it. So its items come from where it was made or consumed.
#pragma once

#include "clients/typings/inference/signature.h"

// Adds a TYPE_INSTANCE that has type arguments. False if it has none that can be written.
bool iterators_add_instance(Inference *inference, Form *form, const Type *instance);
// If each `return` calls `keys`, `values` or `entries` of a collection.
void iterators_refine_result(Inference *inference, Form *form, Callee callee);
// A parameter that got an iterator, and that only `for-of` consumes, is an Iterable of what the loop saw.
void iterators_refine_parameter(Inference *inference, Form *form, Module *module, const Variable *parameter);
