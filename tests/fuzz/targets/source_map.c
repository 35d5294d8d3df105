// A source map, or the sourceMappingURL of one.
#include "tests/fuzz/fuzz.h"

#include "protocol/profile/source_map.h"

static void check_map(const SourceMap *map, bool is_valid)
{
    FUZZ_CHECK(is_valid || (map->sources.count == 0 && map->mappings.count == 0));
    VECTOR_FOR_EACH (source, &map->sources)
        FUZZ_CHECK(source->name != NULL);
    VECTOR_FOR_EACH (mapping, &map->mappings) {
        FUZZ_CHECK(mapping->original.source <= map->sources.count);
        FUZZ_CHECK(source_map_find(map, mapping->line, mapping->column + 1).source <= map->sources.count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    CLEANUP(source_map_free) SourceMap map = {0};
    check_map(&map, source_map_parse(&map, (const char *)data, size, "/app", "/app"));

    CLEANUP(buffer_free) Buffer url = {0};
    buffer_append(&url, data, size);
    CLEANUP(source_map_free) SourceMap loaded = {0};
    check_map(&loaded, source_map_load(&loaded, buffer_string(&url), "/app/main.js", "/app"));
    return 0;
}
