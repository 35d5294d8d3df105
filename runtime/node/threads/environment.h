// environment.h: the variables that a thread sees. NULL stands for the process's own, and a worker most often has a
// copy. Any thread may use these functions.
#pragma once

#include "runtime/base/vector.h"

typedef struct Environment Environment;

Environment *environment_new(void); // Empty.
Environment *environment_retain(Environment *environment);
void environment_release(Environment *environment);

char *environment_get(const Environment *environment, const char *name); // In new memory, or NULL.
// A NULL value removes the variable. Zero, or libuv's error number.
int environment_set(Environment *environment, const char *name, const char *value);

// Each as "NAME=VALUE", in new memory.
typedef VECTOR(char *) Variables;
Variables environment_list(const Environment *environment);
void variables_free(Variables *variables);

// A number that grows with every change, on any thread.
uint64_t environment_changes(void);
