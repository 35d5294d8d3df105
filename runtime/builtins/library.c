#include "runtime/builtins/library.h"

#include "runtime/builtins/builtin.h"

#define AS_INSTALL_CALL(part) part##_install(vm);

Realm *builtins_new_realm(Vm *vm, const ObjectClass *global_class)
{
    Realm *outer = vm->realm;
    Realm *realm = realm_new(vm, global_class);
    LIBRARY_PARTS(AS_INSTALL_CALL)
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
    LIBRARY_PARTS(AS_INSTALL_CALL)
    if (options->expose_gc)
        builtins_install(vm, vm->realm->global, gc_builtins);
    heap_set_stress(vm_heap(vm), options->gc_stress);
    return vm;
}
