// declarations.c: a module's exports, in each form that they can take.
#include "clients/cli/declare/declarations.h"

#include "clients/cli/typings/class_model.h"
#include "clients/cli/typings/doc_signature.h"
#include "clients/cli/typings/evidence.h"
#include "clients/cli/typings/spelling.h"

// One exported value, or `module.exports` itself.
typedef struct {
    const char *key; // NULL for `module.exports`.
    const Type *type;
    const char *local; // What it is called in the file.
    Origin origin;     // If it is imported.
    Callee callee;
    Signature *signature;
    Form *form;
    bool is_readonly;
    bool is_alias; // An earlier item declares it.
} Item;

typedef ARENA_LIST(Item) Items;

void trust_free(Trust *trust)
{
    VECTOR_FOR_EACH (name, &trust->ran_once)
        free(*name);
    VECTOR_FOR_EACH (name, &trust->never_ran)
        free(*name);
    VECTOR_FREE(&trust->ran_once);
    VECTOR_FREE(&trust->never_ran);
}

static void note_runs(Declarer *declarer, Callee callee, const char *name)
{
    Trust *trust = declarer->trust;
    Inference *inference = &declarer->printer.inference;
    if (!trust || !declarer->printer.is_final || !name || !callee.source)
        return;
    uint64_t runs = callee.recorded ? callee.recorded->invocations : 0;
    trust->functions++;
    if (runs <= 1)
        VECTOR_PUSH(runs ? &trust->ran_once : &trust->never_ran,
                    memory_copy_string(inference_format(inference, "%s: %s", inference->module->path, name)));
}

static void write_prose(Printer *printer, const SourceFile *file, const DocComment *doc, const char *indent)
{
    const char *line = doc_comment_prose(&printer->inference.arena, file, doc);
    if (!*line)
        return;
    if (!strchr(line, '\n')) {
        print(printer, "%s/** %s */\n", indent, line);
        return;
    }
    print(printer, "%s/**\n", indent);
    for (size_t length; *line; line += length + (line[length] == '\n')) {
        length = strcspn(line, "\n");
        print(printer, "%s *%s%.*s\n", indent, length ? " " : "", (int)length, line);
    }
    print(printer, "%s */\n", indent);
}

void declare_describe(Declarer *declarer, const Module *module, uint32_t anchor, const char *indent)
{
    Printer *printer = &declarer->printer;
    if (module && module->source)
        write_prose(printer, module->source, doc_comment_at(&printer->inference.arena, module->source, anchor), indent);
}

void declare_introduce(Declarer *declarer, Callee callee, const char *indent, const char *exported_as)
{
    note_runs(declarer, callee, exported_as);
    if (!callee.source)
        return;
    const SourceFile *file = callee.module->source;
    const DocComment *doc = doc_comment_of(&declarer->printer.inference.arena, file, callee.source);
    // A class's comment may describe its constructor's parameters, but stands above the class.
    if (doc && (callee.source->class_anchor == NO_ANCHOR || doc->comment->start > callee.source->class_anchor))
        write_prose(&declarer->printer, file, doc, indent);
}

static uint32_t anchor_of_value(SourceFile *file, const char *key)
{
    const HashEntry *entry = key ? hash_map_find(&file->top_anchors, (uintptr_t)source_name(file, key)) : NULL;
    return entry ? (uint32_t)entry->number : NO_ANCHOR;
}

static bool is_class(const Item *item)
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
        item.form = doc_form_at(inference, inference->module, anchor_of_value(inference->module->source, key))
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
        is_class(item) ? item->type->class->name : (item->type && item->type->name ? item->type->name : "");
    if ((is_class(item) ? is_type_name : is_binding_name)(own) && strcmp(own, "exports") != 0)
        return own;
    const char *word = item->key && strcmp(item->key, "default") != 0 ? item->key : name_of_file(inference);
    return (is_class(item) ? type_name_from : binding_name_from)(&inference->arena, word);
}

static bool keeps_key(const Item *item)
{
    return item->key && (is_class(item) ? is_type_name : is_binding_name)(item->key);
}

// In a file, the keys are names of its own. In a namespace, only what needs a name outside it gets one.
static void name_items(Printer *printer, Items *items, bool in_namespace)
{
    Inference *inference = &printer->inference;
    VECTOR_FOR_EACH (item, items) {
        bool is_renamed = item->origin.kind == ORIGIN_IMPORT && is_class(item) && keeps_key(item) &&
                          strcmp(natural_name(inference, item), item->key) != 0;
        if (keeps_key(item) && !is_renamed && (!in_namespace || !item->origin.kind))
            item->local = in_namespace ? item->key : printer_take_name(printer, item->key);
    }
    VECTOR_FOR_EACH (item, items) {
        const char *natural = natural_name(inference, item);
        if (item->origin.kind == ORIGIN_IMPORT)
            item->local = printer_import(printer, item->origin, natural, item->local);
        else if (is_class(item))
            item->local = printer_name_class(
                printer, item->type->class,
                item->local
                    ?: (strcmp(natural, item->type->class->name) == 0 ? NULL : printer_take_name(printer, natural)));
        else
            item->local = item->local ?: printer_take_name(printer, natural);
    }
}

static void write_value(Declarer *declarer, const Item *item, const char *indent, const char *keywords)
{
    Printer *printer = &declarer->printer;
    declare_introduce(declarer, item->callee, indent, item->key ?: item->local);
    for (const Signature *overload = item->signature; overload; overload = overload->next) {
        print(printer, "%s%sfunction %s", indent, keywords, item->local);
        print_signature(printer, overload, item->local, ": ");
        print(printer, ";\n");
    }
    if (item->form) {
        const Module *module = printer->inference.module;
        declare_describe(declarer, module, anchor_of_value(module->source, item->key), indent);
        print(printer, "%s%s%s %s: ", indent, keywords, *indent && !item->is_readonly ? "let" : "const", item->local);
        print_type(printer, item->form, (Hint){item->local});
        print(printer, ";\n");
    }
}

// Whether its declaration exports it, with no need of a list.
static bool is_direct(const Item *item, bool in_namespace)
{
    if (!item->key || item->origin.kind == ORIGIN_IMPORT || (in_namespace && is_class(item)))
        return false;
    return keeps_key(item) && strcmp(item->key, item->local) == 0;
}

static bool is_default(const Item *item, bool in_namespace)
{
    return !in_namespace && strcmp(item->key, "default") == 0;
}

static void write_export_list(Declarer *declarer, const Items *items, bool in_namespace)
{
    Printer *printer = &declarer->printer;
    const char *indent = in_namespace ? "  " : "";
    size_t count = 0;
    VECTOR_FOR_EACH (item, items)
        count += !is_direct(item, in_namespace) && !is_default(item, in_namespace);
    bool is_long = count > 3;
    size_t written = 0;
    VECTOR_FOR_EACH (item, items) {
        if (is_direct(item, in_namespace) || is_default(item, in_namespace))
            continue;
        print(printer, written++ ? "," : "%sexport {", indent);
        print(printer, "%s%s%s%s", is_long ? "\n " : "", is_long ? indent : "", " ", item->local);
        if (strcmp(item->key, item->local) != 0) {
            print(printer, " as ");
            append_key(printer->out, item->key);
        }
    }
    if (count)
        print(printer, is_long ? ",\n%s};\n" : " };\n", indent);
    VECTOR_FOR_EACH (item, items) {
        if (is_default(item, in_namespace))
            print(printer, "export default %s;\n", item->local);
        declarer->has_export_list |= !in_namespace && !is_direct(item, false);
    }
}

static void write_namespace(Declarer *declarer, const char *heading, const Items *items);

// A function's properties are a namespace of its name.
static void write_item(Declarer *declarer, const Item *item, const Items *properties, bool is_exported)
{
    if (is_class(item) && item->origin.kind == ORIGIN_LOCAL)
        declare_class(declarer, item->type->class, is_exported, item->key ?: item->local);
    else if (item->origin.kind != ORIGIN_IMPORT && !item->is_alias)
        write_value(declarer, item, "", is_exported ? "export declare " : "declare ");
    if (properties && properties->count)
        write_namespace(declarer,
                        inference_format(&declarer->printer.inference, "%sdeclare namespace %s",
                                         is_exported ? "export " : "", item->local),
                        properties);
}

static void write_namespace(Declarer *declarer, const char *heading, const Items *items)
{
    VECTOR_FOR_EACH (item, items) {
        if (!is_direct(item, true))
            write_item(declarer, item, NULL, false);
    }
    print(&declarer->printer, "%s {\n", heading);
    VECTOR_FOR_EACH (item, items) {
        if (is_direct(item, true))
            write_value(declarer, item, "  ", "export ");
    }
    write_export_list(declarer, items, true);
    print(&declarer->printer, "}\n");
}

typedef struct {
    Items items;       // Only `module.exports` itself, if that is no plain object.
    Items *properties; // For each item.
} Exports;

static Exports describe_exports(Printer *printer)
{
    Inference *inference = &printer->inference;
    const Type *type = inference->module->script->exports;
    Exports exports = {0};
    if (type && type->kind == TYPE_OBJECT && (type->part_count || !type->truncated))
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

static void write_interface(Printer *printer, const StructureUse *use, bool is_exported)
{
    print(printer, "%sinterface %s {\n", is_exported ? "export " : "", use->name);
    VECTOR_FOR_EACH (field, &use->structure->fields) {
        print(printer, "  ");
        print_field(printer, use->structure, *field, use->name, ";\n  ");
        print(printer, ";\n");
    }
    print(printer, "}\n\n");
}

// Declaring one class or interface may call for more.
static void write_supporting_types(Declarer *declarer, bool exports_interfaces)
{
    Printer *printer = &declarer->printer;
    for (size_t classes = 0, interfaces = 0;
         classes < printer->local_classes.count || interfaces < printer->declarations.count;) {
        if (interfaces < printer->declarations.count) {
            write_interface(printer, printer->declarations.items[interfaces++], exports_interfaces);
            continue;
        }
        declare_class(declarer, printer->local_classes.items[classes++], false, NULL);
    }
}

static void write_exports(Declarer *declarer, const Exports *exports, Buffer *types, Buffer *values)
{
    Printer *printer = &declarer->printer;
    const Items *items = &exports->items;
    bool is_assignment = items->count && !items->items->key;
    hash_map_free(&declarer->written_classes);
    printer->out = values;
    VECTOR_FOR_EACH (item, items) {
        if (is_direct(item, false) && is_class(item))
            write_item(declarer, item, NULL, true);
    }
    VECTOR_FOR_EACH (item, items)
        write_item(declarer, item, &exports->properties[item - items->items], is_direct(item, false));
    size_t exported_classes = declarer->written_classes.count;
    printer->out = types;
    write_supporting_types(declarer, !is_assignment);
    printer->out = values;
    print(printer, "\n");
    if (is_assignment)
        print(printer, "export = %s;\n", items->items->local);
    else
        write_export_list(declarer, items, false);
    if (!is_assignment && !declarer->has_export_list &&
        (!items->count || declarer->written_classes.count > exported_classes))
        print(printer, "export {};\n");
}

// With one blank line at most between two others, and none at the end.
static void append_tidy(Buffer *out, const char *text)
{
    for (size_t breaks; *text; text += breaks) {
        size_t length = strcspn(text, "\n");
        buffer_append(out, text, length);
        text += length;
        breaks = strspn(text, "\n");
        buffer_append_string(out, breaks > 1 && text[breaks] ? "\n\n" : "\n");
    }
}

void declarations_append(Buffer *out, Project *project, Module *module, Trust *trust)
{
    Declarer declarer = {.printer.inference = {project, module}, .trust = trust};
    Printer *printer = &declarer.printer;
    CLEANUP(buffer_free) Buffer types = {0};
    CLEANUP(buffer_free) Buffer values = {0};
    CLEANUP(buffer_free) Buffer whole = {0};
    Exports exports = describe_exports(printer);
    write_exports(&declarer, &exports, &types, &values);
    types.size = values.size = 0;
    printer_begin_final_pass(printer);
    write_exports(&declarer, &exports, &types, &values);

    buffer_append_string(&whole, DECLARATIONS_HEADING "\n\n");
    printer->out = &whole;
    print_imports(printer);
    buffer_format(&whole, "\n%s\n", buffer_string(&types));
    buffer_append_string(&whole, buffer_string(&values));
    append_tidy(out, buffer_string(&whole));
    if (trust) {
        trust->types.total += printer->count.total;
        trust->types.unknown += printer->count.unknown;
    }
    hash_map_free(&declarer.written_classes);
    printer_free(printer);
}
