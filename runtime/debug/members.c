// An object's properties, private members and entries.
#include "runtime/builtins/binary/typed_array.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/builtins/collection/weak_collection.h"
#include "runtime/debug/scopes.h"
#include "runtime/interpreter/stack_trace.h"
#include "runtime/object/array.h"
#include "runtime/object/error.h"
#include "runtime/object/proxy.h"
#include "runtime/object/wrapper.h"

typedef struct {
    Vm *vm;
    Object *start;
    unsigned which;
    MemberVisitor visit;
    void *context;
} Walk;

static Member member_of_key(Vm *vm, PropertyKey key)
{
    return (Member){string_text(vm, key_to_string(vm, key)), key_is_symbol(key) ? key.bits : VALUE_EMPTY,
                    .is_index = key_is_index(key)};
}

static void read_slot(const Object *object, uint32_t slot, Descriptor *descriptor)
{
    Attributes attributes = shape_attributes_at(object->shape, slot);
    const Accessor *accessor = attributes & ATTRIBUTE_ACCESSOR ? value_as_cell(object->slots[slot]) : NULL;
    *descriptor = accessor ? descriptor_of_accessor(accessor->getter, accessor->setter, attributes)
                           : descriptor_of_data(object->slots[slot], attributes);
}

// A binding that is not yet initialized throws, and is shown without a value.
static bool find_own(Vm *vm, Object *object, PropertyKey key, Descriptor *descriptor)
{
    Value found = object_get_own_property(vm, object, key, descriptor);
    if (value_is_exception(found)) {
        vm_take_exception(vm);
        *descriptor = descriptor_of_data(VALUE_EMPTY, ATTRIBUTE_ENUMERABLE);
    }
    return found != VALUE_FALSE;
}

static bool is_hidden_below(const Walk *walk, const Object *holder, PropertyKey key)
{
    Descriptor ignored;
    for (Object *object = walk->start; object != holder; object = object->shape->prototype) {
        if (find_own(walk->vm, object, key, &ignored))
            return true;
    }
    return false;
}

static void set_descriptor(Member *member, const Descriptor *descriptor)
{
    bool is_accessor = descriptor_is_accessor(descriptor);
    member->value = is_accessor ? VALUE_EMPTY : descriptor->value;
    member->getter = is_accessor ? descriptor->getter : VALUE_EMPTY;
    member->setter = is_accessor ? descriptor->setter : VALUE_EMPTY;
    member->is_writable = descriptor->attributes & ATTRIBUTE_WRITABLE;
    member->is_enumerable = descriptor->attributes & ATTRIBUTE_ENUMERABLE;
    member->is_configurable = descriptor->attributes & ATTRIBUTE_CONFIGURABLE;
}

// False once the visitor has had enough.
static bool visit_key(const Walk *walk, Object *holder, PropertyKey key)
{
    Vm *vm = walk->vm;
    Descriptor descriptor;
    if (!(walk->which & (key_is_index(key) ? MEMBERS_INDEXED : MEMBERS_NAMED)) || is_hidden_below(walk, holder, key) ||
        !find_own(vm, holder, key, &descriptor))
        return true;
    // An error's stack is an accessor only so that its text can be made late.
    bool is_late = key_equals(key, KEY(vm, "stack")) && descriptor_is_accessor(&descriptor);
    const String *stack = is_late ? stack_trace_peek(vm, holder) : NULL;
    if (stack)
        descriptor = descriptor_of_data(value_from_cell(stack), ATTRIBUTES_BUILTIN);
    Member member = member_of_key(vm, key);
    member.is_own = holder == walk->start;
    set_descriptor(&member, &descriptor);
    return walk->visit(&member, walk->context);
}

// The indexes that are found by counting, where a list of keys would be as long as the object.
static uint64_t counted_indexes(Object *object)
{
    Value value = value_from_cell(object);
    if (value_as_typed_array(value))
        return MINIMUM(typed_array_length(value_as_typed_array(value)), MAX_ARRAY_INDEX);
    if (object_class(object) == &string_wrapper_class)
        return string_length(value_as_string(wrapper_unwrap(value)));
    return value_is_array(value) && !shape_has(object->shape, SHAPE_HAS_INDEX_KEYS)
               ? MINIMUM(value_as_array(value)->length, object_element_capacity(object))
               : 0;
}

static void list_named_keys(Vm *vm, Object *object, ValueList *keys)
{
    PropertyKey length = KEY(vm, "length");
    if (object->cell.kind != CELL_TYPED_ARRAY && shape_find(object->shape, length) < 0)
        value_list_push(vm, keys, length.bits);
    for (uint32_t slot = 0; slot < shape_slot_count(object->shape); slot++) {
        PropertyKey key = shape_key_at(object->shape, slot);
        if (key.bits && !key_is_private(key))
            value_list_push(vm, keys, key.bits);
    }
}

static bool visit_own(const Walk *walk, Object *object)
{
    uint64_t index_count = counted_indexes(object);
    for (uint32_t index = 0; walk->which & MEMBERS_INDEXED && index < index_count; index++) {
        if (!visit_key(walk, object, key_from_index(index)))
            return false;
    }
    ValueList keys = {0};
    if (index_count)
        list_named_keys(walk->vm, object, &keys);
    else if (value_is_exception(object_own_keys(walk->vm, object, &keys)))
        vm_take_exception(walk->vm);
    for (uint32_t index = 0; index < keys.count; index++) {
        if (!visit_key(walk, object, value_as_key(keys.items[index])))
            return false;
    }
    return true;
}

void inspect_members(Vm *vm, Value object, unsigned which, MemberVisitor visit, void *context)
{
    if (scope_view_members(vm, object, visit, context))
        return;
    Walk walk = {vm, value_as_object(object), which, visit, context};
    for (Object *holder = walk.start; holder && object_class(holder) != &proxy_class;
         holder = holder->shape->prototype) {
        if (!visit_own(&walk, holder) || !(which & MEMBERS_INHERITED))
            return;
    }
}

void inspect_private_members(Vm *vm, Value object, MemberVisitor visit, void *context)
{
    const Object *holder = value_as_object(object);
    for (uint32_t slot = 0; slot < shape_slot_count(holder->shape); slot++) {
        PropertyKey key = shape_key_at(holder->shape, slot);
        const String *name = key.bits && key_is_private(key) ? value_as_symbol(key.bits)->description : NULL;
        if (!name || !string_length(name) || text_at(string_flat_text(name), 0) != '#')
            continue; // The engine's own hidden fields have private keys too.
        Descriptor descriptor;
        read_slot(holder, slot, &descriptor);
        Member member = {string_flat_text(name), .is_own = true};
        set_descriptor(&member, &descriptor);
        if (!visit(&member, context))
            return;
    }
}

static void visit_table(TableCursor cursor, IterationKind kind, EntryVisitor visit, void *context)
{
    for (const TableEntry *entry; cursor.table && (entry = table_cursor_next(&cursor));) {
        if (!visit(kind == ITERATE_ENTRIES ? entry->key : VALUE_EMPTY, kind == ITERATE_KEYS ? entry->key : entry->value,
                   context))
            return;
    }
}

// From a copy, because the visitor may allocate, and a collection changes the table.
static void visit_weak_table(Vm *vm, const WeakCollection *collection, bool has_values, EntryVisitor visit,
                             void *context)
{
    ValueArray *pairs = value_array_new(vm, collection->entries.count * 2);
    size_t count = 0;
    HASH_MAP_FOR_EACH (entry, &collection->entries) {
        pairs->items[count++] = has_values ? entry->key : VALUE_EMPTY;
        pairs->items[count++] = has_values ? entry->number : entry->key;
    }
    for (size_t index = 0; index < count; index += 2) {
        if (!visit(pairs->items[index], pairs->items[index + 1], context))
            return;
    }
}

bool inspect_entries(Vm *vm, Value object, EntryVisitor visit, void *context)
{
    const ObjectClass *class = object_class(value_as_object(object));
    const Collection *collection = value_as_cell(object);
    const CollectionIterator *iterator = value_as_cell(object);
    if (class == &map_class || class == &set_class)
        visit_table((TableCursor){collection->table}, class == &map_class ? ITERATE_ENTRIES : ITERATE_KEYS, visit,
                    context);
    else if (class == &map_iterator_class || class == &set_iterator_class)
        visit_table(iterator->cursor, iterator->kind, visit, context);
    else if (class == &weak_map_class || class == &weak_set_class)
        visit_weak_table(vm, value_as_cell(object), class == &weak_map_class, visit, context);
    else
        return false;
    return true;
}
