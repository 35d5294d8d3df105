// Global declarations, direct eval, and lookup by name for the code that `with` and sloppy eval affect.
//
// Resolving a name gives its holder: a Context, an object that `with` or an eval put in the way, the
// realm's global lexicals, the global object (as VALUE_NULL), or undefined if there is none.
#include "runtime/bytecode/eval.h"
#include "runtime/bytecode/side_tables.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/object/arguments.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"
#include "runtime/syntax/scope.h"

// Holds the vars that evals add to a function. No script ever sees one.
static const ObjectClass eval_vars_class = {"Object", sizeof(Object)};

static Value throw_not_defined(Vm *vm, Value name)
{
    return throw_reference_error(vm, "%s is not defined", value_describe(vm, name));
}

static Value throw_assignment_to_constant(Vm *vm)
{
    return throw_type_error(vm, "Assignment to constant variable.");
}

static Value throw_redeclared(Vm *vm, PropertyKey name)
{
    return throw_syntax_error(vm, "Identifier '%s' has already been declared", key_to_utf8(vm, name));
}

static bool has_global_lexical(const Vm *vm, PropertyKey name)
{
    return shape_find(vm->realm->global_lexicals->shape, name) >= 0;
}

// ECMA-262 16.1.7 GlobalDeclarationInstantiation: the checks, which all come before any declaration.
static Value check_global(Vm *vm, const Variable *variable)
{
    if (variable->is_annex_b)
        return VALUE_UNDEFINED;
    Object *global = vm->realm->global;
    PropertyKey name = key_from_text(vm, variable->name->text);
    if (has_global_lexical(vm, name))
        return throw_redeclared(vm, name);
    Descriptor found;
    bool exists = TRY(object_get_own_property(vm, global, name, &found)) == VALUE_TRUE;
    bool is_fixed = exists && !(found.attributes & ATTRIBUTE_CONFIGURABLE);
    if (variable_is_lexical(variable))
        return is_fixed ? throw_redeclared(vm, name) : VALUE_UNDEFINED;
    if (!exists && TRY(object_is_extensible(vm, global)) == VALUE_FALSE)
        return throw_type_error(vm, "Cannot add property %s, object is not extensible", key_to_utf8(vm, name));
    if (variable->kind == VARIABLE_FUNCTION && is_fixed &&
        found.attributes != (ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE))
        return throw_type_error(vm, "Cannot redefine property: %s", key_to_utf8(vm, name));
    return VALUE_UNDEFINED;
}

static Value declare_global(Vm *vm, const Variable *variable, bool is_deletable)
{
    Object *global = vm->realm->global;
    PropertyKey name = key_from_text(vm, variable->name->text);
    if (variable_is_lexical(variable)) {
        realm_declare_lexical(vm, name, variable_is_constant(variable));
        return VALUE_UNDEFINED;
    }
    Descriptor found;
    bool exists = TRY(object_get_own_property(vm, global, name, &found)) == VALUE_TRUE;
    bool replaces = exists && variable->kind == VARIABLE_FUNCTION && (found.attributes & ATTRIBUTE_CONFIGURABLE);
    if ((exists && !replaces) || has_global_lexical(vm, name))
        return VALUE_UNDEFINED;
    Attributes attributes = is_deletable ? ATTRIBUTES_DEFAULT : ATTRIBUTE_WRITABLE | ATTRIBUTE_ENUMERABLE;
    Descriptor descriptor = descriptor_of_data(VALUE_UNDEFINED, attributes);
    return object_try_define(vm, global, name, &descriptor);
}

static const Variable *find_in_context(Vm *vm, const Context *context, Value name)
{
    String *atom = value_as_string(name);
    Text text = string_flat_text(atom);
    const Variable *variable = scope_find(context->layout->scope, text, text_hash(text));
    return variable && variable->storage == STORAGE_CONTEXT ? variable : NULL;
}

// Where a sloppy eval's var lives in its caller: the caller's context if that has the variable, and
// otherwise an object, in which it is made if need be.
static Value declare_caller_var(Vm *vm, const Frame *frame, Value name)
{
    const Scope *target = scope_of_vars(frame->code->record->scope);
    Context *context = value_as_cell(frame->context);
    while (context && context->layout->scope != target)
        context = context->outer;
    const Variable *variable = context ? find_in_context(vm, context, name) : NULL;
    if (variable && variable->kind != VARIABLE_FUNCTION_NAME)
        return value_from_cell(context);

    // Only a debugger can evaluate in a function that has no room for vars. They become global.
    Object *vars = vm->realm->global;
    if (context && target->object) {
        Value *slot = &context->slots[target->object->slot];
        if (value_is_undefined(*slot))
            cell_store(vm, context, slot, value_from_cell(object_new_of_class(vm, &eval_vars_class, NULL)));
        vars = value_as_object(*slot);
    }
    if (TRY(object_has_own(vm, vars, value_as_key(name))) == VALUE_FALSE)
        TRY(object_create_data_property(vm, vars, value_as_key(name), VALUE_UNDEFINED));
    return value_from_cell(vars);
}

RUNTIME_FUNCTION(declare_outside)
{
    const Scope *scope = frame->code->record->scope;
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage == STORAGE_GLOBAL)
            TRY(check_global(vm, variable));
    }
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->storage == STORAGE_GLOBAL)
            TRY(declare_global(vm, variable, scope->kind == SCOPE_EVAL));
        else if (variable->storage == STORAGE_CALLER)
            TRY(declare_caller_var(vm, frame, key_from_text(vm, variable->name->text).bits));
    }
    return VALUE_UNDEFINED;
}

static Value *global_lexical(const Vm *vm, Value name)
{
    const Object *lexicals = vm->realm->global_lexicals;
    return &lexicals->slots[shape_find(lexicals->shape, value_as_key(name))];
}

RUNTIME_FUNCTION(initialize_global)
{
    cell_store(vm, vm->realm->global_lexicals, global_lexical(vm, arguments[0]), arguments[1]);
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(set_global_var)
{
    PropertyKey name = value_as_key(arguments[0]);
    if (has_global_lexical(vm, name))
        return VALUE_UNDEFINED;
    return value_set(vm, value_from_cell(vm->realm->global), name, arguments[1], false);
}

// ECMA-262 9.1.1.2.1 HasBinding, for an object.
static Value object_binds(Vm *vm, Object *object, PropertyKey name)
{
    Value has = TRY(object_has(vm, object, name));
    if (has == VALUE_FALSE || object_class(object) == &eval_vars_class)
        return has;
    Value unscopables = TRY(object_get(vm, object, vm_symbol(vm, SYMBOL_UNSCOPABLES)));
    if (!value_is_object(unscopables))
        return VALUE_TRUE;
    return value_from_bool(!value_is_truthy(TRY(object_get(vm, value_as_object(unscopables), name))));
}

RUNTIME_FUNCTION(resolve_name)
{
    PropertyKey name = value_as_key(arguments[1]);
    for (Context *context = value_as_cell(arguments[0]); context; context = context->outer) {
        const Variable *hidden = context->layout->scope->object;
        Value object = hidden ? context->slots[hidden->slot] : VALUE_UNDEFINED;
        if (value_is_object(object) && TRY(object_binds(vm, value_as_object(object), name)) == VALUE_TRUE)
            return object;
        if (find_in_context(vm, context, name.bits))
            return value_from_cell(context);
    }
    if (has_global_lexical(vm, name))
        return value_from_cell(vm->realm->global_lexicals);
    return TRY(object_has(vm, vm->realm->global, name)) == VALUE_TRUE ? VALUE_NULL : VALUE_UNDEFINED;
}

static bool holds_declarations(const Vm *vm, Value holder)
{
    return value_has_kind(holder, CELL_CONTEXT) || holder == value_from_cell(vm->realm->global_lexicals);
}

static Object *holder_object(const Vm *vm, Value holder)
{
    return value_is_nullish(holder) ? vm->realm->global : value_as_object(holder);
}

static Value read_declared(Vm *vm, Value holder, Value name)
{
    Value value;
    if (value_has_kind(holder, CELL_CONTEXT)) {
        const Context *context = value_as_cell(holder);
        const Variable *variable = find_in_context(vm, context, name);
        value = context->slots[variable->slot];
        if (variable->kind == VARIABLE_IMPORT && value != VALUE_EMPTY) {
            const ImportBinding *binding = value_as_cell(value);
            value = binding->context->slots[binding->slot];
        }
    } else {
        value = *global_lexical(vm, name);
    }
    return value == VALUE_EMPTY ? throw_uninitialized(vm, string_flat_text(value_as_string(name))) : value;
}

RUNTIME_FUNCTION(get_resolved)
{
    Value holder = arguments[0];
    Value name = arguments[1];
    if (value_is_undefined(holder))
        return throw_not_defined(vm, name);
    if (holds_declarations(vm, holder))
        return read_declared(vm, holder, name);
    Object *object = holder_object(vm, holder);
    if (TRY(object_has(vm, object, value_as_key(name))) == VALUE_FALSE)
        return arguments[2] == VALUE_TRUE ? throw_not_defined(vm, name) : VALUE_UNDEFINED;
    return object_get(vm, object, value_as_key(name));
}

RUNTIME_FUNCTION(peek_resolved)
{
    return value_is_undefined(arguments[0]) ? VALUE_UNDEFINED : runtime_get_resolved(vm, frame, arguments, count);
}

static Value write_declared(Vm *vm, Value holder, Value name, Value value, bool is_strict)
{
    TRY(read_declared(vm, holder, name));
    if (!value_has_kind(holder, CELL_CONTEXT)) {
        Value stored = TRY(object_try_set(vm, value_as_object(holder), value_as_key(name), value, holder));
        return stored == VALUE_TRUE ? stored : throw_assignment_to_constant(vm);
    }
    Context *context = value_as_cell(holder);
    const Variable *variable = find_in_context(vm, context, name);
    bool is_own_name = variable->kind == VARIABLE_FUNCTION_NAME;
    if (variable_is_constant(variable) || (is_own_name && is_strict))
        return throw_assignment_to_constant(vm);
    if (!is_own_name)
        cell_store(vm, context, &context->slots[variable->slot], value);
    return VALUE_UNDEFINED;
}

static Value set_resolved(Vm *vm, Value holder, Value name, Value value, bool is_strict)
{
    if (holds_declarations(vm, holder))
        return write_declared(vm, holder, name, value, is_strict);
    Object *object = holder_object(vm, holder);
    bool exists = !value_is_undefined(holder) && TRY(object_has(vm, object, value_as_key(name))) == VALUE_TRUE;
    if (!exists && is_strict)
        return throw_not_defined(vm, name);
    return value_set(vm, value_from_cell(object), value_as_key(name), value, is_strict);
}

RUNTIME_FUNCTION(set_resolved)
{
    return set_resolved(vm, arguments[0], arguments[1], arguments[3], arguments[2] == VALUE_TRUE);
}

RUNTIME_FUNCTION(set_caller_var)
{
    return set_resolved(vm, TRY(declare_caller_var(vm, frame, arguments[0])), arguments[0], arguments[1], false);
}

RUNTIME_FUNCTION(delete_resolved)
{
    Value holder = arguments[0];
    if (value_is_undefined(holder) || holds_declarations(vm, holder))
        return value_from_bool(value_is_undefined(holder));
    return object_try_delete(vm, holder_object(vm, holder), value_as_key(arguments[1]));
}

RUNTIME_FUNCTION(resolved_receiver)
{
    Value holder = arguments[0];
    bool is_with_object =
        value_is_object(holder) && !holds_declarations(vm, holder) && !value_as_instance(holder, &eval_vars_class);
    return is_with_object ? holder : VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(is_eval)
{
    return value_from_bool(arguments[0] == value_from_cell(vm_intrinsic(vm, INTRINSIC_EVAL)));
}

RUNTIME_FUNCTION(direct_eval)
{
    if (!value_is_string(arguments[0]))
        return arguments[0];
    TRY(eval_require_allowed(vm));
    const Code *code = frame->code;
    Scope *scope = code_scope_at(code, (uint32_t)(frame->pc - code->instructions))->scope;
    Value function =
        TRY(compile_eval(vm, value_as_string(arguments[0]), code->script, scope, value_as_cell(arguments[1])));
    return vm_call(vm, function, VALUE_UNDEFINED, NO_ARGUMENTS);
}

RUNTIME_FUNCTION(map_arguments)
{
    Context *context = value_as_cell(arguments[1]);
    ValueArray *slots = value_array_new(vm, frame->code->parameter_count);
    for (const Variable *variable = context->layout->scope->variables; variable; variable = variable->next) {
        if (variable->kind == VARIABLE_PARAMETER && variable->parameter_index >= 0)
            slots->items[variable->parameter_index] = value_from_int((int32_t)variable->slot);
    }
    return value_from_cell(arguments_map(vm, value_as_object(arguments[0]), context, slots));
}
