#include "server/page_typings.h"

#include "clients/cli/typings/typings.h"

typedef bool TextMaker(Profile *profile, const ProfileScript *script, Buffer *out, Buffer *error);

static void write_made_text(JsonWriter *json, const char *key, TextMaker *make, Profile *profile,
                            const ProfileScript *script)
{
    CLEANUP(buffer_free) Buffer text = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    json_begin_object(json, key);
    if (make(profile, script, &text, &error))
        json_string(json, "text", buffer_string(&text));
    else
        json_string(json, "error", buffer_string(&error));
    json_end_object(json);
}

void page_typings_write(JsonWriter *json, const char *key, Profile *profile, const ProfileScript *script)
{
    json_begin_object(json, key);
    json_string(json, "url", script->url);
    json_string(json, "sha256", script->sha256);
    write_made_text(json, "declarations", typings_declarations, profile, script);
    write_made_text(json, "jsdoc", typings_annotated_source, profile, script);
    json_end_object(json);
}

static bool is_wanted(const ProfileScript *script, const char *sha256)
{
    if (!script->functions.count || !script->sha256)
        return false;
    if (sha256)
        return strcmp(script->sha256, sha256) == 0;
    return script->source && script->path && !strstr(script->path, "node_modules/");
}

void page_typings_write_list(JsonWriter *json, Profile *profile, const char *sha256)
{
    json_begin_array(json, NULL);
    VECTOR_FOR_EACH (script, &profile->scripts) {
        if (is_wanted(script, sha256))
            page_typings_write(json, NULL, profile, script);
    }
    json_end_array(json);
}
