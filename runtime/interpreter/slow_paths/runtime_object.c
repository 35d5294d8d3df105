// What literals, patterns and `delete` do to objects, and the errors that generated code throws.
#include "runtime/bytecode/side_tables.h"
#include "runtime/interpreter/slow_paths/runtime.h"
#include "runtime/object/array.h"
#include "runtime/object/convert.h"
#include "runtime/object/error.h"
#include "runtime/object/operators.h"
#include "runtime/object/regexp.h"

RUNTIME_FUNCTION(to_object)
{
    return convert_to_object(vm, arguments[0]);
}

RUNTIME_FUNCTION(delete_sloppy)
{
    return operate_delete(vm, arguments[0], arguments[1], false);
}

RUNTIME_FUNCTION(delete_strict)
{
    return operate_delete(vm, arguments[0], arguments[1], true);
}

RUNTIME_FUNCTION(set_prototype)
{
    Value prototype = arguments[1];
    if (!value_is_object(prototype) && !value_is_null(prototype))
        return VALUE_UNDEFINED;
    return object_try_set_prototype(vm, value_as_object(arguments[0]),
                                    value_is_null(prototype) ? NULL : value_as_object(prototype));
}

RUNTIME_FUNCTION(copy_properties)
{
    return object_copy_data_properties(vm, value_as_object(arguments[0]), arguments[1], NULL, 0);
}

RUNTIME_FUNCTION(copy_rest)
{
    const Array *taken = value_as_array(arguments[1]);
    ValueList keys = {0};
    for (uint32_t index = 0; index < taken->length; index++)
        value_list_push(vm, &keys, TRY(convert_to_key(vm, taken->object.elements[index])));
    Object *rest = object_new(vm);
    TRY(object_copy_data_properties(vm, rest, arguments[0], keys.items, keys.count));
    return value_from_cell(rest);
}

RUNTIME_FUNCTION(first_element)
{
    return value_or_undefined(object_element(value_as_object(arguments[0]), 0));
}

RUNTIME_FUNCTION(new_regexp)
{
    return value_from_cell(regexp_object_new(vm, value_as_cell(arguments[0])));
}

RUNTIME_FUNCTION(new_error)
{
    return value_from_cell(error_new(vm, (Intrinsic)value_as_int(arguments[0]), value_as_string(arguments[1])));
}

RUNTIME_FUNCTION(new_destructuring_error)
{
    const char *value = value_describe(vm, arguments[0]);
    const char *source = frame_quote_operand(vm, frame);
    if (!source)
        source = value_is_null(arguments[0]) ? "object null" : "undefined";
    String *message = value_is_undefined(arguments[1])
                          ? string_format(vm, "Cannot destructure '%s' as it is %s.", source, value)
                          : string_format(vm, "Cannot destructure property '%s' of '%s' as it is %s.",
                                          value_describe(vm, arguments[1]), source, value);
    return value_from_cell(error_new(vm, INTRINSIC_TYPE_ERROR_PROTOTYPE, message));
}
