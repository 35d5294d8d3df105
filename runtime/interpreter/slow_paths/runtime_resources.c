// `using` and `await using`.
#include "runtime/interpreter/resources.h"
#include "runtime/interpreter/slow_paths/runtime.h"

RUNTIME_FUNCTION(new_resources)
{
    return value_from_cell(resources_new(vm));
}

RUNTIME_FUNCTION(add_resource)
{
    return resources_add(vm, value_as_cell(arguments[0]), arguments[1], arguments[2] == VALUE_TRUE);
}

RUNTIME_FUNCTION(add_disposal_error)
{
    resources_add_error(vm, value_as_cell(arguments[0]), arguments[1]);
    return VALUE_UNDEFINED;
}

RUNTIME_FUNCTION(dispose)
{
    return resources_dispose(vm, value_as_cell(arguments[0]));
}
