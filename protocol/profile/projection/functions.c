// functions.c: pairs functions by the votes of their aligned landmarks, and then the sites that the alignment missed.
//
// One original may run as several functions. A loop's body may be a closure; an async function may be a wrapper around
// a generator, or around a state machine that is entered at each step. Each of them is "owned" by the original.
#include "protocol/profile/projection/internal.h"

enum { FARTHEST_NAMESAKE = 256 };

static const uint64_t body_vote = 1ULL << 24; // It outweighs all votes from a function's head.

static const Name *name_of(const Pairing *function)
{
    return function->record->name ?: function->record->inferred_name;
}

static bool suspends(const Pairing *function)
{
    return function_is_written(function->record) && (function->record->is_async || function->record->is_generator);
}

static Pairing *parent_of(const Pairing *function)
{
    return function->record->parent ? pairing_of(function->record->parent) : NULL;
}

static uint64_t pair_key(const Projection *projection, const Pairing *original, const Pairing *ran)
{
    return (uint64_t)(original - projection->original_functions.items + 1) << 32 |
           (uint64_t)(ran - projection->ran_functions.items);
}

static HashMap count_votes(Projection *projection)
{
    HashMap votes = {0};
    for (size_t index = 0; index < projection->original_landmarks.count; index++) {
        const Landmark *landmark = &projection->original_landmarks.items[index];
        uint32_t partner = projection->original_sequence.partners[index];
        if (partner == NO_PARTNER)
            continue;
        const Pairing *ran = pairing_of(projection->ran_landmarks.items[partner].function);
        hash_map_insert(&votes, pair_key(projection, pairing_of(landmark->function), ran))->number +=
            landmark->is_in_head ? 1 : body_vote;
    }
    return votes;
}

static uint64_t total_of(uint64_t score)
{
    return score / body_vote + score % body_vote;
}

// Ties go to the earlier function, so that the order of the hash table does not show.
static void choose_by_votes(Projection *projection, const HashMap *votes)
{
    HASH_MAP_FOR_EACH (vote, votes) {
        Pairing *original = &projection->original_functions.items[(vote->key >> 32) - 1];
        Pairing *ran = &projection->ran_functions.items[(uint32_t)vote->key];
        bool may_own = function_is_initializer(original->record) == function_is_initializer(ran->record) &&
                       (function_is_written(ran->record) || !function_is_written(original->record));
        uint64_t total = total_of(vote->number);
        if (may_own && (total > ran->best_score || (total == ran->best_score && original < ran->owner))) {
            ran->best_score = total;
            ran->owner = original;
        }
    }
    HASH_MAP_FOR_EACH (vote, votes) {
        Pairing *original = &projection->original_functions.items[(vote->key >> 32) - 1];
        Pairing *ran = &projection->ran_functions.items[(uint32_t)vote->key];
        bool may_hold = ran->owner == original || !function_is_written(original->record);
        if (may_hold &&
            (vote->number > original->best_score || (vote->number == original->best_score && ran < original->body))) {
            original->best_score = vote->number;
            original->body = ran;
        }
    }
}

static bool is_same_sort(const Pairing *a, const Pairing *b)
{
    return a->record->is_async == b->record->is_async && a->record->is_generator == b->record->is_generator;
}

static void settle_roles(Pairing *original)
{
    for (Pairing *outer = parent_of(original->body); outer && function_is_written(original->record);
         outer = parent_of(outer)) {
        if (outer->owner != original || !is_same_sort(outer, original->body) ||
            (suspends(original) && !suspends(outer)))
            break;
        original->body = outer;
    }
    Pairing *body = original->body;
    bool is_machine = suspends(original) && !suspends(body) && original->best_score >= body_vote && parent_of(body);
    original->has_own_exits = !suspends(original) || suspends(body);
    original->face = original->counter = is_machine ? parent_of(body) : body;
    if (!suspends(original) || is_same_sort(original, body))
        return;
    // What lies between the lowered function and the code around it is the compiler's wrapping.
    for (Pairing *outer = parent_of(body); outer && function_is_written(outer->record); outer = parent_of(outer)) {
        if (outer->owner && outer->owner != original)
            break;
        if (outer->owner || (name_of(outer) && name_of(original) && name_equals(name_of(outer), name_of(original))))
            original->face = outer;
        outer->owner = original;
    }
}

static HashMap index_by_name(Projection *projection)
{
    HashMap namesakes = {0};
    for (size_t index = projection->ran_functions.count; index-- > 0;) {
        Pairing *ran = &projection->ran_functions.items[index];
        if (!name_of(ran) || !function_is_written(ran->record))
            continue;
        HashEntry *entry = hash_map_insert(&namesakes, name_of(ran)->hash);
        ran->next_of_name = entry->pointer;
        entry->pointer = ran;
    }
    return namesakes;
}

static uint32_t distance(const Pairing *a, const Pairing *b)
{
    return MAXIMUM(a->record->start, b->record->start) - MINIMUM(a->record->start, b->record->start);
}

// Of the functions with the original's name that no other owns: the nearest to its body, or the first if it has none.
static Pairing *find_namesake(const HashMap *namesakes, const Pairing *original)
{
    const HashEntry *entry = name_of(original) ? hash_map_find(namesakes, name_of(original)->hash) : NULL;
    Pairing *best = NULL;
    Pairing *ran = entry ? entry->pointer : NULL;
    for (int steps = 0; ran && steps < FARTHEST_NAMESAKE; ran = ran->next_of_name, steps++) {
        bool is_nearer = !best || (original->body && distance(ran, original->body) < distance(best, original->body));
        if ((!ran->owner || ran->owner == original || !function_is_written(ran->owner->record)) && is_nearer)
            best = ran;
    }
    return best;
}

// A class with no constructor has no landmarks once it is a function. And Babel's wrapper stands beside its generator.
static void pair_by_name(Projection *projection)
{
    CLEANUP(hash_map_free) HashMap namesakes = index_by_name(projection);
    VECTOR_FOR_EACH (original, &projection->original_functions) {
        bool is_lowered = original->body && suspends(original) && !is_same_sort(original, original->body);
        bool is_lost = !original->body && function_is_written(original->record) && original->name_count <= 1;
        Pairing *namesake = is_lowered || is_lost ? find_namesake(&namesakes, original) : NULL;
        if (!namesake)
            continue;
        namesake->owner = original;
        original->face = namesake;
        if (is_lost) {
            original->body = original->counter = namesake;
            original->has_own_exits = !suspends(original);
        }
    }
}

static uint64_t leftover_key(const Projection *projection, const Pairing *original, uint32_t key)
{
    return (uint64_t)(original - projection->original_functions.items + 1) << 32 | key;
}

static bool is_astray(const Projection *projection, uint32_t original_index, uint32_t ran_index)
{
    const Pairing *function = pairing_of(projection->original_landmarks.items[original_index].function);
    const Landmark *ran = &projection->ran_landmarks.items[ran_index];
    const Pairing *owner = pairing_of(ran->function)->owner;
    if (function_is_written(function->record))
        return owner != function || (ran->role == ROLE_RETURN && pairing_of(ran->function) != function->body);
    bool is_constructor = owner && function_is_class_constructor(owner->record);
    return owner && function_is_written(owner->record) &&
           !(is_constructor && function_is_initializer(function->record));
}

static void unpair_strays(Projection *projection)
{
    Sequence *original = &projection->original_sequence;
    for (uint32_t index = 0; index < original->count; index++) {
        uint32_t partner = original->partners[index];
        if (partner != NO_PARTNER && is_astray(projection, index, partner))
            original->partners[index] = projection->ran_sequence.partners[partner] = NO_PARTNER;
    }
}

// Within one function, what is left of one key pairs up in order, if both sides have equally many.
static void pair_leftovers(Projection *projection)
{
    Sequence *original = &projection->original_sequence;
    Sequence *ran = &projection->ran_sequence;
    CLEANUP(hash_map_free) HashMap surplus = {0};
    CLEANUP(hash_map_free) HashMap first = {0}; // With `next`, a chain through what ran for each key.
    CLEANUP(memory_release) uint32_t *next = NEW_ARRAY(uint32_t, ran->count + 1);
    for (uint32_t index = ran->count; index-- > 0;) {
        const Landmark *landmark = &projection->ran_landmarks.items[index];
        const Pairing *function = pairing_of(landmark->function);
        if (ran->partners[index] != NO_PARTNER || !function->owner ||
            (landmark->role == ROLE_RETURN && function != function->owner->body))
            continue;
        uint64_t key = leftover_key(projection, function->owner, ran->keys[index]);
        hash_map_insert(&surplus, key)->number++;
        HashEntry *head = hash_map_insert(&first, key);
        next[index] = (uint32_t)head->number;
        head->number = index;
    }
    for (int round = 0; round < 2; round++) {
        for (uint32_t index = 0; index < original->count; index++) {
            const Landmark *landmark = &projection->original_landmarks.items[index];
            uint64_t key = leftover_key(projection, pairing_of(landmark->function), original->keys[index]);
            HashEntry *count = original->partners[index] == NO_PARTNER ? hash_map_find(&surplus, key) : NULL;
            if (count && round == 0) {
                count->number--;
            } else if (count && (count->number == 0 || (landmark->is_parameter && (int64_t)count->number > 0))) {
                HashEntry *head = hash_map_find(&first, key);
                sequences_pair(original, ran, index, (uint32_t)head->number);
                head->number = next[head->number];
            }
        }
    }
}

static void count_names(Projection *projection)
{
    VECTOR_FOR_EACH (function, &projection->original_functions)
        function->name_count = function->found_name_count = 0;
    for (size_t index = 0; index < projection->original_landmarks.count; index++) {
        const Landmark *landmark = &projection->original_landmarks.items[index];
        Pairing *function = pairing_of(landmark->function);
        function->name_count += landmark->name != NULL;
        function->found_name_count += landmark->name && projection->original_sequence.partners[index] != NO_PARTNER;
    }
}

// A file that may have been edited must agree in every name. Otherwise half guards against a chance likeness.
static void reject_unlike(Projection *projection)
{
    uint64_t names = 0;
    uint64_t found_names = 0;
    VECTOR_FOR_EACH (function, &projection->original_functions) {
        bool is_written = function_is_written(function->record);
        uint32_t needed = is_written && function->name_count > 2 ? function->name_count / 2 : 0;
        if (is_written && projection->originals.items[function->original].may_be_stale)
            needed = function->name_count;
        function->is_stale = function->body && function->found_name_count < needed;
        // A bundler leaves out what nothing uses.
        bool is_expected = function->body || projection->originals.count == 1;
        names += is_expected ? function->name_count : 0;
        found_names += function->found_name_count;
    }
    projection->has_failed = found_names * 4 < names;
}

static void note_returns_and_receivers(const Landmarks *landmarks)
{
    VECTOR_FOR_EACH (landmark, landmarks) {
        const FunctionRecord *function = landmark->function;
        pairing_of(function)->return_count += landmark->role == ROLE_RETURN;
        while (landmark->kind == NODE_THIS && function->kind == FUNCTION_ARROW && function->parent)
            function = function->parent;
        pairing_of(function)->uses_this |= landmark->kind == NODE_THIS;
    }
}

void functions_pair(Projection *projection)
{
    CLEANUP(hash_map_free) HashMap votes = count_votes(projection);
    choose_by_votes(projection, &votes);
    VECTOR_FOR_EACH (original, &projection->original_functions) {
        if (original->body)
            settle_roles(original);
    }
    count_names(projection);
    pair_by_name(projection);
    unpair_strays(projection);
    pair_leftovers(projection);
    count_names(projection);
    reject_unlike(projection);
    note_returns_and_receivers(&projection->original_landmarks);
    note_returns_and_receivers(&projection->ran_landmarks);
}
