// ECMA-262 22.2.3 to 22.2.5: making RegExp objects.
#include "runtime/builtins/library.h"
#include "runtime/builtins/regexp/regexp.h"

static void trace_regexp(Vm *vm, void *cell)
{
    trace_cell(vm, ((RegExpObject *)cell)->pattern);
    trace_cell(vm, ((RegExpObject *)cell)->legacy_realm);
}

const ObjectClass regexp_class = {"RegExp", sizeof(RegExpObject), .hooks = {.trace = trace_regexp}};

static Shape *with_last_index(Vm *vm, Shape *empty)
{
    return shape_with_property(vm, empty, KEY(vm, "lastIndex"), ATTRIBUTE_WRITABLE);
}

static RegExpObject *allocate(Vm *vm, Shape *shape, RegExpPattern *pattern, Realm *legacy_realm)
{
    RegExpObject *regexp = object_new_with_shape(vm, shape, 1);
    regexp->object.slots[REGEXP_LAST_INDEX_SLOT] = value_from_int(0);
    regexp->pattern = pattern;
    regexp->legacy_realm = legacy_realm;
    return regexp;
}

RegExpObject *regexp_object_new(Vm *vm, RegExpPattern *pattern)
{
    return allocate(vm, vm->realm->shapes[REALM_SHAPE_REGEXP], pattern, vm->realm);
}

static Value string_or_empty(Vm *vm, Value value)
{
    return value_is_undefined(value) ? value_from_cell(vm->empty_string) : convert_to_string(vm, value);
}

// The steps of 22.2.3.3 RegExpInitialize that make the pattern.
static Value pattern_from_values(Vm *vm, Value source, Value letters)
{
    source = TRY(string_or_empty(vm, source));
    letters = TRY(string_or_empty(vm, letters));
    RegExpFlags flags;
    if (!regexp_parse_flags(string_text(vm, value_as_string(letters)), &flags))
        return throw_syntax_error(vm, "Invalid flags supplied to RegExp constructor '%s'", value_describe(vm, letters));
    return regexp_pattern_new(vm, value_as_string(source), flags);
}

Value regexp_create(Vm *vm, Value source, Value flags)
{
    return value_from_cell(regexp_object_new(vm, value_as_cell(TRY(pattern_from_values(vm, source, flags)))));
}

// 7.2.6 IsRegExp ( argument )
Value value_is_regexp_like(Vm *vm, Value value)
{
    if (!value_is_object(value))
        return VALUE_FALSE;
    Value matcher = TRY(object_get(vm, value_as_object(value), vm_symbol(vm, SYMBOL_MATCH)));
    if (!value_is_undefined(matcher))
        return value_from_bool(value_is_truthy(matcher));
    return value_from_bool(value_as_instance(value, &regexp_class));
}

// 22.2.4.1 RegExp ( pattern, flags )
static Value regexp_construct(Vm *vm, const Call *call)
{
    Value source = call_argument(call, 0);
    Value flags = call_argument(call, 1);
    Value self = value_from_cell(call->callee);
    bool is_regexp_like = TRY(value_is_regexp_like(vm, source)) == VALUE_TRUE;
    Object *model = is_regexp_like ? value_as_object(source) : NULL;
    if (value_is_undefined(call->new_target) && model && value_is_undefined(flags) &&
        TRY(object_get(vm, model, KEY(vm, "constructor"))) == self)
        return source;

    RegExpObject *original = value_as_instance(source, &regexp_class);
    RegExpPattern *pattern = original && value_is_undefined(flags) ? original->pattern : NULL;
    if (original) {
        source = value_from_cell(original->pattern->source);
    } else if (model) {
        source = TRY(object_get(vm, model, KEY(vm, "source")));
        flags = value_is_undefined(flags) ? TRY(object_get(vm, model, KEY(vm, "flags"))) : flags;
    }

    bool is_subclass = !value_is_undefined(call->new_target) && call->new_target != self;
    Shape *shape = vm->realm->shapes[REALM_SHAPE_REGEXP];
    if (is_subclass) {
        Value empty = TRY(shape_from_constructor(vm, &regexp_class, call->new_target, INTRINSIC_REGEXP_PROTOTYPE));
        shape = with_last_index(vm, value_as_cell(empty));
    }
    if (!pattern)
        pattern = value_as_cell(TRY(pattern_from_values(vm, source, flags)));
    return value_from_cell(allocate(vm, shape, pattern, is_subclass ? NULL : vm->realm));
}

// B.2.4.1 RegExp.prototype.compile ( pattern, flags )
Value regexp_compile_method(Vm *vm, const Call *call)
{
    RegExpObject *regexp = value_as_cell(TRY(builtin_receiver(vm, call, &regexp_class)));
    if (regexp->legacy_realm != vm->realm)
        return throw_type_error(vm, "RegExp.prototype.compile cannot be used on a subclass or across realms");
    RegExpObject *original = value_as_instance(call_argument(call, 0), &regexp_class);
    if (original && !value_is_undefined(call_argument(call, 1)))
        return throw_type_error(vm, "Cannot supply flags when constructing one RegExp from another");
    Value pattern = original ? value_from_cell(original->pattern)
                             : TRY(pattern_from_values(vm, call_argument(call, 0), call_argument(call, 1)));
    CELL_SET(vm, regexp, pattern, value_as_cell(pattern));
    TRY(object_set(vm, &regexp->object, KEY(vm, "lastIndex"), value_from_int(0)));
    return call->receiver;
}

static const Builtin regexp_statics[] = {
    BUILTIN_METHOD("escape", regexp_escape, 1),
    BUILTIN_SPECIES,
    BUILTIN_END,
};

static Shape *match_result_shape(Vm *vm)
{
    Shape *shape = vm->realm->shapes[REALM_SHAPE_ARRAY];
    shape = shape_with_property(vm, shape, KEY(vm, "index"), ATTRIBUTES_DEFAULT);
    shape = shape_with_property(vm, shape, KEY(vm, "input"), ATTRIBUTES_DEFAULT);
    return shape_with_property(vm, shape, KEY(vm, "groups"), ATTRIBUTES_DEFAULT);
}

void regexp_install(Vm *vm)
{
    static const BuiltinClass class = {
        BUILTIN_METHOD("RegExp", regexp_construct, 2),
        .intrinsic = INTRINSIC_REGEXP,
        .statics = regexp_statics,
        .methods = regexp_methods,
    };
    builtins_install(vm, builtin_class_install(vm, &class), regexp_legacy_statics);
    builtin_prototype_install(vm, INTRINSIC_REGEXP_STRING_ITERATOR_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE,
                              regexp_string_iterator_methods);
    Shape *empty = shape_root(vm, &regexp_class, vm_intrinsic(vm, INTRINSIC_REGEXP_PROTOTYPE), NULL);
    CELL_SET(vm, vm->realm, shapes[REALM_SHAPE_REGEXP], with_last_index(vm, empty));
    CELL_SET(vm, vm->realm, shapes[REALM_SHAPE_MATCH_RESULT], match_result_shape(vm));
}
