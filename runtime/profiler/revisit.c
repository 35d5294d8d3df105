// revisit.c: a second look at objects that were empty or half built when a site saw them.
//
// An object is looked at when a collection finds it dead, and at each snapshot before that. Its last state does
// not depend on when the collector ran, so neither does the profile.
#include "runtime/profiler/layout.h"
#include "runtime/profiler/rare.h"

static const Type *sample_once(TypeProfiler *profiler, Object *object)
{
    HashEntry *entry = hash_map_insert(&profiler->revisited, (uintptr_t)object);
    bool unfinished = false;
    uint64_t work = 0;
    if (!entry->pointer)
        entry->pointer = (void *)sample_for_site(profiler, object, &unfinished, &work);
    return entry->pointer;
}

static void end_revisits(TypeProfiler *profiler)
{
    profiler->is_revisiting = false;
    hash_map_free(&profiler->revisited);
    layouts_forget(&profiler->passing_layouts);
}

static void look_at_site(TypeProfiler *profiler, const Revisit *revisit)
{
    uint32_t type_id = type_id_of_object(profiler, revisit->object);
    const Family *family = family_of(profiler, type_id);
    Tally *tally = &revisit->record->tallies[revisit->index];
    // After Object.setPrototypeOf it is no longer what the site counted.
    if (family != family_of(profiler, tally->type_id))
        return;
    if (family->describes_class)
        sample_instance_fields(profiler, family->class, revisit->object);
    else if (!family->type)
        tally->revisited_type =
            type_join(&profiler->table, tally->revisited_type, sample_once(profiler, revisit->object));
}

// It takes a copy, because looking can add revisits.
static void look_at(TypeProfiler *profiler, Revisit revisit, bool is_final)
{
    switch (revisit.kind) {
    case REVISIT_SITE:
        look_at_site(profiler, &revisit);
        break;
    case REVISIT_CLASS:
        sample_class_members(profiler, revisit.class, revisit.object);
        break;
    case REVISIT_CALL:
        calls_add_promised(profiler, &revisit, is_final);
        break;
    case REVISIT_EXPORTS:
        revisit.script->exports = sample_exports(profiler, value_from_cell(revisit.object));
        break;
    }
}

void revisits_after_marking(TypeProfiler *profiler)
{
    bool is_full = collection_is_full(profiler->vm);
    size_t kept = is_full ? 0 : profiler->old_revisit_count;
    profiler->is_revisiting = true;
    for (size_t index = kept; index < profiler->revisits.count; index++) {
        Revisit revisit = profiler->revisits.items[index];
        if (cell_is_alive(profiler->vm, revisit.object))
            profiler->revisits.items[kept++] = revisit;
        else
            look_at(profiler, revisit, true);
    }
    profiler->revisits.count = profiler->old_revisit_count = kept;
    end_revisits(profiler);
    rare_forget_dead(profiler);
    if (is_full) {
        hash_map_free(&profiler->known_cells);
        layouts_forget(&profiler->layouts);
    }
}

void revisits_look_now(TypeProfiler *profiler)
{
    profiler->is_revisiting = true;
    for (size_t index = 0; index < profiler->revisits.count; index++)
        look_at(profiler, profiler->revisits.items[index], false);
    end_revisits(profiler);
}

void revisits_forget_samples(TypeProfiler *profiler)
{
    size_t kept = 0;
    VECTOR_FOR_EACH (revisit, &profiler->revisits) {
        if (revisit->kind == REVISIT_CLASS || revisit->kind == REVISIT_EXPORTS)
            profiler->revisits.items[kept++] = *revisit;
    }
    profiler->revisits.count = kept;
    profiler->old_revisit_count = 0;
}
