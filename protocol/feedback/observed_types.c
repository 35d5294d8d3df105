#include "protocol/feedback/observed_types.h"

#include "protocol/feedback/snapshot.h"
#include "protocol/feedback/type_domains.h"
#include "runtime/include/inspect.h"
#include "runtime/types/type_text.h"

static Profile *profile_of_script(ObservedTypes *observed, TypeSession *session, uint32_t script_id)
{
    HashEntry *entry = hash_map_insert(&observed->profiles, script_id);
    if (!entry->pointer) {
        entry->pointer = NEW(Profile);
        recording_snapshot(client_vm(observed->client), session,
                           &(SnapshotOptions){SOURCES_NONE, .script_id = script_id, .is_for_client = true},
                           entry->pointer);
    }
    return entry->pointer;
}

// The other scripts of the snapshot are there only because a type refers to them, and have no functions.
static const ProfileFunction *function_at(const Profile *profile, uint32_t offset)
{
    const ProfileFunction *function = NULL;
    for (uint32_t script = 1; !function && script <= profile->scripts.count; script++)
        function = profile_function_at(profile, (Place){script, offset});
    return function;
}

static const char *label_of(const ProfileSite *site)
{
    bool is_named = site->name && (site->kind == PROFILE_SITE_PARAMETER || site->kind == PROFILE_SITE_ASSIGNMENT);
    return is_named ? site->name : profile_site_kind_names[site->kind];
}

// The sites of one label are joined, such as a variable's assignments. Labels are interned, or static.
static Value describe_sites(Vm *vm, Profile *profile, const ProfileFunction *function)
{
    CLEANUP(hash_map_free) HashMap types = {0};
    VECTOR_FOR_EACH (site, &function->sites) {
        HashEntry *entry = hash_map_insert(&types, (uintptr_t)label_of(site));
        const Type *type = profile_site_type(profile, site);
        entry->pointer = (void *)(entry->pointer ? type_join(&profile->types, entry->pointer, type) : type);
    }
    Value object = make_object(vm);
    VECTOR_FOR_EACH (site, &function->sites) {
        const HashEntry *entry = hash_map_find(&types, (uintptr_t)label_of(site));
        if (!entry)
            continue;
        CLEANUP(buffer_free) Buffer spelling = {0};
        type_text_append(&spelling, profile, entry->pointer, SITE_TEXT_LIMIT);
        CLEANUP(text_free) Text label = lossless_decode(label_of(site));
        CLEANUP(text_free) Text text = lossless_decode(buffer_string(&spelling));
        make_property(vm, object, label, make_string(vm, text));
        hash_map_remove(&types, entry->key);
    }
    return object;
}

Value observed_types_of(ObservedTypes *observed, Value function)
{
    TypeSession *session = feedback_session_of(observed->client);
    Place place = type_profile_place_of_function(function);
    if (!session || !place.script)
        return VALUE_UNDEFINED;
    Profile *profile = profile_of_script(observed, session, place.script);
    const ProfileFunction *found = function_at(profile, place.offset);
    return found && found->sites.count ? describe_sites(client_vm(observed->client), profile, found) : VALUE_UNDEFINED;
}

void observed_types_free(ObservedTypes *observed)
{
    HASH_MAP_FOR_EACH (entry, &observed->profiles) {
        profile_free(entry->pointer);
        free(entry->pointer);
    }
    hash_map_free(&observed->profiles);
}
