#include "runtime/builtins/library.h"

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/forced_collection.h"

#define AS_INSTALL_CALL(part) part##_install(vm);

static _Thread_local bool is_forcing_collection;

bool builtins_is_forcing_collection(void)
{
    return is_forcing_collection;
}

static Value collect_garbage(Vm *vm, const Call *call)
{
    is_forcing_collection = true;
    vm_collect_garbage(vm);
    is_forcing_collection = false;
    return VALUE_UNDEFINED;
}

static void install_library(Vm *vm)
{
    LIBRARY_PARTS(AS_INSTALL_CALL)
    Value next = object_peek_own(vm_intrinsic(vm, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE), KEY(vm, "next"));
    CELL_SET(vm, vm->realm, intrinsics[INTRINSIC_ARRAY_ITERATOR_NEXT], value_as_object(next));
    static const Builtin gc_builtins[] = {BUILTIN_METHOD("gc", collect_garbage, 0), BUILTIN_END};
    if (vm->options.expose_gc)
        builtins_install(vm, vm->realm->global, gc_builtins);
}

Realm *builtins_new_realm(Vm *vm, const ObjectClass *global_class)
{
    Realm *outer = vm->realm;
    Realm *realm = realm_new(vm, global_class);
    install_library(vm);
    vm->realm = outer;
    return realm;
}

Vm *vm_create(const VmOptions *options)
{
    Vm *vm = vm_new(options);
    install_library(vm);
    heap_set_stress(vm_heap(vm), options->gc_stress);
    return vm;
}
