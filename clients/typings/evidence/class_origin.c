#include "clients/typings/evidence/class_origin.h"

#include "clients/typings/emitters/spelling.h"

// By their number of type arguments.
static const char *const global_types[] = {
    "Date RegExp Error TypeError RangeError SyntaxError ReferenceError EvalError URIError AggregateError ArrayBuffer "
    "SharedArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array "
    "Float32Array Float64Array BigInt64Array BigUint64Array String Number Boolean Symbol BigInt Function Object Math "
    "JSON "
    "IArguments RegExpMatchArray RegExpExecArray PropertyKey PropertyDescriptor ArrayBufferView TemplateStringsArray "
    "AbortController AbortSignal Event EventTarget DOMException",
    ("Array ReadonlyArray ArrayLike Set ReadonlySet WeakSet WeakRef FinalizationRegistry Promise PromiseLike Iterable "
     "Iterator IterableIterator AsyncIterable AsyncIterator AsyncIterableIterator Partial Required Readonly"),
    "Map ReadonlyMap WeakMap Record",
    "Generator AsyncGenerator",
};

// Node's public classes that are defined outside the module that exports them.
static const struct {
    const char *module;
    const char *classes;
} node_classes[] = {
    {"node:buffer", "Buffer Blob"},
    {"node:events", "EventEmitter"},
    {"node:url", "URL URLSearchParams"},
    {"node:util", "TextEncoder TextDecoder"},
    {"node:stream", "Stream Readable Writable Duplex Transform PassThrough"},
    {"node:fs", "Stats Dirent Dir ReadStream WriteStream"},
    {"node:fs/promises", "FileHandle"},
    {"node:crypto", "Hash Hmac KeyObject"},
    {"node:net", "Socket Server"},
    {"node:http", "IncomingMessage OutgoingMessage ServerResponse ClientRequest Agent"},
    {"node:child_process", "ChildProcess"},
    {"node:readline", "Interface"},
    {"node:assert", "AssertionError"},
    {"node:string_decoder", "StringDecoder"},
    {"node:async_hooks", "AsyncLocalStorage AsyncResource"},
};

Origin global_origin(const char *name)
{
    for (unsigned arity = 0; arity < COUNT_OF(global_types); arity++) {
        if (is_among(name, global_types[arity]))
            return (Origin){ORIGIN_GLOBAL, name, .arity = arity};
    }
    return (Origin){0};
}

static Origin node_origin(const char *url, const char *name)
{
    for (size_t index = 0; index < COUNT_OF(node_classes); index++) {
        bool is_public = !strchr(url, '/') && strcmp(name, "Buffer") != 0;
        if (is_among(name, node_classes[index].classes))
            return (Origin){ORIGIN_IMPORT, name, is_public ? url : node_classes[index].module,
                            .arity = strcmp(name, "AsyncLocalStorage") == 0};
    }
    return global_origin(name);
}

// What follows the last "node_modules/", or NULL.
static const char *path_in_packages(const char *path)
{
    const char *found = NULL;
    for (const char *at = path; (at = strstr(at, "node_modules/")); at++) {
        if (at == path || at[-1] == '/')
            found = at + strlen("node_modules/");
    }
    return found;
}

static size_t package_name_length(const char *path)
{
    size_t length = strcspn(path, "/");
    return *path == '@' && path[length] ? length + 1 + strcspn(path + length + 1, "/") : length;
}

// The length of a URL up to the end of its package's folder, or zero outside any package.
static size_t package_folder_length(const char *url)
{
    const char *path = path_in_packages(url);
    return path ? (size_t)(path - url) + package_name_length(path) : 0;
}

bool modules_share_package(const Module *a, const Module *b)
{
    size_t length = package_folder_length(a->script->url);
    return length == package_folder_length(b->script->url) && strncmp(a->script->url, b->script->url, length) == 0;
}

// A package's exports are not recorded. The module's own source shows whether the class is the whole of one.
static Origin package_origin(Inference *inference, const char *path, const char *name)
{
    const char *package = inference_format(inference, "%.*s", (int)package_name_length(path), path);
    SourceFile *file = inference->module->source;
    const Name *local = source_name(file, name);
    const HashEntry *required = hash_map_find(&file->required, (uintptr_t)local);
    Origin origin = {ORIGIN_IMPORT, NULL, name_to_string(&inference->arena, required ? required->pointer : NULL)};
    VECTOR_FOR_EACH (import, &file->syntax->module.imports) {
        if (import->local_name == local && import->import_name)
            origin = (Origin){
                ORIGIN_IMPORT, name_to_string(&inference->arena, import->import_name),
                name_to_string(&inference->arena, file->syntax->module.requests.items[import->request].specifier)};
    }
    return strncmp(origin.specifier, package, strlen(package)) == 0 ? origin : (Origin){ORIGIN_IMPORT, name, package};
}

static const char *relative_specifier(Inference *inference, const char *from, const char *to)
{
    size_t shared = 0;
    for (size_t index = 0; from[index] && from[index] == to[index]; index++)
        shared = from[index] == '/' ? index + 1 : shared;
    const char *package = path_in_packages(to);
    if (package && shared <= (size_t)(package - to) + package_name_length(package))
        return package;
    CLEANUP(buffer_free) Buffer up = {0};
    for (const char *at = from + shared; (at = strchr(at, '/')); at++)
        buffer_append_string(&up, "../");
    return inference_format(inference, "%s%s", up.size ? buffer_string(&up) : "./", to + shared);
}

Origin export_origin(Inference *inference, const Export *export)
{
    const Module *from = inference->module;
    // TypeScript lets no CommonJS file import from an ES module.
    if (!export || !from->path ||
        (export->module->script->kind == PROFILE_SCRIPT_MODULE && from->script->kind != PROFILE_SCRIPT_MODULE))
        return (Origin){0};
    // After `module.exports = require("./this")` or `require("./this").f`, the other file's declarations are only an
    // import of these.
    const Type *holder = export->module->script->exports;
    const Export *whole = holder->kind == TYPE_FUNCTION ? project_export_of(inference->project, holder) : NULL;
    if (export->name && export->module != from && whole && whole->module == from)
        return (Origin){0};
    return (Origin){ORIGIN_IMPORT, export->name, relative_specifier(inference, from->path, export->module->path)};
}

static Origin external_origin(Inference *inference, const Module *module, const char *name)
{
    const char *url = module->script->url;
    if (!is_identifier(name))
        return (Origin){0};
    if (strncmp(url, "node:", strlen("node:")) == 0)
        return node_origin(url, name);
    return path_in_packages(url) ? package_origin(inference, path_in_packages(url), name) : (Origin){0};
}

Origin class_origin(Inference *inference, const TypeClass *class)
{
    const Module *home = project_module_at(inference->project, class->place);
    const BuiltinSpelling *builtin =
        module_is_recorded(home) ? NULL : builtin_spelling(inference->project->profile, class);
    if (builtin && !builtin->is_value)
        return (Origin){ORIGIN_GLOBAL, builtin->name, .arity = builtin_argument_count(builtin), .builtin = builtin};
    if (!home)
        return global_origin(class->name);
    if (!module_is_recorded(home))
        return external_origin(inference, home, class->name);
    const Export *export = project_export_of_class(inference->project, class);
    if (home != inference->module && module_is_client(home))
        return (Origin){0};
    if (home != inference->module && export && export->module != inference->module) {
        Origin origin = export_origin(inference, export);
        if (origin.kind)
            return origin;
    }
    if (!inference->is_for_comments)
        return (Origin){ORIGIN_LOCAL};
    const SourceFunction *constructor = project_callee(inference->project, class->place).source;
    if (home == inference->module && constructor && constructor->binding)
        return (Origin){ORIGIN_LOCAL};
    return export_origin(inference, export);
}

bool class_can_be_named(Inference *inference, const TypeClass *class)
{
    return class_origin(inference, class).kind != ORIGIN_NONE;
}

TypeClass *class_nearest_named(Inference *inference, TypeClass *class)
{
    while (class && !class_can_be_named(inference, class))
        class = class->base;
    return class;
}
