// printer.c: type expressions and signatures.
#include "clients/typings/emitters/printer.h"

#include "clients/typings/emitters/spelling.h"

enum { OBJECT_UNION_LIMIT = 7 };

// The members of one union as they are printed.
typedef struct {
    Printer *printer;
    UnionText text;
} Members;

static TypeBinding print_form(Printer *printer, Form *form, Hint hint);

void print(Printer *printer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(printer->out, format, arguments);
    va_end(arguments);
}

static Printer *next_member(Members *members)
{
    union_text_next(&members->text);
    return members->printer;
}

static Hint item_hint(Printer *printer, Hint hint)
{
    hint.word = singular_of(&printer->inference.arena, hint.word);
    return hint;
}

// A small result is spelt out, even if a wider namesake stands for it elsewhere.
static bool stays_exact(const Structure *structure, Hint hint)
{
    return hint.is_result && structure_is_small(structure);
}

static void print_structure(Printer *printer, Structure *structure, Hint hint)
{
    Inference *inference = &printer->inference;
    hint.is_weak |= is_vague_word(hint.word);
    if (structure->has_variable) {
        print_structure_body(printer, structure, hint.word);
        return;
    }
    uint64_t hash = structure_hash(inference, structure);
    HashEntry *entry = hash_map_insert(&printer->structures, hash);
    bool is_new = !entry->pointer;
    if (is_new)
        entry->pointer = arena_copy(&inference->arena, &(StructureUse){structure, hint}, sizeof(StructureUse));
    StructureUse *use = entry->pointer;
    use->structure->needs_name |= structure->needs_name;
    bool is_exact_result = use->wider && stays_exact(structure, hint);
    while (use->wider)
        use = use->wider;
    if (!printer->is_final) {
        use->uses++;
        use->is_result |= hint.is_result;
        use->has_many_owners |= !use->is_open && strcmp(hint.word, use->hint.word) != 0;
        hint.is_weak |= use->is_open;
        use->hint = use->hint.is_weak && !hint.is_weak ? hint : use->hint;
        if (is_new) {
            LIST_PUSH(&inference->arena, &printer->met, use);
            use->is_open = true;
            print_structure_body(printer, structure, hint.word);
            use->is_open = false;
        }
    } else if (is_exact_result || !structure_deserves_name(use)) {
        print_structure_body(printer, structure, hint.word);
    } else {
        if (!use->name) {
            use->name = printer_name_structure(printer, use);
            LIST_PUSH(&inference->arena, &printer->declarations, use);
        }
        print(printer, "%s", use->name);
    }
}

// Equal for two structures that are written as one.
static uint64_t printed_identity(Printer *printer, Structure *structure, Hint hint)
{
    const HashEntry *entry = hash_map_find(&printer->structures, structure_hash(&printer->inference, structure));
    const StructureUse *use = entry && !stays_exact(structure, hint) ? entry->pointer : NULL;
    while (use && use->wider)
        use = use->wider;
    return structure_hash(&printer->inference, use ? use->structure : structure);
}

static void print_structures(Members *members, const Form *form, Hint hint)
{
    Inference *inference = &members->printer->inference;
    CLEANUP(hash_map_free) HashMap printed = {0};
    VECTOR_FOR_EACH (member, &form->structures) {
        Structure *structure = structure_widen(inference, *member);
        if (!structure->fields.count)
            print(next_member(members), "object");
        else if (form->structures.count == 1 ||
                 !hash_map_insert(&printed, printed_identity(members->printer, structure, hint))->number++)
            print_structure(next_member(members), structure, hint);
    }
}

static void print_list(Printer *printer, const char *brackets, const Forms *forms, Hint hint)
{
    VECTOR_FOR_EACH (form, forms) {
        print(printer, form == forms->items ? "%.1s" : ", ", brackets);
        print_form(printer, *form, hint);
    }
    if (forms->count)
        print(printer, "%s", brackets + 1);
}

static void print_element(Printer *printer, Form *element, Hint hint, const char *suffix)
{
    size_t start = printer->out->size;
    type_text_enclose(printer->out, start, print_form(printer, element, item_hint(printer, hint)), BINDS_TIGHTLY);
    print(printer, "%s", suffix);
}

static void print_container(Members *members, Form *form, Box box, Hint hint)
{
    static const char *const names[BOX_COUNT] = {"Record", NULL, "Map", "Set", "Promise"};
    Printer *printer = next_member(members);
    if (box == BOX_ARRAY) {
        print(printer, "%s", form->is_readonly ? "readonly " : "");
        members->text.last.binding = form->is_readonly ? BINDS_AS_UNION : BINDS_TIGHTLY;
        if (form->tuple.count)
            print_list(printer, "[]", &form->tuple, item_hint(printer, hint));
        else
            print_element(printer, form->elements[box], hint, "[]");
        return;
    }
    print_global(printer, names[box]);
    print(printer, box == BOX_RECORD ? "<string, " : "<");
    if (box == BOX_MAP) {
        print_form(printer, form->key, (Hint){"key", hint.word});
        print(printer, ", ");
    }
    print_form(printer, form->elements[box], box == BOX_PROMISE ? hint : item_hint(printer, hint));
    print(printer, ">");
}

static void print_function(Members *members, Form *form, Hint hint)
{
    const Signature *signature = form_signature(&members->printer->inference, form);
    if (!signature && !form->callees.count && !(form->kinds & KIND_BIT(TYPE_FUNCTION)))
        return;
    Printer *printer = next_member(members);
    if (!signature) {
        print_global(printer, "Function");
    } else if (signature->next) {
        for (const char *opening = "{ "; signature; signature = signature->next, opening = "; ") {
            print(printer, "%s", opening);
            print_signature(printer, signature, hint.word, ": ");
        }
        print(printer, " }");
    } else {
        print_signature(printer, signature, hint.word, " => ");
        members->text.last.binding = BINDS_AS_FUNCTION;
    }
}

static void print_kinds(Members *members, uint32_t kinds)
{
    for (TypeKind kind = 0; kind < TYPE_KIND_COUNT; kind++) {
        if (kinds & KIND_BIT(kind))
            print(next_member(members), "%s", type_kind_names[kind]);
    }
}

static void print_constructors(Members *members, const Form *form)
{
    VECTOR_FOR_EACH (class, &form->constructors) {
        print(next_member(members), "typeof ");
        print_class(members->printer, *class, true);
        members->text.last.binding = BINDS_AS_UNION;
    }
}

// Very many unlike objects share only that they are objects.
static void print_objects(Members *members, Form *form, Hint hint)
{
    size_t count = form->instances.count + form->constructors.count + form->structures.count;
    for (Box box = 0; box < BOX_COUNT; box++)
        count += form->elements[box] != NULL;
    if (count > OBJECT_UNION_LIMIT) {
        print(next_member(members), "object");
        return;
    }
    VECTOR_FOR_EACH (class, &form->instances)
        print_class(next_member(members), *class, false);
    print_structures(members, form, hint);
    if (!form->structures.count && !form->elements[BOX_RECORD])
        print_kinds(members, form->kinds & KIND_BIT(TYPE_OBJECT));
    for (Box box = 0; box < BOX_COUNT; box++) {
        if (form->elements[box])
            print_container(members, form, box, hint);
    }
    print_function(members, form, hint);
    print_constructors(members, form);
}

static TypeBinding print_form(Printer *printer, Form *form, Hint hint)
{
    bool is_void = form->is_result && form->kinds == KIND_BIT(TYPE_UNDEFINED) && !form_has_objects(form);
    if (form_is_unknown(form) || is_void) {
        print(printer, is_void ? "void" : "unknown");
        return BINDS_TIGHTLY;
    }
    Members members = {printer, {printer->out}};
    print_kinds(&members, form->kinds & PRIMITIVE_KINDS);
    VECTOR_FOR_EACH (word, &form->words) {
        if (word->is_global)
            print_global(next_member(&members), word->text);
        else
            print(next_member(&members), "%s", word->text);
        print_list(printer, "<>", &word->arguments, item_hint(printer, hint));
    }
    print_objects(&members, form, hint);
    print_kinds(&members, form->kinds & NULLISH_KINDS);
    return union_text_finish(&members.text);
}

static void count_type(Printer *printer, const Form *form)
{
    printer->count.total += printer->is_final;
    printer->count.unknown += printer->is_final && form_is_unknown(form);
}

void print_type(Printer *printer, Form *form, Hint hint)
{
    count_type(printer, form);
    print_form(printer, form, hint);
}

void print_rest_type(Printer *printer, Form *element, Hint hint, const char *suffix)
{
    count_type(printer, element);
    print_element(printer, element, hint, suffix);
}

void print_parameters(Printer *printer, const Signature *signature, const char *owner)
{
    print(printer, "(");
    VECTOR_FOR_EACH (parameter, &signature->parameters) {
        print(printer, "%s%s%s%s: ", parameter == signature->parameters.items ? "" : ", ",
              parameter->is_rest ? "..." : "", parameter->name, parameter->is_optional ? "?" : "");
        if (parameter->is_rest)
            print_rest_type(printer, parameter->form, (Hint){parameter->name, owner}, "[]");
        else
            print_type(printer, parameter->form, (Hint){parameter->name, owner});
    }
    print(printer, ")");
}

void print_signature(Printer *printer, const Signature *signature, const char *owner, const char *separator)
{
    for (size_t index = 0; index < signature->variables.count; index++)
        print(printer, "%s%s%s", index ? ", " : "<", signature->variables.items[index],
              index + 1 == signature->variables.count ? ">" : "");
    print_parameters(printer, signature, owner);
    print(printer, "%s", separator);
    print_type(printer, signature->result, result_hint(printer, owner));
}

// A field that always holds one function of the library itself reads as a method.
static const Signature *method_signature(Printer *printer, const Field *field)
{
    Form rest = *field->form;
    rest.callees.count = 0;
    rest.signature = NULL;
    bool is_method = field->form->callees.count == 1 && !field->is_readonly && form_is_unknown(&rest) &&
                     !module_is_client(field->form->callees.items->module);
    return is_method ? form_signature(&printer->inference, field->form) : NULL;
}

void print_field(Printer *printer, const Structure *structure, const Field *field, const char *owner,
                 const char *separator)
{
    const char *mark = field_is_optional(structure, field) ? "?" : "";
    const Signature *method = method_signature(printer, field);
    for (const Signature *overload = method; overload; overload = overload->next) {
        print(printer, "%s", overload == method ? "" : separator);
        type_text_append_key(printer->out, field->name);
        print(printer, "%s", mark);
        print_signature(printer, overload, field->name, ": ");
    }
    if (method)
        return;
    print(printer, "%s", field->is_readonly ? "readonly " : "");
    type_text_append_key(printer->out, field->name);
    print(printer, "%s: ", mark);
    print_type(printer, field->form, (Hint){field->name, owner});
}

// TypeScript wants it to cover the named fields too. `object` does so without repeating them.
void print_index_signature(Printer *printer, const Structure *structure, const char *owner)
{
    Inference *inference = &printer->inference;
    Form values = *structure->others.form;
    bool needs_object = false;
    values.is_anything |= structure->has_variable || form_is_unknown(&values);
    VECTOR_FOR_EACH (field, &structure->fields) {
        Form *form = (*field)->form;
        values.is_anything |= form_is_unknown(form);
        values.kinds |= form->kinds & (PRIMITIVE_KINDS | NULLISH_KINDS);
        values.kinds |= field_is_optional(structure, *field) ? KIND_BIT(TYPE_UNDEFINED) : 0;
        VECTOR_FOR_EACH (word, &form->words) {
            values.kinds |= word->kinds & PRIMITIVE_KINDS;
            values.is_anything |= !word->kinds || word->kinds & ~PRIMITIVE_KINDS;
        }
        Form unspelt = *form;
        unspelt.words.count = 0;
        needs_object |=
            form_has_objects(&unspelt) && form_hash(inference, form) != form_hash(inference, structure->others.form);
    }
    needs_object &= !values.is_anything;
    values.kinds &= needs_object ? ~KIND_BIT(TYPE_OBJECT) : ~0U;
    print(printer, "[key: string]: ");
    count_type(printer, structure->others.form);
    if (needs_object && form_is_unknown(&values)) {
        print(printer, "object");
        return;
    }
    Members members = {printer, {printer->out}};
    TypeBinding binding = print_form(next_member(&members), &values, (Hint){"value", owner});
    members.text.last.binding = binding;
    if (needs_object)
        print(next_member(&members), "object");
    union_text_finish(&members.text);
}

void print_structure_body(Printer *printer, const Structure *structure, const char *owner)
{
    VECTOR_FOR_EACH (field, &structure->fields) {
        print(printer, field == structure->fields.items ? "{ " : "; ");
        print_field(printer, structure, *field, owner, "; ");
    }
    if (structure->others.form) {
        print(printer, structure->fields.count ? "; " : "{ ");
        print_index_signature(printer, structure, owner);
    }
    print(printer, structure->fields.count || structure->others.form ? " }" : "{}");
}

void print_interface(Printer *printer, const StructureUse *use, bool is_exported)
{
    print(printer, "%sinterface %s {\n", is_exported ? "export " : "", use->name);
    VECTOR_FOR_EACH (field, &use->structure->fields) {
        print(printer, "  ");
        print_field(printer, use->structure, *field, use->name, ";\n  ");
        print(printer, ";\n");
    }
    if (use->structure->others.form) {
        print(printer, "  ");
        print_index_signature(printer, use->structure, use->name);
        print(printer, ";\n");
    }
    print(printer, "}\n\n");
}
