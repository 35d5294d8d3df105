#include "clients/typings/emitters/typescript/renames.h"

#include <sys/stat.h>

#include "runtime/base/pairing.h"
#include "runtime/base/paths.h"

void renames_free(Renames *renames)
{
    hash_map_free(&renames->paths);
    hash_map_free(&renames->names);
    arena_free(&renames->arena);
}

void renames_add(Renames *renames, const char *path, const char *new_path)
{
    hash_map_insert(&renames->paths, key_mix_string(0, path))->pointer = arena_copy_string(&renames->arena, new_path);
    hash_map_insert(&renames->names, key_mix_string(0, strrchr(path, '/') ? strrchr(path, '/') + 1 : path));
}

const char *renames_find(const Renames *renames, const char *path)
{
    const HashEntry *entry = hash_map_find(&renames->paths, key_mix_string(0, path));
    return entry ? entry->pointer : NULL;
}

char *renames_respell(const Renames *renames, const char *from, const char *specifier)
{
    static const char *const endings[] = {"", ".js", ".json", ".jsx", "/package.json", "/index.js", "/index.jsx"};
    CLEANUP(memory_release) char *here = path_resolve(NULL, ".");
    CLEANUP(memory_release) char *importer = path_resolve(here, from);
    CLEANUP(memory_release) char *folder = path_resolve(importer, "..");
    CLEANUP(memory_release) char *target = path_resolve(folder, specifier);
    const char *last = strrchr(specifier, '/') ? strrchr(specifier, '/') + 1 : specifier;
    bool names_folder = !last[strspn(last, ".")];
    for (size_t index = 0; index < COUNT_OF(endings); index++) {
        const char *ending = endings[index];
        CLEANUP(buffer_free) Buffer text = {0};
        buffer_format(&text, "%s%s", target, ending);
        struct stat status;
        if ((names_folder && *ending != '/') || stat(buffer_string(&text), &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        const char *below = path_below(here, buffer_string(&text));
        const char *renamed = below ? renames_find(renames, below) : NULL;
        if (!renamed)
            return NULL;
        Buffer result = {0};
        buffer_format(&result, "%s%s", specifier, ending + !*last);
        result.size = (size_t)(strrchr(buffer_string(&result), '.') - result.bytes);
        buffer_append_string(&result, strrchr(renamed, '.'));
        return buffer_take(&result);
    }
    return NULL;
}
