// reader.h: checked access to the values of a document that is being read.
//
// The first fault is kept in `error`. After one, every accessor still returns something harmless, so the
// code that reads an entry needs no test after each step.
#pragma once

#include "protocol/json/spans.h"
#include "protocol/profile/profile.h"

typedef struct {
    Profile *profile;
    Buffer *error;
    bool failed;
    const char *list; // The list and the entry being read, for messages.
    size_t entry;
    size_t script_count;
    VECTOR(ProfileShape) shapes;
    VECTOR(TypeClass *) classes;
    VECTOR(const Type *) types;
} ProfileReader;

typedef enum { OPTIONAL, REQUIRED } Presence;

void reader_fail(ProfileReader *reader, const char *key);

// `key` only names the item in a message. A number must be whole, and below `limit`.
uint64_t read_item_below(ProfileReader *reader, const cJSON *item, const char *key, uint64_t limit);
const char *read_item_name(ProfileReader *reader, const cJSON *item, const char *key);
const Type *read_item_type(ProfileReader *reader, const cJSON *item, const char *key);

// Members of an object. An absent optional one is zero or NULL.
uint32_t read_offset(ProfileReader *reader, const cJSON *object, const char *key, Presence presence);
uint64_t read_count(ProfileReader *reader, const cJSON *object, const char *key, Presence presence);
const char *read_name(ProfileReader *reader, const cJSON *object, const char *key, Presence presence);
const Type *read_type(ProfileReader *reader, const cJSON *object, const char *key);
const cJSON *read_list(ProfileReader *reader, const cJSON *object, const char *key);
// The index of the member's word in `words`.
unsigned read_word(ProfileReader *reader, const cJSON *object, const char *key, const char *const *words, size_t count);
#define READ_WORD(reader, object, key, words) read_word(reader, object, key, words, COUNT_OF(words))

// A list of type indices: as the parts of `type`, and as one union.
const Type *read_with_items(ProfileReader *reader, const cJSON *object, const char *key, Type type);
const Type *read_union(ProfileReader *reader, const cJSON *object, const char *key);

// Calls `read` with the tree of each entry of a list, which may be absent.
typedef void ReadEntry(ProfileReader *reader, const cJSON *entry);
void read_each(ProfileReader *reader, const char *list, JsonSpan span, ReadEntry *read);

// The shapes, classes and types of the document with these members.
void read_tables(ProfileReader *reader, const JsonMembers *document);
