#include "protocol/profile/compare/differences.h"

#include "runtime/base/pairing.h"

// One member of a union, or with no type a mark such as NaN.
typedef struct {
    const char *name;
    const Type *type;
} Member;

typedef VECTOR(Member) Members;

typedef struct {
    Buffer path;
    HashMap *alike;
    Differences found;
} Search;

typedef enum { STEP_FIELD, STEP_ITEM, STEP_KEY, STEP_ELEMENT } StepKind;

// A way into a container.
typedef struct {
    StepKind kind;
    const char *field;
    uint32_t item;
} Step;

static const char *member_name(const Type *type)
{
    static const char *const names[TYPE_KIND_COUNT] = {
        [TYPE_RECURSIVE] = "object", [TYPE_RECORD] = "object",   [TYPE_ARRAY] = "Array",      [TYPE_MAP] = "Map",
        [TYPE_SET] = "Set",          [TYPE_PROMISE] = "Promise", [TYPE_FUNCTION] = "Function"};
    if (type->kind != TYPE_INSTANCE && type->kind != TYPE_CONSTRUCTOR)
        return names[type->kind] ?: type_kind_names[type->kind];
    const TypeClass *class = type->class;
    while (class && !*class->name)
        class = class->base;
    return class ? class->name : "(anonymous)";
}

static const char *member_prefix(const Member *member)
{
    return member->type && member->type->kind == TYPE_CONSTRUCTOR ? "typeof " : "";
}

static int compare_names(const Member *a, const Member *b)
{
    return strcmp(member_prefix(a), member_prefix(b)) ?: strcmp(a->name, b->name);
}

static int compare_members(const void *first, const void *second)
{
    const Member *a = first;
    const Member *b = second;
    return compare_names(a, b) ?: COMPARE_NUMBERS((uintptr_t)a->type, (uintptr_t)b->type);
}

static void add_members(Members *members, const Type *type)
{
    for (uint32_t index = 0; index < type_member_count(type); index++)
        VECTOR_PUSH(members, (Member){member_name(type_member(type, index)), type_member(type, index)});
}

static void add_site(Members *members, const ProfileSite *site)
{
    VECTOR_FOR_EACH (observed, &site->observed) {
        if (observed->type)
            add_members(members, observed->type);
        else
            VECTOR_PUSH(members, (Member){observed->name});
    }
    if (site->nan)
        VECTOR_PUSH(members, (Member){"NaN"});
}

static void sort_distinct(Members *members)
{
    if (!members->count)
        return;
    qsort(members->items, members->count, sizeof(Member), compare_members);
    size_t kept = 1;
    for (size_t index = 1; index < members->count; index++) {
        if (compare_members(&members->items[kept - 1], &members->items[index]))
            members->items[kept++] = members->items[index];
    }
    members->count = kept;
}

// The sorted members from `start` on that have one name. It borrows their memory.
static Members run_at(const Members *members, size_t start)
{
    Members run = {.items = members->items + start};
    while (start + run.count < members->count && !compare_names(run.items, run.items + run.count))
        run.count++;
    return run;
}

static char *list_names(const Members *members)
{
    CLEANUP(buffer_free) Buffer text = {0};
    for (size_t index = 0; index < members->count; index += run_at(members, index).count) {
        const Member *member = &members->items[index];
        buffer_format(&text, "%s%s%s", index ? " | " : "", member_prefix(member), member->name);
    }
    return memory_copy_string(members->count ? buffer_string(&text) : "unknown");
}

static int compare_part_name(const void *name, const void *part)
{
    return type_name_compare(name, ((const TypePart *)part)->name);
}

static const Type *follow(const Type *type, Step step)
{
    if (step.kind == STEP_ITEM)
        return type->parts[step.item].type;
    if (step.kind != STEP_FIELD)
        return step.kind == STEP_KEY ? type->key : type->element;
    if (type->kind != TYPE_OBJECT || !type->part_count)
        return NULL;
    const TypePart *part = bsearch(step.field, type->parts, type->part_count, sizeof *part, compare_part_name);
    return part ? part->type : NULL;
}

// False if the containers do not tell what lies there, because they were cut short.
static bool gather(const Members *containers, Step step, Members *inner)
{
    bool is_known = true;
    VECTOR_FOR_EACH (member, containers) {
        const Type *type = member->type;
        const Type *found = type ? follow(type, step) : NULL;
        if (found)
            add_members(inner, found);
        else if (!type || type->truncated || type->kind == TYPE_RECURSIVE || (step.kind == STEP_FIELD && type->element))
            is_known = false;
        else if (step.kind == STEP_FIELD)
            VECTOR_PUSH(inner, (Member){"(absent)"});
    }
    return is_known || inner->count;
}

static void search_members(Search *search, Members sides[SIDE_COUNT]);

static void search_step(Search *search, const Members containers[SIDE_COUNT], Step step, const char *label)
{
    Members inner[SIDE_COUNT] = {0};
    if (gather(&containers[BEFORE], step, &inner[BEFORE]) && gather(&containers[AFTER], step, &inner[AFTER])) {
        size_t size = search->path.size;
        if (step.kind == STEP_ITEM)
            buffer_format(&search->path, "[%u]", step.item);
        else
            buffer_format(&search->path, "%s%s", label, step.field ?: "");
        search_members(search, inner);
        search->path.size = size;
    }
    VECTOR_FREE(&inner[BEFORE]);
    VECTOR_FREE(&inner[AFTER]);
}

static void search_fields(Search *search, const Members objects[SIDE_COUNT])
{
    Members keys = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        VECTOR_FOR_EACH (member, &objects[side]) {
            const Type *type = member->type;
            for (uint32_t index = 0; type && type->kind == TYPE_OBJECT && index < type->part_count; index++)
                VECTOR_PUSH(&keys, (Member){type->parts[index].name});
        }
    }
    sort_distinct(&keys);
    VECTOR_FOR_EACH (key, &keys)
        search_step(search, objects, (Step){STEP_FIELD, key->name}, ".");
    VECTOR_FREE(&keys);
}

// Zero unless all are tuples of one length.
static uint32_t tuple_length(const Members arrays[SIDE_COUNT])
{
    uint32_t length = arrays[BEFORE].items->type ? arrays[BEFORE].items->type->part_count : 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        VECTOR_FOR_EACH (member, &arrays[side]) {
            if (!member->type || member->type->kind != TYPE_ARRAY || member->type->part_count != length)
                return 0;
        }
    }
    return length;
}

// All of these members have one name.
static void search_inside(Search *search, const Members containers[SIDE_COUNT])
{
    const char *name = containers[BEFORE].items->name;
    if (!strcmp(name, "Function") || !strcmp(name, "accessor"))
        return;
    uint32_t length = tuple_length(containers);
    for (uint32_t item = 0; item < length; item++)
        search_step(search, containers, (Step){STEP_ITEM, .item = item}, NULL);
    if (length)
        return;
    search_fields(search, containers);
    search_step(search, containers, (Step){STEP_KEY}, "<key>");
    const char *label = !strcmp(name, "Array") ? "[]" : !strcmp(name, "object") ? "[key]" : "<value>";
    search_step(search, containers, (Step){STEP_ELEMENT}, label);
}

static void note_names(Search *search, const Members sides[SIDE_COUNT])
{
    Difference difference = {.names = {list_names(&sides[BEFORE]), list_names(&sides[AFTER])}};
    if (strcmp(difference.names[BEFORE], difference.names[AFTER]) != 0) {
        difference.path = memory_copy_string(buffer_string(&search->path));
        VECTOR_PUSH(&search->found, difference);
    } else {
        free(difference.names[BEFORE]);
        free(difference.names[AFTER]);
    }
}

static void search_members(Search *search, Members sides[SIDE_COUNT])
{
    uint64_t key = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        sort_distinct(&sides[side]);
        VECTOR_FOR_EACH (member, &sides[side])
            key = member->type ? key_mix(key, (uintptr_t)member->type) : key_mix_string(key, member->name);
        key = key_mix(key, sides[side].count);
    }
    size_t earlier = search->found.count;
    if (earlier == DIFFERENCE_LIMIT || hash_map_find(search->alike, key))
        return;
    note_names(search, sides);
    for (size_t before = 0, after = 0; before < sides[BEFORE].count && after < sides[AFTER].count;) {
        const Members runs[SIDE_COUNT] = {run_at(&sides[BEFORE], before), run_at(&sides[AFTER], after)};
        int order = compare_names(runs[BEFORE].items, runs[AFTER].items);
        if (!order)
            search_inside(search, runs);
        before += order <= 0 ? runs[BEFORE].count : 0;
        after += order >= 0 ? runs[AFTER].count : 0;
    }
    if (search->found.count == earlier)
        hash_map_insert(search->alike, key);
}

Differences differences_find(const SiteList sites[SIDE_COUNT], HashMap *alike)
{
    Search search = {.alike = alike};
    Members sides[SIDE_COUNT] = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        VECTOR_FOR_EACH (site, &sites[side])
            add_site(&sides[side], *site);
    }
    search_members(&search, sides);
    VECTOR_FREE(&sides[BEFORE]);
    VECTOR_FREE(&sides[AFTER]);
    buffer_free(&search.path);
    return search.found;
}

void differences_free(Differences *differences)
{
    VECTOR_FOR_EACH (difference, differences) {
        free(difference->path);
        free(difference->names[BEFORE]);
        free(difference->names[AFTER]);
    }
    VECTOR_FREE(differences);
}

static bool any_site_saw(const SiteList *sites, const char *name)
{
    VECTOR_FOR_EACH (site, sites) {
        VECTOR_FOR_EACH (observed, &(*site)->observed) {
            if (!strcmp(observed->name, name))
                return true;
        }
    }
    return false;
}

bool site_has_new_name(const ProfileSite *site, const SiteList *others)
{
    VECTOR_FOR_EACH (observed, &site->observed) {
        if (!any_site_saw(others, observed->name))
            return true;
    }
    return false;
}
