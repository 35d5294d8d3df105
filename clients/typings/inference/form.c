// form.c: makes Forms of observed Types. type_cluster.h decides what reads as one, and this file ties recursion.
#include "clients/typings/inference/form.h"

#include "clients/typings/evidence/class_origin.h"
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/inference/iterators.h"
#include "runtime/base/pairing.h"
#include "runtime/types/type_cluster.h"

enum { SUMMARY_KEY_LIMIT = 40 }; // With more, a summary of unlike objects lists only the keys that all of them have.

// The structures that enclose the type being added, innermost first.
typedef struct Enclosing {
    const struct Enclosing *outer;
    Structure *structure;
    const char *field;
} Enclosing;

typedef struct {
    Inference *inference;
    Reading reading;
    const Enclosing *enclosing;
} Folding;

static void add_type(Folding folding, Form *form, const Type *type);

void inference_free(Inference *inference)
{
    HashMap *maps[] = {&inference->fields, &inference->class_structures, &inference->signatures,
                       &inference->traits, &inference->class_models,     &inference->definitions,
                       &inference->widest};
    for (size_t index = 0; index < COUNT_OF(maps); index++)
        hash_map_free(maps[index]);
    arena_free(&inference->arena);
}

TypeTable *inference_types(const Inference *inference)
{
    return &inference->project->profile->types;
}

char *inference_format(Inference *inference, const char *format, ...)
{
    CLEANUP(buffer_free) Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return arena_copy_string(&inference->arena, buffer_string(&text));
}

Form *form_new(Inference *inference, unsigned level)
{
    Form *form = ARENA_NEW(&inference->arena, Form);
    form->level = (uint8_t)level;
    return form;
}

Form *form_of(Inference *inference, const Type *type, unsigned level, Reading reading)
{
    Form *form = form_new(inference, level);
    add_type((Folding){inference, reading}, form, type);
    return form;
}

Form *form_of_word(Inference *inference, Word word)
{
    Form *form = form_new(inference, 0);
    LIST_PUSH(&inference->arena, &form->words, word);
    return form;
}

Form *form_element(Inference *inference, Form *form, Box box)
{
    if (box == BOX_MAP && !form->key)
        form->key = form_new(inference, form->level);
    if (!form->elements[box]) {
        form->elements[box] = form_new(inference, form->level);
        form->elements[box]->is_result = box == BOX_PROMISE;
    }
    return form->elements[box];
}

Box box_of_kind(TypeKind kind)
{
    _Static_assert(TYPE_PROMISE - TYPE_RECORD == BOX_PROMISE, "the containers are in the same order");
    return kind >= TYPE_RECORD && kind <= TYPE_PROMISE ? (Box)(kind - TYPE_RECORD) : BOX_COUNT;
}

bool form_has_objects(const Form *form)
{
    for (Box box = 0; box < BOX_COUNT; box++) {
        if (form->elements[box])
            return true;
    }
    return form->kinds & (KIND_BIT(TYPE_OBJECT) | KIND_BIT(TYPE_FUNCTION)) || form->instances.count ||
           form->constructors.count || form->structures.count || form->words.count || form->callees.count ||
           form->signature;
}

bool form_is_unknown(const Form *form)
{
    return form->is_anything || (!form->kinds && !form_has_objects(form));
}

Structure *structure_new(Inference *inference)
{
    return ARENA_NEW(&inference->arena, Structure);
}

static uint64_t field_key(const Structure *structure, const char *name)
{
    return key_mix(key_mix(0, (uintptr_t)structure), (uintptr_t)name);
}

Field *structure_find(const Inference *inference, const Structure *structure, const char *name)
{
    const HashEntry *entry = hash_map_find(&inference->fields, field_key(structure, name));
    return entry ? entry->pointer : NULL;
}

Field *structure_field(Inference *inference, Structure *structure, const char *name, unsigned level)
{
    HashEntry *entry = hash_map_insert(&inference->fields, field_key(structure, name));
    if (!entry->pointer) {
        entry->pointer = arena_copy(&inference->arena, &(Field){name, form_new(inference, level)}, sizeof(Field));
        LIST_PUSH(&inference->arena, &structure->fields, entry->pointer);
    }
    return entry->pointer;
}

void structure_make_optional(Structure *structure, Field *field)
{
    if (field_is_optional(structure, field))
        return;
    field->count = 0;
    structure->required_count--;
}

static void include_structure(Inference *inference, Form *form, Structure *structure)
{
    VECTOR_FOR_EACH (known, &form->structures) {
        if (*known == structure)
            return;
    }
    LIST_PUSH(&inference->arena, &form->structures, structure);
}

static void refer_back(Inference *inference, Form *form, Structure *structure)
{
    structure->needs_name = structure->is_recursive = true;
    include_structure(inference, form, structure);
}

static void admit_others(Inference *inference, Structure *structure, const Type *object, unsigned level)
{
    if (!type_is_open(object))
        return;
    Field *others = &structure->others;
    others->form = others->form ?: form_new(inference, level);
    others->form->is_anything |= object->truncated;
    others->pending = type_join(inference_types(inference), others->pending, object->element);
}

// Counts an object's keys. The types of its fields wait, to be folded together with those of its likes.
static void admit(Inference *inference, Structure *structure, const Type *object, unsigned level)
{
    CLEANUP(memory_release) TypePart *parts = type_fields_in_order(object);
    structure->count++;
    structure->required_count = 0;
    for (uint32_t index = 0; index < object->part_count; index++) {
        Field *field = structure_field(inference, structure, parts[index].name, level);
        const Type *type = parts[index].type;
        field->is_readonly = type && type->kind == TYPE_ACCESSOR && !type->setter;
        field->pending = type_join(inference_types(inference), field->pending, type);
        structure->required_count += ++field->count == structure->count;
    }
    admit_others(inference, structure, object, level);
}

static void fold_fields(Folding folding, Structure *structure)
{
    for (size_t index = 0; index < structure->fields.count + (structure->others.form != NULL); index++) {
        Field *field = index < structure->fields.count ? structure->fields.items[index] : &structure->others;
        const Type *pending = field->pending;
        field->pending = NULL;
        Enclosing enclosing = {folding.enclosing, structure, field->name};
        add_type((Folding){folding.inference, folding.reading & READ_AS_INPUT, &enclosing}, field->form, pending);
    }
}

static bool resembles(const Inference *inference, const Structure *structure, const Type *object)
{
    KeyOverlap overlap = {.keys = object->part_count, .required = structure->required_count};
    for (uint32_t index = 0; index < object->part_count; index++) {
        const Field *field = structure_find(inference, structure, object->parts[index].name);
        overlap.known += field != NULL;
        overlap.shared += field && !field_is_optional(structure, field);
    }
    return !structure->is_closed && cluster_admits(overlap);
}

// An object is another node of an enclosing structure if it is like it, and has the field that led here.
static Structure *find_enclosing_like(Folding folding, const Type *object)
{
    for (const Enclosing *at = folding.enclosing; at; at = at->outer) {
        bool has_field = at->field ? type_find_field(object, at->field) != NULL : object->element != NULL;
        if (has_field && at->structure->required_count > 1 && object->part_count > 1 &&
            resembles(folding.inference, at->structure, object))
            return at->structure;
    }
    return NULL;
}

static void add_recursive(Folding folding, Form *form, const Type *reference)
{
    for (const Enclosing *at = folding.enclosing; at; at = at->outer) {
        uint32_t found = 0;
        while (found < reference->part_count &&
               structure_find(folding.inference, at->structure, reference->parts[found].name))
            found++;
        if (found == reference->part_count) {
            refer_back(folding.inference, form, at->structure);
            return;
        }
    }
    form->kinds |= KIND_BIT(TYPE_OBJECT);
}

static Structure *structure_of_cluster(Inference *inference, const Cluster *cluster, bool is_summary, unsigned level)
{
    Structure *structure = structure_new(inference);
    VECTOR_FOR_EACH (object, &cluster->objects)
        admit(inference, structure, *object, level);
    if (is_summary && structure->fields.count > SUMMARY_KEY_LIMIT) {
        size_t kept = 0;
        VECTOR_FOR_EACH (field, &structure->fields) {
            if (!field_is_optional(structure, *field))
                structure->fields.items[kept++] = *field;
        }
        structure->fields.count = kept;
    }
    return structure;
}

// Takes out the objects that belong to a structure which the form has already, such as one that encloses it.
static void admit_to_known(Folding folding, Form *form, TypeList *objects)
{
    VECTOR_FOR_EACH (object, objects) {
        Structure *enclosing = find_enclosing_like(folding, *object);
        if (enclosing)
            refer_back(folding.inference, form, enclosing);
    }
    size_t kept = 0;
    VECTOR_FOR_EACH (object, objects) {
        Structure *like = NULL;
        for (size_t index = 0; !like && index < form->structures.count; index++) {
            Structure *known = form->structures.items[index];
            if (resembles(folding.inference, known, *object) ||
                (folding.reading & READ_AS_OPTIONS && !known->is_closed))
                like = known;
        }
        if (like)
            admit(folding.inference, like, *object, form->level);
        else
            objects->items[kept++] = *object;
    }
    objects->count = kept;
}

static ClusterRule rule_of(Reading reading)
{
    if (reading & READ_AS_MAP)
        return CLUSTER_AS_RECORD;
    return reading & READ_AS_OPTIONS ? CLUSTER_AS_ONE : CLUSTER_BY_KEYS;
}

// Adds the objects and the record among the members of `type`.
static void add_objects(Folding folding, Form *form, const Type *type)
{
    Inference *inference = folding.inference;
    ClusterRule rule = rule_of(folding.reading);
    CLEANUP(union_objects_free) UnionObjects found = union_objects_of(inference_types(inference), type, rule);
    bool has_objects = found.objects.count;
    admit_to_known(folding, form, &found.objects);
    size_t known_count = form->structures.count;
    CLEANUP(clusters_free) Clusters clusters = clusters_of(inference_types(inference), &found, rule);
    for (size_t index = 0; index < clusters.count; index++)
        include_structure(inference, form,
                          structure_of_cluster(inference, &clusters.items[index], clusters.is_summary, form->level));
    if (found.has_record) {
        Form *values = form_element(inference, form, BOX_RECORD);
        values->is_anything |= found.has_any_values;
        add_type((Folding){inference, folding.reading & READ_AS_INPUT, folding.enclosing}, values, found.values);
    }
    for (size_t index = 0; has_objects && index < form->structures.count; index++) {
        fold_fields(folding, form->structures.items[index]);
        if (index >= known_count)
            structure_note(inference, form->structures.items[index]);
    }
}

// A class that cannot be named is written as its public fields and methods.
static Structure *structure_of_class(Inference *inference, const TypeClass *class)
{
    HashEntry *entry = hash_map_insert(&inference->class_structures, (uintptr_t) class);
    if (entry->pointer)
        return entry->pointer;
    Structure *structure = entry->pointer = structure_new(inference);
    *structure = (Structure){.count = 1, .needs_name = true, .is_closed = true};
    if (*class->name && !module_is_client(project_module_at(inference->project, class->place)))
        structure->name = class->name;
    const Type *all = NULL;
    for (; class; class = class->base)
        all = type_join_fields(inference_types(inference), all,
                               type_join_fields(inference_types(inference), class->fields, class->members));
    // A stand-in's data is the test's own business, if it has methods.
    bool has_methods = false;
    for (uint32_t index = 0; all && !structure->name && index < all->part_count; index++)
        has_methods |= kinds_of(all->parts[index].type) == KIND_BIT(TYPE_FUNCTION);
    for (uint32_t index = 0; all && index < all->part_count; index++) {
        const TypePart *part = &all->parts[index];
        if (strchr("_[", *part->name) || (has_methods && kinds_of(part->type) != KIND_BIT(TYPE_FUNCTION)))
            continue;
        Field *field = structure_field(inference, structure, part->name, 1);
        field->count = 1;
        field->pending = part->type;
    }
    admit_others(inference, structure, all, 1);
    fold_fields((Folding){inference}, structure);
    return structure;
}

static bool can_name(void *inference, const TypeClass *class)
{
    return class_can_be_named(inference, class);
}

static void add_class(Inference *inference, Classes *classes, TypeClass *class, bool folds)
{
    VECTOR_FOR_EACH (known, classes) {
        TypeClass *both =
            folds || *known == class ? cluster_classes(*known, class, &(ClassNames){can_name, inference}) : NULL;
        if (both) {
            *known = both;
            return;
        }
    }
    LIST_PUSH(&inference->arena, classes, class);
}

static void add_instance(Inference *inference, Form *form, const Type *instance)
{
    if (iterators_add_instance(inference, form, instance))
        return;
    TypeClass *class = instance->class;
    TypeClass *named = class_nearest_named(inference, class);
    if (named)
        add_class(inference, &form->instances, named, true);
    else if (module_is_recorded(project_module_at(inference->project, class->place)))
        include_structure(inference, form, structure_of_class(inference, class));
    else
        form->kinds |= KIND_BIT(TYPE_OBJECT);
}

static void add_function(Inference *inference, Form *form, const Type *type)
{
    TypeClass *named = type->kind == TYPE_CONSTRUCTOR ? class_nearest_named(inference, type->class) : NULL;
    Callee callee = type->kind == TYPE_FUNCTION ? project_callee(inference->project, type->place) : (Callee){0};
    if (named)
        add_class(inference, &form->constructors, named, false);
    else if (callee.source || callee.recorded)
        LIST_PUSH(&inference->arena, &form->callees, callee);
    else
        form->kinds |= KIND_BIT(TYPE_FUNCTION);
}

static void add_container(Folding folding, Form *form, const Type *type)
{
    Inference *inference = folding.inference;
    Box box = box_of_kind(type->kind);
    if (box == BOX_ARRAY && !form->elements[box]) {
        for (uint32_t index = 0; index < type->part_count; index++)
            LIST_PUSH(&inference->arena, &form->tuple, form_new(inference, form->level));
    }
    if (box == BOX_ARRAY && form->tuple.count != type->part_count)
        form->tuple.count = 0;
    // What an async function resolves with is read as its result would be.
    folding.reading &= box == BOX_PROMISE ? READ_AS_INPUT | READ_AS_MAP : READ_AS_INPUT;
    add_type(folding, form_element(inference, form, box), type->element);
    if (box == BOX_MAP)
        add_type(folding, form->key, type->key);
    for (uint32_t index = 0; box == BOX_ARRAY && index < form->tuple.count; index++)
        add_type(folding, form->tuple.items[index], type->parts[index].type);
}

static void add_member(Folding folding, Form *form, const Type *member)
{
    if (member->kind == TYPE_RECURSIVE)
        add_recursive(folding, form, member);
    else if (member->kind == TYPE_INSTANCE)
        add_instance(folding.inference, form, member);
    else if (member->kind == TYPE_FUNCTION || member->kind == TYPE_CONSTRUCTOR)
        add_function(folding.inference, form, member);
    else if (box_of_kind(member->kind) != BOX_COUNT)
        add_container(folding, form, member);
    else if (member->kind != TYPE_ACCESSOR)
        form->kinds |= KIND_BIT(member->kind);
}

static void add_type(Folding folding, Form *form, const Type *type)
{
    // A getter may return the very object that it is a field of.
    unsigned depth = 0;
    for (const Enclosing *at = folding.enclosing; at; at = at->outer)
        depth++;
    if (depth < HASH_DEPTH)
        type = evidence_through_getters(folding.inference->project, type);
    bool has_objects = false;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (member->kind == TYPE_RECORD || (member->kind == TYPE_OBJECT && !type_is_unseen_object(member)))
            has_objects = true;
        else
            add_member(folding, form, member);
    }
    if (has_objects)
        add_objects(folding, form, type);
}
