// vector_view.c: a feedback vector in words, slot by slot. A function's type slots follow its other slots.
#include <inttypes.h>

#include "runtime/profiler/privacy.h"
#include "runtime/syntax/parser.h"

static const Type *without_data_keys(Privacy *privacy, const Type *keys)
{
    static const char stand_in[] = "<data ";
    TypeTable *table = &privacy->profiler->table;
    CLEANUP(memory_release) TypePart *parts = type_fields_in_order(keys);
    for (uint32_t index = 0; index < keys->part_count; index++) {
        if (privacy_keeps_key(privacy, parts[index].name) &&
            strncmp(parts[index].name, stand_in, strlen(stand_in)) != 0)
            continue;
        char name[32];
        snprintf(name, sizeof name, "%s%u>", stand_in, index);
        type_profile_note_key(privacy->profiler->vm, name);
        parts[index].name = type_table_name(table, name);
    }
    type_sort_fields(parts, keys->part_count);
    Type type = *keys;
    type.parts = parts;
    return type_intern(table, &type);
}

ProfileShape describe_shape(Privacy *privacy, const Shape *shape)
{
    TypeProfiler *profiler = privacy->profiler;
    if (!shape || shape == NO_SHAPE)
        return (ProfileShape){0};
    uint32_t type_id = shape->type_id ?: type_id_of_shape(profiler, shape);
    const Script *script = script_find(profiler->vm, shape->origin.script_id);
    bool has_origin = script && script->origin != SCRIPT_INTERNAL;
    return (ProfileShape){privacy_family_name(privacy, family_of(profiler, type_id)),
                          without_data_keys(privacy, sample_shape_keys(profiler, shape)),
                          has_origin ? (Place){script->id, shape->origin.offset} : (Place){0}};
}

static const Type *describe_target(TypeProfiler *profiler, const CallTarget *target)
{
    const Code *code = call_target_code(profiler->vm, target);
    if (code)
        return type_of_code(profiler, code);
    return target->target ? type_of_builtin(profiler, call_target_builtin(profiler->vm, target)) : NULL;
}

const Type *describe_targets(TypeProfiler *profiler, const CallSlot *slot)
{
    const Type *targets = describe_target(profiler, &slot->first);
    for (uint32_t index = 0; slot->more && index < slot->more->count; index++)
        targets = type_join(&profiler->table, targets, describe_target(profiler, &slot->more->targets[index]));
    return targets;
}

static const char *if_kept(Privacy *privacy, const char *name, const Script *script)
{
    return name && privacy_keeps_code_name(privacy, name, script->id) ? name : NULL;
}

const char *function_name(Privacy *privacy, const Script *script, const FunctionRecord *record)
{
    TypeTable *table = &privacy->profiler->table;
    return if_kept(privacy, record_name(table, record), script) ?: type_table_name(table, "");
}

const char *slot_property_name(Privacy *privacy, const Code *code, const SlotSpec *spec)
{
    if (spec->name_constant == NO_NAME)
        return NULL;
    PropertyKey key = value_as_key(code->constants.items[spec->name_constant]);
    return if_kept(privacy, key_name(privacy->profiler, key), code->script);
}

PropertySlot *slot_with_shapes(const Code *code, const SlotSpec *spec)
{
#define AS_HAS_SHAPES(id, name, Type) __builtin_types_compatible_p(Type, PropertySlot),
    static const bool has_shapes[SLOT_KIND_COUNT] = {SLOT_KINDS(AS_HAS_SHAPES)};
    return has_shapes[spec->kind] ? feedback_slot(code->feedback, spec->slot_offset) : NULL;
}

const char *site_name(Privacy *privacy, const Code *code, const Site *site)
{
    if (site->name_end <= site->offset)
        return NULL;
    uint32_t end = MINIMUM(site->name_end, site->offset + PROFILE_SITE_NAME_LIMIT);
    Text shown = privacy_shown_text(privacy, code->script);
    Text source = shown.units ? shown : code->script->syntax->source;
    const char *name = intern_text(&privacy->profiler->table, text_slice(source, site->offset, end));
    return shown.units ? name : if_kept(privacy, name, code->script);
}

static void add_word(Buffer *detail, const char *word)
{
    buffer_format(detail, "%s%s", detail->size ? ", " : "", word);
}

static void add_shapes(Privacy *privacy, PropertySlot *slot, Buffer *detail)
{
    for (uint32_t index = 0; index < slot->count; index++) {
        ProfileShape shape = describe_shape(privacy, property_slot_entry(slot, index)->shape);
        if (!shape.name)
            continue;
        add_word(detail, shape.name);
        CLEANUP(memory_release) TypePart *keys = type_fields_in_order(shape.keys);
        buffer_append_string(detail, " {");
        for (uint32_t key = 0; key < shape.keys->part_count; key++)
            buffer_format(detail, "%s%s", key ? ", " : "", keys[key].name);
        buffer_append_string(detail, shape.keys->truncated ? ", ...}" : "}");
    }
}

static void add_hints(SlotKind kind, HintSlot hints, Buffer *detail)
{
    static const char *const operands[] = {"int",    "double", "boolean", "nullish", "string",
                                           "object", "symbol", "bigint",  NULL};
    static const char *const accesses[] = {"element", "hole", "character", "name", "other", NULL};
    if (kind == SLOT_CREATE_CLOSURE || kind == SLOT_LITERAL)
        return;
    bool is_operator = kind == SLOT_BINARY_OP || kind == SLOT_COMPARE_OP || kind == SLOT_TO_BOOLEAN;
    for (const char *const *word = is_operator ? operands : accesses; *word; word++, hints >>= 1) {
        if (hints & 1)
            add_word(detail, *word);
    }
    if (hints)
        add_word(detail, "typed array");
}

static void view_cache(Privacy *privacy, const Code *code, const SlotSpec *spec, SlotView *view, Buffer *detail)
{
    view->offset = spec->source_offset == NO_SOURCE_OFFSET ? code->start : spec->source_offset;
    view->state = (ProfileState)feedback_slot_state(code->feedback, spec);
    view->kind = slot_kind_name(spec->kind);
    view->name = slot_property_name(privacy, code, spec);
    void *slot = feedback_slot(code->feedback, spec->slot_offset);
    if (spec->kind == SLOT_CALL) {
        view->has_count = true;
        view->count = call_slot_count(slot);
        const Type *targets = describe_targets(privacy->profiler, slot);
        for (uint32_t index = 0; index < type_member_count(targets); index++) {
            const Type *target = type_member(targets, index);
            bool is_named = *target->name && privacy_keeps_code_name(privacy, target->name, target->place.script);
            add_word(detail, is_named ? target->name : "(anonymous)");
        }
    } else if (slot_with_shapes(code, spec)) {
        add_shapes(privacy, slot, detail);
    } else {
        add_hints(spec->kind, *(const HintSlot *)slot, detail);
    }
}

// A type slot's state follows the number of different names that it has seen since the process began.
static void view_type_slot(Privacy *privacy, TypeSlot *slot, SlotView *view, Buffer *detail)
{
    TypeProfiler *profiler = privacy->profiler;
    size_t name_count = 0;
    for (size_t index = 0; slot && slot->record && index < slot->record->count; index++) {
        Tally *tallies = slot->record->tallies;
        const char *name = family_of(profiler, tallies[index].type_id)->name;
        size_t first = 0;
        while (family_of(profiler, tallies[first].type_id)->name != name)
            first++;
        if (first == index)
            add_word(detail, privacy_family_name(privacy, family_of(profiler, tallies[index].type_id)));
        name_count += first == index;
        view->count += tally_count(slot, &tallies[index]);
    }
    view->state = name_count > POLYMORPHIC_LIMIT ? PROFILE_MEGAMORPHIC : MINIMUM(name_count, PROFILE_POLYMORPHIC);
}

static void visit_code(Privacy *privacy, const Script *script, const FunctionRecord *record, const Code *code,
                       const VectorVisitor *visitor)
{
    VectorView vector = {function_name(privacy, script, record), record->text_start, record->text_end,
                         code ? code->feedback->invocation_count : 0, code_tier(code)};
    visitor->vector(visitor->context, &vector);
    if (!code)
        return;
    CLEANUP(buffer_free) Buffer detail = {0};
    size_t cache_count = code->feedback->spec.slots.count;
    uint32_t shown = 0;
    for (size_t index = 0; index < cache_count + code->side_tables->sites.count; index++) {
        SlotView view = {.index = shown};
        detail.size = 0;
        if (index < cache_count) {
            view_cache(privacy, code, &code->feedback->spec.slots.items[index], &view, &detail);
        } else {
            const Site *site = &code->side_tables->sites.items[index - cache_count];
            if (site->kind == SITE_DEFAULT)
                continue;
            view = (SlotView){shown, site->offset, .kind = "TypeProfile", site_name(privacy, code, site),
                              .has_count = true};
            view_type_slot(privacy, code->type_slots ? &code->type_slots[index - cache_count] : NULL, &view, &detail);
        }
        view.detail = buffer_string(&detail);
        visitor->slot(visitor->context, &view);
        shown++;
    }
}

// The top level also starts at zero, and gives way to a function that does.
static const FunctionRecord *find_function(TypeProfiler *profiler, const Syntax *syntax, uint32_t start,
                                           const char *name)
{
    const FunctionRecord *found = NULL;
    VECTOR_FOR_EACH (record, &syntax->functions) {
        if (name ? strcmp(record_name(&profiler->table, *record), name) != 0 : (*record)->text_start != start)
            continue;
        if (!function_is_top_level(*record) && !function_is_initializer(*record))
            return *record;
        found = found ?: *record;
    }
    return found;
}

bool feedback_visit_vector(Vm *vm, Place place, const char *name, const VectorVisitor *visitor)
{
    TypeProfiler *profiler = type_profiler_prepare(vm);
    const Script *script = script_find(vm, place.script);
    const FunctionRecord *record =
        script && script->syntax ? find_function(profiler, script->syntax, place.offset, name) : NULL;
    CLEANUP(privacy_close) Privacy privacy = privacy_open(profiler, true);
    if (record)
        visit_code(&privacy, script, record, script_compiled_code(script, record->index), visitor);
    return record;
}

static void print_vector(void *out, const VectorView *vector)
{
    fprintf(out, "function %s (offset %u, %s)\n  invocation count: %" PRIu64 "\n",
            *vector->name ? vector->name : "(anonymous)", vector->start, profile_tier_names[vector->tier],
            vector->invocations);
}

static void print_slot(void *out, const SlotView *slot)
{
    fprintf(out, "  slot #%u %s%s%s at %u: %s", slot->index, slot->kind, slot->name ? " " : "", slot->name ?: "",
            slot->offset, profile_state_names[slot->state]);
    if (slot->has_count && slot->count)
        fprintf(out, ", count %" PRIu64, slot->count);
    fprintf(out, *slot->detail ? " [%s]\n" : "%s\n", slot->detail);
}

static void print_code(Privacy *privacy, const Code *code, FILE *out)
{
    visit_code(privacy, code->script, code->record, code->feedback && code->side_tables ? code : NULL,
               &(VectorVisitor){print_vector, print_slot, out});
    fflush(out);
}

void feedback_print_code(Vm *vm, Code *code, FILE *out)
{
    CLEANUP(privacy_close) Privacy privacy = privacy_open(type_profiler_prepare(vm), false);
    print_code(&privacy, code, out);
}

void feedback_print_all(Vm *vm, FILE *out)
{
    CLEANUP(privacy_close) Privacy privacy = privacy_open(type_profiler_prepare(vm), false);
    CLEANUP(buffer_free) Buffer saved_name = {0};
    CLEANUP(buffer_free) Buffer name = {0};
    VECTOR_FOR_EACH (script, &vm->scripts) {
        if ((*script)->origin == SCRIPT_INTERNAL || !(*script)->syntax)
            continue;
        fprintf(out, "script %s\n", privacy_describe_script(&privacy, *script, &name, &saved_name).saved_name);
        for (size_t index = 0; index < (*script)->syntax->functions.count; index++) {
            Code *code = script_compiled_code(*script, index);
            if (code)
                print_code(&privacy, code, out);
        }
    }
}
