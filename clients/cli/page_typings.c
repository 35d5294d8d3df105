#include "clients/cli/page_typings.h"

#include "clients/typings/annotated/checker.h"
#include "clients/typings/emitters/annotations.h"
#include "clients/typings/emitters/declarations.h"
#include "clients/typings/emitters/typescript/typed_source.h"

typedef void TextMaker(Buffer *out, Project *project, Module *module);
typedef bool ScriptTest(const ProfileScript *script, const char *wanted);

static void make_declarations(Buffer *out, Project *project, Module *module)
{
    declarations_append(out, project, module, NULL);
}

static void make_annotated_source(Buffer *out, Project *project, Module *module)
{
    CLEANUP(edits_free) Edits edits = {0};
    if (file_name_is_typescript(module->script->url))
        typed_source_complete(&edits, project, module, false);
    else
        annotations_collect(&edits, project, module);
    edits_apply(out, module->source->text, &edits);
}

static void write_made_text(JsonWriter *json, const char *key, TextMaker *make, Project *project, Module *module)
{
    json_begin_object(json, key);
    if (module_source(module)) {
        CLEANUP(buffer_free) Buffer text = {0};
        make(&text, project, module);
        json_bytes(json, "text", buffer_string(&text), text.size);
    } else {
        json_string(json, "error", module->script->source ? module->error : "the profile has no source");
    }
    json_end_object(json);
}

// The sites whose hints repeat an annotation, or contradict one.
static void write_verdicts(JsonWriter *json, Checker *checker, Module *module)
{
    json_begin_array(json, "verdicts");
    if (file_name_is_typescript(module->script->url))
        checker_check(checker, module);
    VECTOR_FOR_EACH (function, &module->script->functions) {
        VECTOR_FOR_EACH (site, &function->sites) {
            HintJudgement hint = checker_hint(checker, site);
            if (hint.verdict == HINT_ADDS)
                continue;
            json_begin_object(json, NULL);
            json_string(json, "kind", profile_site_kind_names[site->kind]);
            json_integer(json, "offset", site->offset);
            if (hint.message)
                json_string(json, "contradiction", hint.message);
            json_end_object(json);
        }
    }
    json_end_array(json);
}

static void write_list(JsonWriter *json, const char *key, Profile *profile, ScriptTest *test, const char *wanted)
{
    CLEANUP(project_close) Project project = {0};
    project_open(&project, profile, false);
    CLEANUP(checker_close) Checker checker = {0};
    checker_open(&checker, &project);
    json_begin_array(json, key);
    for (Module *module = project.modules; module < project.modules + profile->scripts.count; module++) {
        const ProfileScript *script = module->script;
        if (!script->functions.count || !script->sha256 || !test(script, wanted))
            continue;
        json_begin_object(json, NULL);
        json_string(json, "url", script->url);
        json_string(json, "sha256", script->sha256);
        write_made_text(json, "declarations", make_declarations, &project, module);
        write_made_text(json, "jsdoc", make_annotated_source, &project, module);
        write_verdicts(json, &checker, module);
        json_end_object(json);
    }
    json_end_array(json);
}

static bool has_url(const ProfileScript *script, const char *url)
{
    return strcmp(script->url, url) == 0;
}

static bool has_hash(const ProfileScript *script, const char *sha256)
{
    return strcmp(script->sha256, sha256) == 0;
}

static bool has_source_outside(const ProfileScript *script, const char *folder)
{
    return script->source && script->path && !strstr(script->path, folder);
}

static void write_for_url(JsonWriter *json, const char *key, Profile *profile, const char *url)
{
    write_list(json, key, profile, has_url, url);
}

static void write_for_hash(JsonWriter *json, const char *key, Profile *profile, const char *sha256)
{
    write_list(json, key, profile, has_hash, sha256);
}

static void write_for_project(JsonWriter *json, const char *key, Profile *profile)
{
    write_list(json, key, profile, has_source_outside, "node_modules/");
}

const TypingsWriter page_typings = {write_for_url, write_for_hash, write_for_project};
