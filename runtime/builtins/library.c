#include "runtime/builtins/library.h"

#include "runtime/builtins/builtin.h"

#define AS_INSTALL_CALL(part) part##_install(vm);

static void install_library(Vm *vm)
{
    LIBRARY_PARTS(AS_INSTALL_CALL)
    Value next = object_peek_own(vm_intrinsic(vm, INTRINSIC_ARRAY_ITERATOR_PROTOTYPE), KEY(vm, "next"));
    CELL_SET(vm, vm->realm, intrinsics[INTRINSIC_ARRAY_ITERATOR_NEXT], value_as_object(next));
}

Realm *builtins_new_realm(Vm *vm, const ObjectClass *global_class)
{
    Realm *outer = vm->realm;
    Realm *realm = realm_new(vm, global_class);
    install_library(vm);
    vm->realm = outer;
    return realm;
}

static Value collect_garbage(Vm *vm, const Call *call)
{
    vm_collect_garbage(vm);
    return VALUE_UNDEFINED;
}

Vm *vm_create(const VmOptions *options)
{
    static const Builtin gc_builtins[] = {BUILTIN_METHOD("gc", collect_garbage, 0), BUILTIN_END};
    Vm *vm = vm_new(options);
    install_library(vm);
    if (options->expose_gc)
        builtins_install(vm, vm->realm->global, gc_builtins);
    heap_set_stress(vm_heap(vm), options->gc_stress);
    return vm;
}
