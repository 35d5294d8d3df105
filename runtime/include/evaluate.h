// evaluate.h: runs a debugger's code, whatever the program is in the middle of.
#pragma once

#include "runtime/include/scripts.h"

typedef struct Frame Frame;

// All zero is an ordinary run.
typedef struct {
    // End with an EvalError, before anything that existed at the start would be changed.
    bool forbids_side_effects;
    bool never_stops;
    bool ignores_exceptions; // They do not stop in the debugger.
    double timeout_milliseconds;
    Value helpers; // An object whose properties stand in for missing globals meanwhile, or VALUE_EMPTY.
} EvaluationRules;

typedef enum { OUTCOME_RETURNED, OUTCOME_THREW, OUTCOME_TERMINATED } OutcomeKind;

typedef struct {
    OutcomeKind kind;
    Value value;
    CodePlace thrown_at;
} Outcome;

// Runs `body` under the rules, and catches what it throws. Evaluations may nest.
Outcome evaluation_run(Vm *vm, const EvaluationRules *rules, Value (*body)(Vm *vm, void *context), void *context);

// The rest is for a `body`. Each may return VALUE_EXCEPTION.

Value evaluate_source(Vm *vm, Text source);
// As a console does: `await` works at the top level, and a name may be declared again. If it
// awaits, `is_pending` is set and the result is a promise for the value.
Value evaluate_console_source(Vm *vm, Text source, bool *is_pending);
// With the variables of a frame of the present stop in scope.
Value evaluate_on_frame(Vm *vm, Frame *frame, Text source);
Value evaluate_call(Vm *vm, Value function, Value receiver, Value argument_array);

// A function, for evaluate_call with the global object as its receiver. Only a `persistent` script
// is announced to the debugger.
Value evaluate_compile(Vm *vm, Text source, Text url, bool persistent);

// Where the exception that is being reported as uncaught was thrown.
CodePlace evaluation_last_throw(Vm *vm);
