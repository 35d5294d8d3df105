// form_identity.c: when two Forms are the same type.
//
// Forms are cyclic, so a hash looks only to a fixed depth, which is more than the profiler samples.
#include "clients/typings/inference/signature.h"
#include "runtime/base/pairing.h"

static uint64_t hash_form(Inference *inference, Form *form, int depth);

static uint64_t hash_structure(Inference *inference, Structure *structure, int depth)
{
    if (depth < 0)
        return 1;
    if (structure->hashes[depth])
        return structure->hashes[depth];
    uint64_t sum = key_mix_string(0, structure->name);
    VECTOR_FOR_EACH (field, &structure->fields) {
        uint64_t key = key_mix_string(field_is_optional(structure, *field), (*field)->name);
        sum += key_mix(key, hash_form(inference, (*field)->form, depth - 1));
    }
    Form *others = structure->others.form;
    return structure->hashes[depth] = key_mix(sum, others ? hash_form(inference, others, depth - 1) : 0);
}

static uint64_t hash_signature(Inference *inference, Signature *signature, int depth)
{
    if (!signature || depth < 0)
        return 1;
    if (signature->hashes[depth])
        return signature->hashes[depth];
    uint64_t hash =
        key_mix(hash_form(inference, signature->result, depth - 1), hash_signature(inference, signature->next, depth));
    VECTOR_FOR_EACH (parameter, &signature->parameters)
        hash = key_mix(hash + parameter->is_optional + 2ULL * parameter->is_rest,
                       hash_form(inference, parameter->form, depth - 1));
    return signature->hashes[depth] = hash;
}

static uint64_t hash_forms(Inference *inference, uint64_t hash, const Forms *forms, int depth)
{
    VECTOR_FOR_EACH (form, forms)
        hash = key_mix(hash, hash_form(inference, *form, depth));
    return hash;
}

static uint64_t hash_form(Inference *inference, Form *form, int depth)
{
    if (form_is_unknown(form))
        return 1;
    // An object that was too deep to look into is not written beside those that were seen.
    uint64_t hash = key_mix(0, form->structures.count ? form->kinds & ~KIND_BIT(TYPE_OBJECT) : form->kinds);
    for (Box box = 0; box < BOX_COUNT; box++)
        hash = key_mix(hash, form->elements[box] ? hash_form(inference, form->elements[box], depth) : 0);
    hash = hash_forms(inference, key_mix(hash, form->key ? hash_form(inference, form->key, depth) : 0), &form->tuple,
                      depth);
    VECTOR_FOR_EACH (word, &form->words)
        hash = hash_forms(inference, key_mix_string(hash, word->text), &word->arguments, depth);
    VECTOR_FOR_EACH (class, &form->instances)
        hash += key_mix(1, (uintptr_t) * class);
    VECTOR_FOR_EACH (class, &form->constructors)
        hash += key_mix(2, (uintptr_t) * class);
    VECTOR_FOR_EACH (structure, &form->structures)
        hash += hash_structure(inference, structure_widen(inference, *structure), depth);
    // A library's own function is one type, at whatever level it is spelt out.
    if (form->callees.count == 1 && !module_is_client(form->callees.items->module))
        return key_mix(hash, (uintptr_t)form->callees.items->source);
    return key_mix(hash, depth < 0 ? 1 : hash_signature(inference, form_signature(inference, form), depth));
}

uint64_t form_hash(Inference *inference, Form *form)
{
    return hash_form(inference, form, HASH_DEPTH - 1);
}

uint64_t structure_hash(Inference *inference, Structure *structure)
{
    return hash_structure(inference, structure, HASH_DEPTH - 1);
}

typedef struct {
    const Inference *inference;
    int depth;
    bool is_exact; // The narrow one may only know less, where a sample was empty or cut short.
} Fitting;

static bool fields_fit(Fitting fitting, const Structure *narrow, const Structure *wide);

static bool has_fitting_structure(Fitting fitting, const Structure *narrow, const Form *wide)
{
    fitting.depth--;
    VECTOR_FOR_EACH (structure, &wide->structures) {
        if (fields_fit(fitting, narrow, *structure))
            return true;
    }
    return false;
}

static bool has_same_members(const Form *narrow, const Form *wide)
{
    bool is_vague = narrow->kinds & KIND_BIT(TYPE_OBJECT);
    for (Box box = 0; box < BOX_COUNT; box++) {
        if (wide->elements[box] && !narrow->elements[box])
            return false;
    }
    return !(wide->kinds & ~narrow->kinds & ~KIND_BIT(TYPE_OBJECT)) && !wide->words.count && !wide->is_anything &&
           narrow->instances.count == wide->instances.count && narrow->callees.count == wide->callees.count &&
           !wide->constructors.count && (is_vague || narrow->structures.count == wide->structures.count);
}

static bool form_fits(Fitting fitting, const Form *narrow, const Form *wide)
{
    if (!narrow || !wide || narrow->is_anything)
        return !narrow || (wide && wide->is_anything);
    if (fitting.is_exact && !form_is_unknown(narrow) && !has_same_members(narrow, wide))
        return false;
    bool may_be_object = wide->structures.count || wide->elements[BOX_RECORD];
    bool fits = !(narrow->kinds & ~wide->kinds & ~(may_be_object ? KIND_BIT(TYPE_OBJECT) : 0)) &&
                !narrow->words.count && !narrow->constructors.count && narrow->callees.count <= wide->callees.count &&
                (!wide->tuple.count || narrow->tuple.count == wide->tuple.count) &&
                narrow->instances.count <= wide->instances.count && form_fits(fitting, narrow->key, wide->key);
    for (size_t index = 0; fits && index < narrow->instances.count; index++)
        fits = narrow->instances.items[index] == wide->instances.items[index];
    for (size_t index = 0; fits && index < narrow->callees.count; index++)
        fits = narrow->callees.items[index].source == wide->callees.items[index].source;
    for (Box box = 0; fits && box < BOX_COUNT; box++)
        fits = form_fits(fitting, narrow->elements[box], wide->elements[box]);
    for (size_t index = 0; fits && index < narrow->structures.count; index++)
        fits = has_fitting_structure(fitting, narrow->structures.items[index], wide);
    return fits;
}

static bool fields_fit(Fitting fitting, const Structure *narrow, const Structure *wide)
{
    if (fitting.depth <= 0 || narrow == wide)
        return true;
    VECTOR_FOR_EACH (field, &wide->fields) {
        const Field *own = structure_find(fitting.inference, narrow, (*field)->name);
        bool is_required = own && !field_is_optional(narrow, own);
        if (field_is_optional(wide, *field) ? fitting.is_exact && (!own || is_required) : !is_required)
            return false;
    }
    VECTOR_FOR_EACH (field, &narrow->fields) {
        const Field *other = structure_find(fitting.inference, wide, (*field)->name);
        if (!other || !form_fits(fitting, (*field)->form, other->form))
            return false;
    }
    return form_fits(fitting, narrow->others.form, wide->others.form);
}

enum { FIT_DEPTH = 3, RIVAL_LIMIT = 16, PROBED_KEY_LIMIT = 32 };

typedef ARENA_LIST(Structure *) Structures;

static bool may_change(const Structure *narrow, const Structure *wide)
{
    return !narrow->is_closed && !narrow->has_variable && !wide->has_variable;
}

bool structure_fits(const Inference *inference, const Structure *narrow, const Structure *wide)
{
    return may_change(narrow, wide) && fields_fit((Fitting){inference, FIT_DEPTH}, narrow, wide);
}

// Small structures are too often alike by chance, and one that has more keys must have them only at times.
static bool stands_for(const Inference *inference, const Structure *wide, const Structure *narrow)
{
    bool is_same_thing = (wide->is_recursive && (narrow->is_recursive || narrow->fields.count == wide->fields.count)) ||
                         (narrow->fields.count > INLINE_FIELD_LIMIT && narrow->required_count == wide->required_count);
    return may_change(narrow, wide) && (is_same_thing || narrow->fields.count == wide->fields.count) &&
           fields_fit((Fitting){inference, FIT_DEPTH, !is_same_thing}, narrow, wide);
}

// A key that any structure which it stands for has too: the least that it requires, or else its first.
static uint64_t key_of_rivals(const Structure *structure)
{
    const char *least = NULL;
    VECTOR_FOR_EACH (field, &structure->fields) {
        if (!field_is_optional(structure, *field) && (!least || strcmp((*field)->name, least) < 0))
            least = (*field)->name;
    }
    return (uintptr_t)(least ?: structure->fields.items[0]->name);
}

void structure_note(Inference *inference, Structure *structure)
{
    if (structure->fields.count < (structure->is_recursive ? 1 : 2))
        return;
    HashEntry *entry = hash_map_insert(&inference->widest, key_of_rivals(structure));
    Structures *rivals = entry->pointer = entry->pointer ?: ARENA_NEW(&inference->arena, Structures);
    VECTOR_FOR_EACH (rival, rivals) {
        if (stands_for(inference, *rival, structure))
            return;
    }
    size_t kept = 0;
    VECTOR_FOR_EACH (rival, rivals) {
        if (!stands_for(inference, structure, *rival))
            rivals->items[kept++] = *rival;
    }
    rivals->count = kept;
    if (kept < RIVAL_LIMIT)
        LIST_PUSH(&inference->arena, rivals, structure);
}

Structure *structure_widen(Inference *inference, Structure *structure)
{
    Structure *widest = structure;
    for (size_t index = 0; index < MINIMUM(structure->fields.count, PROBED_KEY_LIMIT); index++) {
        const HashEntry *entry = hash_map_find(&inference->widest, (uintptr_t)structure->fields.items[index]->name);
        const Structures *rivals = entry ? entry->pointer : &(Structures){0};
        VECTOR_FOR_EACH (rival, rivals)
            widest = *rival != widest && stands_for(inference, *rival, widest) ? *rival : widest;
    }
    return widest;
}
