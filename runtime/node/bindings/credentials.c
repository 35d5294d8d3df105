// native:credentials: the users and groups that the process acts as. Setters give zero or an error number.
#include <grp.h>
#include <pwd.h>
#include <unistd.h>

#include "runtime/node/bindings/binding.h"

enum { USER, EFFECTIVE_USER, GROUP, EFFECTIVE_GROUP };
enum { ENTRY_SIZE = 1 << 16 }; // Room for a group with thousands of members.

static Value status_of(int result)
{
    return value_from_int(result == 0 ? 0 : -errno);
}

static Value credentials_get(Vm *vm, const Call *call)
{
    const unsigned ids[] = {
        [USER] = getuid(), [EFFECTIVE_USER] = geteuid(), [GROUP] = getgid(), [EFFECTIVE_GROUP] = getegid()};
    return value_from_integer(ids[call_variant(call)]);
}

static Value credentials_set(Vm *vm, const Call *call)
{
    int (*const setters[])(unsigned) = {
        [USER] = setuid, [EFFECTIVE_USER] = seteuid, [GROUP] = setgid, [EFFECTIVE_GROUP] = setegid};
    return status_of(setters[call_variant(call)]((unsigned)argument_integer(call, 0)));
}

static Value credentials_get_groups(Vm *vm, const Call *call)
{
    int capacity = MAXIMUM(getgroups(0, NULL), 0);
    gid_t *numbers = bytes_new(vm, (capacity + 1) * sizeof *numbers);
    Array *groups = array_new(vm, 0);
    for (int index = 0, count = getgroups(capacity, numbers); index < MINIMUM(count, capacity); index++)
        array_append(vm, groups, value_from_integer(numbers[index]));
    return value_from_cell(groups);
}

// Takes a Uint32Array.
static Value credentials_set_groups(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    return status_of(setgroups(bytes.size / sizeof(gid_t), (const gid_t *)bytes.data));
}

// initgroups(userName, extraGroup)
static Value credentials_init_groups(Vm *vm, const Call *call)
{
    return status_of(initgroups(argument_utf8(vm, call, 0), (gid_t)argument_integer(call, 1)));
}

// A user's number for a name, and the name for a number. Undefined if there is no such user.
static Value credentials_find_user(Vm *vm, const Call *call)
{
    struct passwd entry;
    struct passwd *found = NULL;
    CLEANUP(memory_release) char *strings = memory_allocate(ENTRY_SIZE);
    if (value_is_number(call_argument(call, 0))) {
        getpwuid_r((uid_t)argument_integer(call, 0), &entry, strings, ENTRY_SIZE, &found);
        return value_from_utf8(vm, found ? found->pw_name : NULL);
    }
    getpwnam_r(argument_utf8(vm, call, 0), &entry, strings, ENTRY_SIZE, &found);
    return found ? value_from_integer(found->pw_uid) : VALUE_UNDEFINED;
}

static Value credentials_find_group(Vm *vm, const Call *call)
{
    struct group entry;
    struct group *found = NULL;
    CLEANUP(memory_release) char *strings = memory_allocate(ENTRY_SIZE);
    getgrnam_r(argument_utf8(vm, call, 0), &entry, strings, ENTRY_SIZE, &found);
    return found ? value_from_integer(found->gr_gid) : VALUE_UNDEFINED;
}

void credentials_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("getuid", credentials_get, 0, .variant = USER),
        BUILTIN_METHOD("geteuid", credentials_get, 0, .variant = EFFECTIVE_USER),
        BUILTIN_METHOD("getgid", credentials_get, 0, .variant = GROUP),
        BUILTIN_METHOD("getegid", credentials_get, 0, .variant = EFFECTIVE_GROUP),
        BUILTIN_METHOD("setuid", credentials_set, 1, .variant = USER),
        BUILTIN_METHOD("seteuid", credentials_set, 1, .variant = EFFECTIVE_USER),
        BUILTIN_METHOD("setgid", credentials_set, 1, .variant = GROUP),
        BUILTIN_METHOD("setegid", credentials_set, 1, .variant = EFFECTIVE_GROUP),
        BUILTIN_METHOD("getgroups", credentials_get_groups, 0),
        BUILTIN_METHOD("setgroups", credentials_set_groups, 1),
        BUILTIN_METHOD("initgroups", credentials_init_groups, 2),
        BUILTIN_METHOD("findUser", credentials_find_user, 1),
        BUILTIN_METHOD("findGroup", credentials_find_group, 1),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
