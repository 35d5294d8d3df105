// Seeded random profiles: merging obeys its laws, and a document survives being read back or damaged.
#include "tests/unit/unit.h"

#include "protocol/profile/profile.h"

enum { ROUNDS = 150, SCRIPT_COUNT = 3 };

static uint64_t seed = 1;

static uint32_t below(uint32_t limit)
{
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(seed >> 33) % limit;
}

static const char *random_name(Profile *profile)
{
    static const char *const names[] = {"a", "b", "c", "x-y", "\xC0\x80"};
    return type_table_name(&profile->types, names[below(COUNT_OF(names))]);
}

static Place random_place(void)
{
    uint32_t script = below(SCRIPT_COUNT + 1);
    return (Place){script, script ? below(2) * 10 : 0};
}

static TypeClass *random_class(Profile *profile)
{
    TypeClass *base = below(3) ? NULL : random_class(profile);
    return type_table_class(&profile->types, below(2) ? "Dog" : "Cat", random_place(), base);
}

static const Type *random_type(Profile *profile, int depth);

static const Type *random_object(Profile *profile, int depth)
{
    TypePart fields[2] = {{random_name(profile), random_type(profile, depth), 0},
                          {random_name(profile), random_type(profile, depth), 1}};
    uint32_t count = below(fields[0].name == fields[1].name ? 2 : 3);
    type_sort_fields(fields, count);
    return type_intern(&profile->types, &(Type){.kind = TYPE_OBJECT, .parts = fields, .part_count = count});
}

static const Type *random_list(Profile *profile, int depth)
{
    TypePart items[2] = {{.type = random_type(profile, depth)}, {.type = random_type(profile, depth)}};
    Type array = {.kind = TYPE_ARRAY, .parts = items, .part_count = below(3), .truncated = !below(5)};
    for (uint32_t index = 0; index < array.part_count; index++)
        array.element = type_join(&profile->types, array.element, items[index].type);
    return type_intern(&profile->types, &array);
}

static const Type *random_function(Profile *profile)
{
    return type_intern(&profile->types,
                       &(Type){.kind = TYPE_FUNCTION, .name = random_name(profile), .place = random_place()});
}

static const Type *random_instance(Profile *profile, int depth)
{
    TypeClass *class = random_class(profile);
    const Type *fields = depth ? random_object(profile, depth - 1) : NULL;
    if (fields && fields->part_count)
        class->fields = type_join_fields(&profile->types, class->fields, fields);
    return type_intern(&profile->types, &(Type){.kind = TYPE_INSTANCE, .class = class});
}

static const Type *random_type(Profile *profile, int depth)
{
    TypeTable *table = &profile->types;
    switch (below(depth ? 8 : 3)) {
    case 0:
        return type_of_kind(table, below(2) ? TYPE_NUMBER : TYPE_NULL);
    case 1:
        return random_instance(profile, depth);
    case 2:
        return random_function(profile);
    case 3:
        return random_object(profile, depth - 1);
    case 4:
        return random_list(profile, depth - 1);
    case 5:
        return type_intern(table, &(Type){.kind = TYPE_MAP, .key = random_type(profile, 0)});
    default: {
        const Type *first = random_type(profile, depth - 1);
        return type_join(table, first, random_type(profile, depth - 1));
    }
    }
}

static ProfileSite random_site(Profile *profile)
{
    ProfileSite site = {.kind = below(2) ? PROFILE_SITE_PARAMETER : PROFILE_SITE_RETURN, .offset = below(2)};
    site.defaulted = below(2);
    for (uint32_t count = 1 + below(3); count; count--) {
        const Type *type = below(2) ? random_instance(profile, 1) : random_object(profile, 2);
        const char *name = type_table_name(&profile->types, type->class ? type->class->name : "Object");
        VECTOR_PUSH(&site.observed, (ProfileObserved){name, 1 + below(9), type});
    }
    return site;
}

static ProfileFunction random_profile_function(Profile *profile)
{
    ProfileFunction function = {.name = random_name(profile), .start = below(2) * 10, .end = 30};
    function.invocations = 1 + below(5);
    function.tier = below(PROFILE_TIER_COUNT);
    for (uint32_t count = below(3); count; count--) {
        VECTOR_PUSH(&function.sites, random_site(profile));
        VECTOR_PUSH(&function.calls, (ProfileCall){below(2), 1 + below(3), below(9), random_function(profile)});
        ProfileCache cache = {below(2), 1 + below(3), random_name(profile)};
        TypePart key = {.name = random_name(profile)};
        Type keys = {.kind = TYPE_OBJECT, .parts = &key, .part_count = 1};
        VECTOR_PUSH(&cache.shapes, (ProfileShape){key.name, type_intern(&profile->types, &keys), random_place()});
        VECTOR_PUSH(&function.caches, cache);
        TypePart argument = {.type = random_type(profile, 1)};
        Type arguments = {.kind = TYPE_ARRAY, .parts = &argument, .part_count = below(2)};
        VECTOR_PUSH(&function.samples, (ProfileSample){type_intern(&profile->types, &arguments), NULL, below(2)});
        VECTOR_PUSH(&function.decisions, (ProfileDecision){below(2), key.name});
    }
    return function;
}

static char *write_document(Profile *profile)
{
    profile_canonicalize(profile);
    JsonWriter json = {0};
    profile_write(profile, &json, NULL, NULL);
    profile_free(profile);
    return buffer_take(&json.buffer);
}

static char *random_document(void)
{
    Profile profile = {0};
    profile.root = type_table_name(&profile.types, below(2) ? "file:///ci/" : "file:///home/");
    for (int index = 0; index < SCRIPT_COUNT; index++) {
        char url[32];
        snprintf(url, sizeof url, "%s%u.js", profile.root, below(3));
        ProfileScript script = {.url = type_table_name(&profile.types, url)};
        script.path = type_table_name(&profile.types, url + strlen(profile.root));
        script.sha256 = type_table_name(&profile.types, below(4) ? "old" : "new");
        script.source = below(2) ? memory_copy_string(script.sha256) : NULL;
        script.exports = random_type(&profile, 3);
        for (uint32_t count = below(3); count; count--)
            VECTOR_PUSH(&script.functions, random_profile_function(&profile));
        VECTOR_PUSH(&profile.scripts, script);
    }
    return write_document(&profile);
}

static Profile parse(const char *document)
{
    Profile profile = {0};
    Buffer error = {0};
    if (!profile_parse(&profile, document, strlen(document), &error))
        fail_msg("%s", buffer_string(&error));
    return profile;
}

static char *merge(const char *first, const char *second)
{
    Profile into = parse(first);
    CLEANUP(profile_free) Profile from = parse(second);
    profile_merge(&into, &from);
    return write_document(&into);
}

#define DOCUMENT CLEANUP(memory_release) char

static void merging_is_commutative_and_associative(void **state)
{
    for (int round = 0; round < ROUNDS; round++) {
        DOCUMENT *a = random_document();
        DOCUMENT *b = random_document();
        DOCUMENT *c = random_document();
        DOCUMENT *ab = merge(a, b);
        DOCUMENT *ba = merge(b, a);
        assert_string_equal(ab, ba);
        DOCUMENT *bc = merge(b, c);
        DOCUMENT *ab_c = merge(ab, c);
        DOCUMENT *a_bc = merge(a, bc);
        assert_string_equal(ab_c, a_bc);
    }
}

static uint64_t total_count(const char *document)
{
    CLEANUP(profile_free) Profile profile = parse(document);
    uint64_t total = 0;
    VECTOR_FOR_EACH (script, &profile.scripts) {
        VECTOR_FOR_EACH (function, &script->functions) {
            total += function->invocations;
            VECTOR_FOR_EACH (site, &function->sites)
                total += profile_site_count(site) + site->defaulted;
            VECTOR_FOR_EACH (call, &function->calls)
                total += call->count;
        }
    }
    return total;
}

static void merging_loses_no_count(void **state)
{
    for (int round = 0; round < ROUNDS; round++) {
        DOCUMENT *a = random_document();
        DOCUMENT *b = random_document();
        DOCUMENT *both = merge(a, b);
        assert_int_equal(total_count(both), total_count(a) + total_count(b));
    }
}

static void a_document_reads_back_as_the_same_bytes(void **state)
{
    for (int round = 0; round < ROUNDS; round++) {
        DOCUMENT *document = random_document();
        Profile profile = parse(document);
        DOCUMENT *again = write_document(&profile);
        assert_string_equal(document, again);
    }
}

static void every_prefix_is_refused_as_truncated(void **state)
{
    DOCUMENT *document = random_document();
    for (size_t size = 1; size < strlen(document); size += 7) {
        Profile profile = {0};
        CLEANUP(buffer_free) Buffer error = {0};
        assert_false(profile_parse(&profile, document, size, &error));
        assert_string_equal(buffer_string(&error), "the file is truncated: its JSON ends early");
    }
}

static void a_damaged_document_is_refused_with_a_cause_or_is_usable(void **state)
{
    static const char replacements[] = "0123456789\"[]{},:-x";
    int refusals = 0;
    for (int round = 0; round < ROUNDS * 10; round++) {
        DOCUMENT *document = random_document();
        document[below((uint32_t)strlen(document))] = replacements[below(sizeof replacements - 1)];
        Profile profile = {0};
        CLEANUP(buffer_free) Buffer error = {0};
        if (profile_parse(&profile, document, strlen(document), &error)) {
            DOCUMENT *written = write_document(&profile);
            Profile again = parse(written);
            profile_free(&again);
        } else {
            assert_true(error.size > 0);
            refusals++;
        }
    }
    assert_in_range(refusals, ROUNDS, ROUNDS * 10 - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merging_is_commutative_and_associative),
        cmocka_unit_test(merging_loses_no_count),
        cmocka_unit_test(a_document_reads_back_as_the_same_bytes),
        cmocka_unit_test(every_prefix_is_refused_as_truncated),
        cmocka_unit_test(a_damaged_document_is_refused_with_a_cause_or_is_usable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
