// transfer.c: copies counts, sites, calls and caches from the functions that ran to the originals that own them.
#include "protocol/profile/projection/internal.h"

typedef struct {
    const Projection *projection;
    Profile *profile;
    const Type **default_exports;
    const ProfileFunction **recorded; // For each function that ran. NULL where the profile does not list it.
    ProfileFunction *outs;            // For each original function.
    HashMap landmarks;                // From a place and a role in the text that ran to a landmark's index plus one.
} Transfer;

static const char *intern_text(TypeTable *table, Text text)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    lossless_append(&bytes, text);
    return type_table_name(table, buffer_string(&bytes));
}

const char *function_name_in(TypeTable *table, const FunctionRecord *record)
{
    const Name *name = record->name ?: record->inferred_name;
    return intern_text(table, name ? name->text : text_from_ascii(""));
}

static uint64_t landmark_place(uint32_t offset, Role role)
{
    return ((uint64_t)offset + 1) << 8 | role;
}

// Arrows inside one another may return at one place, so an arrow's `return` goes by its start.
static uint32_t site_place(const FunctionRecord *function, uint32_t offset, Role role)
{
    return role == ROLE_RETURN && function->has_expression_body ? function->start : offset;
}

// A binding has a site at its start, and may have a cache at its name.
static void index_landmarks(Transfer *transfer)
{
    const Landmarks *landmarks = &transfer->projection->ran_landmarks;
    for (size_t index = 0; index < landmarks->count; index++) {
        const Landmark *landmark = &landmarks->items[index];
        bool has_site = landmark->role > ROLE_CALL;
        if (has_site)
            hash_map_insert(
                &transfer->landmarks,
                landmark_place(site_place(landmark->function, landmark->site_start, landmark->role), landmark->role))
                ->number = index + 1;
        if (!has_site || landmark->role == ROLE_BINDING) {
            Role role = landmark->role == ROLE_CALL ? ROLE_CALL : ROLE_NONE;
            hash_map_insert(&transfer->landmarks, landmark_place(landmark->offset, role))->number = index + 1;
        }
    }
}

typedef struct {
    const Landmark *ran;
    const Landmark *original; // NULL if there is no counterpart.
    ProfileFunction *out;
} Counterpart;

static ProfileFunction *out_of(const Transfer *transfer, const Pairing *original)
{
    return &transfer->outs[original - transfer->projection->original_functions.items];
}

static Counterpart find_counterpart(const Transfer *transfer, uint32_t offset, Role role)
{
    const Projection *projection = transfer->projection;
    const HashEntry *entry = hash_map_find(&transfer->landmarks, landmark_place(offset, role));
    uint32_t partner = entry ? projection->ran_sequence.partners[entry->number - 1] : NO_PARTNER;
    if (partner == NO_PARTNER)
        return (Counterpart){0};
    const Landmark *original = &projection->original_landmarks.items[partner];
    return (Counterpart){&projection->ran_landmarks.items[entry->number - 1], original,
                         out_of(transfer, pairing_of(original->function))};
}

static ProfileSite *add_site(ProfileFunction *out, const ProfileSite *site, ProfileSiteKind kind, uint32_t offset)
{
    ProfileSite copy = {kind, offset, .truncated = site->truncated, .nan = site->nan};
    VECTOR_FOR_EACH (observed, &site->observed)
        VECTOR_PUSH(&copy.observed, *observed);
    VECTOR_PUSH(&out->sites, copy);
    return &VECTOR_LAST(&out->sites);
}

// A compiler may wrap a value, as in `return [2, value]`, or build it up from an empty literal.
static bool is_same_value(const Landmark *ran, const Landmark *original)
{
    bool is_container = ran->value == VALUE_ARRAY || ran->value == VALUE_OBJECT;
    return ran->value == original->value || ran->value == VALUE_OPEN ||
           (original->value == VALUE_OPEN && !is_container);
}

// What `if (name === void 0) name = value` assigned: the first assignment to the parameter, if it ran that often.
static const ProfileSite *find_lowered_default(const ProfileFunction *function, const ProfileSite *parameter,
                                               uint64_t count)
{
    VECTOR_FOR_EACH (site, &function->sites) {
        if (site->kind == PROFILE_SITE_ASSIGNMENT && site->name == parameter->name)
            return profile_site_count(site) == count ? site : NULL;
    }
    return NULL;
}

// A parameter is recorded after its default. False if what the default gave is not known.
static bool apply_lowered_default(ProfileSite *copy, const ProfileFunction *function, const ProfileSite *parameter)
{
    VECTOR_FOR_EACH (observed, &copy->observed) {
        if (!observed->type || observed->type->kind != TYPE_UNDEFINED)
            continue;
        const ProfileSite *fallback = find_lowered_default(function, parameter, observed->count);
        if (!fallback)
            return false;
        copy->defaulted = observed->count;
        *observed = VECTOR_LAST(&copy->observed);
        copy->observed.count--;
        VECTOR_FOR_EACH (given, &fallback->observed)
            VECTOR_PUSH(&copy->observed, *given);
        break;
    }
    return true;
}

static void transfer_binding(Transfer *transfer, const ProfileFunction *function, const ProfileSite *site)
{
    Counterpart to = find_counterpart(transfer, site->offset, ROLE_BINDING);
    const Landmark *original = to.original;
    if (!original)
        return;
    bool is_parameter = original->is_parameter;
    // A parameter may become a variable, but not the reverse.
    if (is_parameter ? !to.ran->is_parameter && !to.ran->is_declared
                     : to.ran->is_parameter || !is_same_value(to.ran, original))
        return;
    uint32_t file = pairing_of(original->function)->original;
    if (original->name && name_is(original->name, "*default*")) {
        transfer->default_exports[file] = profile_site_type(transfer->profile, site);
        return;
    }
    ProfileSite *copy =
        add_site(to.out, site, is_parameter ? PROFILE_SITE_PARAMETER : PROFILE_SITE_ASSIGNMENT, original->site_start);
    Text text = transfer->projection->originals.items[file].text;
    uint32_t name_end = MINIMUM(original->site_end, original->site_start + PROFILE_SITE_NAME_LIMIT);
    copy->name = intern_text(&transfer->profile->types, text_slice(text, original->site_start, name_end));
    if (!is_parameter)
        return;
    copy->argument = original->argument;
    copy->rest = original->is_rest;
    copy->destructured = original->is_destructured;
    copy->defaulted = site->defaulted;
    bool is_lowered = original->has_default && to.ran->is_parameter && !to.ran->has_default;
    if (is_lowered && !apply_lowered_default(copy, function, site)) {
        VECTOR_FREE(&copy->observed);
        to.out->sites.count--;
    }
}

static bool returns_the_same(const Transfer *transfer, Counterpart exit)
{
    const Landmark *value = find_counterpart(transfer, exit.ran->value_offset, ROLE_CALL).original;
    const Landmark *name = find_counterpart(transfer, exit.ran->value_offset, ROLE_NONE).original;
    return (value && value->offset == exit.original->value_offset) ||
           (name && name->offset == exit.original->value_offset);
}

// A minifier joins and drops `return` statements. Where their number has changed, only one of the same expression
// counts.
static void transfer_exit(Transfer *transfer, const Pairing *ran, const ProfileSite *site, Role role)
{
    const Pairing *owner = ran->owner;
    if (role != ROLE_THROW && (!owner || owner->body != ran || !owner->has_own_exits))
        return;
    bool is_reshaped = role == ROLE_RETURN && ran->return_count != owner->return_count;
    bool is_implicit = role == ROLE_RETURN && !ran->record->has_expression_body &&
                       site->offset == function_return_position(ran->record);
    if (is_implicit) {
        if (!is_reshaped && !owner->record->has_expression_body && !owner->record->is_default_constructor)
            add_site(out_of(transfer, owner), site, site->kind, function_return_position(owner->record));
        return;
    }
    Counterpart to = find_counterpart(transfer, site_place(ran->record, site->offset, role), role);
    if (to.original && is_same_value(to.ran, to.original) && (!is_reshaped || returns_the_same(transfer, to)))
        add_site(to.out, site, site->kind, to.original->site_start);
}

// Both a wrapper and the function in it may have the receiver.
static void transfer_receiver(Transfer *transfer, const Pairing *ran, const ProfileSite *site)
{
    const Pairing *owner = ran->owner;
    if (!owner || (ran != owner->counter && ran != owner->face) || !function_is_written(owner->record) ||
        owner->record->is_default_constructor || !(function_has_home_object(owner->record) || owner->uses_this))
        return;
    ProfileFunction *out = out_of(transfer, owner);
    VECTOR_FOR_EACH (earlier, &out->sites) {
        if (earlier->kind == PROFILE_SITE_THIS)
            return;
    }
    add_site(out, site, site->kind, owner->record->start);
}

static void transfer_site(Transfer *transfer, const Pairing *ran, const ProfileFunction *function,
                          const ProfileSite *site)
{
    switch (site->kind) {
    case PROFILE_SITE_THIS:
        transfer_receiver(transfer, ran, site);
        break;
    case PROFILE_SITE_RETURN:
        transfer_exit(transfer, ran, site, ROLE_RETURN);
        break;
    case PROFILE_SITE_YIELD:
        transfer_exit(transfer, ran, site, ROLE_YIELD);
        break;
    case PROFILE_SITE_THROW:
        transfer_exit(transfer, ran, site, ROLE_THROW);
        break;
    default:
        transfer_binding(transfer, function, site);
    }
}

static void transfer_vector(Transfer *transfer, const Pairing *ran, const ProfileFunction *function)
{
    VECTOR_FOR_EACH (call, &function->calls) {
        Counterpart to = find_counterpart(transfer, call->offset, ROLE_CALL);
        if (to.original)
            VECTOR_PUSH(&to.out->calls, (ProfileCall){to.original->offset, call->state, call->count, call->targets});
        else if (ran->record->is_default_constructor && ran->owner)
            VECTOR_PUSH(&out_of(transfer, ran->owner)->calls,
                        (ProfileCall){ran->owner->record->start, call->state, call->count, call->targets});
    }
    VECTOR_FOR_EACH (cache, &function->caches) {
        Counterpart to = find_counterpart(transfer, cache->offset, ROLE_NONE);
        if (!to.original || to.original->kind != to.ran->kind)
            continue;
        ProfileCache copy = {to.original->offset, cache->state, cache->kind, cache->name};
        VECTOR_FOR_EACH (shape, &cache->shapes)
            VECTOR_PUSH(&copy.shapes, *shape);
        VECTOR_PUSH(&to.out->caches, copy);
    }
}

static const ProfileFunction *recorded_as(const Transfer *transfer, const Pairing *ran)
{
    return transfer->recorded[ran->record->index];
}

// An async function's sample has what its promise gave, and a generator's has no result.
static void transfer_samples(const Transfer *transfer, const Pairing *original, ProfileFunction *out)
{
    const ProfileFunction *face = recorded_as(transfer, original->face);
    bool is_lowered = face && (face->async != out->async || face->generator != out->generator);
    if (!face || !function_is_written(original->record) || (is_lowered && face->invocations != out->invocations))
        return;
    VECTOR_FOR_EACH (sample, &face->samples) {
        ProfileSample copy = *sample;
        if (is_lowered)
            copy.result =
                !out->generator && copy.result && copy.result->kind == TYPE_PROMISE ? copy.result->element : NULL;
        VECTOR_PUSH(&out->samples, copy);
    }
}

static void describe_original(Transfer *transfer, const Pairing *original, HashedSpans *hashed)
{
    const FunctionRecord *record = original->record;
    ProfileFunction *out = out_of(transfer, original);
    *out = (ProfileFunction){function_name_in(&transfer->profile->types, record),
                             record->text_start,
                             record->text_end,
                             profile_function_kind_of(record),
                             .async = record->is_async,
                             .generator = record->is_generator};
    if (!function_is_top_level(record))
        out->hash = profile_text_hash(hashed, transfer->projection->originals.items[original->original].text,
                                      out->start, out->end);
    const ProfileFunction *counter = original->counter ? recorded_as(transfer, original->counter) : NULL;
    const ProfileFunction *body = original->body ? recorded_as(transfer, original->body) : NULL;
    if (!counter || !body)
        return;
    out->invocations = counter->invocations;
    out->tier = body->tier;
    transfer_samples(transfer, original, out);
}

static void transfer_decisions(Transfer *transfer, const Pairing *ran, const ProfileFunction *function)
{
    if (!ran->owner || ran->owner->body != ran)
        return;
    ProfileFunction *out = out_of(transfer, ran->owner);
    VECTOR_FOR_EACH (decision, &function->decisions) {
        const Landmark *place = (find_counterpart(transfer, decision->offset, ROLE_CALL).original
                                     ?: find_counterpart(transfer, decision->offset, ROLE_NONE).original);
        if (place || decision->offset == function->start) {
            uint32_t offset = decision->offset == function->start ? out->start : place->offset;
            VECTOR_PUSH(&out->decisions, (ProfileDecision){offset, decision->action, decision->reason});
        }
    }
}

static uint64_t function_key(uint32_t start, uint32_t end, ProfileFunctionKind kind)
{
    bool is_written = kind != PROFILE_FUNCTION_SCRIPT && kind != PROFILE_FUNCTION_INITIALIZER;
    return ((uint64_t)start << 32 | end) << 2 | (is_written ? 1 : 2 + (kind == PROFILE_FUNCTION_SCRIPT));
}

static void find_recorded(Transfer *transfer, const ProfileScript *script)
{
    CLEANUP(hash_map_free) HashMap by_range = {0};
    VECTOR_FOR_EACH (function, &script->functions)
        hash_map_insert(&by_range, function_key(function->start, function->end, function->kind))->pointer = function;
    VECTOR_FOR_EACH (ran, &transfer->projection->ran_functions) {
        const FunctionRecord *record = ran->record;
        uint64_t key = function_key(record->text_start, record->text_end, profile_function_kind_of(record));
        transfer->recorded[record->index] = hash_map_insert(&by_range, key)->pointer;
    }
}

// One that was not found is left out: to list it as never run could be false.
static bool is_listed(const Pairing *original)
{
    return (original->body && !original->is_stale) || !function_is_written(original->record);
}

uint64_t transfer_script(const Projection *projection, Profile *profile, const ProfileScript *ran, ProfileScript *outs,
                         const Type **default_exports)
{
    CLEANUP(memory_release)
    const ProfileFunction **recorded = NEW_ARRAY(const ProfileFunction *, projection->ran_functions.count);
    CLEANUP(memory_release)
    ProfileFunction *functions = NEW_ARRAY(ProfileFunction, projection->original_functions.count);
    Transfer transfer = {projection, profile, default_exports, recorded, functions};
    find_recorded(&transfer, ran);
    index_landmarks(&transfer);
    HashedSpans hashed = {0};
    for (size_t index = projection->original_functions.count; index-- > 0;) {
        const Pairing *original = &projection->original_functions.items[index];
        describe_original(&transfer, original, &hashed);
        hashed.count = function_is_top_level(original->record) ? 0 : hashed.count;
    }
    VECTOR_FREE(&hashed);

    uint64_t unplaced = 0;
    VECTOR_FOR_EACH (function, &projection->ran_functions) {
        const ProfileFunction *seen = recorded_as(&transfer, function);
        if (!seen)
            continue;
        unplaced += function->owner && function->owner->is_stale ? seen->sites.count : 0;
        VECTOR_FOR_EACH (site, &seen->sites)
            transfer_site(&transfer, function, seen, site);
        transfer_vector(&transfer, function, seen);
        transfer_decisions(&transfer, function, seen);
    }
    VECTOR_FOR_EACH (original, &projection->original_functions) {
        if (is_listed(original))
            VECTOR_PUSH(&outs[original->original].functions, *out_of(&transfer, original));
        else
            profile_function_free(out_of(&transfer, original));
    }
    hash_map_free(&transfer.landmarks);
    return unplaced;
}
