// Copies a database to a file, some pages at a time, on the thread pool.
#include "runtime/node/bindings/pool.h"
#include "runtime/node/bindings/sqlite/sqlite.h"

typedef struct {
    Object object;
    sqlite3 *target;
    sqlite3_backup *progress;
    bool is_busy;
} Backup;

static void finalize_backup(Vm *vm, void *cell)
{
    Backup *backup = cell;
    sqlite3_backup_finish(backup->progress);
    sqlite3_close_v2(backup->target);
    backup->progress = NULL;
    backup->target = NULL;
}

static const ObjectClass backup_class = {
    .name = "SqliteBackup", .size = sizeof(Backup), .hooks = {.finalize = finalize_backup}};

// beginBackup(database, schema, path, targetSchema)
static Value backup_begin(Vm *vm, const Call *call)
{
    Database *database = argument_enter_database(vm, call);
    if (!database)
        return VALUE_EXCEPTION;
    Backup *backup = object_new_of_class(vm, &backup_class, NULL);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_URI | SQLITE_OPEN_FULLMUTEX;
    if (sqlite3_open_v2(argument_utf8(vm, call, 2), &backup->target, flags, NULL) == SQLITE_OK)
        backup->progress = sqlite3_backup_init(backup->target, argument_utf8(vm, call, 3), database->connection,
                                               argument_utf8(vm, call, 1));
    Value result = value_from_cell(backup);
    if (!backup->progress) {
        result = throw_sqlite_error(vm, sqlite3_extended_errcode(backup->target), sqlite3_errmsg(backup->target));
        finalize_backup(vm, backup);
    }
    return database_leave(vm, database, SQLITE_OK, result);
}

typedef struct {
    PoolJob job;
    Backup *backup;
    int pages;
    int status;
} BackupJob;

static bool is_blocked(int status)
{
    return status == SQLITE_BUSY || status == SQLITE_LOCKED;
}

static void run_step(PoolJob *job)
{
    BackupJob *own = (BackupJob *)job;
    own->status = sqlite3_backup_step(own->backup->progress, own->pages);
    if (is_blocked(own->status))
        sqlite3_sleep(1); // The caller will try again.
}

static Value finish_step(Vm *vm, PoolJob *job)
{
    const BackupJob *own = (BackupJob *)job;
    if (own->status != SQLITE_OK && own->status != SQLITE_DONE && !is_blocked(own->status))
        return throw_sqlite_error(vm, own->status, NULL);
    return ARRAY_OF(vm, value_from_bool(own->status == SQLITE_DONE),
                    value_from_int(sqlite3_backup_pagecount(own->backup->progress)),
                    value_from_int(sqlite3_backup_remaining(own->backup->progress)));
}

static void destroy_step(Vm *vm, PoolJob *job)
{
    Backup *backup = ((BackupJob *)job)->backup;
    backup->is_busy = false;
    vm_release(vm, value_from_cell(backup));
    free(job);
}

// stepBackup(backup, pages, callback) gives [whether it is done, all pages, pages left].
static Value backup_step(Vm *vm, const Call *call)
{
    Backup *backup = value_as_instance(call_argument(call, 0), &backup_class);
    if (!backup || !backup->progress || backup->is_busy)
        return throw_invalid_state(vm, "backup is not ready");
    BackupJob *job = memory_allocate(sizeof *job);
    *job = (BackupJob){
        {.run = run_step, .finish = finish_step, .destroy = destroy_step}, backup, (int)argument_integer(call, 1)};
    backup->is_busy = true;
    vm_retain(vm, value_from_cell(backup));
    return pool_run(vm, &job->job, call_argument(call, 2));
}

static Value backup_end(Vm *vm, const Call *call)
{
    Backup *backup = value_as_instance(call_argument(call, 0), &backup_class);
    if (backup && !backup->is_busy)
        finalize_backup(vm, backup);
    return VALUE_UNDEFINED;
}

const Builtin sqlite_backup_builtins[] = {
    BUILTIN_METHOD("beginBackup", backup_begin, 4),
    BUILTIN_METHOD("stepBackup", backup_step, 3),
    BUILTIN_METHOD("endBackup", backup_end, 1),
    BUILTIN_END,
};
