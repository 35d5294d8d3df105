// iterator_helper.h: the lazy iterators that map, filter, zip and their kin return (ECMA-262 27.1.2).
//
// The spec writes each as a generator. Here each is a function that makes the next value from the
// fields below; it may store into them without a barrier.
#pragma once

#include "runtime/builtins/builtin.h"

typedef struct IteratorHelper IteratorHelper;

// The next value, or VALUE_EMPTY at the end. If it ends or throws, the helper closes what is still open.
typedef Value (*HelperAdvance)(Vm *vm, IteratorHelper *helper);

typedef enum { HELPER_NEW, HELPER_SUSPENDED, HELPER_RUNNING, HELPER_DONE } HelperState;

struct IteratorHelper {
    Object object;
    HelperAdvance advance;
    HelperState state;
    int mode;
    ValueList sources; // Iterations, one after another. They are closed from the last to the first.
    ValueList values;
    Value operand;
    int64_t count;
    int64_t limit;
};

extern const ObjectClass iterator_helper_class;

IteratorHelper *iterator_helper_new(Vm *vm, HelperAdvance advance);
void iterator_helper_add_source(Vm *vm, IteratorHelper *helper, Iteration source);

enum { ITERATION_WORDS = sizeof(Iteration) / sizeof(Value) };

static inline uint32_t iterator_helper_source_count(const IteratorHelper *helper)
{
    return helper->sources.count / ITERATION_WORDS;
}

static inline Iteration *iterator_helper_source(const IteratorHelper *helper, uint32_t index)
{
    return (Iteration *)helper->sources.items + index;
}

// IteratorCloseAll. Returns `outcome`, or what closing threw.
Value iterator_helper_close(Vm *vm, IteratorHelper *helper, Value outcome);

// GetIteratorFlattenable.
Value iteration_open_flattenable(Vm *vm, Iteration *iteration, Value value, bool accepts_strings);

// IteratorStep, which does not read the value. VALUE_EMPTY at the end.
Value iteration_skip(Vm *vm, Iteration *iteration);

// The receiver of a method of Iterator.prototype, before its `next` is read.
Value iteration_from_receiver(Vm *vm, const Call *call, Iteration *iteration);

extern const Builtin iterator_helper_methods[];
extern const Builtin iterator_adapting_methods[];
extern const Builtin iterator_consuming_methods[];
extern const Builtin iterator_combining_statics[];
