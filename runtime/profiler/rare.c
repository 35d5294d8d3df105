#include "runtime/profiler/rare.h"

// An entry of TypeProfiler.rare_objects. It counts only while its object has the flag.
typedef union {
    uint64_t number;
    struct {
        uint32_t index;
        bool is_slot;
        bool has_others;
        uint8_t strength;
    };
} Mark;

void rare_mark(TypeProfiler *profiler, Object *object, unsigned strength, Way way)
{
    HashEntry *entry = hash_map_insert(&profiler->rare_objects, (uintptr_t)object);
    Mark mark = {entry->number};
    bool was_rare = object->cell.flags & OBJECT_RARE;
    mark.has_others = was_rare && (mark.has_others || mark.index != way.index || mark.is_slot != way.is_slot);
    mark.strength = (uint8_t)MAXIMUM(strength, was_rare ? mark.strength : 0U);
    mark.index = way.index;
    mark.is_slot = way.is_slot;
    entry->number = mark.number;
    object->cell.flags |= OBJECT_RARE;
}

unsigned rare_spend(TypeProfiler *profiler, Object *object)
{
    HashEntry *entry = hash_map_find(&profiler->rare_objects, (uintptr_t)object);
    Mark mark = {entry ? entry->number : 0};
    if (entry) {
        mark.strength--;
        entry->number = mark.number;
    }
    if (!mark.strength) {
        hash_map_remove(&profiler->rare_objects, (uintptr_t)object);
        object->cell.flags &= (uint8_t)~OBJECT_RARE;
    }
    return mark.strength;
}

Way rare_way(const TypeProfiler *profiler, const Object *object)
{
    if (!(object->cell.flags & OBJECT_RARE))
        return NO_WAY;
    const HashEntry *entry = hash_map_find(&profiler->rare_objects, (uintptr_t)object);
    Mark mark = {entry ? entry->number : 0};
    return entry ? (Way){mark.index, mark.is_slot, mark.has_others} : NO_WAY;
}

void rare_forget_dead(TypeProfiler *profiler)
{
    HashMap alive = {0};
    HASH_MAP_FOR_EACH (entry, &profiler->rare_objects) {
        if (cell_is_alive(profiler->vm, value_as_cell(entry->key)))
            hash_map_insert(&alive, entry->key)->number = entry->number;
    }
    hash_map_free(&profiler->rare_objects);
    profiler->rare_objects = alive;
}
