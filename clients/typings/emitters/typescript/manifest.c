// manifest.c: edits a package.json as text, so that its layout stays.
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/emitters/typescript/renames.h"

static const char entry_keys[] = "main module browser bin exports imports files";

typedef struct {
    Edits *edits;
    const Renames *renames;
    const char *path;
    Text text;
} Manifest;

static char *copy_range(Text text, uint32_t start, uint32_t end)
{
    Buffer bytes = {0};
    buffer_append_text(&bytes, text_slice(text, start, end));
    buffer_string(&bytes);
    return buffer_take(&bytes);
}

// Whether a pattern like `./lib/*.js` stands for a renamed file. `*` may span folders there.
static bool pattern_is_renamed(const Manifest *manifest, const char *pattern)
{
    pattern += strncmp(pattern, "./", 2) == 0 ? 2 : 0;
    size_t folder = strrchr(manifest->path, '/') ? (size_t)(strrchr(manifest->path, '/') + 1 - manifest->path) : 0;
    HASH_MAP_FOR_EACH (entry, &manifest->renames->paths) {
        const char *path = entry->pointer;
        const char *extension = strrchr(path, '.');
        const char *wanted = strrchr(pattern, '.');
        if (strncmp(path, manifest->path, folder) == 0 && strncmp(path + folder, pattern, strcspn(pattern, "*")) == 0 &&
            strlen(extension) == strlen(wanted) && (extension[1] == wanted[1] || wanted[1] == 'j'))
            return true;
    }
    return false;
}

// Only `main` may leave out its extension, or name a folder.
static void edit_path(const Manifest *manifest, uint32_t start, uint32_t end, const char *key)
{
    CLEANUP(memory_release) char *path = copy_range(manifest->text, start, end);
    bool is_script = file_name_is_code(path) && !file_name_is_typescript(path);
    if (!is_script && strcmp(key, "main") != 0)
        return;
    if (is_script && strchr(path, '*') && strcmp(key, "scripts") != 0 && pattern_is_renamed(manifest, path)) {
        uint32_t letter = end - (uint32_t)strlen(strrchr(path, 'j'));
        edits_add(manifest->edits, letter, letter + 1, "t");
        return;
    }
    bool is_own_folder = !path[strspn(path, "./")];
    CLEANUP(memory_release)
    char *respelt = renames_respell(manifest->renames, manifest->path, is_own_folder ? "index.js" : path);
    if (respelt)
        edits_add(manifest->edits, start, end, respelt);
}

static void edit_command(const Manifest *manifest, uint32_t start, uint32_t end)
{
    for (uint32_t at = start; at <= end; at++) {
        uint16_t unit = text_at(manifest->text, at);
        if (unit < 0x80 && strchr(" \"'\\=;&|()<>", unit)) {
            edit_path(manifest, start, at, "scripts");
            start = at + 1;
        }
    }
}

// `require` finds a package's index.js by itself, but no index.ts.
static void add_main(const Manifest *manifest, uint32_t first_key)
{
    CLEANUP(memory_release) char *index = renames_respell(manifest->renames, manifest->path, "index.js");
    if (!index)
        return;
    uint32_t opening = (uint32_t)text_find(manifest->text, text_from_ascii("{"), 0) + 1;
    CLEANUP(memory_release) char *gap = copy_range(manifest->text, opening, first_key ?: opening);
    CLEANUP(buffer_free) Buffer member = {0};
    buffer_format(&member, "%s\"main\": \"%s\"%s", gap, index, first_key ? "," : "");
    edits_add(manifest->edits, opening, opening, buffer_string(&member));
}

void renames_edit_manifest(Edits *edits, const Renames *renames, const char *path, Text text)
{
    Manifest manifest = {edits, renames, path, text};
    CLEANUP(memory_release) char *key = memory_copy_string(""); // Of the top level.
    uint32_t first_key = 0;
    bool has_main = false;
    for (uint32_t at = 0, depth = 0; at < text.length; at++) {
        uint16_t unit = text_at(text, at);
        depth += (unit == '{' || unit == '[') - (unit == '}' || unit == ']');
        if (unit != '"')
            continue;
        uint32_t start = ++at;
        while (text_at(text, at) != '"')
            at += text_at(text, at) == '\\' ? 2 : 1;
        bool is_key = text_at(text_trim_start(text_slice(text, at + 1, text.length)), 0) == ':';
        if (is_key && depth == 1) {
            free(key);
            key = copy_range(text, start, at);
            first_key = first_key ?: start - 1;
            has_main |= strcmp(key, "main") == 0;
        } else if (is_among(key, entry_keys) && (!is_key || strcmp(key, "browser") == 0)) {
            edit_path(&manifest, start, at, key);
        } else if (!is_key && strcmp(key, "scripts") == 0) {
            edit_command(&manifest, start, at);
        }
    }
    if (!has_main)
        add_main(&manifest, first_key);
}
