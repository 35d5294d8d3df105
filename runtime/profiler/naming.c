// naming.c: what an object is called, which class made it, and the type id that stands for both.
#include "runtime/base/lossless.h"
#include "runtime/builtins/collection/collection.h"
#include "runtime/interpreter/async/coroutine.h"
#include "runtime/object/arguments.h"
#include "runtime/object/array.h"
#include "runtime/object/proxy.h"
#include "runtime/profiler/privacy.h"
#include "runtime/syntax/scope.h"

const char *intern_text(TypeTable *table, Text text)
{
    char word[64];
    if (text.length < sizeof word && !text.wide) { // Nearly every name, with no allocation.
        uint32_t length = 0;
        for (; length < text.length && text.latin1[length] - 1U < 0x7F; length++)
            word[length] = (char)text.latin1[length];
        word[length] = '\0';
        if (length == text.length)
            return type_table_name(table, word);
    }
    CLEANUP(buffer_free) Buffer bytes = {0};
    lossless_append(&bytes, text);
    return type_table_name(table, buffer_string(&bytes));
}

static const char *spell_key(TypeProfiler *profiler, PropertyKey key)
{
    char spelling[64];
    if (key_is_index(key)) {
        snprintf(spelling, sizeof spelling, "%u", key_as_index(key));
        return type_table_name(&profiler->table, spelling);
    }
    if (!key_is_symbol(key))
        return intern_text(&profiler->table, string_flat_text(value_as_string(key.bits)));
#define AS_SYMBOL_NAME(id, name) [SYMBOL_##id] = "[Symbol." name "]",
    static const char *const symbol_names[SYMBOL_COUNT] = {WELL_KNOWN_SYMBOLS(AS_SYMBOL_NAME)};
    for (int symbol = SYMBOL_NONE + 1; symbol < SYMBOL_COUNT; symbol++) {
        if (profiler->vm->symbols[symbol] == value_as_symbol(key.bits))
            return type_table_name(&profiler->table, symbol_names[symbol]);
    }
    return NULL;
}

const char *key_name(TypeProfiler *profiler, PropertyKey key)
{
    if (key_is_symbol(key))
        return spell_key(profiler, key);
    HashEntry *entry = hash_map_insert(&profiler->known_cells, key.bits);
    if (!entry->pointer)
        entry->pointer = (void *)spell_key(profiler, key);
    return entry->pointer;
}

const char *record_name(TypeTable *table, const FunctionRecord *record)
{
    const Name *name = record->name ? record->name : record->inferred_name;
    return name ? intern_text(table, name->text) : type_table_name(table, "");
}

// A script made by eval has a place only if it is kept.
static Place place_of_code(const Code *code)
{
    return code->script->is_pinned ? (Place){code->script->id, code->record->text_start} : (Place){0};
}

const Type *type_of_code(TypeProfiler *profiler, const Code *code)
{
    HashEntry *entry = hash_map_insert(&profiler->known_cells, (uintptr_t)code);
    if (entry->pointer)
        return entry->pointer;
    Type type = {.kind = TYPE_FUNCTION, .name = record_name(&profiler->table, code->record)};
    if (code->script->origin != SCRIPT_INTERNAL)
        type.place = place_of_code(code);
    else
        privacy_note_engine_name(profiler, type.name);
    entry->pointer = (void *)type_intern(&profiler->table, &type);
    return entry->pointer;
}

const Type *type_of_builtin(TypeProfiler *profiler, const Builtin *builtin)
{
    const HashEntry *known = hash_map_find(&profiler->known_cells, (uintptr_t)builtin);
    if (known)
        return known->pointer;
    const char *name = builtin && !builtin->name && builtin->symbol
                           ? key_name(profiler, vm_symbol(profiler->vm, builtin->symbol))
                           : type_table_name(&profiler->table, builtin && builtin->name ? builtin->name : "");
    privacy_note_engine_name(profiler, name);
    const Type *type = type_intern(&profiler->table, &(Type){.kind = TYPE_FUNCTION, .name = name});
    if (builtin)
        hash_map_insert(&profiler->known_cells, (uintptr_t)builtin)->pointer = (void *)type;
    return type;
}

// The text of an own property that is a string, unless it is a rope.
static const char *own_string(TypeProfiler *profiler, const Object *object, PropertyKey key)
{
    Value value = object_peek_own(object, key);
    if (value == VALUE_EMPTY || !value_is_string(value) || !value_as_string(value)->units)
        return NULL;
    return intern_text(&profiler->table, string_flat_text(value_as_string(value)));
}

static const char *builtin_name(const Object *function)
{
    return function->cell.kind == CELL_NATIVE_FUNCTION ? ((const NativeFunction *)function)->builtin->name : NULL;
}

// `ns.Foo = function () {}` is Foo.
static const char *constructor_name(TypeProfiler *profiler, const Object *constructor)
{
    if (constructor->cell.kind != CELL_FUNCTION)
        return privacy_note_engine_name(profiler, builtin_name(constructor) ?: "");
    const FunctionRecord *record = ((const Function *)constructor)->code->record;
    const char *name = record_name(&profiler->table, record);
    if (record->name)
        return name;
    const char *given = own_string(profiler, constructor, profiler->name_key);
    const char *dot = strrchr(name, '.');
    return given && *given ? given : (dot ? dot + 1 : name);
}

static bool is_recorded(TypeProfiler *profiler, const Object *constructor)
{
    if (constructor->cell.kind != CELL_FUNCTION)
        return false;
    const ScriptProfile *script = ((const Function *)constructor)->code->script->profile;
    return script && script->is_selected;
}

static TypeClass *intern_class(TypeProfiler *profiler, Object *constructor, TypeClass *base)
{
    Place place = constructor->cell.kind == CELL_FUNCTION ? place_of_code(((Function *)constructor)->code) : (Place){0};
    TypeClass *class = type_table_class(&profiler->table, constructor_name(profiler, constructor), place, base);
    size_t watched_count = profiler->watched_classes.count;
    if (is_recorded(profiler, constructor))
        hash_map_insert(&profiler->watched_classes, (uintptr_t) class);
    // Its members are read as late as can be, when it has them all.
    if (profiler->watched_classes.count > watched_count)
        VECTOR_PUSH(&profiler->revisits, (Revisit){REVISIT_CLASS, .object = constructor, .class = class});
    return class;
}

static bool is_function(Value value)
{
    return value != VALUE_EMPTY && (value_is_function(value) || value_has_kind(value, CELL_NATIVE_FUNCTION));
}

// Object is no base worth naming, and TypedArray has no name that a program can use.
static bool ends_ancestry(const Object *constructor)
{
    const char *name = builtin_name(constructor);
    return name && (strcmp(name, "Object") == 0 || strcmp(name, "TypedArray") == 0);
}

typedef struct {
    Object *constructors[TYPE_CLASS_DEPTH_LIMIT]; // The most derived first.
    size_t count;
} Ancestry;

static void add_ancestor(Ancestry *ancestry, Object *constructor)
{
    bool is_new = constructor && (!ancestry->count || ancestry->constructors[ancestry->count - 1] != constructor);
    if (is_new && ancestry->count < TYPE_CLASS_DEPTH_LIMIT && !ends_ancestry(constructor))
        ancestry->constructors[ancestry->count++] = constructor;
}

// As in `function inherit(child, parent) { function Link() {} ... }`.
static bool is_local_to_helper(const Object *constructor)
{
    const FunctionRecord *record =
        constructor->cell.kind == CELL_FUNCTION ? ((const Function *)constructor)->code->record : NULL;
    return record && !record->parameter_count && record->parent && record->parent->parent &&
           record->parent->parameter_count >= 2;
}

// A prototype may be made by a stand-in, which only borrows the base's prototype. So if that names its class, the
// maker adds nothing.
Object *base_that_made(const TypeProfiler *profiler, const Object *prototype)
{
    Object *maker = prototype->shape->constructor;
    const Object *next = prototype->shape->prototype;
    bool is_named = next && is_function(object_peek_own(next, profiler->constructor_key));
    return !maker || is_named || is_local_to_helper(maker) ? NULL : maker;
}

// The class of what `constructor` made with `prototype`. Either may be NULL, and so is the class of a plain object.
static TypeClass *find_class(TypeProfiler *profiler, Object *constructor, const Object *prototype)
{
    Ancestry ancestry;
    ancestry.count = 0;
    // Our own library may build with a helper class, as it does a Buffer. The prototype has the public one.
    bool is_helper = constructor && prototype && constructor->cell.kind == CELL_FUNCTION &&
                     ((const Function *)constructor)->code->script->origin == SCRIPT_INTERNAL &&
                     is_function(object_peek_own(prototype, profiler->constructor_key));
    add_ancestor(&ancestry, is_helper ? NULL : constructor);
    for (int step = 0; prototype && step < TYPE_CLASS_DEPTH_LIMIT; step++, prototype = prototype->shape->prototype) {
        Value own = object_peek_own(prototype, profiler->constructor_key);
        add_ancestor(&ancestry, is_function(own) ? value_as_object(own) : NULL);
        add_ancestor(&ancestry, base_that_made(profiler, prototype));
    }
    TypeClass *class = NULL;
    while (ancestry.count)
        class = intern_class(profiler, ancestry.constructors[--ancestry.count], class);
    return class;
}

TypeClass *class_of_constructor(TypeProfiler *profiler, Object *constructor)
{
    Value prototype = object_peek_own(constructor, profiler->prototype_key);
    bool has_prototype = prototype != VALUE_EMPTY && value_is_object(prototype);
    return find_class(profiler, constructor, has_prototype ? value_as_object(prototype) : NULL);
}

// The built-in classes whose type arguments are sampled.
static bool has_type_arguments(const TypeClass *class)
{
    static const char *const names[] = {"WeakMap", "WeakSet", "WeakRef", "Generator", "AsyncGenerator"};
    for (size_t index = 0; !class->place.script && index < COUNT_OF(names); index++) {
        if (strcmp(class->name, names[index]) == 0)
            return true;
    }
    return false;
}

static uint32_t find_family(TypeProfiler *profiler, Family family)
{
    family.name = type_table_name(&profiler->table, family.name);
    uintptr_t identity = family.class ? (uintptr_t)family.class : (uintptr_t)family.name;
    HashEntry *entry = hash_map_insert(&profiler->family_ids, identity << 8 | family.kind);
    if (entry->number)
        return (uint32_t)entry->number;
    if (family.class && !has_type_arguments(family.class)) {
        family.type = type_intern(&profiler->table, &(Type){.kind = TYPE_INSTANCE, .class = family.class});
        family.describes_class = hash_map_find(&profiler->watched_classes, (uintptr_t)family.class);
    }
    entry->number = profiler->families.count;
    VECTOR_PUSH(&profiler->families, family);
    return (uint32_t)entry->number;
}

void families_initialize(TypeProfiler *profiler)
{
    static const TypeKind kinds[PRIMITIVE_COUNT] = {
        [PRIMITIVE_NUMBER] = TYPE_NUMBER,       [PRIMITIVE_NAN] = TYPE_NUMBER,    [PRIMITIVE_BOOLEAN] = TYPE_BOOLEAN,
        [PRIMITIVE_UNDEFINED] = TYPE_UNDEFINED, [PRIMITIVE_NULL] = TYPE_NULL,     [PRIMITIVE_STRING] = TYPE_STRING,
        [PRIMITIVE_SYMBOL] = TYPE_SYMBOL,       [PRIMITIVE_BIGINT] = TYPE_BIGINT,
    };
    TypeTable *table = &profiler->table;
    VECTOR_PUSH(&profiler->families, (Family){type_table_name(table, "Object"), TYPE_OBJECT});
    for (size_t index = 0; index < PRIMITIVE_COUNT; index++) {
        const char *name = type_table_name(table, type_kind_names[kinds[index]]);
        VECTOR_PUSH(&profiler->families, (Family){name, kinds[index], .type = type_of_kind(table, kinds[index])});
    }
}

// A built-in that no constructor makes. Its class is spelt as a type: "Array Iterator" is an ArrayIterator.
static uint32_t family_named(TypeProfiler *profiler, const char *name)
{
    CLEANUP(buffer_free) Buffer identifier = {0};
    for (const char *at = name; *at; at++) {
        if (*at != ' ')
            buffer_append_byte(&identifier, *at);
    }
    privacy_note_engine_name(profiler, name);
    const char *class_name = privacy_note_engine_name(profiler, buffer_string(&identifier));
    TypeClass *class = type_table_class(&profiler->table, class_name, (Place){0}, NULL);
    return find_family(profiler, (Family){name, TYPE_INSTANCE, class});
}

// The tag of a built-in iterator's prototype, or NULL. A script can put any text there.
static const char *iterator_tag(TypeProfiler *profiler, const Object *prototype)
{
    static const char *const tags[] = {"Array Iterator",  "Map Iterator",           "Set Iterator",
                                       "String Iterator", "RegExp String Iterator", "Segmenter String Iterator",
                                       "Iterator Helper"};
    Value next = prototype ? object_peek_own(prototype, profiler->next_key) : VALUE_EMPTY;
    if (next == VALUE_EMPTY || !value_has_kind(next, CELL_NATIVE_FUNCTION))
        return NULL;
    const char *tag = own_string(profiler, prototype, vm_symbol(profiler->vm, SYMBOL_TO_STRING_TAG));
    for (size_t index = 0; tag && index < COUNT_OF(tags); index++) {
        if (strcmp(tag, tags[index]) == 0)
            return tag;
    }
    return NULL;
}

uint32_t shape_layout_hash(const Shape *shape)
{
    if (shape_has(shape, SHAPE_OWNED))
        return 0;
    uint64_t hash = 1;
    for (uint32_t slot = 0; slot < shape_slot_count(shape); slot++) {
        PropertyKey key = shape_key_at(shape, slot);
        if (!key_is_index(key) && !key_is_symbol(key)) {
            const String *atom = value_as_string(key.bits);
            hash = hash * 0x9E3779B97F4A7C15U + (atom->hash ?: text_hash(string_flat_text(atom)));
        }
    }
    return hash_word(hash);
}

// The kind of a built-in container, whose contents are sampled. An instance of a subclass is an instance.
static TypeKind container_kind(const ObjectClass *class)
{
    if (class == &array_class)
        return TYPE_ARRAY;
    if (class == &map_class || class == &set_class)
        return class == &map_class ? TYPE_MAP : TYPE_SET;
    return class == &promise_class ? TYPE_PROMISE : TYPE_INSTANCE;
}

uint32_t type_id_of_shape(TypeProfiler *profiler, const Shape *shape)
{
    const ObjectClass *native = shape->class;
    if (native == &ordinary_class && !shape->constructor &&
        (!shape->prototype || shape->prototype == vm_intrinsic(profiler->vm, INTRINSIC_OBJECT_PROTOTYPE)))
        return TYPE_ID_PLAIN | shape_layout_hash(shape);
    if (native == &generator_class || native == &async_generator_class)
        return family_named(profiler, native == &generator_class ? "Generator" : "AsyncGenerator");
    if (native == &arguments_class || native == &mapped_arguments_class)
        return family_named(profiler, "Arguments");
    const char *tag = native == &ordinary_class ? NULL : iterator_tag(profiler, shape->prototype);
    if (tag)
        return family_named(profiler, tag);

    TypeClass *class = find_class(profiler, shape->constructor, shape->prototype);
    TypeClass *named = class;
    while (named && !*named->name)
        named = named->base;
    if (native->kind == CELL_FUNCTION || native->kind == CELL_NATIVE_FUNCTION)
        return find_family(profiler, (Family){named ? named->name : "Function", TYPE_FUNCTION});
    TypeKind kind = container_kind(native);
    if (kind != TYPE_INSTANCE && (!class || !class->place.script))
        return find_family(profiler, (Family){native->name, kind});
    if (!class && (strcmp(native->name, "Segments") == 0 || strcmp(native->name, "Iterator") == 0))
        return family_named(profiler, native->name);
    if (!class)
        return TYPE_ID_PLAIN | shape_layout_hash(shape);
    return find_family(profiler, (Family){named ? named->name : "Object", TYPE_INSTANCE, class});
}

// Math, JSON and their like have a read-only tag of their own. A tag that a script assigns renames nothing.
static const char *namespace_tag(TypeProfiler *profiler, const Object *object)
{
    static const char *const names[] = {"Math", "JSON", "Reflect", "Atomics", "Intl"};
    const char *tag = own_string(profiler, object, vm_symbol(profiler->vm, SYMBOL_TO_STRING_TAG));
    for (size_t index = 0; tag && index < COUNT_OF(names); index++) {
        if (strcmp(tag, names[index]) != 0)
            continue;
        int32_t slot = shape_find(object->shape, vm_symbol(profiler->vm, SYMBOL_TO_STRING_TAG));
        return shape_attributes_at(object->shape, (uint32_t)slot) == ATTRIBUTE_CONFIGURABLE ? tag : NULL;
    }
    return NULL;
}

uint32_t type_id_of_object(TypeProfiler *profiler, Object *object)
{
    Shape *shape = object->shape;
    if (shape->type_id)
        return shape->type_id;
    // All proxies have one shape, callable or not, so it gets no id.
    if (shape->class == &proxy_class)
        return object->cell.flags & OBJECT_CALLABLE ? find_family(profiler, (Family){"Function", TYPE_FUNCTION})
                                                    : TYPE_ID_PLAIN;
    uint32_t type_id = type_id_of_shape(profiler, shape);
    const char *tag = type_id >= TYPE_ID_PLAIN ? namespace_tag(profiler, object) : NULL;
    shape->type_id = tag ? family_named(profiler, tag) : type_id;
    return shape->type_id;
}
