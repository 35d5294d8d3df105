#include "runtime/node/threads/environment.h"

#include <unistd.h>
#include <uv.h>

#include "runtime/base/buffer.h"

struct Environment {
    size_t references;
    Variables variables;
};

// The C library's getenv is not safe beside a setenv.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static uint64_t change_count;

Environment *environment_new(void)
{
    Environment *environment = NEW(Environment);
    environment->references = 1;
    return environment;
}

Environment *environment_retain(Environment *environment)
{
    if (environment)
        __atomic_add_fetch(&environment->references, 1, __ATOMIC_RELAXED);
    return environment;
}

void environment_release(Environment *environment)
{
    if (!environment || __atomic_sub_fetch(&environment->references, 1, __ATOMIC_ACQ_REL))
        return;
    variables_free(&environment->variables);
    free(environment);
}

static char **find(const Environment *environment, const char *name)
{
    size_t size = strlen(name);
    VECTOR_FOR_EACH (variable, &environment->variables) {
        if (strncmp(*variable, name, size) == 0 && (*variable)[size] == '=')
            return variable;
    }
    return NULL;
}

char *environment_get(const Environment *environment, const char *name)
{
    pthread_mutex_lock(&lock);
    char **variable = environment ? find(environment, name) : NULL;
    const char *value = variable ? *variable + strlen(name) + 1 : NULL;
    if (!environment)
        value = getenv(name);
    char *copy = value ? memory_copy_string(value) : NULL;
    pthread_mutex_unlock(&lock);
    return copy;
}

static int set_own(Environment *environment, const char *name, const char *value)
{
    if (!*name || strchr(name, '='))
        return UV_EINVAL;
    Variables *variables = &environment->variables;
    char **old = find(environment, name);
    Buffer entry = {0};
    if (old)
        free(*old);
    if (value)
        buffer_format(&entry, "%s=%s", name, value);
    if (old && value)
        *old = buffer_take(&entry);
    else if (value)
        VECTOR_PUSH(variables, buffer_take(&entry));
    else if (old)
        memmove(old, old + 1, (size_t)(variables->items + --variables->count - old) * sizeof *old);
    return 0;
}

int environment_set(Environment *environment, const char *name, const char *value)
{
    pthread_mutex_lock(&lock);
    int status = 0;
    if (environment)
        status = set_own(environment, name, value);
    else
        status = value ? uv_os_setenv(name, value) : uv_os_unsetenv(name);
    __atomic_add_fetch(&change_count, 1, __ATOMIC_RELEASE);
    pthread_mutex_unlock(&lock);
    return status;
}

Variables environment_list(const Environment *environment)
{
    Variables list = {0};
    pthread_mutex_lock(&lock);
    for (size_t index = 0; environment ? index < environment->variables.count : environ[index] != NULL; index++)
        VECTOR_PUSH(&list, memory_copy_string(environment ? environment->variables.items[index] : environ[index]));
    pthread_mutex_unlock(&lock);
    return list;
}

void variables_free(Variables *variables)
{
    VECTOR_FOR_EACH (variable, variables)
        free(*variable);
    VECTOR_FREE(variables);
}

uint64_t environment_changes(void)
{
    return __atomic_load_n(&change_count, __ATOMIC_ACQUIRE);
}
