#include "runtime/syntax/name.h"

enum { FIRST_CAPACITY = 256 };

static void grow(NameTable *table)
{
    uint32_t capacity = table->capacity ? table->capacity * 2 : FIRST_CAPACITY;
    Name **slots = NEW_ARRAY(Name *, capacity);
    for (uint32_t old = 0; old < table->capacity; old++) {
        if (!table->slots[old])
            continue;
        uint32_t index = table->slots[old]->hash & (capacity - 1);
        while (slots[index])
            index = (index + 1) & (capacity - 1);
        slots[index] = table->slots[old];
    }
    free(table->slots);
    table->slots = slots;
    table->capacity = capacity;
}

static Text copy_text(Arena *arena, Text text)
{
    bool wide = !text_fits_latin1(text);
    void *units = arena_allocate(arena, (size_t)text.length << wide);
    text_copy(units, wide, text);
    return (Text){.units = units, .length = text.length, .wide = wide};
}

ALWAYS_INLINE Name *intern(NameTable *table, Text text, bool must_copy)
{
    if (UNLIKELY(table->count * 2 >= table->capacity))
        grow(table);
    uint32_t hash = text_hash(text);
    uint32_t index = hash & (table->capacity - 1);
    for (Name *name; (name = table->slots[index]); index = (index + 1) & (table->capacity - 1)) {
        if (name->hash == hash && text_equals(name->text, text))
            return name;
    }
    Name *name = ARENA_NEW(&table->arena, Name);
    name->text = must_copy ? copy_text(&table->arena, text) : text;
    name->hash = hash;
    table->count++;
    return table->slots[index] = name;
}

Name *name_intern(NameTable *table, Text text)
{
    return intern(table, text, false);
}

Name *name_intern_copy(NameTable *table, Text text)
{
    return text.length ? intern(table, text, true) : name_intern(table, text_from_ascii(""));
}

void name_table_free(NameTable *table)
{
    free(table->slots);
    arena_free(&table->arena);
    *table = (NameTable){0};
}
