// rare.h: objects that hold news, and the sites that must hear of it.
//
// Such an object is OBJECT_RARE: every site that meets it samples it, and a sample looks into it whatever its budget.
// Each such meeting spends some of its strength, until it is an object like any other.
#pragma once

#include "runtime/feedback/field_slot.h"
#include "runtime/profiler/profiler.h"

enum { RARE_STRENGTH = 8 };

#define NO_ITEM_INDEX UINT32_MAX

// Where in an object the news is, or the next object on the way to it. The object may have changed since.
typedef struct {
    uint32_t index; // Of an element, an entry or a slot. NO_ITEM_INDEX if it is not known.
    bool is_slot;
    bool has_others; // There was earlier news elsewhere in it.
} Way;

#define NO_WAY ((Way){NO_ITEM_INDEX})

// rare.c

void rare_mark(TypeProfiler *profiler, Object *object, unsigned strength, Way way);
// Returns the strength that is left.
unsigned rare_spend(TypeProfiler *profiler, Object *object);
Way rare_way(const TypeProfiler *profiler, const Object *object); // NO_WAY unless it is rare.
void rare_forget_dead(TypeProfiler *profiler);

// way.c

// VALUE_EMPTY if the object has no value there.
Value way_value(const Object *object, Way way);
// Whether `type`, of `object` or of its class's fields, already has the kind at the end of the way. Most news is old
// to most sites, and this costs far less than a sample. With `is_all`, there must be no other news along the way.
bool way_is_covered(TypeProfiler *profiler, const Type *type, const Object *object, Way way, bool is_all);

// holders.c

typedef struct {
    Object *holder;
    unsigned strength;
    bool is_surprise; // It is a new kind for its instruction, or the first news for long: worth a longer search.
    bool may_add_key; // Sites may have counted the holder before it had the key.
} News;

// Samples the sites of `frame` and its callers again whose variables lead to the holder, and marks the objects between.
void holders_sample(TypeProfiler *profiler, Frame *frame, News news);

// fields.c

// Makes all that field slots have met news again.
void fields_forget(TypeProfiler *profiler);
