// write_tables.h: the document's lists of shapes, classes and types, numbered as the scripts first use them.
//
// A canonical profile is walked in a fixed order, so the numbers are fixed too.
#pragma once

#include "protocol/profile/profile.h"

// What is known of a type, or of a shape by the type that stands for it.
typedef struct {
    size_t ordinal; // Its index plus one, or zero.
    const char *text;
} WrittenType;

typedef struct {
    Profile *profile;
    JsonWriter *json;
    const uint32_t *script_indices; // In the document, where the recorded ones come first.
    HashMap class_ordinals;
    VECTOR(WrittenType) written; // By Type.number.
    Arena arena;
    Buffer text; // Scratch.
    VECTOR(const ProfileShape *) shapes;
    VECTOR(const TypeClass *) classes;
    VECTOR(const Type *) types;
} ProfileWriter;

// Each writes an index. Nothing is written for a NULL type.
void write_type_index(ProfileWriter *writer, const char *key, const Type *type);
void write_shape_index(ProfileWriter *writer, const ProfileShape *shape);
// The indices of a tuple's items or a union's members.
void write_part_indices(ProfileWriter *writer, const char *key, const Type *type);

void write_type_text(ProfileWriter *writer, const Type *type);

// Each leaves out a false flag or an absent string.
void write_flag(ProfileWriter *writer, const char *key, bool flag);
void write_optional_string(ProfileWriter *writer, const char *key, const char *string);

// Writes the three lists, and frees the writer.
void write_tables(ProfileWriter *writer);
