// deduction.h: what the source shows of paths that the run did not take.
//
// This is no type checker. It follows literals, operators, constants, fields and calls for a bounded number of steps,
// and says so where it loses the trail. It knows nothing of guards, so a variable, a field or a call counts only if
// it has one sort of value, and never for its null.
#pragma once

#include "clients/typings/inference/form.h"
#include "clients/typings/source/uses.h"

typedef struct {
    const Type *type;
    bool is_partial; // It may give something else too.
} Deduced;

// In each, `within` is the function that holds the node.
Deduced deduce_value(Inference *inference, Callee within, const Node *node);
// All that the run and the source say an expression may hold.
const Type *deduce_contents(Inference *inference, Callee within, const Node *node);
// The one function of the library that a CALL or a NEW reaches, whether it ran or not. A callback is its caller's
// choice, so it does not count. Without one, `source` is NULL.
Callee deduce_target(Inference *inference, Callee within, const Node *call);
// The parameter that receives a use, if that is an argument of such a call. Its module goes into `module`.
const Variable *deduce_receiving_parameter(Inference *inference, Module **module, const Use *use);

// Of all its `return`s; for an async function, once awaited.
Deduced deduce_returns(Inference *inference, Callee callee);
