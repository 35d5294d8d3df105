// realm.h: a global object and its intrinsics (ECMA-262 9.3). All the realms of a Vm share its heap.
#pragma once

#include "runtime/object/object.h"

// Each has INTRINSIC_X, its constructor, and INTRINSIC_X_PROTOTYPE, which follows it.
// clang-format off
#define INTRINSIC_CONSTRUCTORS(X) \
    X(OBJECT) X(FUNCTION) X(ARRAY) X(STRING) X(NUMBER) X(BOOLEAN) X(SYMBOL) X(BIGINT) X(DATE) X(REGEXP) X(PROMISE) \
    X(MAP) X(SET) X(WEAK_MAP) X(WEAK_SET) X(WEAK_REF) X(FINALIZATION_REGISTRY) X(ITERATOR) X(GENERATOR_FUNCTION) \
    X(ASYNC_FUNCTION) X(ASYNC_GENERATOR_FUNCTION) X(DISPOSABLE_STACK) X(ASYNC_DISPOSABLE_STACK) X(ERROR) \
    X(EVAL_ERROR) X(RANGE_ERROR) X(REFERENCE_ERROR) X(SYNTAX_ERROR) X(TYPE_ERROR) X(URI_ERROR) X(AGGREGATE_ERROR) \
    X(SUPPRESSED_ERROR) X(ARRAY_BUFFER) X(SHARED_ARRAY_BUFFER) X(DATA_VIEW) X(TYPED_ARRAY) X(INT8_ARRAY) \
    X(UINT8_ARRAY) X(UINT8_CLAMPED_ARRAY) X(INT16_ARRAY) X(UINT16_ARRAY) X(INT32_ARRAY) X(UINT32_ARRAY) \
    X(FLOAT32_ARRAY) X(FLOAT64_ARRAY) X(FLOAT16_ARRAY) X(BIGINT64_ARRAY) X(BIGUINT64_ARRAY) X(COLLATOR) \
    X(NUMBER_FORMAT) X(DATE_TIME_FORMAT) X(PLURAL_RULES) X(LIST_FORMAT) X(SEGMENTER) X(RELATIVE_TIME_FORMAT) \
    X(LOCALE) X(DISPLAY_NAMES)
// clang-format on

#define AS_INTRINSIC_PAIR(name) INTRINSIC_##name, INTRINSIC_##name##_PROTOTYPE,
typedef enum {
    INTRINSIC_CONSTRUCTORS(AS_INTRINSIC_PAIR)

        INTRINSIC_ARRAY_ITERATOR_PROTOTYPE,
    INTRINSIC_STRING_ITERATOR_PROTOTYPE,
    INTRINSIC_REGEXP_STRING_ITERATOR_PROTOTYPE,
    INTRINSIC_MAP_ITERATOR_PROTOTYPE,
    INTRINSIC_SET_ITERATOR_PROTOTYPE,
    INTRINSIC_ITERATOR_HELPER_PROTOTYPE,
    INTRINSIC_WRAPPED_ITERATOR_PROTOTYPE,
    INTRINSIC_GENERATOR_PROTOTYPE,
    INTRINSIC_ASYNC_ITERATOR_PROTOTYPE,
    INTRINSIC_ASYNC_GENERATOR_PROTOTYPE,
    INTRINSIC_ASYNC_FROM_SYNC_ITERATOR_PROTOTYPE,
    INTRINSIC_SEGMENTS_PROTOTYPE,
    INTRINSIC_SEGMENT_ITERATOR_PROTOTYPE,

    // Functions. Whoever installs one records it here.
    INTRINSIC_ARRAY_VALUES,
    INTRINSIC_EVAL,
    INTRINSIC_THROW_TYPE_ERROR,
    INTRINSIC_ARRAY_ITERATOR_NEXT,

    INTRINSIC_COUNT,
} Intrinsic;

// Shapes that hot paths need without a lookup.
typedef enum {
    REALM_SHAPE_OBJECT,
    REALM_SHAPE_ARRAY,
    REALM_SHAPE_FUNCTION, // These four are in the order of `is_generator + 2 * is_async`.
    REALM_SHAPE_GENERATOR_FUNCTION,
    REALM_SHAPE_ASYNC_FUNCTION,
    REALM_SHAPE_ASYNC_GENERATOR_FUNCTION,
    REALM_SHAPE_NATIVE_FUNCTION,
    REALM_SHAPE_ITERATOR_RESULT, // value, done
    REALM_SHAPE_SLOPPY_ARGUMENTS,
    REALM_SHAPE_STRICT_ARGUMENTS,
    // The built-ins fill these.
    REALM_SHAPE_REGEXP,
    REALM_SHAPE_MATCH_RESULT,
    REALM_SHAPE_PROMISE,
    REALM_SHAPE_DATA_DESCRIPTOR,
    REALM_SHAPE_COUNT,
} RealmShape;

// Where a prototype keeps one of its methods, while the Validity holds.
typedef struct {
    Validity *validity;
    uint32_t slot;
} MethodPlace;

struct Realm {
    Record record;
    // REALM_SHAPE_ARRAY while its prototypes have no indexes, else NULL: one comparison then shows
    // that a hole may be read or filled.
    Shape *plain_array_shape;
    Object *global;
    Value global_this;
    Object *global_lexicals; // Scripts' let, const and class, as properties. VALUE_EMPTY until initialized.
    Value host_data;
    struct JobQueue *own_jobs;                     // NULL if its promise jobs join the Vm's. See job.h.
    bool forbids_eval;                             // eval and the Function constructors throw an EvalError.
    MethodPlace array_values, array_iterator_next; // Set while arrays iterate in the usual way: see iteration.c.
    Shape *shapes[REALM_SHAPE_COUNT];
    Object *intrinsics[INTRINSIC_COUNT];
};

// A realm that has only what the core needs: an empty global object, and the prototypes of objects,
// functions, arrays, primitives, iterators and generators, without their properties. It becomes the
// current realm. builtins_new_realm makes a whole one.
Realm *realm_new(Vm *vm, const ObjectClass *global_class);

// Adds an uninitialized global lexical, which hides any property of the global object.
void realm_declare_lexical(Vm *vm, PropertyKey name, bool is_constant);

// GetPrototypeFromConstructor, as a shape for object_new_with_shape or array_new_with_shape.
// `new_target` may be undefined.
Value shape_from_constructor(Vm *vm, const ObjectClass *class, Value new_target, Intrinsic fallback_prototype);
// OrdinaryCreateFromConstructor.
Value object_from_constructor(Vm *vm, const ObjectClass *class, Value new_target, Intrinsic fallback_prototype);
