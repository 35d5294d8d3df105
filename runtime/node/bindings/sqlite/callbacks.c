// JavaScript that SQL calls: functions, aggregates and the authorizer.
#include "runtime/node/bindings/sqlite/sqlite.h"

typedef struct {
    Database *database;
    uint32_t place; // In its callbacks.
    bool wants_bigints;
} UserFunction;

// What an aggregate's callback is asked to do. See lib/internal/sqlite/functions.js.
typedef enum { EVENT_CALL, EVENT_STEP, EVENT_INVERSE, EVENT_VALUE, EVENT_FINAL } Event;

static void give_result(Vm *vm, sqlite3_context *context, Value value)
{
    ByteSpan bytes;
    int64_t integer;
    if (value == VALUE_UNDEFINED || value == VALUE_NULL) {
        sqlite3_result_null(context);
    } else if (value_is_number(value)) {
        sqlite3_result_double(context, value_as_number(value));
    } else if (value_is_string(value)) {
        const char *text = string_to_utf8(vm, value_as_string(value), &bytes.size);
        sqlite3_result_text64(context, text, bytes.size, SQLITE_TRANSIENT, SQLITE_UTF8);
    } else if (value_as_view(value) && value_as_bytes(value, &bytes)) {
        sqlite3_result_blob64(context, bytes.size ? bytes.data : (void *)"", bytes.size, SQLITE_TRANSIENT);
    } else if (!value_is_bigint(value)) {
        sqlite3_result_error(context, "Returned JavaScript value cannot be converted to a SQLite value", -1);
    } else if (bigint_as_int64(vm, value, &integer)) {
        sqlite3_result_int64(context, integer);
    } else {
        sqlite3_result_error(context, "BigInt value is too large for SQLite", -1);
    }
}

// The callback gets (arguments, event, the number of the group of rows).
static Value call_user(sqlite3_context *context, const UserFunction *function, Event event, int count,
                       sqlite3_value **values)
{
    Database *database = function->database;
    Vm *vm = database->vm;
    Array *arguments = array_new(vm, (uint32_t)count);
    for (int index = 0; index < count; index++)
        array_append(vm, arguments, TRY(value_from_sqlite(vm, values[index], function->wants_bigints)));
    uint32_t *group = event == EVENT_CALL ? NULL : sqlite3_aggregate_context(context, sizeof *group);
    if (group && *group == 0)
        *group = ++database->next_group;
    return database_call(
        database, object_element((Object *)database->callbacks, function->place),
        ARGUMENTS(value_from_cell(arguments), value_from_int(event), value_from_integer(group ? *group : 0)));
}

static void dispatch(sqlite3_context *context, Event event, int count, sqlite3_value **values)
{
    const UserFunction *function = sqlite3_user_data(context);
    Database *database = function->database;
    if (database->is_releasing)
        return;
    Value result = database->has_thrown ? VALUE_EXCEPTION : call_user(context, function, event, count, values);
    database->has_thrown = value_is_exception(result);
    if (database->has_thrown)
        sqlite3_result_error(context, "A user-defined function threw", -1);
    else if (event != EVENT_STEP && event != EVENT_INVERSE)
        give_result(database->vm, context, result);
}

static void on_call(sqlite3_context *context, int count, sqlite3_value **values)
{
    dispatch(context, EVENT_CALL, count, values);
}

static void on_step(sqlite3_context *context, int count, sqlite3_value **values)
{
    dispatch(context, EVENT_STEP, count, values);
}

static void on_inverse(sqlite3_context *context, int count, sqlite3_value **values)
{
    dispatch(context, EVENT_INVERSE, count, values);
}

static void on_value(sqlite3_context *context)
{
    dispatch(context, EVENT_VALUE, 0, NULL);
}

static void on_final(sqlite3_context *context)
{
    dispatch(context, EVENT_FINAL, 0, NULL);
}

// defineFunction(database, name, parameterCount, flags, wantsBigInts, "scalar" or "aggregate" or "window", callback)
static Value define_function(Vm *vm, const Call *call)
{
    Database *database = argument_enter_database(vm, call);
    if (!database)
        return VALUE_EXCEPTION;
    const char *name = argument_utf8(vm, call, 1);
    const char *kind = argument_utf8(vm, call, 5);
    int count = (int)argument_integer(call, 2);
    int flags = SQLITE_UTF8 | ((int)argument_integer(call, 3) & (SQLITE_DETERMINISTIC | SQLITE_DIRECTONLY));
    UserFunction *function = memory_allocate(sizeof *function);
    *function = (UserFunction){database, database->callbacks->length, call_argument(call, 4) == VALUE_TRUE};
    array_append(vm, database->callbacks, call_argument(call, 6));
    bool is_window = strcmp(kind, "window") == 0;
    int status =
        strcmp(kind, "scalar") == 0
            ? sqlite3_create_function_v2(database->connection, name, count, flags, function, on_call, NULL, NULL, free)
            : sqlite3_create_window_function(database->connection, name, count, flags, function, on_step, on_final,
                                             is_window ? on_value : NULL, is_window ? on_inverse : NULL, free);
    return database_leave(vm, database, status, VALUE_UNDEFINED);
}

static int on_authorize(void *data, int action, const char *first, const char *second, const char *schema,
                        const char *trigger)
{
    Database *database = data;
    Vm *vm = database->vm;
    if (database->is_releasing)
        return SQLITE_OK;
    database->is_authorizing = true;
    Value answer = database_call(database, database->authorizer,
                                 ARGUMENTS(value_from_int(action), value_from_sqlite_text(vm, first),
                                           value_from_sqlite_text(vm, second), value_from_sqlite_text(vm, schema),
                                           value_from_sqlite_text(vm, trigger)));
    database->is_authorizing = false;
    return !value_is_exception(answer) && value_is_number(answer) ? (int)value_as_number(answer) : SQLITE_DENY;
}

// setAuthorizer(database, callback or null)
static Value set_authorizer(Vm *vm, const Call *call)
{
    Database *database = argument_enter_database(vm, call);
    if (!database)
        return VALUE_EXCEPTION;
    database->authorizer = call_argument(call, 1);
    heap_barrier(vm_heap(vm), database);
    int status = sqlite3_set_authorizer(database->connection,
                                        value_is_callable(database->authorizer) ? on_authorize : NULL, database);
    return database_leave(vm, database, status, VALUE_UNDEFINED);
}

const Builtin sqlite_callback_builtins[] = {
    BUILTIN_METHOD("defineFunction", define_function, 7),
    BUILTIN_METHOD("setAuthorizer", set_authorizer, 2),
    BUILTIN_END,
};
