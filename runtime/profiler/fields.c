// fields.c: the miss path of a field slot: whether what an instruction has read or written is news.
//
// The fields of an instance belong to its class, so a kind is news there only once. Those of a plain object or a
// container belong to each site that saw it. So once a slot has met unlike kinds in one such holder, each kind is
// news again for every chain of callers.
//
// A fact is a hash in TypeProfiler.field_facts. What a slot or machine code remembers is only ever a shortcut to
// those, which is why every tier finds the same news.
#include "runtime/jit/jit.h"
#include "runtime/profiler/rare.h"
#include "runtime/profiler/sampler.h"
#include "runtime/profiler/touch.h"
#include "runtime/syntax/parser.h"

enum { MIXED = KIND_NONE, QUIET_CALLS = 24 };

static uint64_t slot_fact(const FieldSlot *slot, uint32_t holder, uint32_t detail)
{
    return field_hash((uintptr_t)slot, (uint64_t)holder << 32 | detail);
}

// False if it was known.
static bool learn(TypeProfiler *profiler, uint64_t key)
{
    size_t count = profiler->field_facts.count;
    hash_map_insert(&profiler->field_facts, key);
    return profiler->field_facts.count > count;
}

static size_t count_facts(const TypeProfiler *profiler)
{
    return profiler->field_facts.count + profiler->inline_fact_count;
}

// The one kind that the slot has met in such a holder, or MIXED, or zero.
static uint64_t *state_in(TypeProfiler *profiler, FieldSlot *slot, uint32_t holder)
{
    if (!slot->first_holder) {
        slot->first_holder = holder;
        profiler->inline_fact_count++;
    }
    return slot->first_holder == holder ? &slot->first_state
                                        : &hash_map_insert(&profiler->field_facts, slot_fact(slot, holder, 0))->number;
}

static bool is_instance(TypeProfiler *profiler, uint32_t holder)
{
    return family_of(profiler, holder)->describes_class;
}

bool field_holder_is_instance(Vm *vm, uint32_t holder)
{
    return is_instance(type_profiler(vm), holder);
}

bool field_holder_is_ignored(Vm *vm, uint32_t holder)
{
    return holder < TYPE_ID_PLAIN && !field_holder_is_instance(vm, holder);
}

bool field_slot_knows(Vm *vm, const FieldSlot *slot, uint32_t holder, uint32_t kind)
{
    TypeProfiler *profiler = type_profiler(vm);
    if (is_instance(profiler, holder))
        return hash_map_find(&profiler->field_facts, slot_fact(slot, holder, kind));
    if (slot->first_holder == holder)
        return slot->first_state == kind;
    const HashEntry *entry = hash_map_find(&profiler->field_facts, slot_fact(slot, holder, 0));
    return entry && entry->number == kind;
}

// By its text, as an address could pass to another key. Zero for a symbol.
static uint32_t hash_of_key(Value key)
{
    const String *string = value_is_string(key) ? value_as_string(key) : NULL;
    return string && string->units ? string->hash ?: text_hash(string_flat_text(string)) : 0;
}

// Reading what is not there gives undefined, which the holder does not hold.
static bool is_missing(const Touch *touch)
{
    if (touch->writes || !value_is_undefined(touch->value))
        return false;
    if (touch->is_item)
        return touch->index != NO_ITEM_INDEX && object_element(touch->holder, touch->index) == VALUE_EMPTY;
    return !value_is_string(touch->key) || !string_is_atom(value_as_string(touch->key)) ||
           shape_find(touch->holder->shape, value_as_key(touch->key)) < 0;
}

static void settle(FieldSlot *slot, const Touch *touch, uint32_t holder, uint32_t kind)
{
    if (touch->is_keyed && !touch->is_item)
        return;
    slot->holder = holder;
    slot->kind = kind;
}

static bool has_met(TypeProfiler *profiler, const FieldSlot *slot, uint32_t kind)
{
    for (uint32_t index = 0; index < slot->kind_count; index++) {
        if (slot->kinds[index] == kind)
            return true;
    }
    return slot->kind_count == FIELD_SLOT_KINDS && hash_map_find(&profiler->field_facts, slot_fact(slot, 0, kind));
}

// Returns whether the slot had never met the kind.
static bool meet_kind(TypeProfiler *profiler, FieldSlot *slot, uint32_t kind)
{
    if (has_met(profiler, slot, kind))
        return false;
    if (slot->kind_count < FIELD_SLOT_KINDS)
        slot->kinds[slot->kind_count++] = kind;
    else
        learn(profiler, slot_fact(slot, 0, kind));
    return true;
}

static Way way_to(const Touch *touch)
{
    if (touch->is_item)
        return (Way){touch->index};
    bool is_key = value_is_string(touch->key) && string_is_atom(value_as_string(touch->key));
    int32_t slot = is_key ? shape_find(touch->holder->shape, value_as_key(touch->key)) : -1;
    return slot < 0 ? NO_WAY : (Way){(uint32_t)slot, true};
}

static void touch_instance(TypeProfiler *profiler, FieldSlot *slot, const Touch *touch, uint32_t holder, uint32_t kind)
{
    bool is_news = false;
    uint64_t own = slot_fact(slot, holder, kind);
    if (touch->is_keyed)
        own = field_hash(own, hash_of_key(touch->key));
    if (!hash_map_find(&profiler->field_facts, own)) {
        // Layouts and computed keys may be data, of which there is no end.
        bool is_counted = kind >= TYPE_ID_PLAIN || touch->is_keyed;
        if (is_counted && slot->news_count >= FIELD_NEWS_LIMIT) {
            is_news = kind < TYPE_ID_PLAIN && learn(profiler, slot_fact(slot, holder, kind));
        } else {
            slot->news_count += is_counted;
            learn(profiler, own);
            meet_kind(profiler, slot, kind);
            is_news = !is_missing(touch) &&
                      learn(profiler, field_hash(slot_fact(NULL, holder, kind), hash_of_key(touch->key)));
        }
    }
    settle(slot, touch, holder, kind);
    bool is_rare = touch->writes && value_is_rare(touch->value);
    TypeClass *class = family_of(profiler, holder)->class;
    if ((is_news || is_rare) && !way_is_covered(profiler, class->fields, touch->holder, way_to(touch), false))
        sample_instance_fields(profiler, class, touch->holder);
    if (is_rare)
        rare_spend(profiler, value_as_object(touch->value));
}

// A slot's first kind in a field is no news if that field has had only this kind, wherever it was touched.
static bool is_news_for_field(TypeProfiler *profiler, const Touch *touch, uint32_t holder, uint32_t kind)
{
    if (touch->is_item)
        return true;
    HashEntry *field = hash_map_insert(&profiler->field_facts, slot_fact(NULL, holder, hash_of_key(touch->key)));
    if (field->number == kind)
        return false;
    field->number = field->number ? MIXED : kind;
    return true;
}

static bool is_news_for_callers(TypeProfiler *profiler, const Frame *frame, const FieldSlot *slot, const Touch *touch,
                                uint64_t subject)
{
    if (touch->is_keyed && touch->is_item && field_index_matters(touch->holder))
        subject = field_hash(subject, touch->index);
    return learn(profiler, field_hash(subject, field_hash_of_callers(field_callers_wanted(slot), frame, NULL)));
}

// The keys of a hash table share one type. An object that has just been given a computed key is on its way to be one.
static bool is_entry_of_table(const Touch *touch)
{
    const Shape *shape = touch->holder->shape;
    uint32_t count = shape_slot_count(shape);
    return shape_has(shape, SHAPE_OWNED) ||
           (touch->writes && count > TUPLE_LIMIT &&
            hash_of_key(shape_key_at(shape, count - 1).bits) == hash_of_key(touch->key));
}

// For a plain object or a container.
static bool is_news_in_structure(TypeProfiler *profiler, const Frame *frame, FieldSlot *slot, const Touch *touch,
                                 uint32_t holder, uint32_t kind)
{
    if (is_missing(touch)) {
        if (!touch->is_item && !shape_has(touch->holder->shape, SHAPE_OWNED)) {
            settle(slot, touch, holder, kind);
            if (!touch->is_keyed && slot->news_count < FIELD_NEWS_LIMIT) {
                uint64_t *absent = state_in(profiler, slot, holder);
                *absent = *absent ?: kind;
            }
        }
        return false;
    }
    if (slot->news_count >= FIELD_NEWS_LIMIT) {
        settle(slot, touch, holder, kind);
        return kind < TYPE_ID_PLAIN && !has_met(profiler, slot, kind);
    }
    bool is_computed = touch->is_keyed && !touch->is_item;
    uint64_t subject = is_computed && is_entry_of_table(touch)
                           ? slot_fact(slot, TYPE_ID_PLAIN, 0)
                           : slot_fact(slot, holder, is_computed ? hash_of_key(touch->key) : 0);
    uint64_t *met =
        is_computed ? &hash_map_insert(&profiler->field_facts, subject)->number : state_in(profiler, slot, holder);
    // Code that clears a field, or finds it clear, is likely to be shared by objects in which that is rare.
    bool is_clear = touch->writes ? value_is_nullish(touch->value) : value_is_null(touch->value);
    bool is_first = !*met && (touch->builds || !is_clear);
    if (is_first || *met == kind) {
        *met = kind;
        settle(slot, touch, holder, kind);
        return is_first && is_news_for_field(profiler, touch, holder, kind);
    }
    if (*met != MIXED) {
        *met = MIXED;
        slot->mixed_count++;
        slot->kind = KIND_NONE;
        is_news_for_field(profiler, touch, holder, kind);
    }
    return is_news_for_callers(profiler, frame, slot, touch, field_hash(subject, kind));
}

static void touch_structure(TypeProfiler *profiler, Frame *frame, FieldSlot *slot, const Touch *touch, uint32_t holder,
                            uint32_t kind)
{
    bool was_used = slot->kind_count;
    size_t fact_count = count_facts(profiler);
    bool is_news = is_news_in_structure(profiler, frame, slot, touch, holder, kind);
    bool has_learned = is_news || count_facts(profiler) > fact_count;
    bool is_new_kind = has_learned && meet_kind(profiler, slot, kind);
    slot->news_count += has_learned && slot->news_count < FIELD_NEWS_LIMIT;
    unsigned strength =
        touch->writes && value_is_rare(touch->value) ? rare_spend(profiler, value_as_object(touch->value)) : 0;
    uint32_t invocation = (uint32_t)frame->code->feedback->invocation_count;
    bool is_surprise = is_news && was_used && (is_new_kind || invocation - slot->news_invocation >= QUIET_CALLS);
    if (is_news) {
        strength = RARE_STRENGTH;
        slot->news_invocation = invocation;
    }
    if (!strength)
        return;
    rare_mark(profiler, touch->holder, strength, way_to(touch));
    if (!touch->builds)
        holders_sample(profiler, frame,
                       (News){touch->holder, strength, is_surprise, touch->writes && !touch->is_keyed});
}

static bool has_items(TypeProfiler *profiler, uint32_t holder)
{
    TypeKind kind = family_of(profiler, holder)->kind;
    return kind == TYPE_OBJECT || kind == TYPE_ARRAY || kind == TYPE_MAP || kind == TYPE_SET;
}

static void examine(TypeProfiler *profiler, Frame *frame, FieldSlot *slot, const Touch *touch)
{
    uint32_t holder = touch->holder->shape->type_id;
    holder = holder ?: type_id_of_object(profiler, touch->holder);
    if (touch->is_item && !has_items(profiler, holder))
        return;
    if (!touch->is_item && holder < TYPE_ID_PLAIN && !is_instance(profiler, holder)) {
        settle(slot, touch, holder, field_kind_of(touch->value) ?: KIND_NONE);
        return;
    }
    uint32_t kind = field_kind_of(touch->value) ?: type_id_of_object(profiler, value_as_object(touch->value));
    if (touch->is_item || holder >= TYPE_ID_PLAIN)
        touch_structure(profiler, frame, slot, touch, touch->is_item ? HOLDER_OF_ITEMS : holder, kind);
    else
        touch_instance(profiler, slot, touch, holder, kind);
}

void touch_record(Vm *vm, Frame *frame, FieldSlot *slot, const Touch *touch)
{
    uint32_t holder = touch->is_item ? HOLDER_OF_ITEMS : touch->holder->shape->type_id;
    if (touch->value == VALUE_EMPTY || field_slot_hit(slot, holder, touch->value, touch->writes))
        return;
    bool is_ordinary = !touch->writes || !value_is_rare(touch->value);
    uint64_t fingerprint = is_ordinary
                               ? field_fingerprint(slot, frame, touch->holder,
                                                   touch->is_keyed ? touch->key : VALUE_EMPTY, touch->value, NULL)
                               : 0;
    if (fingerprint && slot->recent && *field_recent_entry(slot, fingerprint) == fingerprint) {
        slot->has_recalled = true;
        return;
    }
    TypeProfiler *profiler = type_profiler(vm);
    if (!profiler->recent_touches)
        profiler->recent_touches = NEW_ARRAY(uint64_t, RECENT_TOUCHES);
    slot->recent = profiler->recent_touches;
    slot->writes = touch->writes;
    size_t fact_count = count_facts(profiler);
    examine(profiler, frame, slot, touch);
    slot->caller_count = field_callers_wanted(slot);
    // Only a shared shape is sure to lack a key each time.
    bool is_repeatable = !is_missing(touch) || (!touch->is_item && !shape_has(touch->holder->shape, SHAPE_OWNED));
    if (fingerprint && is_repeatable && count_facts(profiler) == fact_count)
        *field_recent_entry(slot, fingerprint) = fingerprint;
}

void fields_forget(TypeProfiler *profiler)
{
    if (!profiler->recent_touches)
        return;
    hash_map_free(&profiler->field_facts);
    memset(profiler->recent_touches, 0, RECENT_TOUCHES * sizeof(uint64_t));
    VECTOR_FOR_EACH (script, &profiler->vm->scripts) {
        for (size_t index = 0; (*script)->profile && index < (*script)->syntax->functions.count; index++) {
            Code *code = script_compiled_code(*script, index);
            if (!code || !code->side_tables->field_slot_count)
                continue;
            for (uint32_t slot = 0; slot < code->side_tables->field_slot_count; slot++)
                code->side_tables->field_slots[slot] = FIELD_SLOT_UNUSED;
            jit_drop(profiler->vm, code); // It may have the facts written into it.
        }
    }
}
