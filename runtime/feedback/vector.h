// vector.h: what one function has learned while running, shared by all its closures.
//
// An instruction names its slot by a byte offset. The slots are the caches that make the engine
// fast, and the profile reports these same slots. Slots hold only tenured
// cells, weakly, so they need no barrier and are cleaned only by a full collection.
#pragma once

#include "runtime/object/function.h"

// The kind, its name in a profile, and the struct of its slots.
#define SLOT_KINDS(X)                                                                                    \
    X(CALL, "Call", CallSlot)                                                                            \
    X(LOAD_PROPERTY, "LoadProperty", PropertySlot) /* also GET_PRIVATE */                                \
    X(LOAD_GLOBAL, "LoadGlobal", PropertySlot)                                                           \
    X(LOAD_KEYED, "LoadKeyed", HintSlot)                                                                 \
    X(STORE_NAMED_SLOPPY, "StoreNamedSloppy", PropertySlot) /* also SET_GLOBAL */                        \
    X(STORE_NAMED_STRICT, "StoreNamedStrict", PropertySlot) /* also SET_PRIVATE */                       \
    X(STORE_KEYED_SLOPPY, "StoreKeyedSloppy", HintSlot)                                                  \
    X(STORE_KEYED_STRICT, "StoreKeyedStrict", HintSlot)                                                  \
    X(STORE_OWN_NAMED, "StoreOwnNamed", PropertySlot)           /* DEFINE_PROPERTY and DEFINE_PRIVATE */ \
    X(STORE_IN_LITERAL, "StoreDataPropertyInLiteral", HintSlot) /* DEFINE_KEYED */                       \
    X(BINARY_OP, "BinaryOp", HintSlot)                          /* also the unary ones */                \
    X(COMPARE_OP, "CompareOp", HintSlot)                                                                 \
    X(TO_BOOLEAN, "ToBoolean", HintSlot)                                                                 \
    X(CREATE_CLOSURE, "CreateClosure", HintSlot)                                                         \
    X(LITERAL, "Literal", HintSlot)                                                                      \
    X(GENERAL, "General", PropertySlot) /* FOR_IN_OPEN and INSTANCE_OF */

#define AS_SLOT_KIND(id, name, Type) SLOT_##id,
typedef enum { SLOT_KINDS(AS_SLOT_KIND) SLOT_KIND_COUNT } SlotKind;

typedef enum { STATE_UNINITIALIZED, STATE_MONOMORPHIC, STATE_POLYMORPHIC, STATE_MEGAMORPHIC } SlotState;

enum { POLYMORPHIC_LIMIT = 8 }; // More shapes or targets than this make a slot megamorphic.

// What an operator, a test or a keyed access has met, as bits.
typedef uint32_t HintSlot;

enum { // BinaryOp, CompareOp and ToBoolean.
    HINT_INT = 1,
    HINT_DOUBLE = 2,
    HINT_BOOLEAN = 4,
    HINT_NULLISH = 8,
    HINT_TEXT = 16,
    HINT_OBJECT = 32,
    HINT_SYMBOL = 64,
    HINT_BIGINT = 128,
    HINT_OVERFLOW = 256, // Integers gave a result that is none.
};

enum { // Keyed loads and stores.
    ACCESS_ELEMENT = 1,
    ACCESS_HOLE = 2, // An index with no element: a load that misses, or a store that adds.
    ACCESS_CHARACTER = 4,
    ACCESS_NAME = 8, // A string or a symbol.
    ACCESS_OTHER = 16,
    ACCESS_TYPED = 32, // Shifted left by the ElementType.
};

enum { CREATED_ONE = 1, CREATED_MANY = 2 }; // CreateClosure. A Literal has only the first.

typedef enum {
    HANDLER_OWN,       // Load or store the receiver's slot.
    HANDLER_INHERITED, // Load the holder's slot. For a global, `shape` is the holder's.
    HANDLER_ADD,       // Move the receiver to `next_shape`, and store into its new slot.
    HANDLER_ACCESSOR,  // Call the accessor in the slot of the holder, or if that is NULL of the receiver.
    HANDLER_ABSENT,    // Load undefined.
    HANDLER_GENERIC,   // The shape was seen, but nothing could be cached for it.
} CacheHandler;

// What to do for one shape. All but HANDLER_OWN and HANDLER_GENERIC hold only while `validity` does.
typedef struct {
    Shape *shape;
    uint32_t slot;
    uint8_t handler;
    union {
        Object *holder; // Kept alive by the shape's chain of prototypes.
        Shape *next_shape;
    };
    Validity *validity;
} CacheEntry;

// The shape of an entry that is not in use: no cell has it as its second word.
#define NO_SHAPE ((Shape *)2) // Not 1, which a BigInt has as its sign where an object has its shape.

typedef struct {
    CacheEntry first;
    CacheEntry *others; // Room for POLYMORPHIC_LIMIT - 1, in malloc memory.
    PropertyKey key;    // What the entries are for, where the instruction does not fix it.
    uint8_t count;      // Of the entries in use, `first` included.
    uint8_t state;      // It never goes back, even when shapes die.
    uint8_t lengths;    // Of GET_LENGTH: the LENGTH_OF_ bits. The first two need no entry.
} PropertySlot;

enum { LENGTH_OF_ARRAY = 1, LENGTH_OF_STRING = 2, LENGTH_OF_OTHER = 4 };

static inline CacheEntry *property_slot_entry(PropertySlot *slot, uint32_t index)
{
    return index ? &slot->others[index - 1] : &slot->first;
}

typedef struct {
    // A Code, a Builtin or, for a callable proxy, its ObjectClass: see call_target_code. NULL once a
    // Code has been collected.
    const void *target;
    uint64_t count;
} CallTarget;

// Counts from the start of the process, whether or not anything is recording.
typedef struct {
    CallTarget first;
    struct MoreTargets *more;
} CallSlot;

typedef struct MoreTargets {
    uint32_t count;
    uint64_t other_calls; // To targets past the limit.
    CallTarget targets[POLYMORPHIC_LIMIT - 1];
} MoreTargets;

uint64_t call_slot_count(const CallSlot *slot);
Code *call_target_code(const Vm *vm, const CallTarget *target);             // Or NULL.
const Builtin *call_target_builtin(const Vm *vm, const CallTarget *target); // Or NULL.

typedef struct {
    uint32_t slot_offset; // In the vector.
    uint32_t source_offset;
    uint32_t name_constant; // The constant with the property's key, or NO_NAME.
    uint8_t kind;
} SlotSpec;

#define NO_NAME UINT32_MAX
#define NO_SOURCE_OFFSET UINT32_MAX // Of a slot in code that nobody wrote, such as the call of a class's initializer.

// The generator lays a vector out here. All zero is empty.
typedef struct {
    VECTOR(SlotSpec) slots;
    uint32_t size;
} FeedbackSpec;

// Returns the instruction's `f` operand.
uint32_t feedback_spec_add(FeedbackSpec *spec, SlotKind kind, uint32_t source_offset, uint32_t name_constant);

typedef struct FeedbackVector {
    uint64_t invocation_count;
    uint64_t attend_at; // The count at which entry leaves the fast path: the lesser of the next two.
    uint64_t sample_at; // See VmHooks.call_sampled. UINT64_MAX for never.
    uint64_t compile_at;
    int32_t loop_budget; // Back edges left before the loop is hot.
    FeedbackSpec spec;
    // The slots follow.
} FeedbackVector;

// Takes over the spec's memory.
FeedbackVector *feedback_vector_new(Vm *vm, FeedbackSpec *spec);
void feedback_vector_free(FeedbackVector *vector);
void feedback_vector_sweep(Vm *vm, FeedbackVector *vector);
void feedback_set_sample_at(FeedbackVector *vector, uint64_t invocation_count);

ALWAYS_INLINE void *feedback_slot(FeedbackVector *vector, uint32_t slot_offset)
{
    return (char *)vector + slot_offset;
}

const char *slot_kind_name(SlotKind kind);
SlotState feedback_slot_state(FeedbackVector *vector, const SlotSpec *spec);
