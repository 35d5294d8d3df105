// form_identity.c: when two Forms are the same type.
//
// Forms are cyclic, so a hash looks only to a fixed depth, which is more than the profiler samples.
#include "clients/cli/source/pairing.h"
#include "clients/cli/typings/signature.h"

static uint64_t hash_form(Inference *inference, Form *form, int depth);

static uint64_t hash_keys(const Structure *structure)
{
    uint64_t sum = 0;
    VECTOR_FOR_EACH (field, &structure->fields)
        sum += key_mix_string(0, (*field)->name);
    return key_mix(sum, 0);
}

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
    return structure->hashes[depth] = key_mix(sum, 0);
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
        hash += hash_structure(inference, *structure, depth);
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

static bool structure_fits(const Inference *inference, const Structure *narrow, const Structure *wide, int depth);

static bool has_fitting_structure(const Inference *inference, const Structure *narrow, const Form *wide, int depth)
{
    VECTOR_FOR_EACH (structure, &wide->structures) {
        if (structure_fits(inference, narrow, *structure, depth))
            return true;
    }
    return false;
}

static bool form_fits(const Inference *inference, const Form *narrow, const Form *wide, int depth)
{
    if (!narrow || !wide)
        return !narrow;
    bool fits = !(narrow->kinds & ~wide->kinds & ~KIND_BIT(TYPE_OBJECT)) && !narrow->words.count &&
                !narrow->constructors.count && (!narrow->callees.count || wide->callees.count) &&
                narrow->instances.count <= wide->instances.count && form_fits(inference, narrow->key, wide->key, depth);
    for (size_t index = 0; fits && index < narrow->instances.count; index++)
        fits = narrow->instances.items[index] == wide->instances.items[index];
    for (Box box = 0; fits && box < BOX_COUNT; box++)
        fits = form_fits(inference, narrow->elements[box], wide->elements[box], depth);
    for (size_t index = 0; fits && index < narrow->structures.count; index++)
        fits = has_fitting_structure(inference, narrow->structures.items[index], wide, depth - 1);
    return fits;
}

static bool structure_fits(const Inference *inference, const Structure *narrow, const Structure *wide, int depth)
{
    if (depth <= 0 || narrow == wide)
        return true;
    VECTOR_FOR_EACH (field, &wide->fields) {
        const Field *own = structure_find(inference, narrow, (*field)->name);
        if (!field_is_optional(wide, *field) && (!own || field_is_optional(narrow, own)))
            return false;
    }
    VECTOR_FOR_EACH (field, &narrow->fields) {
        const Field *other = structure_find(inference, wide, (*field)->name);
        if (!other || !form_fits(inference, (*field)->form, other->form, depth))
            return false;
    }
    return true;
}

enum { FIT_DEPTH = 3 };

void structure_note_recursive(Inference *inference, Structure *structure)
{
    HashEntry *entry = hash_map_insert(&inference->recursive, hash_keys(structure));
    if (!entry->pointer || structure_fits(inference, entry->pointer, structure, FIT_DEPTH))
        entry->pointer = structure;
}

Structure *structure_widen(Inference *inference, Structure *structure)
{
    const HashEntry *entry = hash_map_find(&inference->recursive, hash_keys(structure));
    bool fits = entry && !structure->is_closed && structure_fits(inference, structure, entry->pointer, FIT_DEPTH);
    return fits ? entry->pointer : structure;
}
