// hints.c: turns both sides' landmarks into sequences to align, with what a source map says of them.
//
// The map is believed only if most of the names that it points at are there. It then gives the first pairs, and the
// names of variables that a minifier has shortened.
#include "protocol/profile/projection/internal.h"

enum { LONGEST_MINIFIED_NAME = 2, BELIEVED_PERCENT = 60, UNKNOWN_SOURCE = NO_PARTNER - 1 };

typedef struct {
    Projection *projection;
    HashMap vocabulary; // From the hash of each of the originals' names to the Name.
    HashMap by_place;   // From a named landmark's source, line and column to its index plus one.
    HashMap sources;    // The numbers of the map's sources that are among the originals.
} Index;

static uint64_t place_key(OriginalPosition place)
{
    return (uint64_t)place.source << 48 ^ (uint64_t)place.line << 24 ^ place.column;
}

static void index_originals(Index *index, bool has_mappings)
{
    const Projection *projection = index->projection;
    for (size_t number = 0; number < projection->original_landmarks.count; number++) {
        const Landmark *landmark = &projection->original_landmarks.items[number];
        const Original *original = &projection->originals.items[pairing_of(landmark->function)->original];
        if (!landmark->name)
            continue;
        hash_map_insert(&index->vocabulary, landmark->name->hash)->pointer = (void *)landmark->name;
        if (!has_mappings || !original->source_number)
            continue;
        LineColumn place = line_table_locate(syntax_lines(original->parsed.syntax), landmark->offset);
        OriginalPosition position = {original->source_number, place.line, place.column};
        hash_map_insert(&index->by_place, place_key(position))->number = number + 1;
        hash_map_insert(&index->sources, original->source_number);
    }
}

// The original landmark that the map puts exactly here, or NO_PARTNER. UNKNOWN_SOURCE if it is in another file's code.
static uint32_t find_hint(const Index *index, const SourceMap *map, const Landmark *landmark)
{
    LineColumn place = line_table_locate(syntax_lines(index->projection->ran.syntax), landmark->offset);
    const Mapping *mapping = source_map_find_mapping(map, place.line, place.column);
    if (!mapping || !mapping->original.source)
        return NO_PARTNER;
    if (!hash_map_find(&index->sources, mapping->original.source))
        return UNKNOWN_SOURCE;
    bool is_exact = landmark->name && mapping->column == place.column;
    const HashEntry *entry = is_exact ? hash_map_find(&index->by_place, place_key(mapping->original)) : NULL;
    return entry ? (uint32_t)entry->number - 1 : NO_PARTNER;
}

static const Name *find_name(const Index *index, Text text)
{
    const HashEntry *entry = hash_map_find(&index->vocabulary, text_hash(text));
    return entry ? entry->pointer : NULL;
}

// Compilers keep variables apart as `_name`, `name2`, `name_1` and `name$1`. But `_a` is a temporary.
static const Name *find_renamed(const Index *index, Text text)
{
    const Name *found = NULL;
    while (!found && text.length > 1) {
        uint16_t last = text_at(text, text.length - 1);
        if ((last >= '0' && last <= '9') || last == '_' || last == '$')
            text = text_slice(text, 0, text.length - 1);
        else if (text_at(text, 0) == '_' && text.length > 2)
            text = text_slice(text, 1, text.length);
        else
            break;
        found = find_name(index, text);
    }
    return found;
}

static bool may_be_minified(const Landmark *landmark)
{
    return landmark->kind == NODE_IDENTIFIER && landmark->name->text.length <= LONGEST_MINIFIED_NAME;
}

static bool is_believable(const Index *index, const uint32_t *hints)
{
    const Projection *projection = index->projection;
    size_t names = 0;
    size_t agreements = 0;
    size_t pointers = 0;
    for (size_t number = 0; number < projection->ran_landmarks.count; number++) {
        const Landmark *landmark = &projection->ran_landmarks.items[number];
        if (hints[number] >= UNKNOWN_SOURCE)
            continue;
        pointers++;
        if (may_be_minified(landmark) || !find_name(index, landmark->name->text))
            continue;
        names++;
        agreements += name_equals(landmark->name, projection->original_landmarks.items[hints[number]].name);
    }
    return pointers > 0 && agreements * 100 >= names * BELIEVED_PERCENT;
}

static bool is_in_helper(const Index *index, const Landmark *landmark, uint32_t hint)
{
    Text name = landmark->holder ? landmark->holder->text : (Text){0};
    return name.length > LONGEST_MINIFIED_NAME && hint == NO_PARTNER && !find_name(index, name) &&
           !find_renamed(index, name) && text_find(name, text_from_ascii("default"), 0) < 0;
}

// False if the landmark is the compiler's own.
static bool restore_name(const Index *index, Landmark *landmark, uint32_t hint)
{
    if (!landmark->name)
        return true;
    const Landmark *hinted = hint < UNKNOWN_SOURCE ? &index->projection->original_landmarks.items[hint] : NULL;
    const Name *name = find_name(index, landmark->name->text);
    bool is_variable = landmark->kind == NODE_IDENTIFIER;
    if (is_variable && hinted && hinted->kind == NODE_IDENTIFIER && (!name || may_be_minified(landmark)))
        name = hinted->role == landmark->role ? hinted->name : name;
    else if (is_variable && !name)
        name = find_renamed(index, landmark->name->text);
    landmark->name = name;
    return name != NULL;
}

static Sequence sequence_of(const Landmarks *landmarks)
{
    Sequence sequence = sequence_new((uint32_t)landmarks->count);
    for (size_t index = 0; index < landmarks->count; index++)
        sequence.keys[index] = landmark_key(&landmarks->items[index]);
    return sequence;
}

// A map points several places at one, as it does `exports.f = f` at f's declaration. The true one has its neighbours.
static void pair_hinted(Sequence *original, Sequence *ran, const uint32_t *hints)
{
    for (uint32_t index = 1; index + 1 < ran->count; index++) {
        uint32_t hint = hints[index];
        if (hint > 0 && hint < original->count - 1 && ran->keys[index - 1] == original->keys[hint - 1] &&
            ran->keys[index + 1] == original->keys[hint + 1])
            sequences_pair(original, ran, hint, index);
    }
}

bool sequences_prepare(Projection *projection, const SourceMap *map)
{
    Landmarks *ran = &projection->ran_landmarks;
    Index index = {projection};
    index_originals(&index, map->mappings.count > 0);
    CLEANUP(memory_release) uint32_t *hints = NEW_ARRAY(uint32_t, ran->count + 1);
    for (size_t number = 0; number < ran->count; number++)
        hints[number] = index.sources.count ? find_hint(&index, map, &ran->items[number]) : NO_PARTNER;
    bool is_believed = is_believable(&index, hints);

    size_t kept = 0;
    for (size_t number = 0; number < ran->count; number++) {
        uint32_t hint = is_believed ? hints[number] : NO_PARTNER;
        if (hint == UNKNOWN_SOURCE || is_in_helper(&index, &ran->items[number], hint) ||
            !restore_name(&index, &ran->items[number], hint))
            continue;
        hints[kept] = hint;
        ran->items[kept++] = ran->items[number];
    }
    ran->count = kept;
    projection->original_sequence = sequence_of(&projection->original_landmarks);
    projection->ran_sequence = sequence_of(ran);
    if (is_believed)
        pair_hinted(&projection->original_sequence, &projection->ran_sequence, hints);
    hash_map_free(&index.vocabulary);
    hash_map_free(&index.by_place);
    hash_map_free(&index.sources);
    return is_believed;
}
