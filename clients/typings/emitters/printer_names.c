// printer_names.c: the names of one file: its imports, its own classes, and the globals that those hide.
#include "clients/typings/emitters/printer.h"
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/source/doc_comment.h"
#include "runtime/base/pairing.h"

void printer_free(Printer *printer)
{
    inference_free(&printer->inference);
    hash_map_free(&printer->taken);
    hash_map_free(&printer->class_names);
    hash_map_free(&printer->imported);
    hash_map_free(&printer->structures);
}

bool printer_is_taken(Printer *printer, const char *name)
{
    return hash_map_find(&printer->taken, key_mix_string(0, name));
}

const char *printer_take_name(Printer *printer, const char *name)
{
    const char *unique = name;
    // The entry of a name counts its namesakes.
    while (printer_is_taken(printer, unique))
        unique = inference_format(&printer->inference, "%s%u", name,
                                  (unsigned)++hash_map_find(&printer->taken, key_mix_string(0, name))->number + 1);
    hash_map_insert(&printer->taken, key_mix_string(0, unique));
    return unique;
}

static void take_name(Printer *printer, const char *name)
{
    if (!printer_is_taken(printer, name))
        printer_take_name(printer, name);
}

// A new type must not give a meaning to a name that a comment already uses for something else.
static void take_mentioned_names(Printer *printer, const char *type)
{
    for (size_t length; *type; type += length + (type[length] != '\0')) {
        length = strcspn(type, " \t\n|&,;:.=?!<>()[]{}");
        const char *word = inference_format(&printer->inference, "%.*s", (int)length, type);
        if (!global_origin(word).kind)
            take_name(printer, word);
    }
}

void printer_take_names_of_file(Printer *printer)
{
    Arena *arena = &printer->inference.arena;
    const SourceFile *file = printer->inference.module->source;
    for (const Variable *variable = file->parsed.tree.root->body_scope->variables; variable; variable = variable->next)
        take_name(printer, name_to_string(arena, variable->name));
    SOURCE_FOR_EACH_FUNCTION (function, file) {
        if (function->binding)
            take_name(printer, name_to_string(arena, function->binding->name));
    }
    VECTOR_FOR_EACH (declaration, &file->parsed.types.declarations) {
        if ((*declaration)->name)
            take_name(printer, name_to_string(arena, (*declaration)->name));
    }
    VECTOR_FOR_EACH (comment, &file->syntax->comments) {
        const DocComment *doc = doc_comment_parse(arena, file, comment);
        for (size_t index = 0; doc && index < doc->tags.count; index++) {
            if (doc->tags.items[index].kind == TAG_TYPEDEF || doc->tags.items[index].kind == TAG_CALLBACK)
                take_name(printer, doc->tags.items[index].name);
            take_mentioned_names(printer, doc->tags.items[index].type ?: "");
        }
    }
}

static bool is_named_import(const Printer *printer, const Import *import)
{
    bool is_module = printer->inference.module->script->kind == PROFILE_SCRIPT_MODULE;
    return import->origin.name && !(is_module && is_among(import->origin.name, "default *"));
}

// The named imports from one module, from `first` on.
static void print_import_list(Printer *printer, Import *first)
{
    for (Import *import = first; import < printer->imports.items + printer->imports.count; import++) {
        if (!is_named_import(printer, import) || strcmp(import->origin.specifier, first->origin.specifier) != 0)
            continue;
        import->is_printed = true;
        print(printer, import == first ? "import { " : ", ");
        if (strcmp(import->origin.name, import->local) != 0) {
            type_text_append_key(printer->out, import->origin.name);
            print(printer, " as ");
        }
        print(printer, "%s", import->local);
    }
    print(printer, " } from ");
}

void print_imports(Printer *printer)
{
    VECTOR_FOR_EACH (import, &printer->imports) {
        if (import->is_printed)
            continue;
        bool is_require = !import->origin.name && printer->inference.module->script->kind != PROFILE_SCRIPT_MODULE;
        if (is_named_import(printer, import))
            print_import_list(printer, import);
        else if (import->origin.name && *import->origin.name == '*')
            print(printer, "import * as %s from ", import->local);
        else
            print(printer, is_require ? "import %s = require(" : "import %s from ", import->local);
        type_text_append_quoted(printer->out, import->origin.specifier);
        print(printer, is_require ? ");\n" : ";\n");
    }
}

static const char *type_name_for(Printer *printer, const char *wanted)
{
    return is_type_name(wanted) ? wanted : type_name_from(&printer->inference.arena, wanted);
}

const char *printer_import(Printer *printer, Origin origin, const char *wanted, const char *reserved)
{
    HashEntry *entry = hash_map_insert(&printer->imported,
                                       key_mix_string(key_mix_string(!origin.name, origin.specifier), origin.name));
    if (!entry->pointer) {
        entry->pointer = (void *)(reserved ?: printer_take_name(printer, type_name_for(printer, wanted)));
        LIST_PUSH(&printer->inference.arena, &printer->imports, (Import){origin, entry->pointer});
    }
    return entry->pointer;
}

const char *printer_name_class(Printer *printer, TypeClass *class, const char *reserved)
{
    HashEntry *entry = hash_map_insert(&printer->class_names, (uintptr_t) class);
    if (!entry->pointer) {
        entry->pointer = (void *)(reserved ?: printer_take_name(printer, type_name_for(printer, class->name)));
        LIST_PUSH(&printer->inference.arena, &printer->local_classes, class);
    }
    return entry->pointer;
}

void print_global(Printer *printer, const char *name)
{
    print(printer, printer_is_taken(printer, name) ? "globalThis.%s" : "%s", name);
}

static void print_inline_import(Printer *printer, Origin origin)
{
    if (origin.name && !is_identifier(origin.name)) {
        print(printer, "Object");
        return;
    }
    print(printer, "import(");
    type_text_append_quoted(printer->out, origin.specifier);
    print(printer, origin.name ? ").%s" : ")", origin.name);
}

// A comment can name a class only where its variable is in scope.
static void print_own_class_in_comment(Printer *printer, TypeClass *class)
{
    Inference *inference = &printer->inference;
    const Variable *variable = project_callee(inference->project, class->place).source->binding;
    const char *name = name_to_string(&inference->arena, variable->name);
    bool is_top = variable->scope->function == inference->module->source->parsed.tree.root->record &&
                  variable->scope->kind != SCOPE_BLOCK;
    Origin exported = export_origin(inference, project_export_of_class(inference->project, class));
    if (is_type_name(name) &&
        (is_top || (variable->scope->start <= printer->position && printer->position < variable->scope->end)))
        print(printer, "%s", name);
    else if (exported.kind)
        print_inline_import(printer, exported);
    else
        print(printer, "Object");
}

// Whether the file already imports the class under its own name.
static bool is_in_scope(Printer *printer, const TypeClass *class, Origin origin)
{
    SourceFile *file = printer->inference.module->source;
    const Name *name = source_name(file, class->name);
    const Variable *variable = scope_find(file->parsed.tree.root->body_scope, name->text, name->hash);
    if (!variable || project_classes_named(printer->inference.project, class->name).count != 1)
        return false;
    return variable->kind == VARIABLE_IMPORT ||
           hash_map_find(origin.name ? &file->required_members : &file->required, (uintptr_t)name);
}

static void print_type_arguments(Printer *printer, Origin origin)
{
    for (unsigned index = 0; index < origin.arity; index++) {
        print(printer, "%s%s%s", index ? ", " : "<",
              origin.builtin ? origin.builtin->arguments[index]->unseen : "unknown",
              index + 1 == origin.arity ? ">" : "");
    }
}

// Of a class that is written in TypeScript, up to the first that has a default.
static unsigned count_type_parameters(Printer *printer, const TypeClass *class)
{
    Module *home = project_module_at(printer->inference.project, class->place);
    if (!printer->print_imported || !module_is_recorded(home) || !module_source(home))
        return 0;
    unsigned count = 0;
    VECTOR_FOR_EACH (declaration, &home->source->parsed.types.declarations) {
        if ((*declaration)->kind != TYPE_NODE_CLASS ||
            strcmp(name_to_string(&printer->inference.arena, (*declaration)->name), class->name) != 0)
            continue;
        const TypeNodeList *parameters = &(*declaration)->type_parameters;
        while (count < parameters->count && !parameters->items[count]->type)
            count++;
    }
    return count;
}

void print_class(Printer *printer, TypeClass *class, bool as_value)
{
    Origin origin = class_origin(&printer->inference, class);
    bool is_comment = printer->inference.is_for_comments;
    if (origin.kind == ORIGIN_GLOBAL) {
        print_global(printer, origin.name);
    } else if (origin.kind == ORIGIN_IMPORT && printer->print_imported) {
        printer->print_imported(printer, class, origin, as_value);
    } else if (origin.kind == ORIGIN_IMPORT && is_comment) {
        if (is_in_scope(printer, class, origin))
            print(printer, "%s", class->name);
        else
            print_inline_import(printer, origin);
    } else if (origin.kind == ORIGIN_IMPORT) {
        print(printer, "%s",
              printer_import(printer, origin, *class->name || !origin.name ? class->name : origin.name, NULL));
    } else if (is_comment) {
        print_own_class_in_comment(printer, class);
    } else {
        print(printer, "%s", printer_name_class(printer, class, NULL));
    }
    origin.arity = origin.arity ?: count_type_parameters(printer, class);
    if (!as_value)
        print_type_arguments(printer, origin);
}
