#include "runtime/object/string.h"

#include "runtime/base/buffer.h"
#include "runtime/base/number_format.h"
#include "runtime/object/error.h"
#include "runtime/object/internal.h"

// Below these lengths a copy is no larger, and much simpler to read, than a rope or a slice.
enum { SHORTEST_ROPE = 25, SHORTEST_SLICE = 25 };

// What a joined rope is a slice of. It may have room to spare, so that a string which is appended to
// and read by turns is not copied whole each time.
typedef struct {
    Cell cell; // `size` is the number of units in use.
    uint64_t capacity;
    uint8_t units[];
} RopeBuffer;

static bool is_wide(const String *string)
{
    return string->cell.flags & STRING_WIDE;
}

String *string_allocate(Vm *vm, uint32_t length, bool wide)
{
    size_t size = offsetof(String, own_units) + ((size_t)length << wide);
    String *string = cell_allocate(vm, CELL_STRING, size);
    string->cell.flags = wide ? STRING_WIDE : 0;
    string->cell.size = length;
    string->units = string->own_units;
    return string;
}

String *string_new(Vm *vm, Text text)
{
    if (text.length <= 1)
        return text.length ? string_from_unit(vm, text_at(text, 0)) : vm->empty_string;
    bool wide = text.wide && !text_fits_latin1(text);
    String *string = string_allocate(vm, text.length, wide);
    text_copy((void *)string->units, wide, text);
    return string;
}

String *string_from_ascii(Vm *vm, const char *ascii)
{
    return string_new(vm, text_from_ascii(ascii));
}

String *string_from_utf8(Vm *vm, const char *bytes, size_t size)
{
    if (text_is_ascii(text_from_latin1(bytes, size)))
        return string_new(vm, text_from_latin1(bytes, size));
    CLEANUP(text_free) Text text = text_decode_utf8(bytes, size);
    return string_new(vm, text);
}

String *string_from_unit(Vm *vm, uint16_t unit)
{
    if (unit < SINGLE_UNIT_STRING_COUNT)
        return vm->single_unit_strings[unit];
    String *string = string_allocate(vm, 1, true);
    memcpy(string->own_units, &unit, sizeof unit);
    return string;
}

String *string_from_code_point(Vm *vm, uint32_t code_point)
{
    uint16_t units[2];
    return string_new(vm, text_from_utf16(units, code_point_encode(code_point, units)));
}

static String *format_number(Vm *vm, Value number)
{
    char digits[NUMBER_TEXT_SIZE];
    if (!value_is_int(number) || value_as_int(number) < 0)
        return string_new(vm, text_from_latin1(digits, number_format(value_as_number(number), digits)));
    char *end = digits + sizeof digits;
    char *start = end;
    for (int32_t rest = value_as_int(number); rest || start == end; rest /= 10)
        *--start = (char)('0' + rest % 10);
    return string_new(vm, text_from_latin1(start, (size_t)(end - start)));
}

String *string_from_number(Vm *vm, double number)
{
    Value value = value_from_number(number);
    NumberString *entry = &vm->number_strings->entries[(value ^ (value >> 32)) % NUMBER_STRING_COUNT];
    if (entry->number != value) {
        String *string = format_number(vm, value);
        *entry = (NumberString){value, string};
    }
    return entry->string;
}

String *string_format_list(Vm *vm, const char *format, va_list arguments)
{
    CLEANUP(buffer_free) Buffer buffer = {0};
    buffer_format_list(&buffer, format, arguments);
    return string_from_utf8(vm, buffer.bytes, MINIMUM(buffer.size, STRING_MAX_LENGTH));
}

String *string_format(Vm *vm, const char *utf8_format, ...)
{
    va_list arguments;
    va_start(arguments, utf8_format);
    String *string = string_format_list(vm, utf8_format, arguments);
    va_end(arguments);
    return string;
}

String *string_slice(Vm *vm, String *string, uint32_t start, uint32_t end)
{
    if (end - start == string_length(string))
        return string;
    Text text = text_slice(string_text(vm, string), start, end);
    if (text.length < SHORTEST_SLICE)
        return string_new(vm, text);
    String *slice = cell_allocate(vm, CELL_STRING, sizeof(String));
    slice->cell.flags = STRING_SLICE | (string->cell.flags & STRING_WIDE);
    slice->cell.size = text.length;
    slice->units = text.units;
    slice->owner = string->cell.flags & STRING_SLICE ? string->owner : string;
    return slice;
}

Value throw_invalid_string_length(Vm *vm)
{
    return throw_range_error(vm, "Invalid string length");
}

Value string_concat(Vm *vm, String *left, String *right)
{
    if (!string_length(left) || !string_length(right))
        return value_from_cell(string_length(left) ? left : right);
    uint32_t length = string_length(left) + string_length(right);
    if (length > STRING_MAX_LENGTH)
        return throw_invalid_string_length(vm);
    bool wide = is_wide(left) || is_wide(right);
    if (length < SHORTEST_ROPE) {
        String *joined = string_allocate(vm, length, wide);
        uint8_t *units = (uint8_t *)joined->units;
        text_copy(units, wide, string_flat_text(left));
        text_copy(units + (string_length(left) << wide), wide, string_flat_text(right));
        return value_from_cell(joined);
    }
    String *rope = cell_allocate(vm, CELL_STRING, sizeof(String));
    rope->cell.flags = wide ? STRING_WIDE : 0;
    rope->cell.size = length;
    rope->left = left;
    rope->right = right;
    return value_from_cell(rope);
}

// Recurses only into the shorter half, so at most 29 deep. A leaf that is already in place is skipped.
void string_copy_units(const String *string, void *destination, bool wide)
{
    uint8_t *place = destination;
    while (!string->units) {
        uint8_t *right_place = place + ((size_t)string_length(string->left) << wide);
        if (string_length(string->left) < string_length(string->right)) {
            string_copy_units(string->left, place, wide);
            string = string->right;
            place = right_place;
        } else {
            string_copy_units(string->right, right_place, wide);
            string = string->left;
        }
    }
    if (string_length(string) == 1 && !wide)
        *place = (uint8_t)text_at(string_flat_text(string), 0);
    else if (string->units != place)
        text_copy(place, wide, string_flat_text(string));
}

// The buffer that the rope's first leaf fills exactly, if there is one.
static RopeBuffer *buffer_of_first_leaf(const String *rope)
{
    const String *leaf = rope;
    while (!leaf->units)
        leaf = leaf->left;
    if (!(leaf->cell.flags & STRING_SLICE) || leaf->owner->cell.kind != CELL_BYTES || is_wide(leaf) != is_wide(rope))
        return NULL;
    RopeBuffer *buffer = (RopeBuffer *)leaf->owner;
    return leaf->units == buffer->units && string_length(leaf) == buffer->cell.size ? buffer : NULL;
}

static void become_slice(Vm *vm, String *rope, RopeBuffer *buffer)
{
    rope->cell.flags |= STRING_SLICE;
    rope->units = buffer->units;
    rope->right = NULL;
    CELL_SET(vm, rope, owner, (String *)buffer);
}

void string_flatten(Vm *vm, String *rope)
{
    size_t length = string_length(rope);
    RopeBuffer *buffer = buffer_of_first_leaf(rope);
    if (!buffer || buffer->capacity < length) {
        size_t capacity = buffer ? length + length / 2 : length;
        buffer = cell_allocate(vm, CELL_BYTES, sizeof(RopeBuffer) + (capacity << is_wide(rope)));
        buffer->capacity = capacity;
    }
    string_copy_units(rope, buffer->units, is_wide(rope));
    buffer->cell.size = (uint32_t)length;
    // A script that reads `text + suffix` as `text` grows would otherwise walk all of `text` each time.
    if (!rope->left->units && is_wide(rope->left) == is_wide(rope))
        become_slice(vm, rope->left, buffer);
    become_slice(vm, rope, buffer);
}

const char *string_to_utf8(Vm *vm, String *string, size_t *size)
{
    CLEANUP(buffer_free) Buffer buffer = {0};
    buffer_append_text(&buffer, string_text(vm, string));
    if (size)
        *size = buffer.size;
    return memcpy(bytes_new(vm, buffer.size + 1), buffer_string(&buffer), buffer.size);
}

bool string_equals(Vm *vm, String *a, String *b)
{
    if (a == b)
        return true;
    if (string_length(a) != string_length(b) || (string_is_atom(a) && string_is_atom(b)))
        return false;
    Text text = string_text(vm, a);
    return text_equals(text, string_text(vm, b));
}

bool string_equals_ascii(Vm *vm, String *string, const char *ascii)
{
    return string_length(string) == strlen(ascii) && text_equals(string_text(vm, string), text_from_ascii(ascii));
}

uint32_t string_hash(Vm *vm, String *string)
{
    Text text = string_text(vm, string);
    if (!string->hash)
        string->hash = text_hash(text);
    return string->hash;
}

void string_trace(Heap *heap, Cell *cell)
{
    String *string = (String *)cell;
    if (!string->units) {
        heap_mark(heap, string->left);
        heap_mark(heap, string->right);
        return;
    }
    if (cell->flags & STRING_SLICE)
        heap_mark(heap, string->owner);
    if (string->atom)
        heap_mark(heap, heap->base + (size_t)string->atom * CELL_ALIGNMENT);
}
