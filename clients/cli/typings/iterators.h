// iterators.h: type arguments for generators and iterators.
//
// The profiler cannot look into one without running it. So its items come from where it was made or consumed.
#pragma once

#include "clients/cli/typings/signature.h"

// If each `return` calls a generator function, or `keys`, `values` or `entries` of a collection.
void iterators_refine_result(Inference *inference, Form *form, Callee callee);
// A parameter that got an iterator, and that only `for-of` consumes, is an Iterable of what the loop saw.
void iterators_refine_parameter(Inference *inference, Form *form, Module *module, const Variable *parameter);
