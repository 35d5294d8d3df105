// Prepared statements.
#include "runtime/node/bindings/sqlite/sqlite.h"

// prepare(database, sql)
static Value statement_prepare(Vm *vm, const Call *call)
{
    Database *database = argument_enter_database(vm, call);
    if (!database)
        return VALUE_EXCEPTION;
    sqlite3_stmt *statement = NULL;
    int status = sqlite3_prepare_v2(database->connection, argument_utf8(vm, call, 1), -1, &statement, NULL);
    return database_leave(vm, database, status,
                          statement ? resource_new(vm, database, statement, NULL) : VALUE_UNDEFINED);
}

// Gives a status, or an exception if the value is of no type that SQLite has.
static Value bind_value(Vm *vm, sqlite3_stmt *statement, int place, Value value)
{
    ByteSpan bytes;
    int64_t integer;
    if (value_is_number(value))
        return value_from_int(sqlite3_bind_double(statement, place, value_as_number(value)));
    if (value == VALUE_NULL)
        return value_from_int(sqlite3_bind_null(statement, place));
    if (value_is_string(value)) {
        const char *text = string_to_utf8(vm, value_as_string(value), &bytes.size);
        return value_from_int(sqlite3_bind_text64(statement, place, text, bytes.size, SQLITE_TRANSIENT, SQLITE_UTF8));
    }
    if (value_as_view(value) && value_as_bytes(value, &bytes))
        return value_from_int(
            sqlite3_bind_blob64(statement, place, bytes.size ? bytes.data : (void *)"", bytes.size, SQLITE_TRANSIENT));
    if (value_is_bigint(value)) {
        return bigint_as_int64(vm, value, &integer)
                   ? value_from_int(sqlite3_bind_int64(statement, place, integer))
                   : throw_coded_error(vm, INTRINSIC_TYPE_ERROR_PROTOTYPE, "ERR_INVALID_ARG_VALUE",
                                       "BigInt value is too large to bind.");
    }
    char message[80];
    snprintf(message, sizeof message, "Provided value cannot be bound to SQLite parameter %d.", place);
    return throw_coded_error(vm, INTRINSIC_TYPE_ERROR_PROTOTYPE, "ERR_INVALID_ARG_TYPE", message);
}

// An array if there are no `keys`.
static Value read_row(Vm *vm, sqlite3_stmt *statement, const Array *keys, bool wants_bigints)
{
    int count = sqlite3_column_count(statement);
    Object *row = keys ? object_new_of_class(vm, &ordinary_class, NULL) : (Object *)array_new(vm, (uint32_t)count);
    for (int column = 0; column < count; column++) {
        Value value = TRY(value_from_sqlite(vm, sqlite3_column_value(statement, column), wants_bigints));
        if (keys)
            TRY(object_create_data_property(
                vm, row, value_as_key(object_element((const Object *)keys, (uint64_t)column)), value));
        else
            array_append(vm, (Array *)row, value);
    }
    return value_from_cell(row);
}

static Array *column_keys(Vm *vm, sqlite3_stmt *statement)
{
    Array *keys = array_new(vm, 0);
    for (int column = 0; column < sqlite3_column_count(statement); column++)
        array_append(vm, keys, convert_to_key(vm, value_from_sqlite_text(vm, sqlite3_column_name(statement, column))));
    return keys;
}

// Steps to the next row, or with `rows` to the end. Gives that row, or undefined.
static Value read_rows(Vm *vm, const Call *call, const Resource *resource, Array *rows, int *status)
{
    const Array *keys = NULL;
    while ((*status = sqlite3_step(resource->statement)) == SQLITE_ROW && !resource->database->has_thrown) {
        // The names are read after a step, which may have compiled the statement again.
        if (!keys && call_argument(call, 2) != VALUE_TRUE)
            keys = column_keys(vm, resource->statement);
        Value row = TRY(read_row(vm, resource->statement, keys, call_argument(call, 1) == VALUE_TRUE));
        if (!rows)
            return row;
        array_append(vm, rows, row);
        TRY(vm_poll(vm));
    }
    return rows ? value_from_cell(rows) : VALUE_UNDEFINED;
}

static Value describe_changes(Vm *vm, sqlite3 *connection, bool wants_bigints)
{
    Object *result = object_new(vm);
    int64_t row = sqlite3_last_insert_rowid(connection);
    result_put(vm, result, "changes", TRY(value_from_sqlite_integer(vm, sqlite3_changes64(connection), wants_bigints)));
    result_put(vm, result, "lastInsertRowid",
               wants_bigints ? value_from_sqlite_integer(vm, row, true) : value_from_number((double)row));
    return value_from_cell(result);
}

static Value describe_columns(Vm *vm, sqlite3_stmt *statement)
{
    Array *columns = array_new(vm, 0);
    for (int index = 0; index < sqlite3_column_count(statement); index++) {
        Object *column = object_new_of_class(vm, &ordinary_class, NULL);
        result_put(vm, column, "column", value_from_sqlite_text(vm, sqlite3_column_origin_name(statement, index)));
        result_put(vm, column, "database", value_from_sqlite_text(vm, sqlite3_column_database_name(statement, index)));
        result_put(vm, column, "name", value_from_sqlite_text(vm, sqlite3_column_name(statement, index)));
        result_put(vm, column, "table", value_from_sqlite_text(vm, sqlite3_column_table_name(statement, index)));
        result_put(vm, column, "type", value_from_sqlite_text(vm, sqlite3_column_decltype(statement, index)));
        array_append(vm, columns, value_from_cell(column));
    }
    return value_from_cell(columns);
}

static Value parameter_names(Vm *vm, sqlite3_stmt *statement)
{
    Array *names = array_new(vm, 0);
    for (int place = 1; place <= sqlite3_bind_parameter_count(statement); place++)
        array_append(vm, names, value_from_sqlite_text(vm, sqlite3_bind_parameter_name(statement, place)));
    return value_from_cell(names);
}

static Value expanded_text(Vm *vm, sqlite3_stmt *statement)
{
    char *text = sqlite3_expanded_sql(statement);
    Value result = text ? value_from_utf8(vm, text) : throw_sqlite_error(vm, SQLITE_TOOBIG, NULL);
    sqlite3_free(text);
    return result;
}

enum { REWIND, CLEAR, BIND, RUN, GET, ALL, NEXT, COLUMNS, PARAMETERS, SOURCE, EXPANDED };

static Value operate(Vm *vm, const Call *call, const Resource *resource, int *status)
{
    sqlite3_stmt *statement = resource->statement;
    Value result = VALUE_UNDEFINED;
    switch (call_variant(call)) {
    case CLEAR:
    case REWIND:
        sqlite3_reset(statement);
        if (call_variant(call) == CLEAR)
            sqlite3_clear_bindings(statement);
        return result;
    case BIND:
        *status = value_as_int(TRY(bind_value(vm, statement, (int)argument_integer(call, 1), call_argument(call, 2))));
        return result;
    case RUN:
        sqlite3_step(statement);
        *status = sqlite3_reset(statement);
        if (resource->database->has_thrown)
            return VALUE_EXCEPTION;
        return describe_changes(vm, resource->database->connection, call_argument(call, 1) == VALUE_TRUE);
    case GET:
    case ALL:
    case NEXT:
        result = read_rows(vm, call, resource, call_variant(call) == ALL ? array_new(vm, 0) : NULL, status);
        resource->database->has_thrown |= value_is_exception(result);
        if (call_variant(call) != NEXT || *status != SQLITE_ROW || resource->database->has_thrown)
            *status = sqlite3_reset(statement);
        return result;
    case COLUMNS:
        return describe_columns(vm, statement);
    case PARAMETERS:
        return parameter_names(vm, statement);
    case SOURCE:
        return value_from_utf8(vm, sqlite3_sql(statement));
    default:
        return expanded_text(vm, statement);
    }
}

// Each takes a statement. `bind` then takes a place and a value; those that step it take (wantsBigInts, wantsArrays).
static Value statement_operate(Vm *vm, const Call *call)
{
    Resource *resource = argument_resource(call);
    if (!resource || !resource->statement)
        return throw_invalid_state(vm, "statement has been finalized");
    if (resource->is_running)
        return throw_invalid_state(vm, "statement is already being executed");
    if (!database_enter(vm, resource->database))
        return VALUE_EXCEPTION;
    resource->is_running = true;
    int status = SQLITE_OK;
    Value result = operate(vm, call, resource, &status);
    resource->is_running = false;
    return database_leave(vm, resource->database, status, result);
}

const Builtin sqlite_statement_builtins[] = {
    BUILTIN_METHOD("prepare", statement_prepare, 2),
    BUILTIN_METHOD("rewind", statement_operate, 1, .variant = REWIND),
    BUILTIN_METHOD("clear", statement_operate, 1, .variant = CLEAR),
    BUILTIN_METHOD("bind", statement_operate, 3, .variant = BIND),
    BUILTIN_METHOD("run", statement_operate, 2, .variant = RUN),
    BUILTIN_METHOD("get", statement_operate, 3, .variant = GET),
    BUILTIN_METHOD("all", statement_operate, 3, .variant = ALL),
    BUILTIN_METHOD("next", statement_operate, 3, .variant = NEXT),
    BUILTIN_METHOD("columns", statement_operate, 1, .variant = COLUMNS),
    BUILTIN_METHOD("parameterNames", statement_operate, 1, .variant = PARAMETERS),
    BUILTIN_METHOD("sourceText", statement_operate, 1, .variant = SOURCE),
    BUILTIN_METHOD("expandedText", statement_operate, 1, .variant = EXPANDED),
    BUILTIN_END,
};
