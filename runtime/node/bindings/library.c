// native:library, and the `require` of the library's own modules, which are embedded in the binary.
#include <stdio.h>

#include "runtime/base/embedded.h"
#include "runtime/bytecode/compile.h"
#include "runtime/node/bindings/list.h"

extern const EmbeddedFiles node_library;
extern const EmbeddedFiles node_packages;

static const char native_prefix[] = "native:";
static const char extension[] = ".js";

static const EmbeddedFile *find_file(const char *name)
{
    char file_name[128];
    int length = snprintf(file_name, sizeof file_name, "%s%s", name, extension);
    if (length >= (int)sizeof file_name)
        return NULL;
    const EmbeddedFile *file = embedded_find(&node_library, file_name);
    return file ? file : embedded_find(&node_packages, file_name);
}

static bool install_binding(Vm *vm, const char *name, Object *exports)
{
#define AS_BINDING_ROW(name) {#name, name##_binding},
    static const struct {
        const char *name;
        void (*install)(Vm *vm, Object *exports);
    } bindings[] = {NODE_BINDINGS(AS_BINDING_ROW)};

    if (strncmp(name, native_prefix, strlen(native_prefix)) != 0)
        return false;
    for (size_t index = 0; index < COUNT_OF(bindings); index++) {
        if (strcmp(name + strlen(native_prefix), bindings[index].name) == 0) {
            bindings[index].install(vm, exports);
            return true;
        }
    }
    return false;
}

static Value run_module(Vm *vm, const char *name, Object *module, Object *exports)
{
    if (install_binding(vm, name, exports))
        return VALUE_UNDEFINED;
    const EmbeddedFile *file = find_file(name);
    if (!file)
        return throw_error(vm, INTRINSIC_ERROR_PROTOTYPE, "typescope's library has no module '%s'", name);

    static const char *const parameters[] = {"exports", "require", "module"};
    static const CompileOptions options = {
        .origin = SCRIPT_INTERNAL, .parameter_names = parameters, .parameter_count = COUNT_OF(parameters)};
    String *source = string_from_utf8(vm, file->bytes, embedded_size(file));
    Value function = TRY(compile_script(vm, source, string_format(vm, "node:%s", name), &options));
    return vm_call(vm, function, VALUE_UNDEFINED,
                   ARGUMENTS(value_from_cell(exports), node_host(vm)->require, value_from_cell(module)));
}

static Value require_by_key(Vm *vm, PropertyKey name)
{
    Object *library = node_host(vm)->library;
    Value loaded = object_peek_own(library, name);
    if (LIKELY(loaded != VALUE_EMPTY))
        return object_peek_own(value_as_object(loaded), KEY(vm, "exports"));

    // Whichever context of node:vm asks first, the library belongs to the main one.
    Realm *realm = vm->realm;
    vm->realm = vm->first_realm;
    Object *module = object_new(vm);
    Object *exports = object_new(vm);
    object_put(vm, module, KEY(vm, "exports"), value_from_cell(exports), ATTRIBUTES_DEFAULT);
    object_put(vm, library, name, value_from_cell(module), ATTRIBUTES_DEFAULT);
    Value outcome = run_module(vm, key_to_utf8(vm, name), module, exports);
    vm->realm = realm;
    if (!value_is_exception(outcome))
        return object_peek_own(module, KEY(vm, "exports"));
    object_try_delete(vm, library, name); // The stack may have overflowed: let it be tried again.
    return outcome;
}

Value library_require(Vm *vm, const char *name)
{
    return require_by_key(vm, key_from_ascii(vm, name));
}

Value library_call(Vm *vm, const char *name, PropertyKey function, uint32_t count, const Value *arguments)
{
    Value exports = TRY(library_require(vm, name));
    return value_invoke(vm, exports, function, count, arguments);
}

static Value require(Vm *vm, const Call *call)
{
    return require_by_key(vm, key_from_string(vm, argument_string(vm, call, 0)));
}

void library_start(NodeHost *node)
{
    static const Builtin row = BUILTIN_METHOD("require", require, 1);
    node->library = object_new_of_class(node->vm, &ordinary_class, NULL);
    node->require = value_from_cell(native_function_new(node->vm, &row, 0, NULL));
}

static Value library_has(Vm *vm, const Call *call)
{
    return value_from_bool(find_file(argument_utf8(vm, call, 0)));
}

static Value library_is_loaded(Vm *vm, const Call *call)
{
    return object_has_own(vm, node_host(vm)->library, key_from_string(vm, argument_string(vm, call, 0)));
}

static Value library_names(Vm *vm, const Call *call)
{
    Array *names = array_new(vm, 0);
    for (size_t index = 0; index < node_library.count; index++) {
        const char *name = node_library.items[index].name;
        array_append(vm, names, value_from_cell(string_from_utf8(vm, name, strlen(name) - strlen(extension))));
    }
    return value_from_cell(names);
}

void library_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("has", library_has, 1),
        BUILTIN_METHOD("isLoaded", library_is_loaded, 1),
        BUILTIN_METHOD("names", library_names, 0),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
