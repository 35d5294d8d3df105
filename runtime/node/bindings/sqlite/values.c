// SQLite's values and errors as JavaScript's.
#include "runtime/node/bindings/sqlite/sqlite.h"
#include "runtime/object/bigint.h"

Value throw_sqlite_error(Vm *vm, int status, const char *message)
{
    Object *error =
        coded_error_new(vm, INTRINSIC_ERROR_PROTOTYPE, "ERR_SQLITE_ERROR", message ? message : sqlite3_errstr(status));
    result_put(vm, error, "errcode", value_from_int(status));
    result_put(vm, error, "errstr", value_from_utf8(vm, sqlite3_errstr(status)));
    return throw_value(vm, value_from_cell(error));
}

Value throw_invalid_state(Vm *vm, const char *message)
{
    return throw_coded_error(vm, INTRINSIC_ERROR_PROTOTYPE, "ERR_INVALID_STATE", message);
}

Value value_from_sqlite_integer(Vm *vm, int64_t integer, bool wants_bigint)
{
    if (wants_bigint)
        return value_from_cell(bigint_from_int64(vm, integer));
    if (integer >= -(int64_t)MAX_SAFE_INTEGER && integer <= (int64_t)MAX_SAFE_INTEGER)
        return value_from_integer(integer);
    char message[96];
    snprintf(message, sizeof message, "Value is too large to be represented as a JavaScript number: %lld",
             (long long)integer);
    return throw_coded_error(vm, INTRINSIC_RANGE_ERROR_PROTOTYPE, "ERR_OUT_OF_RANGE", message);
}

Value value_from_sqlite_text(Vm *vm, const char *text)
{
    return text ? value_from_utf8(vm, text) : VALUE_NULL;
}

Value value_from_sqlite_blob(Vm *vm, const void *data, size_t size)
{
    Value array = TRY(typed_array_new(vm, ELEMENT_UINT8, size, NULL));
    ByteSpan bytes;
    if (data && size > 0 && value_as_bytes(array, &bytes))
        memcpy(bytes.data, data, size);
    return array;
}

Value value_from_sqlite(Vm *vm, sqlite3_value *value, bool wants_bigint)
{
    switch (sqlite3_value_type(value)) {
    case SQLITE_INTEGER:
        return value_from_sqlite_integer(vm, sqlite3_value_int64(value), wants_bigint);
    case SQLITE_FLOAT:
        return value_from_number(sqlite3_value_double(value));
    case SQLITE_TEXT: {
        const char *text = (const char *)sqlite3_value_text(value);
        size_t size = (size_t)sqlite3_value_bytes(value);
        if (size > STRING_MAX_LENGTH)
            return throw_invalid_string_length(vm);
        return text ? value_from_cell(string_from_utf8(vm, text, size)) : throw_sqlite_error(vm, SQLITE_NOMEM, NULL);
    }
    case SQLITE_BLOB: {
        const void *data = sqlite3_value_blob(value);
        return value_from_sqlite_blob(vm, data, (size_t)sqlite3_value_bytes(value));
    }
    default:
        return VALUE_NULL;
    }
}

bool bigint_as_int64(Vm *vm, Value bigint, int64_t *integer)
{
    *integer = (int64_t)bigint_to_uint64(value_as_cell(bigint));
    return value_strictly_equals(vm, bigint, value_from_cell(bigint_from_int64(vm, *integer)));
}
