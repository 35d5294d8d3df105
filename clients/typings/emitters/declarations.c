// declarations.c: writes a module's exports, in each form that they can take.
#include "clients/typings/emitters/declarations.h"

#include "clients/typings/emitters/exports.h"
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/source/doc_comment.h"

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
        declare_describe(declarer, module, export_anchor(module->source, item->key), indent);
        print(printer, "%s%s%s %s: ", indent, keywords, *indent && !item->is_readonly ? "let" : "const", item->local);
        print_type(printer, item->form, (Hint){item->local});
        print(printer, ";\n");
    }
}

// Whether its declaration exports it, with no need of a list.
static bool is_direct(const Item *item, bool in_namespace)
{
    if (!item->key || item->origin.kind == ORIGIN_IMPORT || (in_namespace && item_is_class(item)))
        return false;
    return item_keeps_key(item) && strcmp(item->key, item->local) == 0;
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
            type_text_append_key(printer->out, item->key);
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
    if (item_is_class(item) && item->origin.kind == ORIGIN_LOCAL)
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

// Declaring one class or interface may call for more.
static void write_supporting_types(Declarer *declarer, bool exports_interfaces)
{
    Printer *printer = &declarer->printer;
    for (size_t classes = 0, interfaces = 0;
         classes < printer->local_classes.count || interfaces < printer->declarations.count;) {
        if (interfaces < printer->declarations.count) {
            print_interface(printer, printer->declarations.items[interfaces++], exports_interfaces);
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
        if (is_direct(item, false) && item_is_class(item))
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
    if (!is_assignment && type_is_open(printer->inference.module->script->exports))
        print(printer, "// The module has more exports, whose names no source file spells.\n");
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
    Exports exports = exports_describe(printer);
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
