// source_map.h: source maps (ECMA-426), as far as a profile needs them: generated places to original ones.
#pragma once

#include "protocol/profile/profile.h"

typedef struct {
    uint32_t line;
    uint32_t column;
    OriginalPosition original;
} Mapping;

typedef struct {
    char *name;    // An absolute path, or a URL.
    char *content; // From the map, or else from the file. NULL if neither has it.
    bool is_embedded;
} MappedSource;

// All zero is a map of nothing.
typedef struct {
    VECTOR(MappedSource) sources;
    VECTOR(Mapping) mappings; // By generated position.
} SourceMap;

// `folder` is what relative sources lie below, and `root` a bundler's names, as webpack://app/./a.js.
// False, with the map empty, if the text is no valid map.
bool source_map_parse(SourceMap *map, const char *text, size_t size, const char *folder, const char *root);
// From a script's sourceMappingURL: a data URL or a file. Nothing is fetched from a network. A source that has
// a map of its own gives way to that map's sources.
bool source_map_load(SourceMap *map, const char *url, const char *script_path, const char *root);
// The URL in the last sourceMappingURL comment that starts a line. Empty if there is none.
Text source_map_url_in(Text source);
void source_map_free(SourceMap *map);

// The last mapping at or before a generated position, on its line.
const Mapping *source_map_find_mapping(const SourceMap *map, uint32_t line, uint32_t column); // Or NULL.
OriginalPosition source_map_find(const SourceMap *map, uint32_t line, uint32_t column);
// Gives each function, site, call and cache of a script its original position.
void source_map_apply(const SourceMap *map, Text generated, ProfileScript *script);
