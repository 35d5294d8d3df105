// sqlite.h: what the parts of native:sqlite share.
//
// SQLite calls back into JavaScript, which may use the same connection again. That is safe because:
//   - Every call into SQLite lies between database_enter and database_leave.
//   - Nothing is closed or freed while one is under way; what the collector drops then waits for the last to leave.
//   - Once a callback has thrown, no other runs until the exception has left SQLite.
#pragma once

#define SQLITE_ENABLE_SESSION
#include <sqlite3.h>

#include "runtime/node/bindings/results.h"

typedef struct Resource Resource;

typedef struct {
    Object object;
    Vm *vm;
    sqlite3 *connection; // NULL once it is closed.
    Resource *resources;
    Array *callbacks; // SQLite knows them by their places here.
    Value authorizer;
    uint32_t depth;      // Of calls into SQLite.
    uint32_t next_group; // Numbers the groups of rows that aggregates are working on.
    bool has_thrown;
    bool is_authorizing;
    bool is_releasing; // No callback may run, since the collector may be the caller.
    bool has_orphans;
} Database;

// A statement or a session. It is in malloc memory, since its handle and its database may die in either order.
struct Resource {
    Resource *next;
    Resource **link;
    Database *database; // NULL once it is released.
    sqlite3_stmt *statement;
    sqlite3_session *session;
    bool is_running;
    bool is_orphan; // Its handle was collected.
};

Value resource_new(Vm *vm, Database *database, sqlite3_stmt *statement, sqlite3_session *session);
Resource *argument_resource(const Call *call); // The first argument, if it is one that has not been released.
void resource_release(Resource *resource);

// These give NULL after throwing, if the database is closed or may not be used now.
Database *database_enter(Vm *vm, Database *database);
Database *argument_enter_database(Vm *vm, const Call *call);
// Gives `result`, unless a callback threw or `status` is an error.
Value database_leave(Vm *vm, Database *database, int status, Value result);

// Gives VALUE_EXCEPTION without a call if none may run now.
Value database_call(Database *database, Value function, uint32_t count, const Value *arguments);

Value throw_sqlite_error(Vm *vm, int status, const char *message);
Value throw_invalid_state(Vm *vm, const char *message);

Value value_from_sqlite(Vm *vm, sqlite3_value *value, bool wants_bigint);
Value value_from_sqlite_integer(Vm *vm, int64_t integer, bool wants_bigint);
Value value_from_sqlite_text(Vm *vm, const char *text); // Null for NULL.
Value value_from_sqlite_blob(Vm *vm, const void *data, size_t size);
bool bigint_as_int64(Vm *vm, Value bigint, int64_t *integer);

extern const Builtin sqlite_backup_builtins[], sqlite_callback_builtins[], sqlite_session_builtins[],
    sqlite_statement_builtins[];
