// type_imports.c: how a source names the class of another file, without loading that file.
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/emitters/typescript/typist.h"
#include "runtime/base/pairing.h"

static const Variable *top_variable(Typist *typist, const char *name)
{
    const Name *key = source_name(typist->file, name);
    return scope_find(typist->file->parsed.tree.root->body_scope, key->text, key->hash);
}

static bool is_imported(Typist *typist, const char *name)
{
    VECTOR_FOR_EACH (declaration, &typist->file->parsed.types.declarations) {
        if ((*declaration)->kind == TYPE_NODE_IMPORTED &&
            strcmp(name_to_string(typist_arena(typist), (*declaration)->name), name) == 0)
            return true;
    }
    const Variable *variable = top_variable(typist, name);
    return variable && variable->kind == VARIABLE_IMPORT;
}

// The name under which a migrated CommonJS file exports a class as a type, or NULL.
static const char *type_export_name(Inference *inference, const TypeClass *class)
{
    Callee constructor = project_callee(inference->project, class->place);
    const Variable *binding = constructor.source ? constructor.source->binding : NULL;
    if (!binding || binding->scope != constructor.module->source->parsed.tree.root->body_scope ||
        !project_export_of_class(inference->project, class))
        return NULL;
    const char *name = name_to_string(&inference->arena, binding->name);
    return is_type_name(name) ? name : NULL;
}

void print_type_exports(Typist *typist)
{
    Inference *inference = &typist->printer.inference;
    if (inference->module->script->kind == PROFILE_SCRIPT_MODULE)
        return;
    size_t count = 0;
    SOURCE_FOR_EACH_FUNCTION (function, typist->file) {
        TypeClass *class =
            function->recorded ? project_class_of(inference->project, inference->module, function->recorded) : NULL;
        const char *name = class ? type_export_name(inference, class) : NULL;
        if (name)
            print(&typist->printer, "%s%s", count++ ? ", " : "export type { ", name);
    }
    // Without any export, TypeScript would take the file for a script, whose variables are global.
    if (count || !(typist->printer.declarations.count || typist->definitions.size))
        print(&typist->printer, count ? " };\n\n" : "export type {};\n\n");
}

// A TypeScript file is named as the source's first relative import names one: by .js, by .ts or by neither.
static const char *spell_as_neighbours(Typist *typist, const char *specifier)
{
    Inference *inference = &typist->printer.inference;
    VECTOR_FOR_EACH (request, &typist->file->syntax->module.requests) {
        const char *model = name_to_string(&inference->arena, request->specifier);
        if (*model != '.' || (!file_name_is_code(model) && strchr(strrchr(model, '/') ?: "", '.')))
            continue;
        const char *extension = strrchr(specifier, '.');
        int stem = (int)(extension - specifier);
        if (file_name_is_typescript(model))
            break;
        if (!file_name_is_code(model) && extension[1] == 't')
            return inference_format(inference, "%.*s", stem, specifier);
        return inference_format(inference, "%.*s.%.*sjs", stem, specifier, extension[1] != 't', extension + 1);
    }
    return specifier;
}

// Where TypeScript finds a class of the project. ORIGIN_NONE if it exports no type for it.
static Origin own_origin(Typist *typist, TypeClass *class, Origin origin)
{
    Inference *inference = &typist->printer.inference;
    Module *home = project_module_at(inference->project, class->place);
    const Export *export = project_export_of_class(inference->project, class);
    if (!module_is_recorded(home) || !export || *origin.specifier != '.')
        return origin;
    bool is_commonjs = home->script->kind != PROFILE_SCRIPT_MODULE;
    const char *path = typist->renames && home->path ? renames_find(typist->renames, home->path) : NULL;
    if (path && is_commonjs) {
        const char *name = type_export_name(inference, class);
        origin = name ? export_origin(inference, &(Export){home, name}) : (Origin){0};
    } else if (typist->renames) {
        path = renames_find(typist->renames, export->module->path);
    }
    if (path && origin.kind)
        origin.specifier =
            inference_format(inference, "%.*s%s", (int)(strrchr(origin.specifier, '.') - origin.specifier),
                             origin.specifier, strrchr(path, '.'));
    else if (origin.kind && file_name_is_typescript(origin.specifier))
        origin.specifier = spell_as_neighbours(typist, origin.specifier);
    return origin;
}

// `const A = require("a")` declares no type, and may not be imported again, but an alias can stand beside it.
static const char *add_import(Typist *typist, Origin origin, const char *wanted)
{
    Printer *printer = &typist->printer;
    const Name *name = source_name(typist->file, wanted);
    bool is_required = (hash_map_find(&typist->file->required, (uintptr_t)name) ||
                        hash_map_find(&typist->file->required_members, (uintptr_t)name)) &&
                       !hash_map_insert(&printer->class_names, (uintptr_t)name)->number++;
    const char *local = is_required ? wanted : printer_take_name(printer, wanted);
    Buffer *out = &typist->imports;
    if (is_required || !origin.name) {
        buffer_format(out, "type %s = import(", local);
        type_text_append_quoted(out, origin.specifier);
        buffer_format(out, ")%s%s;\n", origin.name ? "." : "", origin.name ?: "");
        return local;
    }
    if (strcmp(origin.name, "default") == 0)
        buffer_format(out, "import type %s from ", local);
    else if (strcmp(origin.name, local) == 0)
        buffer_format(out, "import type { %s } from ", local);
    else
        buffer_format(out, "import type { %s as %s } from ", origin.name, local);
    type_text_append_quoted(out, origin.specifier);
    buffer_append_string(out, ";\n");
    return local;
}

void print_imported_class(Printer *printer, TypeClass *class, Origin origin, bool as_value)
{
    Typist *typist = (Typist *)printer;
    const char *name = is_type_name(class->name) ? class->name : type_name_from(typist_arena(typist), class->name);
    bool is_unique = project_classes_named(printer->inference.project, class->name).count == 1;
    bool is_global = strncmp(origin.specifier, "node:", strlen("node:")) == 0 && !top_variable(typist, name) &&
                     is_among(name, "Buffer Blob URL URLSearchParams");
    if (is_global || (is_unique && (is_imported(typist, name) || (as_value && top_variable(typist, name))))) {
        print(printer, "%s", name);
        return;
    }
    origin = own_origin(typist, class, origin);
    if (!origin.kind || (origin.name && !is_identifier(origin.name))) {
        print(printer, as_value ? "Object" : "any");
        return;
    }
    if (!printer->is_final)
        return;
    uint64_t key = key_mix_string(key_mix_string(0, origin.specifier), origin.name ?: "");
    const HashEntry *known = hash_map_find(&printer->imported, key);
    const char *local = known ? known->pointer : add_import(typist, origin, name);
    hash_map_insert(&printer->imported, key)->pointer = (void *)local;
    print(printer, "%s", local);
}
