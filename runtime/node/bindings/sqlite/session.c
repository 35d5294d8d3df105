// Sessions, which record changes, and applying what they recorded.
#include "runtime/node/bindings/sqlite/sqlite.h"

// createSession(database, schema, table or undefined for all)
static Value session_create(Vm *vm, const Call *call)
{
    Database *database = argument_enter_database(vm, call);
    if (!database)
        return VALUE_EXCEPTION;
    sqlite3_session *session = NULL;
    int status = sqlite3session_create(database->connection, argument_utf8(vm, call, 1), &session);
    if (status == SQLITE_OK)
        status =
            sqlite3session_attach(session, value_is_string(call_argument(call, 2)) ? argument_utf8(vm, call, 2) : NULL);
    return database_leave(vm, database, status, resource_new(vm, database, NULL, session));
}

enum { CHANGESET, PATCHSET, CLOSE };

static Value session_operate(Vm *vm, const Call *call)
{
    Resource *resource = argument_resource(call);
    if (!resource || !resource->session)
        return throw_invalid_state(vm, "session is not open");
    Database *database = resource->database;
    if (call_variant(call) == CLOSE) {
        if (database->depth > 0)
            return throw_invalid_state(vm, "session cannot be closed while its database is in use");
        resource_release(resource);
        return VALUE_UNDEFINED;
    }
    if (!database_enter(vm, database))
        return VALUE_EXCEPTION;
    int size = 0;
    void *data = NULL;
    int status = (call_variant(call) == CHANGESET ? sqlite3session_changeset
                                                  : sqlite3session_patchset)(resource->session, &size, &data);
    Value bytes = database->has_thrown ? VALUE_EXCEPTION : value_from_sqlite_blob(vm, data, (size_t)size);
    sqlite3_free(data);
    return database_leave(vm, database, status, bytes);
}

typedef struct {
    Database *database;
    Value filter;
    Value resolve;
} Application;

static int on_table(void *data, const char *table)
{
    const Application *application = data;
    Database *database = application->database;
    return database_call(database, application->filter, ARGUMENTS(value_from_utf8(database->vm, table))) == VALUE_TRUE;
}

static int on_conflict(void *data, int kind, sqlite3_changeset_iter *change)
{
    const Application *application = data;
    Value answer = database_call(application->database, application->resolve, ARGUMENTS(value_from_int(kind)));
    return value_is_exception(answer) ? SQLITE_CHANGESET_ABORT
           : value_is_number(answer)  ? (int)value_as_number(answer)
                                      : -1;
}

// applyChangeset(database, bytes, filter, resolve) gives false if `resolve` gave it up.
static Value session_apply(Vm *vm, const Call *call)
{
    Database *database = argument_enter_database(vm, call);
    if (!database)
        return VALUE_EXCEPTION;
    // A callback could change or detach the bytes. Zeros follow the copy, since SQLite may peek past a truncated one.
    enum { MARGIN = 32 };
    ByteSpan bytes = argument_bytes(call, 1);
    uint8_t *copy = bytes.size < INT_MAX ? calloc(1, bytes.size + MARGIN) : NULL;
    Application application = {database, call_argument(call, 2), call_argument(call, 3)};
    int status = copy
                     ? sqlite3changeset_apply(database->connection, (int)bytes.size,
                                              memcpy(copy, bytes.data, bytes.size), on_table, on_conflict, &application)
                     : SQLITE_TOOBIG;
    free(copy);
    return database_leave(vm, database, status == SQLITE_ABORT ? SQLITE_OK : status,
                          value_from_bool(status == SQLITE_OK));
}

const Builtin sqlite_session_builtins[] = {
    BUILTIN_METHOD("createSession", session_create, 3),
    BUILTIN_METHOD("changeset", session_operate, 1, .variant = CHANGESET),
    BUILTIN_METHOD("patchset", session_operate, 1, .variant = PATCHSET),
    BUILTIN_METHOD("closeSession", session_operate, 1, .variant = CLOSE),
    BUILTIN_METHOD("applyChangeset", session_apply, 4),
    BUILTIN_END,
};
