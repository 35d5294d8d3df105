#include "clients/typings/emitters/exports.h"

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/class_traits.h"
#include "clients/typings/evidence/doc_signature.h"
#include "clients/typings/evidence/evidence.h"

uint32_t export_anchor(SourceFile *file, const char *key)
{
    const HashEntry *entry = key ? hash_map_find(&file->top_anchors, (uintptr_t)source_name(file, key)) : NULL;
    return entry ? (uint32_t)entry->number : NO_ANCHOR;
}

bool item_is_class(const Item *item)
{
    return item->type && item->type->kind == TYPE_CONSTRUCTOR && !item->form;
}

// A function that another file defines and exports is taken from there.
static Origin origin_of_function(Inference *inference, const Type *type)
{
    const Export *export = project_export_of(inference->project, type);
    if (!export || export->module == inference->module ||
        export->module != project_module_at(inference->project, type->place))
        return (Origin){0};
    return export_origin(inference, export);
}

// A constructor function that made nothing in the run looks like any function, but for its name and its `this.x =`.
static const Type *as_unused_class(Inference *inference, const Type *function)
{
    Callee callee = project_callee(inference->project, function->place);
    if (callee.module != inference->module || !callee.source || !callee.source->fields.count || function->part_count ||
        callee.source->returns_value || callee.source->tree->record->kind != FUNCTION_NORMAL)
        return NULL;
    const char *name = strrchr(function->name, '.') ? strrchr(function->name, '.') + 1 : function->name;
    if (*name < 'A' || *name > 'Z')
        return NULL;
    TypeTable *table = inference_types(inference);
    return type_intern(
        table, &(Type){.kind = TYPE_CONSTRUCTOR, .class = type_table_class(table, name, function->place, NULL)});
}

static Item describe_item(Inference *inference, const char *key, const Type *exported)
{
    const Type *type = evidence_through_getters(inference->project, exported);
    Item item = {key, type,
                 .is_readonly = type != exported || inference->module->script->kind == PROFILE_SCRIPT_MODULE};
    if (type && type->kind == TYPE_FUNCTION)
        type = item.type = as_unused_class(inference, type) ?: type;
    TypeKind kind = type ? type->kind : TYPE_UNDEFINED;
    if (kind == TYPE_CONSTRUCTOR)
        item.origin = class_origin(inference, type->class);
    else if (kind == TYPE_FUNCTION)
        item.origin = origin_of_function(inference, type);
    if (kind == TYPE_FUNCTION && !item.origin.kind) {
        item.callee = project_callee(inference->project, type->place);
        item.signature = doc_signature_of_variable(inference, inference->module, item.callee, key)
                             ?: signature_infer(inference, &item.callee, 1, (SignatureOptions){0});
    } else if (item.origin.kind != ORIGIN_IMPORT && item.origin.kind != ORIGIN_LOCAL) {
        item.form = doc_form_at(inference, inference->module, export_anchor(inference->module->source, key))
                        ?: class_field_form(inference, inference->module, key ?: "exports", type);
    }
    return item;
}

// The specifier in `export * as key from "./file.js"`, or NULL.
static const char *namespace_specifier(Inference *inference, const char *key)
{
    SourceFile *file = inference->module->source;
    VECTOR_FOR_EACH (entry, &file->syntax->module.exports) {
        if (entry->kind == EXPORT_NAMESPACE && entry->export_name == source_name(file, key))
            return name_to_string(&inference->arena, file->syntax->module.requests.items[entry->request].specifier);
    }
    return NULL;
}

static int compare_positions(const void *a, const void *b)
{
    return COMPARE_NUMBERS(((const TypePart *)a)->position, ((const TypePart *)b)->position);
}

// A module's namespace is sorted by name. Its source has the order that its author chose.
static void order_as_written(SourceFile *file, TypePart *parts, uint32_t count)
{
    CLEANUP(hash_map_free) HashMap positions = {0};
    VECTOR_FOR_EACH (entry, &file->syntax->module.exports) {
        if (entry->export_name)
            hash_map_insert(&positions, (uintptr_t)entry->export_name)->number = count + entry->position;
    }
    for (uint32_t index = 0; index < count; index++) {
        const HashEntry *entry = hash_map_find(&positions, (uintptr_t)source_name(file, parts[index].name));
        parts[index].position = entry ? (uint32_t)entry->number : index;
    }
    qsort(parts, count, sizeof *parts, compare_positions);
}

static Items describe_items(Inference *inference, const Type *holder)
{
    Items items = {0};
    CLEANUP(memory_release) TypePart *parts = type_fields_in_order(holder);
    if (holder->kind == TYPE_OBJECT && holder->part_count)
        order_as_written(inference->module->source, parts, holder->part_count);
    for (uint32_t index = 0; index < holder->part_count; index++) {
        const char *specifier = parts[index].type && parts[index].type->truncated
                                    ? namespace_specifier(inference, parts[index].name)
                                    : NULL;
        if (specifier)
            LIST_PUSH(&inference->arena, &items, (Item){parts[index].name, .origin = {ORIGIN_IMPORT, "*", specifier}});
        else if (strcmp(parts[index].name, "__esModule") != 0 && !strstr(parts[index].name, "[Symbol."))
            LIST_PUSH(&inference->arena, &items, describe_item(inference, parts[index].name, parts[index].type));
    }
    return items;
}

// Without its extension. An `index` file goes by its folder's.
static const char *name_of_file(Inference *inference)
{
    char *path = inference_format(inference, "/%s", profile_script_name(inference->module->script));
    char *slash = strrchr(path, '/');
    slash[strcspn(slash, ".")] = '\0';
    if (slash == path || strcmp(slash, "/index") != 0)
        return slash + 1;
    *slash = '\0';
    return strrchr(path, '/') + 1;
}

// The name that the source gives it, or else its key's or its file's.
static const char *natural_name(Inference *inference, const Item *item)
{
    const char *own =
        item_is_class(item) ? item->type->class->name : (item->type && item->type->name ? item->type->name : "");
    if ((item_is_class(item) ? is_type_name : is_binding_name)(own) && strcmp(own, "exports") != 0)
        return own;
    const char *word = item->key && strcmp(item->key, "default") != 0 ? item->key : name_of_file(inference);
    return (item_is_class(item) ? type_name_from : binding_name_from)(&inference->arena, word);
}

bool item_keeps_key(const Item *item)
{
    return item->key && (item_is_class(item) ? is_type_name : is_binding_name)(item->key);
}

// In a file, the keys are names of its own. In a namespace, only what needs a name outside it gets one.
static void name_items(Printer *printer, Items *items, bool in_namespace)
{
    Inference *inference = &printer->inference;
    VECTOR_FOR_EACH (item, items) {
        bool is_renamed = item->origin.kind == ORIGIN_IMPORT && item_is_class(item) && item_keeps_key(item) &&
                          strcmp(natural_name(inference, item), item->key) != 0;
        if (item_keeps_key(item) && !is_renamed && (!in_namespace || !item->origin.kind))
            item->local = in_namespace ? item->key : printer_take_name(printer, item->key);
    }
    VECTOR_FOR_EACH (item, items) {
        const char *natural = natural_name(inference, item);
        if (item->origin.kind == ORIGIN_IMPORT)
            item->local = printer_import(printer, item->origin, natural, item->local);
        else if (item_is_class(item))
            item->local = printer_name_class(
                printer, item->type->class,
                item->local
                    ?: (strcmp(natural, item->type->class->name) == 0 ? NULL : printer_take_name(printer, natural)));
        else
            item->local = item->local ?: printer_take_name(printer, natural);
    }
}

// Only one value can have an index signature. Functions and classes are better declared by name all the same.
static bool is_open_data(const Inference *inference, const Type *exports)
{
    uint32_t code_kinds = KIND_BIT(TYPE_FUNCTION) | KIND_BIT(TYPE_CONSTRUCTOR) | KIND_BIT(TYPE_ACCESSOR);
    return exports->element && inference->module->script->kind != PROFILE_SCRIPT_MODULE &&
           !(kinds_of(type_join_values(inference_types(inference), exports)) & code_kinds);
}

Exports exports_describe(Printer *printer)
{
    Inference *inference = &printer->inference;
    const Type *type = inference->module->script->exports;
    Exports exports = {0};
    if (type && type->kind == TYPE_OBJECT && (type->part_count || !type->truncated) && !is_open_data(inference, type))
        exports.items = describe_items(inference, type);
    else if (type)
        LIST_PUSH(&inference->arena, &exports.items, describe_item(inference, NULL, type));
    name_items(printer, &exports.items, false);
    exports.properties = ARENA_NEW_ARRAY(&inference->arena, Items, exports.items.count);
    CLEANUP(hash_map_free) HashMap first_names = {0}; // Of the functions that have properties.
    for (size_t index = 0; index < exports.items.count; index++) {
        Item *item = &exports.items.items[index];
        if (!item->signature || !item->type->part_count)
            continue;
        HashEntry *entry = hash_map_insert(&first_names, (uintptr_t)item->type);
        item->is_alias = entry->pointer;
        item->local = entry->pointer = entry->pointer ?: (void *)item->local;
        if (!item->is_alias)
            exports.properties[index] = describe_items(inference, item->type);
        name_items(printer, &exports.properties[index], true);
    }
    return exports;
}
