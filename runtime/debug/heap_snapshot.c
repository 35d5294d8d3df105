// No cell is allocated here, so the heap stays as the collection left it.
//
// An object's edges are named for its properties. All other edges are found as the collector finds them on the stack:
// any word of a cell that points at a live one. What only malloc memory reaches hangs from the root.
#include "runtime/include/heap_snapshot.h"

#include "runtime/heap/statistics.h"
#include "runtime/object/array.h"
#include "runtime/object/function.h"
#include "runtime/object/regexp.h"
#include "runtime/object/vm.h"

static const char header[] =
    "{\"snapshot\":{\"meta\":{\"node_fields\":[\"type\",\"name\",\"id\",\"self_size\",\"edge_count\"],"
    "\"node_types\":[[\"hidden\",\"array\",\"string\",\"object\",\"code\",\"closure\",\"regexp\",\"number\",\"native\","
    "\"synthetic\",\"concatenated string\",\"sliced string\",\"symbol\",\"bigint\",\"object shape\"],"
    "\"string\",\"number\",\"number\",\"number\"],\"edge_fields\":[\"type\",\"name_or_index\",\"to_node\"],"
    "\"edge_types\":[[\"context\",\"element\",\"property\",\"internal\",\"hidden\",\"shortcut\",\"weak\"],"
    "\"string_or_number\",\"node\"]}";

// Places in the header's lists.
typedef enum {
    NODE_HIDDEN,
    NODE_ARRAY,
    NODE_STRING,
    NODE_OBJECT,
    NODE_CODE,
    NODE_CLOSURE,
    NODE_REGEXP,
    NODE_SYNTHETIC = 9,
    NODE_ROPE,
    NODE_SYMBOL = 12,
    NODE_BIGINT,
    NODE_SHAPE,
} NodeType;
typedef enum { EDGE_ELEMENT = 1, EDGE_PROPERTY, EDGE_INTERNAL, EDGE_HIDDEN } EdgeType;

enum { NODE_FIELD_COUNT = 5, LONGEST_NAME = 1024 };

typedef struct {
    Vm *vm;
    VECTOR(Cell *) cells;
    HashMap places;   // From a cell to its node's place. The root is at zero.
    bool *is_reached; // By place.
    HashMap names;    // From a String or a C string to its place in `strings`.
    Buffer strings;
    Buffer nodes;
    Buffer edges;
    size_t edge_count;
} Snapshot;

static size_t name_of_text(Snapshot *snapshot, const void *identity, Text text)
{
    const HashEntry *known = hash_map_find(&snapshot->names, (uintptr_t)identity);
    if (known)
        return known->number;
    size_t place = snapshot->names.count;
    buffer_append_string(&snapshot->strings, place ? ",\n\"" : "\"");
    for (uint32_t index = 0; index < MINIMUM(text.length, LONGEST_NAME); index++) {
        uint16_t unit = text_at(text, index);
        if (unit < ' ' || unit > '~' || unit == '"' || unit == '\\')
            buffer_format(&snapshot->strings, "\\u%04x", unit);
        else
            buffer_append_byte(&snapshot->strings, (char)unit);
    }
    buffer_append_byte(&snapshot->strings, '"');
    return hash_map_insert(&snapshot->names, (uintptr_t)identity)->number = place;
}

static size_t name_of_ascii(Snapshot *snapshot, const char *ascii)
{
    return name_of_text(snapshot, ascii, text_from_ascii(ascii));
}

static size_t name_of_string(Snapshot *snapshot, const String *string, const char *fallback)
{
    return string && string->units ? name_of_text(snapshot, string, string_flat_text(string))
                                   : name_of_ascii(snapshot, fallback);
}

static size_t name_of_object(Snapshot *snapshot, const Object *object)
{
    const Object *named = object->cell.kind >= CELL_FUNCTION ? object : object->shape->constructor;
    if (named && named->cell.kind == CELL_NATIVE_FUNCTION)
        return name_of_ascii(snapshot, ((const NativeFunction *)named)->builtin->name ?: "");
    if (named && named->cell.kind == CELL_FUNCTION)
        return name_of_string(snapshot, ((const Function *)named)->code->name, named == object ? "" : "Object");
    return name_of_ascii(snapshot, object_class(object)->name);
}

static void add_edge(Snapshot *snapshot, EdgeType type, size_t name, Value target)
{
    const HashEntry *entry = target && value_is_cell(target) ? hash_map_find(&snapshot->places, target) : NULL;
    if (!entry)
        return;
    snapshot->is_reached[entry->number] = true;
    buffer_format(&snapshot->edges, "%s%d,%zu,%zu\n", snapshot->edges.size ? "," : "", type, name,
                  (size_t)entry->number * NODE_FIELD_COUNT);
    snapshot->edge_count++;
}

static void add_word_edges(Snapshot *snapshot, const Cell *cell, size_t start, size_t end)
{
    for (size_t offset = start; offset < end; offset += sizeof(Value)) {
        Value word;
        memcpy(&word, (const char *)cell + offset, sizeof word);
        add_edge(snapshot, EDGE_HIDDEN, offset / sizeof(Value), word);
    }
}

// Returns the size of the storage that is counted as part of it.
static size_t add_object_edges(Snapshot *snapshot, const Object *object)
{
    const Shape *shape = object->shape;
    for (uint32_t slot = 0; slot < shape_slot_count(shape); slot++) {
        PropertyKey key = shape_key_at(shape, slot);
        if (key.bits && key_is_index(key))
            add_edge(snapshot, EDGE_ELEMENT, key_as_index(key), object->slots[slot]);
        else if (key.bits)
            add_edge(
                snapshot, EDGE_PROPERTY,
                name_of_string(snapshot,
                               key_is_symbol(key) ? value_as_symbol(key.bits)->description : value_as_cell(key.bits),
                               "<symbol>"),
                object->slots[slot]);
    }
    for (uint32_t index = 0; index < object_element_capacity(object); index++)
        add_edge(snapshot, EDGE_ELEMENT, index, object->elements[index]);
    add_edge(snapshot, EDGE_PROPERTY, name_of_ascii(snapshot, "__proto__"), value_from_cell(shape->prototype));
    add_edge(snapshot, EDGE_INTERNAL, name_of_ascii(snapshot, "map"), value_from_cell(shape));
    add_word_edges(snapshot, &object->cell, sizeof(Object), object_class(object)->size);
    size_t outside_slots = object->cell.flags & OBJECT_SLOTS_OUTSIDE ? shape_slot_count(shape) : 0;
    return (outside_slots + object_element_capacity(object)) * sizeof(Value);
}

static NodeType describe(Snapshot *snapshot, const Cell *cell, size_t *name)
{
    static const struct {
        NodeType type;
        const char *name;
    } plain[CELL_KIND_COUNT] = {
        [CELL_VALUES] = {NODE_ARRAY, "(internal array)"},
        [CELL_CONTEXT] = {NODE_OBJECT, "system / Context"},
        [CELL_SHAPE] = {NODE_SHAPE, "system / Map"},
        [CELL_PROPERTY_TABLE] = {NODE_SHAPE, "system / DescriptorArray"},
        [CELL_BIGINT] = {NODE_BIGINT, "bigint"},
    };
    switch (cell->kind) {
    case CELL_STRING:
        *name = name_of_string(snapshot, (const String *)cell, "(concatenated string)");
        return ((const String *)cell)->units ? NODE_STRING : NODE_ROPE;
    case CELL_SYMBOL:
        *name = name_of_string(snapshot, ((const Symbol *)cell)->description, "symbol");
        return NODE_SYMBOL;
    case CELL_CODE:
        *name = name_of_string(snapshot, ((const Code *)cell)->name, "(code)");
        return NODE_CODE;
    default:
        break;
    }
    if (cell->kind < CELL_OBJECT) {
        *name = name_of_ascii(snapshot, plain[cell->kind].name ?: "system");
        return plain[cell->kind].type;
    }
    *name = name_of_object(snapshot, (const Object *)cell);
    if (cell->kind >= CELL_FUNCTION)
        return NODE_CLOSURE;
    return object_class((const Object *)cell) == &regexp_class ? NODE_REGEXP : NODE_OBJECT;
}

static void add_node(Snapshot *snapshot, const Cell *cell)
{
    const Heap *heap = vm_heap(snapshot->vm);
    size_t size = heap_cell_size(heap, cell);
    size_t first_edge = snapshot->edge_count;
    const String *string = cell->kind == CELL_STRING ? (const String *)cell : NULL;
    if (cell->kind >= CELL_OBJECT)
        size += add_object_edges(snapshot, (const Object *)cell);
    else if (string && string->units != string->own_units)
        add_word_edges(snapshot, cell, offsetof(String, right), sizeof(String));
    else if (!string && cell->kind != CELL_BYTES && cell->kind != CELL_BIGINT)
        add_word_edges(snapshot, cell, sizeof(Cell), size);
    size_t name = 0;
    NodeType type = describe(snapshot, cell, &name);
    // A cell never moves, so its place serves as an id that holds from one snapshot to the next.
    size_t id = (size_t)((const char *)cell - heap->base) / CELL_ALIGNMENT * 2 + 1;
    buffer_format(&snapshot->nodes, ",%d,%zu,%zu,%zu,%zu\n", type, name, id, size, snapshot->edge_count - first_edge);
}

static void add_root_edges(Snapshot *snapshot)
{
    size_t count = 0;
    add_edge(snapshot, EDGE_ELEMENT, ++count, value_from_cell(snapshot->vm->first_realm->global));
    HASH_MAP_FOR_EACH (entry, &snapshot->vm->retained)
        add_edge(snapshot, EDGE_ELEMENT, ++count, entry->key);
    for (size_t index = 0; index < snapshot->cells.count; index++) {
        if (!snapshot->is_reached[index + 1])
            add_edge(snapshot, EDGE_ELEMENT, ++count, value_from_cell(snapshot->cells.items[index]));
    }
}

static void list_cell(Cell *cell, void *data)
{
    Snapshot *snapshot = data;
    if (cell->kind == CELL_STORAGE || (cell->kind >= CELL_OBJECT && !((Object *)cell)->shape))
        return;
    VECTOR_PUSH(&snapshot->cells, cell);
    hash_map_insert(&snapshot->places, (uintptr_t)cell)->number = snapshot->cells.count;
}

void heap_snapshot_write(Vm *vm, Buffer *out)
{
    Snapshot snapshot = {vm};
    vm_collect_garbage(vm);
    heap_for_each_old_cell(vm_heap(vm), list_cell, &snapshot);
    snapshot.is_reached = NEW_ARRAY(bool, snapshot.cells.count + 1);
    size_t root_name = name_of_ascii(&snapshot, "");
    VECTOR_FOR_EACH (cell, &snapshot.cells)
        add_node(&snapshot, *cell);

    // The root's edges are known last, and are written first.
    CLEANUP(buffer_free) Buffer other_edges = snapshot.edges;
    size_t other_count = snapshot.edge_count;
    snapshot.edges = (Buffer){0};
    add_root_edges(&snapshot);

    buffer_format(out, "%s,\"node_count\":%zu,\"edge_count\":%zu},\n\"nodes\":[%d,%zu,1,0,%zu\n", header,
                  snapshot.cells.count + 1, snapshot.edge_count, NODE_SYNTHETIC, root_name,
                  snapshot.edge_count - other_count);
    const char *parts[] = {buffer_string(&snapshot.nodes), "],\n\"edges\":[",   buffer_string(&snapshot.edges),   ",",
                           buffer_string(&other_edges),    "],\n\"strings\":[", buffer_string(&snapshot.strings), "]}"};
    for (size_t index = 0; index < COUNT_OF(parts); index++)
        buffer_append_string(out, parts[index]);
    buffer_free(&snapshot.nodes);
    buffer_free(&snapshot.edges);
    buffer_free(&snapshot.strings);
    hash_map_free(&snapshot.names);
    hash_map_free(&snapshot.places);
    VECTOR_FREE(&snapshot.cells);
    free(snapshot.is_reached);
}
