// native:sqlite: connections, and the lifetimes of what belongs to them.
#include "runtime/node/bindings/sqlite/sqlite.h"

typedef struct {
    Object object;
    Resource *resource;
    Database *database; // Keeps it alive.
} ResourceHandle;

void resource_release(Resource *resource)
{
    Database *database = resource->database;
    if (database) {
        database->is_releasing = true;
        sqlite3_finalize(resource->statement);
        if (resource->session)
            sqlite3session_delete(resource->session);
        database->is_releasing = false;
        *resource->link = resource->next;
        if (resource->next)
            resource->next->link = resource->link;
        resource->database = NULL;
    }
    if (resource->is_orphan)
        free(resource);
}

static void release_resources(Database *database, bool only_orphans)
{
    for (Resource *resource = database->resources, *next; resource; resource = next) {
        next = resource->next;
        if (resource->is_orphan || !only_orphans)
            resource_release(resource);
    }
    database->has_orphans = false;
}

static void finalize_resource(Vm *vm, void *cell)
{
    Resource *resource = ((ResourceHandle *)cell)->resource;
    resource->is_orphan = true;
    if (resource->database && resource->database->depth > 0)
        resource->database->has_orphans = true;
    else
        resource_release(resource);
}

static void trace_resource(Vm *vm, void *cell)
{
    heap_mark(vm_heap(vm), ((ResourceHandle *)cell)->database);
}

static const ObjectClass resource_class = {.name = "SqliteResource",
                                           .size = sizeof(ResourceHandle),
                                           .hooks = {.trace = trace_resource, .finalize = finalize_resource}};

Value resource_new(Vm *vm, Database *database, sqlite3_stmt *statement, sqlite3_session *session)
{
    Resource *resource = memory_allocate(sizeof *resource);
    *resource = (Resource){database->resources, &database->resources, database, statement, session};
    if (resource->next)
        resource->next->link = &resource->next;
    database->resources = resource;
    ResourceHandle *handle = object_new_of_class(vm, &resource_class, NULL);
    handle->resource = resource;
    handle->database = database;
    heap_barrier(vm_heap(vm), handle);
    return value_from_cell(handle);
}

Resource *argument_resource(const Call *call)
{
    const ResourceHandle *handle = value_as_instance(call_argument(call, 0), &resource_class);
    return handle && handle->resource->database ? handle->resource : NULL;
}

static void finalize_database(Vm *vm, void *cell)
{
    Database *database = cell;
    release_resources(database, false);
    if (database->connection)
        sqlite3_set_authorizer(database->connection, NULL, NULL);
    sqlite3_close_v2(database->connection); // It lingers while a backup reads it.
    database->connection = NULL;
}

static void trace_database(Vm *vm, void *cell)
{
    const Database *database = cell;
    heap_mark(vm_heap(vm), database->callbacks);
    trace_values(vm, &database->authorizer, 1);
}

static const ObjectClass database_class = {.name = "SqliteDatabase",
                                           .size = sizeof(Database),
                                           .hooks = {.trace = trace_database, .finalize = finalize_database}};

Database *database_enter(Vm *vm, Database *database)
{
    if (database && database->connection && !database->is_authorizing) {
        // A backup may be reading it on another thread, and the values of a row are safe to read only under this.
        sqlite3_mutex_enter(sqlite3_db_mutex(database->connection));
        database->depth++;
        return database;
    }
    throw_invalid_state(vm, database && database->connection ? "database cannot be used by its authorizer"
                                                             : "database is not open");
    return NULL;
}

Database *argument_enter_database(Vm *vm, const Call *call)
{
    return database_enter(vm, value_as_instance(call_argument(call, 0), &database_class));
}

Value database_leave(Vm *vm, Database *database, int status, Value result)
{
    if (database->has_thrown) {
        result = VALUE_EXCEPTION;
    } else if (!value_is_exception(result) && status != SQLITE_OK && status != SQLITE_ROW && status != SQLITE_DONE) {
        int detailed = sqlite3_extended_errcode(database->connection);
        result = (detailed & 0xFF) == (status & 0xFF)
                     ? throw_sqlite_error(vm, detailed, sqlite3_errmsg(database->connection))
                     : throw_sqlite_error(vm, status, NULL);
    }
    database->has_thrown = false;
    sqlite3_mutex_leave(sqlite3_db_mutex(database->connection));
    if (--database->depth == 0 && database->has_orphans)
        release_resources(database, true);
    return result;
}

Value database_call(Database *database, Value function, uint32_t count, const Value *arguments)
{
    if (database->has_thrown || database->is_releasing)
        return VALUE_EXCEPTION;
    Value result = vm_call(database->vm, function, VALUE_UNDEFINED, count, arguments);
    database->has_thrown = value_is_exception(result);
    return result;
}

// open(path, isReadOnly, timeout)
static Value database_open(Vm *vm, const Call *call)
{
    Array *callbacks = array_new(vm, 0);
    Database *database = object_new_of_class(vm, &database_class, NULL);
    database->vm = vm;
    database->callbacks = callbacks;
    database->authorizer = VALUE_UNDEFINED;
    heap_barrier(vm_heap(vm), database);
    int access =
        call_argument(call, 1) == VALUE_TRUE ? SQLITE_OPEN_READONLY : SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE;
    int status = sqlite3_open_v2(argument_utf8(vm, call, 0), &database->connection,
                                 access | SQLITE_OPEN_URI | SQLITE_OPEN_FULLMUTEX, NULL);
    if (status != SQLITE_OK) {
        finalize_database(vm, database);
        return throw_sqlite_error(vm, status, NULL);
    }
    sqlite3_busy_timeout(database->connection, (int)argument_integer(call, 2));
    sqlite3_enable_load_extension(database->connection, 0); // Debian's build begins with it on.
    return value_from_cell(database);
}

static Value database_close(Vm *vm, const Call *call)
{
    Database *database = value_as_instance(call_argument(call, 0), &database_class);
    if (database && database->depth > 0)
        return throw_invalid_state(vm, "database cannot be closed while it is in use");
    if (database)
        finalize_database(vm, database);
    return VALUE_UNDEFINED;
}

static Value deserialize(Vm *vm, Database *database, const char *name, ByteSpan bytes)
{
    if (database->depth > 1)
        return database_leave(vm, database, SQLITE_OK,
                              throw_invalid_state(vm, "database cannot be replaced while it is in use"));
    // Statements point into the pages that are about to go.
    for (Resource *resource = database->resources, *next; resource; resource = next) {
        next = resource->next;
        if (resource->statement)
            resource_release(resource);
    }
    if (sqlite3_txn_state(database->connection, name) > SQLITE_TXN_NONE)
        return database_leave(vm, database, SQLITE_BUSY, VALUE_UNDEFINED);
    uint8_t *copy = sqlite3_malloc64(bytes.size + 1);
    int status = copy ? sqlite3_deserialize(database->connection, name, memcpy(copy, bytes.data, bytes.size),
                                            (int64_t)bytes.size, (int64_t)bytes.size,
                                            SQLITE_DESERIALIZE_FREEONCLOSE | SQLITE_DESERIALIZE_RESIZEABLE)
                      : SQLITE_NOMEM;
    return database_leave(vm, database, status, VALUE_UNDEFINED);
}

static Value serialize(Vm *vm, Database *database, const char *name)
{
    sqlite3_int64 size;
    uint8_t *data = sqlite3_serialize(database->connection, name, &size, 0);
    Value bytes = database->has_thrown ? VALUE_EXCEPTION : value_from_sqlite_blob(vm, data, data ? (size_t)size : 0);
    int status = data || size == 0 ? SQLITE_OK : SQLITE_ERROR;
    sqlite3_free(data);
    return database_leave(vm, database, status, bytes);
}

static Value load_extension(Vm *vm, Database *database, const char *path, const char *entry)
{
    char *message = NULL;
    Value result = VALUE_UNDEFINED;
    if (sqlite3_load_extension(database->connection, path, *entry ? entry : NULL, &message) != SQLITE_OK &&
        !database->has_thrown)
        result =
            throw_coded_error(vm, INTRINSIC_ERROR_PROTOTYPE, "ERR_LOAD_SQLITE_EXTENSION", message ? message : path);
    sqlite3_free(message);
    return database_leave(vm, database, SQLITE_OK, result);
}

enum { EXECUTE, LOCATION, IS_TRANSACTION, CONFIGURE, LIMIT, SERIALIZE, DESERIALIZE, LOAD_EXTENSION };

// Each takes a database, and then what its function of SQLite does.
static Value database_operate(Vm *vm, const Call *call)
{
    Database *database = argument_enter_database(vm, call);
    if (!database)
        return VALUE_EXCEPTION;
    sqlite3 *connection = database->connection;
    const char *text = argument_utf8(vm, call, 1);
    int option = (int)argument_integer(call, 1);
    int setting = (int)argument_integer(call, 2);
    switch (call_variant(call)) {
    case EXECUTE:
        return database_leave(vm, database, sqlite3_exec(connection, text, NULL, NULL, NULL), VALUE_UNDEFINED);
    case LOCATION:
        return database_leave(vm, database, SQLITE_OK,
                              value_from_sqlite_text(vm, sqlite3_db_filename(connection, text)));
    case IS_TRANSACTION:
        return database_leave(vm, database, SQLITE_OK, value_from_bool(!sqlite3_get_autocommit(connection)));
    case CONFIGURE: // The options below the first switch take other arguments.
        return database_leave(vm, database,
                              option < SQLITE_DBCONFIG_ENABLE_FKEY
                                  ? SQLITE_MISUSE
                                  : sqlite3_db_config(connection, option, setting, (int *)NULL),
                              VALUE_UNDEFINED);
    case LIMIT:
        return database_leave(vm, database, SQLITE_OK, value_from_int(sqlite3_limit(connection, option, setting)));
    case SERIALIZE:
        return serialize(vm, database, text);
    case DESERIALIZE:
        return deserialize(vm, database, text, argument_bytes(call, 2));
    default:
        return load_extension(vm, database, text, argument_utf8(vm, call, 2));
    }
}

void sqlite_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("open", database_open, 3),
        BUILTIN_METHOD("close", database_close, 1),
        BUILTIN_METHOD("execute", database_operate, 2, .variant = EXECUTE),
        BUILTIN_METHOD("location", database_operate, 2, .variant = LOCATION),
        BUILTIN_METHOD("isTransaction", database_operate, 1, .variant = IS_TRANSACTION),
        BUILTIN_METHOD("configure", database_operate, 3, .variant = CONFIGURE),
        BUILTIN_METHOD("limit", database_operate, 3, .variant = LIMIT),
        BUILTIN_METHOD("serialize", database_operate, 2, .variant = SERIALIZE),
        BUILTIN_METHOD("deserialize", database_operate, 3, .variant = DESERIALIZE),
        BUILTIN_METHOD("loadExtension", database_operate, 3, .variant = LOAD_EXTENSION),
        BUILTIN_NUMBER("FOREIGN_KEYS", SQLITE_DBCONFIG_ENABLE_FKEY),
        BUILTIN_NUMBER("QUOTED_STRINGS_IN_QUERIES", SQLITE_DBCONFIG_DQS_DML),
        BUILTIN_NUMBER("QUOTED_STRINGS_IN_SCHEMAS", SQLITE_DBCONFIG_DQS_DDL),
        BUILTIN_NUMBER("DEFENSIVE", SQLITE_DBCONFIG_DEFENSIVE),
        BUILTIN_NUMBER("EXTENSIONS", SQLITE_DBCONFIG_ENABLE_LOAD_EXTENSION),
        BUILTIN_NUMBER("TOKENIZER_POINTERS", SQLITE_DBCONFIG_ENABLE_FTS3_TOKENIZER),
        BUILTIN_NUMBER("DETERMINISTIC", SQLITE_DETERMINISTIC),
        BUILTIN_NUMBER("DIRECT_ONLY", SQLITE_DIRECTONLY),
        BUILTIN_END,
    };
    const Builtin *const parts[] = {functions, sqlite_backup_builtins, sqlite_callback_builtins,
                                    sqlite_session_builtins, sqlite_statement_builtins};
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        builtins_install(vm, exports, parts[index]);
}
