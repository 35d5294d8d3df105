// read.c: a document's scripts, read a function at a time.
#include "protocol/profile/reader.h"
#include "runtime/base/files.h"

static const size_t profile_size_limit = (size_t)2048 << 20;

// Most lists have an item or two, so each gets just the room that it needs.
#define READ_LIST(reader, object, key, vector, read_item)   \
    do {                                                    \
        const cJSON *list = read_list(reader, object, key); \
        size_t count = (size_t)cJSON_GetArraySize(list);    \
        VECTOR_RESERVE(vector, count);                      \
        const cJSON *item = NULL;                           \
        cJSON_ArrayForEach (item, list)                     \
            VECTOR_PUSH(vector, read_item(reader, item));   \
    } while (0)

static ProfileScript *current_script(ProfileReader *reader)
{
    return &VECTOR_LAST(&reader->profile->scripts);
}

static OriginalPosition read_original_position(ProfileReader *reader, const cJSON *entry)
{
    const cJSON *list = read_list(reader, entry, "original");
    if (!list)
        return (OriginalPosition){0};
    size_t source_count = current_script(reader)->originals.count;
    return (OriginalPosition){read_item_below(reader, cJSON_GetArrayItem(list, 0), "original", source_count) + 1,
                              read_item_below(reader, cJSON_GetArrayItem(list, 1), "original", INT32_MAX),
                              read_item_below(reader, cJSON_GetArrayItem(list, 2), "original", INT32_MAX)};
}

static const Type *type_of_name(TypeTable *table, const char *name)
{
    static const TypeKind primitives[] = {TYPE_STRING, TYPE_NUMBER, TYPE_BIGINT,   TYPE_BOOLEAN,
                                          TYPE_SYMBOL, TYPE_NULL,   TYPE_UNDEFINED};
    for (size_t index = 0; index < COUNT_OF(primitives); index++) {
        if (strcmp(name, type_kind_names[primitives[index]]) == 0)
            return type_of_kind(table, primitives[index]);
    }
    return type_intern(table, &(Type){.kind = TYPE_INSTANCE, .class = type_table_class(table, name, (Place){0}, NULL)});
}

static ProfileObserved read_observed(ProfileReader *reader, const cJSON *entry)
{
    ProfileObserved observed = {.name = read_name(reader, entry, "name", REQUIRED)};
    observed.count = read_count(reader, entry, "count", REQUIRED);
    observed.type = read_type(reader, entry, "type") ?: type_of_name(&reader->profile->types, observed.name);
    return observed;
}

static ProfileSite read_site(ProfileReader *reader, const cJSON *entry)
{
    read_name(reader, entry, "kind", REQUIRED);
    ProfileSite site = {
        .kind = READ_WORD(reader, entry, "kind", profile_site_kind_names),
        .offset = read_offset(reader, entry, "offset", REQUIRED),
        .name = read_name(reader, entry, "name", OPTIONAL),
        .argument = read_offset(reader, entry, "argument", OPTIONAL),
        .rest = json_get_boolean(entry, "rest"),
        .destructured = json_get_boolean(entry, "destructured"),
        .truncated = json_get_boolean(entry, "truncated"),
        .defaulted = read_count(reader, entry, "defaulted", OPTIONAL),
        .nan = read_count(reader, entry, "nan", OPTIONAL),
        .original = read_original_position(reader, entry),
    };
    READ_LIST(reader, entry, "observed", &site.observed, read_observed);
    if (!site.observed.count)
        reader_fail(reader, "observed");
    return site;
}

static ProfileCall read_call(ProfileReader *reader, const cJSON *entry)
{
    return (ProfileCall){
        .offset = read_offset(reader, entry, "offset", REQUIRED),
        .state = READ_WORD(reader, entry, "state", profile_state_names),
        .count = read_count(reader, entry, "count", REQUIRED),
        .targets = read_union(reader, entry, "targets"),
        .original = read_original_position(reader, entry),
    };
}

static ProfileShape read_shape_index(ProfileReader *reader, const cJSON *item)
{
    size_t index = read_item_below(reader, item, "shapes", reader->shapes.count);
    return reader->failed ? (ProfileShape){0} : reader->shapes.items[index];
}

static ProfileCache read_cache(ProfileReader *reader, const cJSON *entry)
{
    ProfileCache cache = {
        .offset = read_offset(reader, entry, "offset", REQUIRED),
        .state = READ_WORD(reader, entry, "state", profile_state_names),
        .kind = read_name(reader, entry, "kind", REQUIRED),
        .name = read_name(reader, entry, "name", OPTIONAL),
        .original = read_original_position(reader, entry),
    };
    READ_LIST(reader, entry, "shapes", &cache.shapes, read_shape_index);
    return cache;
}

static ProfileSample read_sample(ProfileReader *reader, const cJSON *entry)
{
    Type arguments = {.kind = TYPE_ARRAY, .truncated = json_get_boolean(entry, "truncated")};
    return (ProfileSample){.arguments = read_with_items(reader, entry, "arguments", arguments),
                           .result = read_type(reader, entry, "result"),
                           .threw = json_get_boolean(entry, "threw")};
}

static ProfileDecision read_decision(ProfileReader *reader, const cJSON *entry)
{
    return (ProfileDecision){.offset = read_offset(reader, entry, "offset", REQUIRED),
                             .action = read_name(reader, entry, "action", REQUIRED),
                             .reason = read_name(reader, entry, "reason", OPTIONAL)};
}

static void read_function(ProfileReader *reader, const cJSON *entry)
{
    ProfileFunction function = {
        .name = read_name(reader, entry, "name", REQUIRED),
        .start = read_offset(reader, entry, "start", REQUIRED),
        .end = read_offset(reader, entry, "end", REQUIRED),
        .kind = READ_WORD(reader, entry, "kind", profile_function_kind_names),
        .tier = READ_WORD(reader, entry, "tier", profile_tier_names),
        .async = json_get_boolean(entry, "async"),
        .generator = json_get_boolean(entry, "generator"),
        .hash = read_offset(reader, entry, "hash", OPTIONAL),
        .invocations = read_count(reader, entry, "invocations", REQUIRED),
        .original = read_original_position(reader, entry),
    };
    if (function.end < function.start)
        reader_fail(reader, "end");
    READ_LIST(reader, entry, "sites", &function.sites, read_site);
    READ_LIST(reader, entry, "calls", &function.calls, read_call);
    READ_LIST(reader, entry, "caches", &function.caches, read_cache);
    READ_LIST(reader, entry, "samples", &function.samples, read_sample);
    READ_LIST(reader, entry, "decisions", &function.decisions, read_decision);
    VECTOR_PUSH(&current_script(reader)->functions, function);
}

static char *read_source(ProfileReader *reader, const cJSON *entry)
{
    const cJSON *source = json_get(entry, "source");
    if (source && !cJSON_IsString(source))
        reader_fail(reader, "source");
    return cJSON_IsString(source) ? memory_copy_string(source->valuestring) : NULL;
}

static ProfileOriginal read_original(ProfileReader *reader, const cJSON *entry)
{
    return (ProfileOriginal){read_name(reader, entry, "path", REQUIRED), read_source(reader, entry)};
}

// A tree of those members of an object that are named in `keys`. One that is no JSON becomes null.
static cJSON *parse_members(const JsonMembers *members, const char *const *keys)
{
    cJSON *object = cJSON_CreateObject();
    for (; *keys; keys++) {
        JsonSpan span = json_find_span(members, *keys);
        if (span.start)
            cJSON_AddItemToObject(object, *keys, json_parse_span(span) ?: cJSON_CreateNull());
    }
    return object;
}

static void read_script(ProfileReader *reader, const JsonMembers *members)
{
    static const char *const keys[] = {"url",   "path",     "sha256",    "source", "kind", "exports",
                                       "ranAs", "unplaced", "originals", "built",  NULL};
    CLEANUP(json_release) cJSON *entry = parse_members(members, keys);
    ProfileScript script = {
        .url = read_name(reader, entry, "url", REQUIRED),
        .path = read_name(reader, entry, "path", OPTIONAL),
        .sha256 = read_name(reader, entry, "sha256", OPTIONAL),
        .source = read_source(reader, entry),
        .kind = READ_WORD(reader, entry, "kind", profile_script_kind_names),
        .exports = read_type(reader, entry, "exports"),
        .ran_as = read_name(reader, entry, "ranAs", OPTIONAL),
        .is_built = json_get_boolean(entry, "built"),
        .unplaced = read_count(reader, entry, "unplaced", OPTIONAL),
    };
    READ_LIST(reader, entry, "originals", &script.originals, read_original);
    VECTOR_PUSH(&reader->profile->scripts, script);
    char list[64];
    snprintf(list, sizeof list, "scripts[%zu].functions", reader->entry);
    read_each(reader, list, json_find_span(members, "functions"), read_function);
    reader->list = NULL;
}

static void read_scripts(ProfileReader *reader, const JsonMembers *scripts)
{
    for (size_t index = 0; index < scripts->count && !reader->failed; index++) {
        reader->list = "scripts";
        reader->entry = index;
        JsonMembers members = {0};
        if (json_split(scripts->items[index].value, '{', &members) == SPLIT_OK)
            read_script(reader, &members);
        else
            reader_fail(reader, NULL);
        VECTOR_FREE(&members);
    }
}

// Why a text with this header cannot be read, or NULL.
static const char *find_refusal(const cJSON *header, SplitOutcome outcome)
{
    const char *format = json_get_string(header, "format");
    bool is_ours = format && strcmp(format, PROFILE_FORMAT) == 0;
    if (is_ours && json_get_number(header, "version", 0) > PROFILE_VERSION)
        return "the profile has a newer version than this typescope reads: upgrade typescope";
    if (outcome == SPLIT_CUT_SHORT)
        return "the file is truncated: its JSON ends early";
    if (!is_ours)
        return "not a typescope profile";
    if (outcome == SPLIT_MALFORMED)
        return "the profile is damaged: it is not valid JSON";
    if (json_get_integer(header, "version", 0) < 1)
        return "the profile is damaged: it has no valid \"version\"";
    return NULL;
}

static void read_losses(Profile *profile, const cJSON *losses)
{
    const cJSON *loss = NULL;
    cJSON_ArrayForEach (loss, losses)
        profile_add_loss(profile, cJSON_GetStringValue(loss) ?: "a part is missing");
}

static bool read_document(Profile *profile, JsonSpan text, Buffer *error)
{
    static const char *const keys[] = {"format", "version", "root", "truncated", "allKeys", "evalSource", "lost", NULL};
    JsonMembers document = {0};
    JsonMembers scripts = {0};
    SplitOutcome outcome = json_split(text, '{', &document);
    CLEANUP(json_release) cJSON *header = parse_members(&document, keys);
    const char *refusal = text.start == text.end ? "the file is empty" : find_refusal(header, outcome);
    if (!refusal && json_split(json_find_span(&document, "scripts"), '[', &scripts) != SPLIT_OK)
        refusal = "the profile is damaged: it has no valid \"scripts\"";
    JsonSpan externals = json_find_span(&document, "externals");
    if (!refusal && externals.start && json_split(externals, '[', &scripts) != SPLIT_OK)
        refusal = "the profile is damaged: it has no valid \"externals\"";

    size_t script_count = scripts.count;
    JsonSpan generated = json_find_span(&document, "generated");
    if (!refusal && generated.start && json_split(generated, '[', &scripts) != SPLIT_OK)
        refusal = "the profile is damaged: it has no valid \"generated\"";

    ProfileReader reader = {.profile = profile, .error = error, .script_count = script_count};
    if (refusal) {
        buffer_append_string(error, refusal);
    } else {
        profile->root = type_table_name(&profile->types, json_get_string(header, "root"));
        profile->truncated = json_get_boolean(header, "truncated");
        profile->has_all_keys = json_get_boolean(header, "allKeys");
        profile->has_eval_source = json_get_boolean(header, "evalSource");
        read_losses(profile, json_get(header, "lost"));
        read_tables(&reader, &document);
        read_scripts(&reader, &scripts);
        while (profile->scripts.count > script_count)
            VECTOR_PUSH(&profile->generated, VECTOR_POP(&profile->scripts));
    }
    VECTOR_FREE(&reader.shapes);
    VECTOR_FREE(&reader.classes);
    VECTOR_FREE(&reader.types);
    VECTOR_FREE(&document);
    VECTOR_FREE(&scripts);
    return !refusal && !reader.failed;
}

bool profile_parse(Profile *profile, const char *text, size_t size, Buffer *error)
{
    static const char byte_order_mark[3] = "\xEF\xBB\xBF";
    JsonSpan span = {text, text + size};
    if (size >= sizeof byte_order_mark && !memcmp(text, byte_order_mark, sizeof byte_order_mark))
        span.start += sizeof byte_order_mark;
    if (bytes_are_utf16(text, size)) {
        buffer_append_string(error, "the file is UTF-16, and a profile is UTF-8");
        return false;
    }
    if (!read_document(profile, span, error)) {
        profile_free(profile);
        return false;
    }
    profile_canonicalize(profile);
    return true;
}

bool profile_load(Profile *profile, const char *path, Buffer *error)
{
    CLEANUP(buffer_free) Buffer text = {0};
    CLEANUP(buffer_free) Buffer cause = {0};
    if (!file_read(path, profile_size_limit, &text, error))
        return false;
    if (profile_parse(profile, buffer_string(&text), text.size, &cause))
        return true;
    buffer_format(error, "%s: %s", path, buffer_string(&cause));
    return false;
}
