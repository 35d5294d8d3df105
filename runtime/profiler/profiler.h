// profiler.h: the state that the parts of the type profile share. The public side is type_profile.h.
//
//   miss.c      counts hits, and decides which to sample       session.c      start, stop and baselines
//   naming.c    gives a shape its type id, name and class      scripts.c      which scripts are recorded
//   sampler.c   turns a value into a Type                      snapshot.c     fills a Profile
//   fields.c    finds news in what fields are given and give   holders.c      tells the running sites of it
//   revisit.c   looks at an object again, later                v8_names.c     V8's view of the same slots
//   calls.c     samples whole calls                            vector_view.c  shows a feedback vector
//
// Whatever observes a value runs no JavaScript and allocates no cell, so it may run in the middle of an
// instruction or of a collection. In the profiler's types, a Place has the script's id.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/bytecode/side_tables.h"
#include "runtime/feedback/type_slot.h"
#include "runtime/feedback/vector.h"
#include "runtime/include/type_profile.h"
#include "runtime/object/vm.h"

// Type ids. Those below TYPE_ID_FIRST_FAMILY are primitives, plus one. From TYPE_ID_PLAIN on they are plain
// objects, with a hash of the keys in the low bits, so that each new layout is sampled at once.
#define TYPE_ID_FIRST_FAMILY (PRIMITIVE_COUNT + 1U)
#define TYPE_ID_PLAIN 0x80000000U

// The values that one type id stands for.
typedef struct {
    const char *name;
    TypeKind kind;
    TypeClass *class;     // For TYPE_INSTANCE.
    const Type *type;     // Set if there is nothing inside them to sample.
    bool describes_class; // The class is the program's own, so its members are wanted.
    uint64_t instances_met;
    uint64_t next_instance_sample;
} Family;

// What one site has counted for one type id.
typedef struct {
    uint32_t type_id;
    int32_t budget;  // Of an object's tally, while it has no counter in the slot.
    uint8_t counter; // Which of the slot's object counters it has, plus one.
    uint8_t revisits;
    uint16_t changes;     // Of `type`.
    uint32_t epoch;       // TypeProfiler.epoch at its last miss.
    uint64_t granted;     // The count, plus the budget that is left.
    uint64_t armed_count; // The count when sampling last began anew.
    const Type *type;
    const Type *revisited_type; // Kept apart, so that when the collector runs has no bearing on `changes`.
} Tally;

typedef struct SiteRecord {
    Tally *tallies; // In the order first seen. They may move, but keep their index.
    uint16_t count;
    bool truncated;
    uint8_t shortcuts[13]; // By type id, modulo their number: the index of the tally that was last searched for.
} SiteRecord;

enum { TALLY_LIMIT = 255 };

typedef struct {
    VECTOR(ProfileSample) samples;
    VECTOR(ProfileDecision) decisions;
    uint64_t armed_invocations;
    uint32_t hash; // Zero until it is needed.
} FunctionProfile;

typedef struct ScriptProfile {
    bool is_selected;
    bool is_probed;
    const Type *exports;
    FunctionProfile *functions; // By FunctionRecord.index.
    size_t function_count;
} ScriptProfile;

typedef enum { REVISIT_SITE, REVISIT_CLASS, REVISIT_CALL, REVISIT_EXPORTS } RevisitKind;

// An object that is held weakly, to be looked at when it dies and at each snapshot until then.
typedef struct {
    RevisitKind kind;
    uint32_t index; // Of the tally, or for a call whether its function is async.
    Object *object;
    union {
        SiteRecord *record;
        TypeClass *class;
        FunctionProfile *function;
        ScriptProfile *script;
    };
    const Type *arguments;
} Revisit;

// A sampled call that has not returned yet.
typedef struct {
    const Frame *frame;
    const Code *code; // NULL once it has been given up.
    const Type *arguments;
    uint32_t patience; // If it waits for a return site: how many returns of inner calls it will yet sit through.
} OpenCall;

typedef struct TypeProfiler TypeProfiler;

struct TypeSession {
    TypeProfiler *profiler;
    TypeSessionKind kind;
    bool is_running;
    HashMap offsets; // By tally. While running, the count that is not the session's; while stopped, the count that is.
    HashMap order;   // For TYPE_SESSION_NAMES: when it first saw each tally.
};

struct TypeProfiler {
    Vm *vm;
    TypeProfileOptions options;
    TypeTable table;
    VECTOR(Family) families; // By type id. The one at zero is that of plain objects.
    HashMap family_ids;      // From a family's class or name, and its kind.
    HashMap known_cells;     // A key's name, and a Code's or a Builtin's type, until the next full collection.
    HashMap sampled_layouts; // The layouts of instances whose fields have been sampled.
    HashMap layouts;         // See type_layout.h.
    HashMap watched_classes;
    bool is_revisiting;      // No object can change meanwhile. The next two last only so long.
    HashMap passing_layouts; // Those of shapes that change in place.
    HashMap revisited;       // From an object to its type: many sites may hold the same one.
    PropertyKey constructor_key;
    PropertyKey prototype_key;
    PropertyKey name_key;
    PropertyKey next_key;

    VECTOR(TypeSession *) sessions;
    TypeSession *shared_session;
    VECTOR(ScriptProfile *) scripts;
    ScriptProfile ignored_script; // Stands for all scripts made by eval that are not recorded.
    uint32_t eval_script_count;
    uint32_t client_script_count;
    bool dropped_eval_scripts;
    uint32_t epoch; // Grows whenever sampling is armed again.
    uint64_t clock; // Orders first sights.

    HashMap field_facts;        // See fields.c.
    uint64_t inline_fact_count; // Of those that are kept in a slot.
    uint64_t *recent_touches;   // See FieldSlot.
    HashMap rare_objects;       // See rare.h.
    uint64_t work_earned;       // See sample_limits.c.
    uint64_t work_spent;

    VECTOR(Revisit) revisits;
    size_t old_revisit_count; // These have survived a collection, so only a full one can find them dead.
    VECTOR(OpenCall) open_calls;
};

TypeProfiler *type_profiler(Vm *vm);
// The same, ready to name objects. It may allocate cells.
TypeProfiler *type_profiler_prepare(Vm *vm);

// scripts.c

// NULL for a script of our own library.
ScriptProfile *script_profile(TypeProfiler *profiler, Script *script);
// The script must have a profile.
FunctionProfile *function_profile(const Script *script, const struct FunctionRecord *record);
// Probes the scripts that a running session wants, and no others.
void scripts_update_probes(TypeProfiler *profiler);
void scripts_free_profiles(TypeProfiler *profiler);
// The Code of a script's function, or NULL unless it has been compiled.
Code *script_compiled_code(const Script *script, size_t index);
bool script_goes_by_source_url(const Script *script);
// `name` keeps the memory of the result's name.
ProfiledScript script_describe(const Script *script, Buffer *name);

// Calls `visit` for every site that has ever been hit.
typedef void SlotVisitor(void *context, TypeSlot *slot);
void type_slots_visit(TypeProfiler *profiler, SlotVisitor *visit, void *context);

// miss.c

uint64_t tally_count(TypeSlot *slot, Tally *tally);
// Makes the next hit of each tally a miss. The second also starts their samples anew.
void type_slot_withdraw_budgets(TypeSlot *slot);
void type_slot_arm(TypeSlot *slot);
// The index of the tally that counts such objects, or -1.
int site_find_tally(SiteRecord *record, uint32_t type_id);
void tally_add_sample(TypeProfiler *profiler, SiteRecord *record, uint32_t index, const Type *type);

// Samples a rare object, unless the tally has its latest news, or with `is_all` all of it. Returns whether it changed.
bool tally_add_news(TypeProfiler *profiler, SiteRecord *record, uint32_t index, Object *object, bool is_all);

// How many of its kind to pass over after the `seen`th, which was sampled.
uint64_t sampling_gap(const TypeProfiler *profiler, uint64_t seen, uint64_t first_samples);

static inline uint64_t tally_key(const SiteRecord *record, const Tally *tally)
{
    return (uintptr_t)record << 8 | (uint64_t)(tally - record->tallies);
}

// session.c

// What the session sees of a tally. A NULL session sees nothing.
uint64_t session_count(const TypeSession *session, TypeSlot *slot, Tally *tally);

// naming.c

void families_initialize(TypeProfiler *profiler);
uint32_t type_id_of_object(TypeProfiler *profiler, Object *object);
// As far as the shape tells: see type_id_of_object.
uint32_t type_id_of_shape(TypeProfiler *profiler, const Shape *shape);
uint32_t shape_layout_hash(const Shape *shape);
TypeClass *class_of_constructor(TypeProfiler *profiler, Object *constructor);
// Animal, after `Dog.prototype = new Animal()`, if nothing else names that base. Or NULL.
Object *base_that_made(const TypeProfiler *profiler, const Object *prototype);

// It moves when a family is added.
static inline Family *family_of(TypeProfiler *profiler, uint32_t type_id)
{
    return &profiler->families.items[type_id >= TYPE_ID_PLAIN ? 0 : type_id];
}

const char *intern_text(TypeTable *table, Text text);
// A well-known symbol reads `[Symbol.iterator]`. NULL for any other symbol.
const char *key_name(TypeProfiler *profiler, PropertyKey key);
const char *record_name(TypeTable *table, const struct FunctionRecord *record);
const Type *type_of_code(TypeProfiler *profiler, const Code *code);
const Type *type_of_builtin(TypeProfiler *profiler, const Builtin *builtin);

// sampler.c

// `unfinished` may be NULL. It is set if something empty or pending was met, which may fill later.
const Type *sample_value(TypeProfiler *profiler, Value value, bool *unfinished);
// The same, but if it is a container, it looks at every item. The site must pay for `work`.
const Type *sample_for_site(TypeProfiler *profiler, Object *object, bool *unfinished, uint64_t *work);
// Wider, and with the properties of functions.
const Type *sample_exports(TypeProfiler *profiler, Value exports);
void sample_instance_fields(TypeProfiler *profiler, TypeClass *class, Object *instance);
void sample_class_members(TypeProfiler *profiler, TypeClass *class, Object *constructor);
// A TYPE_OBJECT whose fields have no types.
const Type *sample_shape_keys(TypeProfiler *profiler, const Shape *shape);

// revisit.c

void revisits_after_marking(TypeProfiler *profiler);
void revisits_look_now(TypeProfiler *profiler);
// Forgets those for sites and calls.
void revisits_forget_samples(TypeProfiler *profiler);

// calls.c

void calls_arm(Code *code);
void calls_on_sampled(Vm *vm, Frame *frame, const Value *arguments);
void calls_on_frame_left(Vm *vm, Frame *frame, Value result);
// Samples a call that has already begun, because a parameter has a new type.
void calls_sample_running(TypeProfiler *profiler, Frame *frame);
// A return site has missed. Returns whether an outer call of the same function still needs it to.
bool calls_on_return(TypeProfiler *profiler, Frame *frame, Value result);
void calls_add_promised(TypeProfiler *profiler, const Revisit *revisit, bool is_final);

// vector_view.c

// The union of a call slot's targets.
const Type *describe_targets(TypeProfiler *profiler, const CallSlot *slot);
// NULL unless the slot is of a kind that records shapes.
PropertySlot *slot_with_shapes(const Code *code, const SlotSpec *spec);

static inline ProfileTier code_tier(const Code *code)
{
    return code && code->machine_code ? PROFILE_TIER_BASELINE : PROFILE_TIER_INTERPRETER;
}
