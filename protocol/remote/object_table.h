// object_table.h: the values that a client holds by id. Each stays alive until it is released.
#pragma once

#include "protocol/inspector_state.h"

// A client that never releases anything loses its oldest ids past this many.
enum { REMOTE_OBJECT_LIMIT = 1 << 20 };

extern const Domain object_table_domain;

// `group` may be NULL.
uint64_t object_table_add(Client *client, Value value, const char *group);
void object_table_release(Client *client, uint64_t id);
void object_table_release_group(Client *client, const char *group);

// The value of an id as the client spells it. `group` may be NULL; what it receives lasts as long as the id.
Reply object_table_find(Client *client, const char *id, Value *value, const char **group);
