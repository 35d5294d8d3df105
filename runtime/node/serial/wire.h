// wire.h: V8's format for serialized values, version 15.
//
// A value is a tag and then its parts. Counts and lengths are varints: seven bits to a byte, low bits first. Each
// object is numbered when it begins, and is written as TAG_REFERENCE from then on.
#pragma once

#include "runtime/builtins/binary/typed_array.h"
#include "runtime/object/realm.h"

enum { WIRE_VERSION = 15, OLDEST_WIRE_VERSION = 13, FIRST_VERSION_WITH_VIEW_FLAGS = 14 };

typedef enum {
    TAG_VERSION = 0xFF,
    TAG_PADDING = 0,
    TAG_OBJECT_COUNT = '?', // A varint that readers skip.
    TAG_HOLE = '-',
    TAG_UNDEFINED = '_',
    TAG_NULL = '0',
    TAG_TRUE = 'T',
    TAG_FALSE = 'F',
    TAG_INT32 = 'I', // The sign is the lowest bit.
    TAG_UINT32 = 'U',
    TAG_DOUBLE = 'N',
    TAG_BIGINT = 'Z', // Twice the size plus the sign, then the bytes, lowest first.
    TAG_UTF8 = 'S',
    TAG_LATIN1 = '"',
    TAG_UTF16 = 'c',
    TAG_REFERENCE = '^',
    TAG_OBJECT = 'o', // Keys and values up to the end tag, which their count follows.
    TAG_OBJECT_END = '{',
    TAG_SPARSE_ARRAY = 'a', // The length, then as an object, then the length again.
    TAG_SPARSE_ARRAY_END = '@',
    TAG_DENSE_ARRAY = 'A', // The same, with the elements after the first length.
    TAG_DENSE_ARRAY_END = '$',
    TAG_DATE = 'D',
    TAG_TRUE_OBJECT = 'y',
    TAG_FALSE_OBJECT = 'x',
    TAG_NUMBER_OBJECT = 'n',
    TAG_BIGINT_OBJECT = 'z',
    TAG_STRING_OBJECT = 's',
    TAG_REGEXP = 'R',
    TAG_MAP = ';',
    TAG_MAP_END = ':',
    TAG_SET = '\'',
    TAG_SET_END = ',',
    TAG_BUFFER = 'B',
    TAG_RESIZABLE_BUFFER = '~',
    TAG_TRANSFERRED_BUFFER = 't',
    TAG_SHARED_BUFFER = 'u',
    TAG_VIEW = 'V', // Follows its buffer: a letter of VIEW_LETTERS, the offset, the size and flags.
    TAG_HOST_OBJECT = '\\',
    TAG_ERROR = 'r', // Fields up to ERROR_END.
} WireTag;

enum { ERROR_MESSAGE = 'm', ERROR_STACK = 's', ERROR_CAUSE = 'c', ERROR_END = '.' };

// A field that names an error's class.
static const struct {
    char letter;
    const char *name;
    Intrinsic prototype;
} wire_error_classes[] = {
    {'E', "EvalError", INTRINSIC_EVAL_ERROR_PROTOTYPE},
    {'R', "RangeError", INTRINSIC_RANGE_ERROR_PROTOTYPE},
    {'F', "ReferenceError", INTRINSIC_REFERENCE_ERROR_PROTOTYPE},
    {'S', "SyntaxError", INTRINSIC_SYNTAX_ERROR_PROTOTYPE},
    {'T', "TypeError", INTRINSIC_TYPE_ERROR_PROTOTYPE},
    {'U', "URIError", INTRINSIC_URI_ERROR_PROTOTYPE},
};

#define VIEW_LETTERS "bBCwWdDfFhqQ" // In the order of ElementType.
enum { DATA_VIEW_LETTER = '?', VIEW_TRACKS_LENGTH = 1, VIEW_OF_RESIZABLE = 2 };

// The bit of each flag, in the order of REGEXP_FLAG_LETTERS.
static const uint16_t wire_regexp_bits[] = {128, 1, 2, 4, 32, 16, 256, 8};

// In a message, what follows TAG_HOST_OBJECT. These never leave the process.
enum { HOST_TRANSFERRED, HOST_PARCEL, HOST_DESCRIBED };
