// ECMA-262 27.3 to 27.7: the constructors and prototypes of generators and async functions.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/library.h"
#include "runtime/bytecode/compile.h"
#include "runtime/interpreter/async/coroutine.h"

enum { IS_GENERATOR = 1, IS_ASYNC = 2 };

static Value coroutine_function_construct(Vm *vm, const Call *call)
{
    return function_from_source(vm, call, call_variant(call) & IS_ASYNC, call_variant(call) & IS_GENERATOR);
}

#define FUNCTION_CLASS(name, id, flavour)                                                              \
    {                                                                                                  \
        BUILTIN_METHOD(name, coroutine_function_construct, 1, .variant = (flavour)),                   \
            .intrinsic = (id), .methods = (const Builtin[]){BUILTIN_TO_STRING_TAG(name), BUILTIN_END}, \
            .parent = INTRINSIC_FUNCTION, .is_hidden = true,                                           \
    }

static const BuiltinClass generator_function =
    FUNCTION_CLASS("GeneratorFunction", INTRINSIC_GENERATOR_FUNCTION, IS_GENERATOR);
static const BuiltinClass async_function = FUNCTION_CLASS("AsyncFunction", INTRINSIC_ASYNC_FUNCTION, IS_ASYNC);
static const BuiltinClass async_generator_function =
    FUNCTION_CLASS("AsyncGeneratorFunction", INTRINSIC_ASYNC_GENERATOR_FUNCTION, IS_ASYNC | IS_GENERATOR);

static const Builtin generator_methods[] = {
    BUILTIN_METHOD("next", generator_next, 1),
    BUILTIN_METHOD("return", generator_resume, 1, .variant = RESUME_RETURN),
    BUILTIN_METHOD("throw", generator_resume, 1, .variant = RESUME_THROW),
    BUILTIN_TO_STRING_TAG("Generator"),
    BUILTIN_END,
};

static const Builtin async_generator_methods[] = {
    BUILTIN_METHOD("next", async_generator_resume, 1, .variant = RESUME_NEXT),
    BUILTIN_METHOD("return", async_generator_resume, 1, .variant = RESUME_RETURN),
    BUILTIN_METHOD("throw", async_generator_resume, 1, .variant = RESUME_THROW),
    BUILTIN_TO_STRING_TAG("AsyncGenerator"),
    BUILTIN_END,
};

static const Builtin async_iterator_methods[] = {
    BUILTIN_METHOD(SYMBOL_ASYNC_ITERATOR, builtin_return_this, 0),
    BUILTIN_END,
};

// Returns the prototype of such functions. Unlike most, its `constructor` is read-only.
static Object *install_function_class(Vm *vm, const BuiltinClass *class)
{
    Object *constructor = builtin_class_install(vm, class);
    Object *prototype = vm_intrinsic(vm, class->intrinsic + 1);
    object_put(vm, prototype, KEY(vm, "constructor"), value_from_cell(constructor), ATTRIBUTE_CONFIGURABLE);
    return prototype;
}

static void install_generator_class(Vm *vm, const BuiltinClass *class, Intrinsic instances, const Builtin *methods)
{
    Object *functions = install_function_class(vm, class);
    Object *prototype = vm_intrinsic(vm, instances);
    object_put(vm, functions, KEY(vm, "prototype"), value_from_cell(prototype), ATTRIBUTE_CONFIGURABLE);
    object_put(vm, prototype, KEY(vm, "constructor"), value_from_cell(functions), ATTRIBUTE_CONFIGURABLE);
    builtins_install(vm, prototype, methods);
}

void generator_install(Vm *vm)
{
    install_function_class(vm, &async_function);
    install_generator_class(vm, &generator_function, INTRINSIC_GENERATOR_PROTOTYPE, generator_methods);
    install_generator_class(vm, &async_generator_function, INTRINSIC_ASYNC_GENERATOR_PROTOTYPE,
                            async_generator_methods);
    builtins_install(vm, vm_intrinsic(vm, INTRINSIC_ASYNC_ITERATOR_PROTOTYPE), async_iterator_methods);
}
