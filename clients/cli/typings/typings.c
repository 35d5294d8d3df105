#include "clients/cli/typings/typings.h"

#include "clients/cli/annotate/annotations.h"
#include "clients/cli/declare/declarations.h"

static Module *open_module(Project *project, Profile *profile, const ProfileScript *script, Buffer *error)
{
    project_open(project, profile, false);
    Module *module = &project->modules[script - profile->scripts.items];
    if (module_source(module))
        return module;
    buffer_append_string(error, script->source ? module->error : "the profile has no source");
    return NULL;
}

bool typings_declarations(Profile *profile, const ProfileScript *script, Buffer *out, Buffer *error)
{
    CLEANUP(project_close) Project project = {0};
    Module *module = open_module(&project, profile, script, error);
    if (module)
        declarations_append(out, &project, module, NULL);
    return module;
}

bool typings_annotated_source(Profile *profile, const ProfileScript *script, Buffer *out, Buffer *error)
{
    CLEANUP(project_close) Project project = {0};
    CLEANUP(edits_free) Edits edits = {0};
    Module *module = open_module(&project, profile, script, error);
    if (module) {
        annotations_collect(&edits, &project, module);
        edits_apply(out, module->source->text, &edits);
    }
    return module;
}
