// native:addon: opens an addon's file and runs its initializer. It is never closed: its threads may still run.
#include <dlfcn.h>
#include <elf.h>
#include <stdio.h>
#include <sys/stat.h>

#include "runtime/node/bindings/list.h"
#include "runtime/node/napi/addons.h"
#include "runtime/node/napi/env.h"

#if defined(__aarch64__)
enum { THIS_MACHINE = EM_AARCH64 };
#else
enum { THIS_MACHINE = EM_X86_64 };
#endif

enum { DEFAULT_VERSION = 8 };

// An old addon announces itself while it is first opened, which happens once for all the threads of the process.
static pthread_mutex_t opening = PTHREAD_MUTEX_INITIALIZER;
static napi_module *announced;
static HashMap announced_by_library;

void napi_module_register(napi_module *mod)
{
    announced = mod;
}

// dlopen calls a file for another processor "not found", and one that is cut short gives it a SIGBUS.
static const char *fault_of_image(FILE *file)
{
    static const char cut_short[] = "the file is truncated";
    Elf64_Ehdr header = {0};
    struct stat status;
    size_t size = fread(&header, 1, sizeof header, file);
    if (size < EI_NIDENT)
        return "it is not a shared library for Linux (file too short)";
    if (fstat(fileno(file), &status) < 0 || memcmp(header.e_ident, ELFMAG, SELFMAG) != 0)
        return "it is not a shared library for Linux (invalid ELF header)";
    if (size < sizeof header)
        return cut_short;
    if (header.e_machine != THIS_MACHINE || header.e_ident[EI_CLASS] != ELFCLASS64)
        return "it was built for another CPU";
    for (unsigned index = 0; index < header.e_phnum; index++) {
        Elf64_Phdr segment;
        uint64_t end = (uint64_t)status.st_size;
        if (fseeko(file, (off_t)(header.e_phoff + index * sizeof segment), SEEK_SET) < 0 ||
            fread(&segment, sizeof segment, 1, file) != 1 || segment.p_offset > end ||
            segment.p_filesz > end - segment.p_offset)
            return cut_short;
    }
    return NULL;
}

static const char *fault_of_file(const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return NULL; // dlopen says why.
    const char *fault = fault_of_image(file);
    fclose(file);
    return fault;
}

// Of a message of dlerror: the symbol that nothing defines, or NULL.
static const char *missing_symbol(const char *message)
{
    static const char before[] = "undefined symbol: ";
    const char *found = strstr(message, before);
    return found ? found + strlen(before) : NULL;
}

static bool is_of_v8(const char *symbol)
{
    return strstr(symbol, "N2v8") || strstr(symbol, "NK2v8") || strstr(symbol, "N4node") ||
           strstr(symbol, "node_module_register");
}

// Symbols are bound at once if they can be, since one that is missed later ends the process. Sets `fault` on failure.
static void *open_library(Vm *vm, const char *path, int flags, String **fault)
{
    void *library = dlopen(path, (flags & ~RTLD_LAZY) | RTLD_NOW);
    if (library)
        return library;
    const char *message = dlerror();
    const char *symbol = missing_symbol(message);
    if (symbol && is_of_v8(symbol)) {
        *fault =
            string_format(vm, "it is built on V8's own C++ interface (%s), and only Node-API is available", symbol);
        return NULL;
    }
    *fault = string_format(vm, "%s", message);
    bool is_of_node_api = symbol && (strstr(symbol, "napi_") == symbol || strstr(symbol, "node_api_") == symbol);
    return symbol && !is_of_node_api ? dlopen(path, flags) : NULL;
}

static Value run_initializer(Vm *vm, const Call *call, void *library, napi_addon_register_func initialize)
{
    node_api_addon_get_api_version_func get_version = dlsym(library, "node_api_module_get_api_version_v1");
    int32_t version = get_version ? get_version() : DEFAULT_VERSION;
    if (version > NAPI_VERSION && version != NAPI_VERSION_EXPERIMENTAL)
        return value_from_cell(
            string_format(vm, "it needs Node-API version %d, and %d is the newest here", version, NAPI_VERSION));
    napi_env env = env_new(vm, version, argument_utf8(vm, call, 1));
    env->addons->node_version =
        (napi_node_version){argument_integer(call, 4), argument_integer(call, 5), argument_integer(call, 6), "node"};
    Visit visit = visit_begin(env);
    napi_value given = to_handle(env, call_argument(call, 3));
    napi_value exports = initialize(env, given);
    Value result = TRY(visit_end(env, visit, exports ? exports : given));
    return ARRAY_OF(vm, result);
}

// load(path, url, flags, exports, major, minor, patch) gives `[exports]`, or a string that says why it cannot.
static Value addon_load(Vm *vm, const Call *call)
{
    const char *path = argument_utf8(vm, call, 0);
    const char *file_fault = fault_of_file(path);
    if (file_fault)
        return value_from_utf8(vm, file_fault);
    String *fault = NULL;
    pthread_mutex_lock(&opening);
    announced = NULL;
    void *library = open_library(vm, path, (int)argument_integer(call, 2), &fault);
    const napi_module *module = NULL;
    if (library) {
        HashEntry *entry = hash_map_insert(&announced_by_library, (uintptr_t)library);
        module = entry->pointer = announced ? announced : entry->pointer;
    }
    pthread_mutex_unlock(&opening);
    if (!library)
        return value_from_cell(fault);
    napi_addon_register_func initialize =
        module ? module->nm_register_func : (napi_addon_register_func)dlsym(library, "napi_register_module_v1");
    if (!initialize)
        return value_from_utf8(vm, "Module did not self-register with Node-API");
    return run_initializer(vm, call, library, initialize);
}

static Value addon_is_external(Vm *vm, const Call *call)
{
    return value_from_bool(value_as_instance(call_argument(call, 0), &external_class));
}

void addon_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("load", addon_load, 7),
        BUILTIN_METHOD("isExternal", addon_is_external, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}

napi_status napi_get_version(napi_env env, uint32_t *result)
{
    ENTER(result);
    *result = NAPI_VERSION;
    return napi_ok;
}

napi_status napi_get_node_version(napi_env env, const napi_node_version **version)
{
    ENTER(version);
    *version = &env->addons->node_version;
    return napi_ok;
}

napi_status node_api_get_module_file_name(napi_env env, const char **result)
{
    ENTER(result);
    *result = env->file_url;
    return napi_ok;
}
