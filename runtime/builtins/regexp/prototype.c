// ECMA-262 22.2.6 Properties of the RegExp Prototype Object, and the test that they are untouched.
#include "runtime/builtins/regexp/regexp.h"

static PropertyKey flag_key(Vm *vm, RegExpFlags flag)
{
    switch (flag) {
    case REGEXP_HAS_INDICES:
        return KEY(vm, "hasIndices");
    case REGEXP_GLOBAL:
        return KEY(vm, "global");
    case REGEXP_IGNORE_CASE:
        return KEY(vm, "ignoreCase");
    case REGEXP_MULTILINE:
        return KEY(vm, "multiline");
    case REGEXP_DOT_ALL:
        return KEY(vm, "dotAll");
    case REGEXP_UNICODE:
        return KEY(vm, "unicode");
    case REGEXP_UNICODE_SETS:
        return KEY(vm, "unicodeSets");
    default:
        return KEY(vm, "sticky");
    }
}

// What a getter gives for a receiver that is no regexp: the prototype itself is excused.
static Value getter_fallback(Vm *vm, const Call *call, Value for_prototype)
{
    if (call->receiver == value_from_cell(vm_intrinsic(vm, INTRINSIC_REGEXP_PROTOTYPE)))
        return for_prototype;
    const char *name = ((NativeFunction *)call->callee)->builtin->name;
    if (value_is_object(call->receiver))
        return throw_type_error(vm, "RegExp.prototype.%s getter called on non-RegExp object", name);
    return throw_type_error(vm, "RegExp.prototype.%s getter called on non-object %s", name,
                            value_describe(vm, call->receiver));
}

// 22.2.6.4.1 RegExpHasFlag ( R, codeUnit )
static Value regexp_get_flag(Vm *vm, const Call *call)
{
    RegExpObject *regexp = value_as_instance(call->receiver, &regexp_class);
    if (!regexp)
        return getter_fallback(vm, call, VALUE_UNDEFINED);
    return value_from_bool(regexp->pattern->flags & call_variant(call));
}

// 22.2.6.4 get RegExp.prototype.flags
static Value regexp_get_flags(Vm *vm, const Call *call)
{
    if (!value_is_object(call->receiver))
        return getter_fallback(vm, call, VALUE_UNDEFINED);
    RegExpFlags flags = 0;
    for (RegExpFlags flag = 1; flag <= REGEXP_STICKY; flag <<= 1) {
        if (value_is_truthy(TRY(object_get(vm, value_as_object(call->receiver), flag_key(vm, flag)))))
            flags |= flag;
    }
    return regexp_flags_to_string(vm, flags);
}

// 22.2.6.13 get RegExp.prototype.source
static Value regexp_get_source(Vm *vm, const Call *call)
{
    RegExpObject *regexp = value_as_instance(call->receiver, &regexp_class);
    return regexp ? regexp_pattern_escaped_source(vm, regexp->pattern) : getter_fallback(vm, call, LITERAL(vm, "(?:)"));
}

static bool has_builtin_getter(const Object *object, PropertyKey key, NativeCallback callback, int32_t variant)
{
    int32_t slot = shape_find(object->shape, key);
    if (slot < 0 || !(shape_attributes_at(object->shape, slot) & ATTRIBUTE_ACCESSOR))
        return false;
    Value getter = ((const Accessor *)value_as_cell(object->slots[slot]))->getter;
    return value_is_builtin(getter, callback) && ((NativeFunction *)value_as_cell(getter))->builtin->variant == variant;
}

static NEVER_INLINE bool examine_prototype(Vm *vm, RegExpState *state, Object *prototype)
{
    for (RegExpFlags flag = 1; flag <= REGEXP_STICKY; flag <<= 1) {
        if (!has_builtin_getter(prototype, flag_key(vm, flag), regexp_get_flag, (int32_t)flag))
            return false;
    }
    int32_t exec_slot = shape_find(prototype->shape, KEY(vm, "exec"));
    if (exec_slot < 0 || !has_builtin_getter(prototype, KEY(vm, "flags"), regexp_get_flags, 0))
        return false;
    state->validity = prototype_validity(vm, prototype);
    state->prototype = prototype;
    state->exec_slot = (uint32_t)exec_slot;
    return true;
}

RegExpObject *value_as_pristine_regexp(Vm *vm, Value value)
{
    if (!value_is_object(value) || value_as_object(value)->shape != vm->realm->shapes[REALM_SHAPE_REGEXP])
        return NULL;
    RegExpObject *regexp = value_as_cell(value);
    RegExpState *state = regexp->pattern->state;
    Object *prototype = regexp->object.shape->prototype;
    if ((state->prototype != prototype || !validity_holds(state->validity)) && !examine_prototype(vm, state, prototype))
        return NULL;
    Value last_index = regexp->object.slots[REGEXP_LAST_INDEX_SLOT];
    bool has_builtin_exec = value_is_builtin(prototype->slots[state->exec_slot], regexp_exec_method);
    return has_builtin_exec && value_is_int(last_index) && value_as_int(last_index) >= 0 ? regexp : NULL;
}

Value regexp_read_flags(Vm *vm, Object *regexp)
{
    RegExpObject *pristine = value_as_pristine_regexp(vm, value_from_cell(regexp));
    if (pristine)
        return regexp_flags_to_string(vm, pristine->pattern->flags);
    return convert_to_string(vm, TRY(object_get(vm, regexp, KEY(vm, "flags"))));
}

RegExpFlags regexp_flags_in(Vm *vm, Value letters)
{
    Text text = string_text(vm, value_as_string(letters));
    RegExpFlags flags = 0;
    for (uint32_t index = 0; index < text.length; index++)
        flags |= regexp_flag_for_letter(text_at(text, index));
    return flags;
}

static Value object_receiver(Vm *vm, const Call *call)
{
    return value_is_object(call->receiver) ? call->receiver : builtin_receiver(vm, call, &regexp_class);
}

// 22.2.6.16 RegExp.prototype.test ( S )
static Value regexp_test(Vm *vm, const Call *call)
{
    Object *regexp = value_as_object(TRY(object_receiver(vm, call)));
    String *subject = value_as_string(TRY(convert_to_string(vm, call_argument(call, 0))));
    RegExpObject *pristine = value_as_pristine_regexp(vm, call->receiver);
    if (pristine)
        return regexp_advance(vm, pristine, subject);
    return value_from_bool(!value_is_null(TRY(regexp_exec(vm, regexp, subject))));
}

static Value join_source_and_flags(Vm *vm, Value source, Value flags)
{
    StringBuilder builder = {.vm = vm};
    string_builder_append_unit(&builder, '/');
    string_builder_append_string(&builder, value_as_string(source));
    string_builder_append_unit(&builder, '/');
    string_builder_append_string(&builder, value_as_string(flags));
    return string_builder_finish(&builder);
}

Value regexp_object_to_string(Vm *vm, const RegExpObject *regexp)
{
    Value source = TRY(regexp_pattern_escaped_source(vm, regexp->pattern));
    return join_source_and_flags(vm, source, regexp_flags_to_string(vm, regexp->pattern->flags));
}

// 22.2.6.17 RegExp.prototype.toString ( )
static Value regexp_to_string(Vm *vm, const Call *call)
{
    Object *regexp = value_as_object(TRY(object_receiver(vm, call)));
    Value source = TRY(object_get(vm, regexp, KEY(vm, "source")));
    source = TRY(convert_to_string(vm, source));
    return join_source_and_flags(vm, source, TRY(regexp_read_flags(vm, regexp)));
}

static const RegExpOperation operations[SYMBOL_COUNT] = {
    [SYMBOL_MATCH] = regexp_symbol_match,     [SYMBOL_MATCH_ALL] = regexp_symbol_match_all,
    [SYMBOL_REPLACE] = regexp_symbol_replace, [SYMBOL_SEARCH] = regexp_symbol_search,
    [SYMBOL_SPLIT] = regexp_symbol_split,
};

static Value regexp_symbol_method(Vm *vm, const Call *call)
{
    Object *regexp = value_as_object(TRY(object_receiver(vm, call)));
    RegExpOperation operation = operations[((NativeFunction *)call->callee)->builtin->symbol];
    return operation(vm, regexp, call_argument(call, 0), call_argument(call, 1));
}

Value regexp_call_symbol_method(Vm *vm, Value method, Object *receiver, uint32_t count, const Value *arguments)
{
    const NativeFunction *native = value_is_builtin(method, regexp_symbol_method) ? value_as_cell(method) : NULL;
    if (!native || native->realm != vm->realm || vm->hooks.before_call)
        return vm_call(vm, method, value_from_cell(receiver), count, arguments);
    return operations[native->builtin->symbol](vm, receiver, arguments[0], count > 1 ? arguments[1] : VALUE_UNDEFINED);
}

bool regexp_has_plain_species(Vm *vm, const RegExpObject *regexp)
{
    const Object *prototype = regexp->object.shape->prototype;
    const Object *constructor = vm_intrinsic(vm, INTRINSIC_REGEXP);
    return object_peek_own(prototype, KEY(vm, "constructor")) == value_from_cell(constructor) &&
           object_peek_own(prototype, vm_symbol(vm, SYMBOL_MATCH)) != VALUE_EMPTY &&
           has_builtin_getter(constructor, vm_symbol(vm, SYMBOL_SPECIES), builtin_return_this, 0);
}

const Builtin regexp_methods[] = {
    BUILTIN_METHOD("exec", regexp_exec_method, 1),
    BUILTIN_GETTER("dotAll", regexp_get_flag, .variant = REGEXP_DOT_ALL),
    BUILTIN_GETTER("flags", regexp_get_flags),
    BUILTIN_GETTER("global", regexp_get_flag, .variant = REGEXP_GLOBAL),
    BUILTIN_GETTER("hasIndices", regexp_get_flag, .variant = REGEXP_HAS_INDICES),
    BUILTIN_GETTER("ignoreCase", regexp_get_flag, .variant = REGEXP_IGNORE_CASE),
    BUILTIN_GETTER("multiline", regexp_get_flag, .variant = REGEXP_MULTILINE),
    BUILTIN_GETTER("source", regexp_get_source),
    BUILTIN_GETTER("sticky", regexp_get_flag, .variant = REGEXP_STICKY),
    BUILTIN_GETTER("unicode", regexp_get_flag, .variant = REGEXP_UNICODE),
    BUILTIN_GETTER("unicodeSets", regexp_get_flag, .variant = REGEXP_UNICODE_SETS),
    BUILTIN_METHOD("compile", regexp_compile_method, 2),
    BUILTIN_METHOD("toString", regexp_to_string, 0),
    BUILTIN_METHOD("test", regexp_test, 1),
    BUILTIN_METHOD(SYMBOL_MATCH, regexp_symbol_method, 1),
    BUILTIN_METHOD(SYMBOL_MATCH_ALL, regexp_symbol_method, 1),
    BUILTIN_METHOD(SYMBOL_REPLACE, regexp_symbol_method, 2),
    BUILTIN_METHOD(SYMBOL_SEARCH, regexp_symbol_method, 1),
    BUILTIN_METHOD(SYMBOL_SPLIT, regexp_symbol_method, 2),
    BUILTIN_END,
};
