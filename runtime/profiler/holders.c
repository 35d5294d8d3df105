// holders.c: finds the sites of the running frames that have seen an object with news in it, and samples them again.
//
// A site's value is what its variable holds now. Only the variables of open scopes are read, as any other register
// may hold anything.
#include "runtime/profiler/rare.h"
#include "runtime/profiler/sampler.h"
#include "runtime/syntax/scope.h"

enum {
    SEARCH_DEPTH = 6,
    CHAIN_LIMIT = 256, // A step to an object of the same layout, as along a list, takes none of the depth.
    SCOPE_LIMIT = 32,
    LEAST_ALLOWANCE = 16, // For each variable.
    WORK_OF_OBJECT = 4,
    FIRST_SITES = 12, // Those of the parameters, which are searched however long the function is.
    EARLY_CALLS = 8,
    NOWHERE = 1,
};

typedef struct {
    TypeProfiler *profiler;
    News news;
    int64_t allowance; // The values that may still be looked at: in all, and from this variable.
    int64_t left;
    HashMap visited; // NOWHERE for an object that is being searched, or has been in vain.
    Way way;         // From the object that was last found to lead to the holder.
    Value found;     // The last variable's value that led to the holder, and so the likeliest way from the next.
    uint32_t root_id;
    Object *last_twin; // The object nearest to the holder that has the layout of the variable's own.
} Search;

static bool leads_to_holder(Search *search, Object *object, int depth, int chain);

// The place of a value that leads to the holder, or NO_ITEM_INDEX. Values lie `stride` apart.
static uint32_t find_way(Search *search, const Object *owner, const Value *values, uint32_t count, size_t stride,
                         int depth, int chain)
{
    count = (uint32_t)MINIMUM(count, MAXIMUM(search->left, 0) * 4);
    search->left -= 1 + count / 4;
    for (uint32_t index = 0; index < count; index++) {
        if (values[index * stride] == value_from_cell(search->news.holder) || values[index * stride] == search->found)
            return index;
        if (index < search->left)
            prefetch_value(values[index * stride]);
    }
    for (uint32_t index = 0; index < count && search->left > 0; index++) {
        Value value = values[index * stride];
        if (value == VALUE_EMPTY || !value_is_object(value))
            continue;
        Object *inner = value_as_object(value);
        search->left--;
        const Family *family =
            family_of(search->profiler, inner->shape->type_id ?: type_id_of_object(search->profiler, inner));
        bool is_link = inner->shape == owner->shape && family->kind == TYPE_OBJECT && chain < CHAIN_LIMIT;
        if (!family->type && family->kind != TYPE_FUNCTION && (is_link || depth > 1) &&
            leads_to_holder(search, inner, depth - !is_link, chain + is_link))
            return index;
    }
    return NO_ITEM_INDEX;
}

static uint32_t find_item(Search *search, const Object *object, int depth, int chain)
{
    if (object_class(object) != &map_class && object_class(object) != &set_class)
        return find_way(search, object, object->elements, object_element_capacity(object), 1, depth, chain);
    const OrderedTable *table = ((const Collection *)object)->table;
    return table ? find_way(search, object, &table->entries[0].value, table->end, sizeof(TableEntry) / sizeof(Value),
                            depth, chain)
                 : NO_ITEM_INDEX;
}

static bool leads_to_holder(Search *search, Object *object, int depth, int chain)
{
    // Variables share objects near the top. Further down, the depth is enough to end a cycle.
    bool is_remembered = depth >= SEARCH_DEPTH;
    HashEntry *visit = is_remembered ? hash_map_insert(&search->visited, (uintptr_t)object) : NULL;
    if (visit && visit->number == NOWHERE)
        return false;
    if (visit)
        visit->number = NOWHERE;
    search->left -= WORK_OF_OBJECT;
    Way way = {find_item(search, object, depth, chain)};
    if (way.index == NO_ITEM_INDEX)
        way = (Way){find_way(search, object, object->slots, shape_slot_count(object->shape), 1, depth, chain), true};
    if (way.index == NO_ITEM_INDEX)
        return false;
    if (is_remembered)
        hash_map_remove(&search->visited, (uintptr_t)object);
    uint32_t type_id = object->shape->type_id;
    search->way = way;
    if (!family_of(search->profiler, type_id)->type)
        rare_mark(search->profiler, object, search->news.strength, way);
    if (!search->last_twin && type_id == search->root_id)
        search->last_twin = object;
    return true;
}

// The tally that counted the object before it gained its latest keys, or -1.
static int find_earlier_tally(SiteRecord *record, const Object *object)
{
    const Shape *shape = shape_has(object->shape, SHAPE_OWNED) ? NULL : object->shape->parent;
    for (; shape; shape = shape->parent) {
        int tally = shape->type_id ? site_find_tally(record, shape->type_id) : -1;
        if (tally >= 0)
            return tally;
    }
    return -1;
}

// Returns whether the site has counted an object such as `value`.
static bool search_site(Search *search, const Code *code, TypeSlot *slot, Value value)
{
    if (value == VALUE_EMPTY || !value_is_object(value) || !slot->record)
        return false;
    TypeProfiler *profiler = search->profiler;
    Object *root = value_as_object(value);
    uint32_t type_id = root->shape->type_id ?: type_id_of_object(profiler, root);
    Family family = *family_of(profiler, type_id);
    if (family.kind == TYPE_FUNCTION || (family.type && !family.describes_class))
        return true;
    int tally = site_find_tally(slot->record, type_id);
    // The keys that a function's first calls add are how it builds the object, not what is rare about it.
    if (tally < 0 && root == search->news.holder && search->news.may_add_key &&
        code->feedback->invocation_count > EARLY_CALLS)
        tally = find_earlier_tally(slot->record, root);
    if (tally < 0)
        return false;
    int64_t allowed = MAXIMUM(search->allowance / 2, LEAST_ALLOWANCE);
    search->left = allowed;
    search->root_id = type_id;
    search->last_twin = search->news.holder->shape->type_id == type_id ? search->news.holder : NULL;
    bool is_found = root == search->news.holder || value == search->found ||
                    (search->allowance > 0 && leads_to_holder(search, root, SEARCH_DEPTH, 0));
    search->allowance -= allowed - search->left;
    if (!is_found)
        return true;
    if (family.type) {
        if (!way_is_covered(profiler, family.class->fields, root, search->way, false))
            sample_instance_fields(profiler, family.class, root);
        return true;
    }
    search->found = value;
    // In a recursive type, the inner objects' fields are the outer one's.
    bool has_twin = type_id >= TYPE_ID_PLAIN && search->last_twin && search->last_twin != root;
    if (has_twin)
        tally_add_news(profiler, slot->record, (uint32_t)tally, search->last_twin, false);
    tally_add_news(profiler, slot->record, (uint32_t)tally, root, false);
    return true;
}

typedef struct {
    const ScopeRange *ranges[SCOPE_LIMIT];
    size_t count;
} OpenScopes;

// VALUE_EMPTY unless the site's variable is in an open scope, which makes it sure to have been given a value.
static Value site_value(Frame *frame, const OpenScopes *open, const Site *site)
{
    const Variable *variable = site->variable;
    if (!variable)
        return site->kind == SITE_THIS && site->value_register == REGISTER_THIS ? frame->receiver : VALUE_EMPTY;
    for (size_t index = 0; index < open->count; index++) {
        const ScopeRange *range = open->ranges[index];
        if (range->scope != variable->scope || site->instruction < range->start)
            continue;
        if (variable->storage == STORAGE_REGISTER)
            return frame_registers(frame)[variable->register_index];
        if (variable->storage == STORAGE_CONTEXT)
            return ((Context *)value_as_cell(frame_registers(frame)[range->context_register]))->slots[variable->slot];
    }
    return VALUE_EMPTY;
}

// Those that have been passed when the frame stands at `instruction`.
static size_t count_sites_before(const SideTables *tables, uint32_t instruction)
{
    size_t low = 0;
    size_t high = tables->sites.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (tables->sites.items[middle].instruction <= instruction)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// A variable's value is taken to have come from the last of its sites that has counted such an object.
static void search_frame(Search *search, Frame *frame)
{
    const SideTables *tables = frame->code->side_tables;
    uint32_t instruction = (uint32_t)(frame->pc - frame->code->instructions);
    OpenScopes open = {.count = 0};
    for (const ScopeRange *range = tables->scopes.items;
         range < tables->scopes.items + tables->scopes.count && range->start <= instruction; range++) {
        if (instruction < range->end && open.count < SCOPE_LIMIT)
            open.ranges[open.count++] = range;
    }
    HashMap searched = {0};
    size_t end = count_sites_before(tables, instruction);
    size_t nearest = search->news.is_surprise ? 1024 : 48;
    for (size_t index = end; index-- > 0;) {
        if (end - index > nearest)
            index = MINIMUM(index, FIRST_SITES - 1);
        Value value = site_value(frame, &open, &tables->sites.items[index]);
        const Site *site = &tables->sites.items[index];
        if (value == VALUE_EMPTY || !value_is_object(value))
            continue;
        bool has_other_sites = site->variable && site->variable->is_assigned;
        if (has_other_sites && hash_map_find(&searched, (uintptr_t)site->variable))
            continue;
        if (search_site(search, frame->code, &frame->code->type_slots[index], value) && has_other_sites)
            hash_map_insert(&searched, (uintptr_t)site->variable);
    }
    hash_map_free(&searched);
}

void holders_sample(TypeProfiler *profiler, Frame *frame, News news)
{
    int64_t allowance = (int64_t)work_allowance(profiler, news.is_surprise ? WORK_SURPRISE : WORK_SEARCH);
    Search search = {profiler, news, allowance, .found = value_from_cell(news.holder)};
    for (int count = 0; frame && count < (news.is_surprise ? 32 : 8); frame = frame->caller) {
        if (!frame->code)
            continue;
        count++;
        if (frame->code->type_slots && frame->code->script->profile->is_probed)
            search_frame(&search, frame);
    }
    hash_map_free(&search.visited);
    work_spend(profiler, (uint64_t)(allowance - search.allowance));
}
