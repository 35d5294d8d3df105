// v8_names.c: the type profile as V8 gives it: bare names, at parameters and at each function's end.
#include "runtime/profiler/profiler.h"
#include "runtime/syntax/parser.h"

// One name at one entry.
typedef struct {
    uint32_t offset;
    uint32_t function; // Arrows can end together.
    uint64_t first_seen;
    const char *name;
} Sighting;

typedef VECTOR(Sighting) Sightings;

static void collect_function(const TypeSession *session, const Code *code, Sightings *sightings)
{
    const FunctionRecord *record = code->record;
    bool gives_promise = code->is_async && !code->is_generator;
    Sighting result = {function_return_position(record), record->index};
    for (size_t index = 0; index < code->side_tables->sites.count; index++) {
        const Site *site = &code->side_tables->sites.items[index];
        TypeSlot *slot = &code->type_slots[index];
        for (size_t number = 0; slot->record && number < slot->record->count; number++) {
            Tally *tally = &slot->record->tallies[number];
            if (!session_count(session, slot, tally))
                continue;
            const HashEntry *order = hash_map_find(&session->order, tally_key(slot->record, tally));
            result.first_seen = order ? order->number : UINT64_MAX;
            result.name = family_of(session->profiler, tally->type_id)->name;
            if (site->kind == SITE_PARAMETER)
                VECTOR_PUSH(sightings, (Sighting){site->offset, record->index, result.first_seen, result.name});
            // An async function has returned its promise long before its body ends.
            if (gives_promise)
                result.name = "Promise";
            if (gives_promise || site->kind == SITE_RETURN)
                VECTOR_PUSH(sightings, result);
        }
    }
}

static int compare_entries(const Sighting *a, const Sighting *b)
{
    return COMPARE_NUMBERS(a->offset, b->offset) ?: COMPARE_NUMBERS(a->function, b->function);
}

static int compare_sightings(const void *first, const void *second)
{
    const Sighting *a = first;
    const Sighting *b = second;
    return compare_entries(a, b) ?: COMPARE_NUMBERS(a->first_seen, b->first_seen);
}

static bool has_name(const TypeNames *entry, const char *name)
{
    for (size_t index = 0; index < entry->name_count; index++) {
        if (entry->names[index] == name)
            return true;
    }
    return false;
}

static void report_script(const Script *script, Sightings *sightings, TypeNamesVisitor *visit, void *context)
{
    qsort(sightings->items, sightings->count, sizeof(Sighting), compare_sightings);
    CLEANUP(memory_release) const char **names = NEW_ARRAY(const char *, sightings->count);
    const char **next_name = names;
    VECTOR(TypeNames) entries = {0};
    VECTOR_FOR_EACH (sighting, sightings) {
        if (!entries.count || compare_entries(sighting - 1, sighting) != 0)
            VECTOR_PUSH(&entries, (TypeNames){sighting->offset, next_name});
        if (!has_name(&VECTOR_LAST(&entries), sighting->name)) {
            *next_name++ = sighting->name;
            VECTOR_LAST(&entries).name_count++;
        }
    }
    CLEANUP(buffer_free) Buffer name = {0};
    ProfiledScript described = script_describe(script, &name);
    visit(context, &described, entries.items, entries.count);
    VECTOR_FREE(&entries);
}

void type_session_list_names(TypeSession *session, TypeNamesVisitor *visit, void *context)
{
    Sightings sightings = {0};
    VECTOR_FOR_EACH (script, &session->profiler->vm->scripts) {
        sightings.count = 0;
        for (size_t index = 1; (*script)->profile && index < (*script)->syntax->functions.count; index++) {
            const Code *code = script_compiled_code(*script, index);
            if (code && code->type_slots && !function_is_initializer(code->record))
                collect_function(session, code, &sightings);
        }
        if (sightings.count)
            report_script(*script, &sightings, visit, context);
    }
    VECTOR_FREE(&sightings);
}
