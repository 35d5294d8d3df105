#include "tests/unit/unit.h"

#include "protocol/profile/source_map.h"

static bool parse(SourceMap *map, const char *text)
{
    return source_map_parse(map, text, strlen(text), "/app/dist", "/app");
}

static void assert_maps(const SourceMap *map, uint32_t line, uint32_t column, OriginalPosition expected)
{
    OriginalPosition found = source_map_find(map, line, column);
    assert_memory_equal(&found, &expected, sizeof found);
}

static void a_position_takes_the_last_mapping_before_it_on_its_line(void **state)
{
    CLEANUP(source_map_free) SourceMap map = {0};
    // Columns 2 and 18 of the first line, an unmapped stretch from 20, and column 0 of the third line.
    assert_true(parse(&map, "{\"sources\":[\"a.ts\",\"b.ts\"],\"mappings\":\"EAAA,gBCGIA,E;;ADDF\"}"));
    assert_maps(&map, 0, 1, (OriginalPosition){0});
    assert_maps(&map, 0, 17, (OriginalPosition){1, 0, 0});
    assert_maps(&map, 0, 18, (OriginalPosition){2, 3, 4});
    assert_maps(&map, 0, 25, (OriginalPosition){0});
    assert_maps(&map, 1, 0, (OriginalPosition){0});
    assert_maps(&map, 2, 9, (OriginalPosition){1, 2, 2});
}

static void sources_resolve_against_the_map_and_its_root(void **state)
{
    CLEANUP(source_map_free) SourceMap map = {0};
    assert_true(parse(&map, "{\"sourceRoot\":\"../src\",\"sources\":[\"my%20a.ts\",null],"
                            "\"sourcesContent\":[\"text\"],\"mappings\":\"\"}"));
    assert_string_equal(map.sources.items[0].name, "/app/src/my a.ts");
    assert_string_equal(map.sources.items[0].content, "text");
    assert_null(map.sources.items[1].content);
}

static void sections_are_shifted_by_their_offsets(void **state)
{
    CLEANUP(source_map_free) SourceMap map = {0};
    assert_true(parse(&map,
                      "{\"sections\":[{\"offset\":{\"line\":0,\"column\":0},"
                      "\"map\":{\"sources\":[\"a\"],\"mappings\":\"AAAA\"}},{\"offset\":{\"line\":4,\"column\":8},"
                      "\"map\":{\"sources\":[\"webpack://b\"],\"mappings\":\"AAAA;AACA\"}}]}"));
    assert_string_equal(map.sources.items[1].name, "webpack://b");
    assert_maps(&map, 4, 7, (OriginalPosition){0});
    assert_maps(&map, 4, 8, (OriginalPosition){2, 0, 0});
    assert_maps(&map, 5, 0, (OriginalPosition){2, 1, 0});
}

static void bad_mappings_leave_the_map_empty(void **state)
{
    static const char *const mappings[] = {"AA", "AAAAAA", "ACAA", "AADA", "g", "gggggggggA", "!"};
    for (size_t index = 0; index < COUNT_OF(mappings); index++) {
        char text[64];
        snprintf(text, sizeof text, "{\"sources\":[\"a\"],\"mappings\":\"AAAA,%s\"}", mappings[index]);
        SourceMap map = {0};
        assert_false(parse(&map, text));
        assert_int_equal(map.sources.count + map.mappings.count, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_position_takes_the_last_mapping_before_it_on_its_line),
        cmocka_unit_test(sources_resolve_against_the_map_and_its_root),
        cmocka_unit_test(sections_are_shifted_by_their_offsets),
        cmocka_unit_test(bad_mappings_leave_the_map_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
