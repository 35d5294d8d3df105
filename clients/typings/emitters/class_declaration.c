// class_declaration.c: `declare class`; or an interface and a constant, for a constructor that needs no `new`.
#include "clients/typings/emitters/declarations.h"
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/inference/class_model.h"

static const char well_known_symbols[] =
    "[Symbol.iterator] [Symbol.asyncIterator] [Symbol.hasInstance] [Symbol.toPrimitive] [Symbol.toStringTag] "
    "[Symbol.species] [Symbol.match] [Symbol.matchAll] [Symbol.replace] [Symbol.search] [Symbol.split] "
    "[Symbol.isConcatSpreadable] [Symbol.unscopables] [Symbol.dispose] [Symbol.asyncDispose]";

typedef struct {
    Declarer *declarer;
    Printer *printer;
    const ClassModel *model;
    const char *name;
    const char *exported_as;
    const TypeClass *class;
} ClassWriter;

static void open_member(const ClassWriter *writer, const ClassMember *member, const char *keyword)
{
    print(writer->printer, "  %s%s", member->is_static && !writer->model->call ? "static " : "", keyword);
    if (is_among(member->name, well_known_symbols))
        print(writer->printer, "%s", member->name);
    else
        type_text_append_key(writer->printer->out, member->name);
}

static void write_member(const ClassWriter *writer, const ClassMember *member)
{
    Printer *printer = writer->printer;
    Hint hint = {member->name, writer->name};
    declare_describe(writer->declarer, writer->model->callee.module, member->anchor, "  ");
    declare_introduce(
        writer->declarer, member->callee, "  ",
        writer->exported_as ? inference_format(&printer->inference, "%s.%s", writer->exported_as, member->name) : NULL);
    for (const Signature *overload = member->signature; overload; overload = overload->next) {
        open_member(writer, member, "");
        print_signature(printer, overload, member->name, ": ");
        print(printer, ";\n");
    }
    if (member->form) {
        open_member(writer, member, member->kind == CLASS_ACCESSOR ? "get " : "");
        print(printer, "%s: ", member->kind == CLASS_ACCESSOR ? "()" : (member->is_optional ? "?" : ""));
        print_type(printer, member->form, hint);
        print(printer, ";\n");
    }
    if (member->setter) {
        open_member(writer, member, "set ");
        print(printer, "(value: ");
        print_type(printer, member->setter, hint);
        print(printer, ");\n");
    }
}

// It must cover every member, those of bases and of subclasses too, and only `unknown` is sure to.
static void write_index_signature(const ClassWriter *writer, bool is_static)
{
    const TypeClass *class = writer->class;
    if (is_static ? type_is_open(class->statics) : type_is_open(class->fields) || type_is_open(class->members))
        print(writer->printer, "  %s[key: string]: unknown;\n", is_static && !writer->model->call ? "static " : "");
}

static void write_constructor(const ClassWriter *writer)
{
    Printer *printer = writer->printer;
    const ClassModel *model = writer->model;
    // A constructor has no type parameters of its own.
    Signature *constructor = model->constructor;
    if (constructor && constructor->variables.count)
        constructor = signature_of_source(&printer->inference, model->callee.source, 0);
    if (constructor)
        declare_introduce(writer->declarer, model->callee, "  ", writer->exported_as);
    for (const Signature *overload = model->call; overload; overload = overload->next) {
        print(printer, "  ");
        print_signature(printer, overload, writer->name, ": ");
        print(printer, ";\n");
    }
    for (const Signature *overload = constructor; overload; overload = overload->next) {
        print(printer, model->call ? "  new " : "  constructor");
        print_parameters(printer, overload, writer->name);
        print(printer, model->call ? ": %s;\n" : ";\n", writer->name);
    }
}

static void write_heading(const ClassWriter *writer, const char *keywords)
{
    Printer *printer = writer->printer;
    Callee constructor = writer->model->callee;
    TypeClass *base = writer->model->base;
    declare_describe(writer->declarer, constructor.module,
                     constructor.source ? constructor.source->class_anchor : NO_ANCHOR, "");
    print(printer, "%s %s", keywords, writer->name);
    // What a mixin returns has no name.
    if (base && !*base->name && class_origin(&printer->inference, base).kind == ORIGIN_LOCAL &&
        !hash_map_find(&printer->class_names, (uintptr_t)base))
        printer_name_class(printer, base,
                           printer_take_name(printer, inference_format(&printer->inference, "%sBase", writer->name)));
    if (base) {
        print(printer, " extends ");
        print_class(printer, base, false);
    }
    print(printer, " {\n");
}

static void write_callable(const ClassWriter *writer, bool is_exported)
{
    write_heading(writer, is_exported ? "export interface" : "interface");
    for (int is_static = 0; is_static <= 1; is_static++) {
        if (is_static) {
            print(writer->printer, "}\n%sdeclare const %s: {\n", is_exported ? "export " : "", writer->name);
            write_constructor(writer);
        }
        VECTOR_FOR_EACH (member, &writer->model->members) {
            if (member->is_static == is_static)
                write_member(writer, member);
        }
        write_index_signature(writer, is_static);
    }
    print(writer->printer, "};\n");
}

void declare_class(Declarer *declarer, TypeClass *class, bool has_export_keyword, const char *exported_as)
{
    Printer *printer = &declarer->printer;
    if (hash_map_insert(&declarer->written_classes, (uintptr_t) class)->number++)
        return;
    ClassWriter writer = {
        declarer,    printer, class_model(&printer->inference, class), printer_name_class(printer, class, NULL),
        exported_as, class};
    print(printer, "\n");
    if (writer.model->call) {
        write_callable(&writer, has_export_keyword);
    } else {
        write_heading(&writer, has_export_keyword ? "export declare class" : "declare class");
        const ClassMember *member = writer.model->members.items;
        size_t count = writer.model->members.count;
        size_t index = 0;
        for (; index < count && member[index].kind == CLASS_FIELD; index++)
            write_member(&writer, &member[index]);
        write_index_signature(&writer, false);
        write_index_signature(&writer, true);
        write_constructor(&writer);
        for (; index < count; index++)
            write_member(&writer, &member[index]);
        print(printer, "}\n");
    }
    print(printer, "\n");
}
