// Atoms, symbols, and the property keys that are made of them.
#include "runtime/object/key.h"

#include "runtime/object/vm.h"

// Whether the text is the one way to spell an array index.
static bool parse_index(Text text, uint32_t *index)
{
    if (!text.length || text.length > 10 || (text.length > 1 && text_at(text, 0) == '0'))
        return false;
    uint64_t number = 0;
    for (uint32_t position = 0; position < text.length; position++) {
        unsigned digit = text_at(text, position) - (unsigned)'0';
        if (digit > 9)
            return false;
        number = number * 10 + digit;
    }
    *index = (uint32_t)number;
    return number <= MAX_ARRAY_INDEX;
}

static String *find_atom(Vm *vm, Text text, uint32_t hash)
{
    WeakSearch search = weak_set_search(hash);
    String *atom = weak_set_next(&vm->atoms, &search);
    while (atom && !text_equals(string_flat_text(atom), text))
        atom = weak_set_next(&vm->atoms, &search);
    return atom;
}

static String *make_atom(Vm *vm, String *string, uint32_t hash)
{
    uint32_t index = 0;
    string->hash = hash;
    string->cell.flags |= STRING_ATOM | (parse_index(string_flat_text(string), &index) ? STRING_INDEX : 0);
    weak_set_add(vm_heap(vm), &vm->atoms, hash, string);
    return string;
}

static String *copy_as_atom(Vm *vm, Text text, uint32_t hash)
{
    bool wide = !text_fits_latin1(text);
    String *string = string_allocate(vm, text.length, wide);
    text_copy((void *)string->units, wide, text);
    return make_atom(vm, string, hash);
}

String *atom_from_text(Vm *vm, Text text)
{
    uint32_t hash = text_hash(text);
    String *atom = find_atom(vm, text, hash);
    return atom ? atom : copy_as_atom(vm, text, hash);
}

String *atom_find(Vm *vm, String *string)
{
    if (string_is_atom(string))
        return string;
    Text text = string_text(vm, string);
    if (string->atom)
        return (String *)(vm->heap.base + (size_t)string->atom * CELL_ALIGNMENT);
    String *atom = find_atom(vm, text, string_hash(vm, string));
    if (atom)
        string->atom = (uint32_t)(((char *)atom - vm->heap.base) / CELL_ALIGNMENT);
    return atom;
}

String *atom_from_string(Vm *vm, String *string)
{
    String *atom = atom_find(vm, string);
    if (atom)
        return atom;
    // An atom lives long, so it must not hold on to the whole of a longer string.
    if (string->cell.flags & STRING_SLICE)
        return copy_as_atom(vm, string_flat_text(string), string->hash);
    return make_atom(vm, string, string->hash);
}

PropertyKey key_from_string(Vm *vm, String *string)
{
    if (LIKELY((string->cell.flags & (STRING_ATOM | STRING_INDEX)) == STRING_ATOM))
        return value_as_key(value_from_cell(string));
    uint32_t index = 0;
    if (parse_index(string_text(vm, string), &index))
        return key_from_index(index);
    return value_as_key(value_from_cell(atom_from_string(vm, string)));
}

PropertyKey key_from_text(Vm *vm, Text text)
{
    uint32_t index = 0;
    return parse_index(text, &index) ? key_from_index(index) : value_as_key(value_from_cell(atom_from_text(vm, text)));
}

PropertyKey key_from_ascii(Vm *vm, const char *ascii)
{
    return key_from_text(vm, text_from_ascii(ascii));
}

PropertyKey key_from_integer(Vm *vm, int64_t index)
{
    if (LIKELY((uint64_t)index <= MAX_ARRAY_INDEX))
        return key_from_index((uint32_t)index);
    return key_from_string(vm, string_from_number(vm, (double)index));
}

PropertyKey vm_intern_literal_key(Vm *vm, size_t index)
{
    PropertyKey key = key_from_ascii(vm, __start_literal_keys[index]);
    vm->literal_keys[index] = key.bits;
    return key;
}

Value key_to_value(Vm *vm, PropertyKey key)
{
    return key_is_index(key) ? value_from_cell(string_from_number(vm, key_as_index(key))) : key.bits;
}

String *key_to_string(Vm *vm, PropertyKey key)
{
    if (!key_is_symbol(key))
        return value_as_string(key_to_value(vm, key));
    String *description = value_as_symbol(key.bits)->description;
    if (description && key_is_private(key))
        return description;
    StringBuilder builder = {.vm = vm};
    string_builder_append_ascii(&builder, "Symbol(");
    if (description && string_length(description) < STRING_MAX_LENGTH - sizeof "Symbol()")
        string_builder_append_string(&builder, description);
    string_builder_append_unit(&builder, ')');
    return value_as_string(string_builder_finish(&builder));
}

const char *key_to_utf8(Vm *vm, PropertyKey key)
{
    return string_to_utf8(vm, key_to_string(vm, key), NULL);
}

Symbol *symbol_new(Vm *vm, String *description, uint8_t flags)
{
    if (description)
        string_text(vm, description);
    Symbol *symbol = cell_allocate(vm, CELL_SYMBOL, sizeof(Symbol));
    symbol->cell.flags = flags;
    symbol->description = description;
    heap_tenure(vm_heap(vm), symbol); // Like an atom: caches hold keys without a barrier.
    return symbol;
}
