// literals.h: unions of literals. A profile holds no values, so these come only from a source that proves them.
#pragma once

#include "clients/typings/inference/form.h"

// If every path gives one of a few words, or the -1, 0 or 1 of a comparison, those replace `string` or `number`.
// In a union of object literals, so does the constant under their common first key.
void literals_narrow_result(Inference *inference, Form *form, Callee callee);
// Likewise if the function begins with a switch on the parameter, whose default throws.
void literals_narrow_parameter(Inference *inference, Form *form, const FunctionTree *tree, const Node *parameter);
