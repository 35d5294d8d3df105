// runtime.h: the functions behind CALL_RUNTIME, for all that is too rare for an opcode of its own.
//
// Their bodies are in runtime_*.c, by subject. The comments name the arguments.
#pragma once

#include "runtime/bytecode/opcodes.h"
#include "runtime/object/vm.h"

#define RUNTIME_FUNCTIONS(X)                                                                                   \
    /* Declarations outside the function, and names that are looked up as it runs. */                          \
    X(DECLARE_OUTSIDE, declare_outside)     /* a script's globals, or a sloppy eval's vars */                  \
    X(INITIALIZE_GLOBAL, initialize_global) /* name, value */                                                  \
    X(SET_GLOBAL_VAR, set_global_var)       /* name, value; unless a global lexical has the name */            \
    X(SET_CALLER_VAR, set_caller_var)       /* name, value */                                                  \
    X(RESOLVE_NAME, resolve_name)           /* context, name; gives the holder */                              \
    X(GET_RESOLVED, get_resolved)           /* holder, name, is strict */                                      \
    X(PEEK_RESOLVED, peek_resolved)         /* the same for typeof */                                          \
    X(SET_RESOLVED, set_resolved)           /* holder, name, is strict, value */                               \
    X(DELETE_RESOLVED, delete_resolved)     /* holder, name */                                                 \
    X(RESOLVED_RECEIVER, resolved_receiver) /* holder */                                                       \
    X(IS_EVAL, is_eval)                     /* function */                                                     \
    X(DIRECT_EVAL, direct_eval)             /* source, context */                                              \
    X(MAP_ARGUMENTS, map_arguments)         /* arguments, context */                                           \
    /* Classes and methods. */                                                                                 \
    X(DEFINE_CLASS, define_class)                       /* constructor, heritage; gives the prototype */       \
    X(DEFINE_METHOD, define_method)                     /* home, key, closure, METHOD_ flags */                \
    X(SET_HOME_OBJECT, set_home_object)                 /* closure, home */                                    \
    X(SET_FUNCTION_NAME, set_function_name)             /* closure, key */                                     \
    X(SET_INITIALIZER, set_initializer)                 /* constructor, closure */                             \
    X(NEW_PRIVATE_NAME, new_private_name)               /* description */                                      \
    X(DEFINE_PRIVATE_ACCESSOR, define_private_accessor) /* object, name, getter, setter */                     \
    X(CALL_PRIVATE_GETTER, call_private_getter)         /* object, name */                                     \
    X(CALL_PRIVATE_SETTER, call_private_setter)         /* object, name, value */                              \
    X(SUPER_BASE, super_base)                           /* home object or constructor */                       \
    X(GET_SUPER, get_super)                             /* base, key, this */                                  \
    X(SET_SUPER, set_super)                             /* base, key, this, value, is strict */                \
    X(BIND_THIS, bind_this)                             /* context, depth, slot, value */                      \
    X(REFUSE_RESULT, refuse_result)                     /* the primitive that a derived constructor returns */ \
    /* Objects. */                                                                                             \
    X(TO_OBJECT, to_object)                             /* value */                                            \
    X(DELETE_SLOPPY, delete_sloppy)                     /* base, key */                                        \
    X(DELETE_STRICT, delete_strict)                     /* base, key */                                        \
    X(SET_PROTOTYPE, set_prototype)                     /* literal, value */                                   \
    X(COPY_PROPERTIES, copy_properties)                 /* literal, source */                                  \
    X(COPY_REST, copy_rest)                             /* source, an array of keys to leave out */            \
    X(FIRST_ELEMENT, first_element)                     /* array */                                            \
    X(NEW_REGEXP, new_regexp)                           /* pattern */                                          \
    X(NEW_ERROR, new_error)                             /* Intrinsic prototype, message */                     \
    X(NEW_DESTRUCTURING_ERROR, new_destructuring_error) /* value, first key or undefined */                    \
    /* The iterator protocol, where ITERATOR_OPEN and its like do not serve. */                                \
    X(APPEND_ALL, append_all)                 /* array literal, iterable */                                    \
    X(APPEND_ARGUMENTS, append_arguments)     /* the same for the last argument of a call */                   \
    X(GET_ITERATOR, get_iterator)             /* iterable */                                                   \
    X(GET_ASYNC_ITERATOR, get_async_iterator) /* iterable */                                                   \
    X(NEXT_METHOD, next_method)               /* iterator */                                                   \
    X(CALL_NEXT, call_next)                   /* iterator, next */                                             \
    X(CALL_RETURN, call_return)               /* iterator; gives empty if it has no such method */             \
    X(DELEGATE, delegate)                     /* iterator, next, ResumeMode, value; likewise */                \
    X(CHECK_RESULT, check_result)             /* result */                                                     \
    X(RESULT_IS_DONE, result_is_done)         /* result */                                                     \
    X(RESULT_VALUE, result_value)             /* result */                                                     \
    X(PEEK_RESULT_VALUE, peek_result_value)   /* the same, but empty where a getter would run */               \
    /* `using`. */                                                                                             \
    X(NEW_RESOURCES, new_resources)                                                                            \
    X(ADD_RESOURCE, add_resource)             /* resources, value, is async */                                 \
    X(ADD_DISPOSAL_ERROR, add_disposal_error) /* resources, error */                                           \
    X(DISPOSE, dispose)                       /* resources; gives what to await, or empty when all done */     \
    /* Modules and intrinsics. */                                                                              \
    X(IMPORT, import) /* specifier, options */                                                                 \
    X(IMPORT_META, import_meta)                                                                                \
    X(CALL_NATIVE, call_native) /* its row in natives.c, then its arguments */

#define AS_RUNTIME_ID(id, name) RUNTIME_##id,
typedef enum { RUNTIME_FUNCTIONS(AS_RUNTIME_ID) RUNTIME_FUNCTION_COUNT } RuntimeId;

#define RUNTIME_FUNCTION(name) Value runtime_##name(Vm *vm, Frame *frame, const Value *arguments, uint32_t count)

#define AS_RUNTIME_DECLARATION(id, name) RUNTIME_FUNCTION(name);
RUNTIME_FUNCTIONS(AS_RUNTIME_DECLARATION)

enum { METHOD_ENUMERABLE = 1, METHOD_GETTER = 2, METHOD_SETTER = 4, METHOD_UNNAMED = 8 };

#define SUPER_CALLED_TWICE "Super constructor may only be called once"

// The private symbol under which a constructor keeps the function that initializes its instances' fields.
PropertyKey class_initializer_key(Vm *vm);

// What CHECK_INITIALIZED calls `this` when a derived constructor returns it. No variable has this name.
#define RETURNED_THIS "return"

// For a derived constructor that never called `super`. As REFUSE_RESULT's, the error is of the caller's realm.
Value throw_missing_super_call(Vm *vm, const Frame *frame);
