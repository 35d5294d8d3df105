// doc_type.c: parses one JSDoc type expression. Each function adds what it reads to the union `form`.
#include <ctype.h>

#include "clients/typings/emitters/spelling.h"
#include "clients/typings/evidence/class_origin.h"
#include "clients/typings/evidence/doc_signature.h"
#include "runtime/base/pairing.h"

enum { NESTING_LIMIT = 32, TERM_LIMIT = 4096 };

typedef struct {
    DocScope scope;
    const char *at;
    unsigned depth;
    unsigned terms; // Aliases are expanded where they are used, so a few could make very many.
    bool is_understood;
    Structure *prepared; // For the object literal that a @typedef names.
} TypeParser;

// A @typedef or a @callback.
typedef struct {
    const DocComment *doc;
    const DocTag *tag;
    Structure *structure;
    Signature *signature;
    bool is_open;
} Definition;

static void parse_union(TypeParser *parser, Form *form);

static Arena *arena_of(const TypeParser *parser)
{
    return &parser->scope.inference->arena;
}

static bool sees(TypeParser *parser, const char *token)
{
    while (isspace((uint8_t)*parser->at))
        parser->at++;
    return strncmp(parser->at, token, strlen(token)) == 0;
}

static bool accepts(TypeParser *parser, const char *token)
{
    bool seen = sees(parser, token);
    parser->at += seen ? strlen(token) : 0;
    return seen;
}

static void give_up(TypeParser *parser, Form *form)
{
    parser->is_understood = false;
    form->is_anything = true;
}

static void expect(TypeParser *parser, Form *form, const char *token)
{
    if (!accepts(parser, token)) {
        give_up(parser, form);
        parser->at = "";
    }
}

static bool is_name_byte(char byte)
{
    return isalnum((uint8_t)byte) || byte == '_' || byte == '$' || (uint8_t)byte >= 0x80;
}

static const char *parse_name(TypeParser *parser)
{
    sees(parser, "");
    const char *start = parser->at;
    parser->at += *start == '-' && isdigit((uint8_t)start[1]);
    while (is_name_byte(*parser->at) || (*parser->at == '.' && parser->at > start && is_name_byte(parser->at[1])))
        parser->at++;
    return inference_format(parser->scope.inference, "%.*s", (int)(parser->at - start), start);
}

// The text between quotes. NULL if there are none, or it has an escape.
static const char *parse_string(TypeParser *parser)
{
    if (!sees(parser, "'") && !sees(parser, "\""))
        return NULL;
    const char *start = parser->at + 1;
    size_t length = strcspn(start, *parser->at == '"' ? "\"\\" : "'\\");
    if (start[length] != *parser->at)
        return NULL;
    parser->at = start + length + 1;
    return inference_format(parser->scope.inference, "%.*s", (int)length, start);
}

static Form *parse_type(TypeParser *parser)
{
    Form *form = form_new(parser->scope.inference, 1);
    parse_union(parser, form);
    return form;
}

static void add_word(TypeParser *parser, Form *form, Word word)
{
    LIST_PUSH(arena_of(parser), &form->words, word);
}

// A Form has one of each container. A second is spelt out, as in `string[] | number[]`.
static void add_container(TypeParser *parser, Form *form, Box box, Form *key, Form *element)
{
    static const char *const names[BOX_COUNT] = {"Record", "Array", "Map", "Set", "Promise"};
    if (!form->elements[box]) {
        form->elements[box] = element;
        form->key = box == BOX_MAP ? key : form->key;
        return;
    }
    Word word = {names[box], KIND_BIT(TYPE_RECORD + box) | (box == BOX_RECORD ? KIND_BIT(TYPE_OBJECT) : 0),
                 .is_global = true};
    if (box == BOX_RECORD || box == BOX_MAP)
        LIST_PUSH(arena_of(parser), &word.arguments,
                  box == BOX_MAP ? key : form_of_word(parser->scope.inference, (Word){"string"}));
    LIST_PUSH(arena_of(parser), &word.arguments, element);
    add_word(parser, form, word);
}

static void add_form(TypeParser *parser, Form *form, const Form *other)
{
    form->kinds |= other->kinds;
    form->is_anything |= other->is_anything;
    form->is_readonly |= other->is_readonly;
    form->allows_primitives |= other->allows_primitives;
    if (!form->elements[BOX_ARRAY])
        form->tuple = other->tuple;
    for (Box box = 0; box < BOX_COUNT; box++) {
        if (other->elements[box])
            add_container(parser, form, box, other->key, other->elements[box]);
    }
    VECTOR_FOR_EACH (class, &other->instances)
        LIST_PUSH(arena_of(parser), &form->instances, *class);
    VECTOR_FOR_EACH (class, &other->constructors)
        LIST_PUSH(arena_of(parser), &form->constructors, *class);
    VECTOR_FOR_EACH (structure, &other->structures)
        LIST_PUSH(arena_of(parser), &form->structures, *structure);
    VECTOR_FOR_EACH (word, &other->words)
        add_word(parser, form, *word);
    if (form->signature && other->signature)
        give_up(parser, form);
    form->signature = form->signature ?: other->signature;
}

static SignatureParameter parse_parameter(TypeParser *parser, size_t index, bool has_names)
{
    SignatureParameter parameter = {inference_format(parser->scope.inference, "arg%zu", index + 1),
                                    .is_rest = accepts(parser, "...")};
    if (has_names) {
        const char *name = parse_name(parser);
        parameter.name = is_binding_name(name) ? name : parameter.name;
        parameter.is_optional = accepts(parser, "?");
        parser->is_understood &= accepts(parser, ":") && strcmp(name, "this") != 0;
    }
    parameter.form = parse_type(parser);
    if (has_names && parameter.is_rest)
        parameter.form = parameter.form->elements[BOX_ARRAY] ?: form_new(parser->scope.inference, 1);
    parameter.is_optional |= accepts(parser, "=") && !parameter.is_rest;
    return parameter;
}

// After its `(`: `(a: string) => number`, or Closure's `function(string): number`.
static void parse_function(TypeParser *parser, Form *form, bool is_arrow)
{
    Signature *signature = ARENA_NEW(arena_of(parser), Signature);
    signature->is_written = true;
    for (bool has_more = !sees(parser, ")"); has_more; has_more = accepts(parser, ",") && !sees(parser, ")")) {
        SignatureParameter parameter = parse_parameter(parser, signature->parameters.count, is_arrow);
        if (signature->parameters.count && VECTOR_LAST(&signature->parameters).is_rest)
            give_up(parser, form);
        parameter.is_optional |=
            signature->parameters.count && VECTOR_LAST(&signature->parameters).is_optional && !parameter.is_rest;
        LIST_PUSH(arena_of(parser), &signature->parameters, parameter);
    }
    expect(parser, form, ")");
    signature->result =
        accepts(parser, is_arrow ? "=>" : ":") ? parse_type(parser) : form_new(parser->scope.inference, 1);
    form->signature = signature;
}

static bool starts_arrow(TypeParser parser)
{
    if (sees(&parser, ")") || sees(&parser, "..."))
        return true;
    return *parse_name(&parser) && (sees(&parser, ":") || sees(&parser, "?:"));
}

static Structure *new_written_structure(Inference *inference)
{
    Structure *structure = structure_new(inference);
    *structure = (Structure){.count = 1, .is_closed = true};
    return structure;
}

static void set_field(Inference *inference, Structure *structure, const char *name, Form *form, bool is_optional)
{
    Field *field = structure_field(inference, structure, type_table_name(inference_types(inference), name), 1);
    field->form = form;
    field->count = !is_optional;
}

static void parse_object(TypeParser *parser, Form *form)
{
    Structure *structure = parser->prepared ?: new_written_structure(parser->scope.inference);
    structure->has_variable = !parser->prepared && (doc_find(parser->scope.doc, TAG_TEMPLATE));
    parser->prepared = NULL;
    if (accepts(parser, "[")) {
        parser->at += strcspn(parser->at, "]");
        expect(parser, form, "]:");
        add_container(parser, form, BOX_RECORD, NULL, parse_type(parser));
        accepts(parser, ";");
        expect(parser, form, "}");
        return;
    }
    for (bool has_more = !sees(parser, "}"); has_more;
         has_more = (accepts(parser, ",") || accepts(parser, ";")) && !sees(parser, "}")) {
        accepts(parser, "readonly ");
        const char *name = parse_string(parser) ?: parse_name(parser);
        bool is_optional = accepts(parser, "?");
        set_field(parser->scope.inference, structure, name,
                  accepts(parser, ":") ? parse_type(parser) : form_new(parser->scope.inference, 1), is_optional);
    }
    expect(parser, form, "}");
    LIST_PUSH(arena_of(parser), &form->structures, structure);
}

static Forms parse_list(TypeParser *parser, Form *form, const char *closing)
{
    Forms forms = {0};
    for (bool has_more = !sees(parser, closing); has_more; has_more = accepts(parser, ","))
        LIST_PUSH(arena_of(parser), &forms, parse_type(parser));
    expect(parser, form, closing);
    return forms;
}

// Parses the type of another tag, with the limits of this one.
static void parse_text(TypeParser *parser, Form *form, const DocComment *doc, const char *text)
{
    TypeParser inner = *parser;
    inner.scope.doc = doc;
    inner.scope.is_member = false;
    inner.at = text ?: "*";
    parse_union(&inner, form);
    accepts(&inner, "=");
    if (sees(&inner, "") && *inner.at)
        give_up(&inner, form);
    parser->is_understood = inner.is_understood;
    parser->terms = inner.terms;
    parser->prepared = NULL;
}

// Adds the fields that the tags of one kind give, whose names are `prefix` and one more part.
static void add_tagged_fields(TypeParser *parser, Structure *structure, const DocComment *doc, TagKind kind,
                              const char *prefix)
{
    VECTOR_FOR_EACH (tag, &doc->tags) {
        if (tag->kind != kind || strncmp(tag->name, prefix, strlen(prefix)) != 0 ||
            strpbrk(tag->name + strlen(prefix), ".["))
            continue;
        Form *form = form_new(parser->scope.inference, 1);
        parse_text(parser, form, doc, tag->type);
        bool is_optional = tag->is_optional || (tag->type && *tag->type && tag->type[strlen(tag->type) - 1] == '=');
        set_field(parser->scope.inference, structure, tag->name + strlen(prefix), form, is_optional);
    }
}

static Definition *find_definition(DocScope scope, const char *name)
{
    Inference *inference = scope.inference;
    const SourceFile *file = scope.module->source;
    if (!hash_map_find(&inference->definitions, (uintptr_t)file)) {
        hash_map_insert(&inference->definitions, (uintptr_t)file);
        VECTOR_FOR_EACH (comment, &file->syntax->comments) {
            const DocComment *doc = doc_comment_parse(&inference->arena, file, comment);
            for (size_t index = 0; doc && index < doc->tags.count; index++) {
                const DocTag *tag = &doc->tags.items[index];
                if (tag->kind == TAG_TYPEDEF || tag->kind == TAG_CALLBACK)
                    hash_map_insert(&inference->definitions, key_mix_string((uintptr_t)file, tag->name))->pointer =
                        arena_copy(&inference->arena, &(Definition){doc, tag}, sizeof(Definition));
            }
        }
    }
    const HashEntry *entry = hash_map_find(&inference->definitions, key_mix_string((uintptr_t)file, name));
    return entry ? entry->pointer : NULL;
}

// The part of a comment that belongs to one of its definitions.
static const DocComment *tags_of_definition(TypeParser *parser, const Definition *definition)
{
    DocComment *own = arena_copy(arena_of(parser), definition->doc, sizeof(DocComment));
    const DocTag *end = own->tags.items + own->tags.count;
    own->tags.items += definition->tag - own->tags.items;
    own->tags.count = 1;
    for (const DocTag *tag = definition->tag + 1; tag < end && tag->kind != TAG_TYPEDEF && tag->kind != TAG_CALLBACK;
         tag++)
        own->tags.count++;
    return own;
}

static void define_structure(TypeParser *parser, Definition *definition, const DocComment *doc)
{
    Structure *structure = definition->structure = new_written_structure(parser->scope.inference);
    structure->name = definition->tag->name;
    structure->needs_name = true;
    TypeParser inner = {parser->scope, .depth = parser->depth};
    if (doc_find(doc, TAG_PROPERTY)) {
        add_tagged_fields(&inner, structure, doc, TAG_PROPERTY, "");
        return;
    }
    inner.prepared = structure;
    parse_text(&inner, form_new(parser->scope.inference, 1), doc, definition->tag->type);
}

static void add_definition(TypeParser *parser, Form *form, Definition *definition)
{
    const DocComment *doc = tags_of_definition(parser, definition);
    const char *text = definition->tag->type;
    bool is_literal = text && *text == '{' && strchr(text, '}') == text + strlen(text) - 1 && !strstr(text, "]:");
    // The properties of a `@typedef {Function}` do not make it a plain object.
    bool has_properties = definition->tag->kind == TAG_TYPEDEF && doc_find(doc, TAG_PROPERTY) &&
                          (!text || strcasecmp(text, "object") == 0);
    if (definition->is_open || doc_find(definition->doc, TAG_TEMPLATE)) {
        give_up(parser, form);
    } else if (is_literal || has_properties) {
        if (!definition->structure)
            define_structure(parser, definition, doc);
        LIST_PUSH(arena_of(parser), &form->structures, definition->structure);
    } else {
        definition->is_open = true;
        if (definition->tag->kind == TAG_TYPEDEF)
            parse_text(parser, form, doc, text);
        else
            form->signature = definition->signature =
                definition->signature
                    ?: doc_signature_of_tags((DocScope){parser->scope.inference, parser->scope.module, doc});
        definition->is_open = false;
    }
}

static bool is_template(const DocComment *doc, const char *name)
{
    for (size_t index = 0; doc && is_type_name(name) && index < doc->tags.count; index++) {
        CLEANUP(memory_release) char *names = memory_copy_string(doc->tags.items[index].name);
        for (char *comma; (comma = strchr(names, ','));)
            *comma = ' ';
        if (doc->tags.items[index].kind == TAG_TEMPLATE && is_among(name, names))
            return true;
    }
    return false;
}

static bool is_integer(const char *text)
{
    text += *text == '-';
    return *text && !text[strspn(text, "0123456789")] && (*text != '0' || !text[1]);
}

static bool add_keyword(TypeParser *parser, Form *form, const char *name)
{
    for (TypeKind kind = 0; kind < TYPE_KIND_COUNT; kind++) {
        bool has_keyword =
            kind <= TYPE_SYMBOL || KIND_BIT(kind) & (NULLISH_KINDS | KIND_BIT(TYPE_OBJECT) | KIND_BIT(TYPE_FUNCTION));
        if (has_keyword && strcasecmp(name, type_kind_names[kind]) == 0) {
            form->kinds |= KIND_BIT(kind);
            form->allows_primitives |= strcmp(name, "Object") == 0;
            return true;
        }
    }
    if (is_among(name, "any unknown mixed"))
        form->is_anything = true;
    else if (is_among(name, "true false"))
        add_word(parser, form, (Word){name, KIND_BIT(TYPE_BOOLEAN)});
    else if (is_among(name, "void never"))
        add_word(parser, form, (Word){name, *name == 'v' ? KIND_BIT(TYPE_UNDEFINED) : 0});
    else if (is_template(parser->scope.doc, name) || (parser->scope.is_member && strcmp(name, "this") == 0))
        add_word(parser, form, (Word){name, UINT32_MAX});
    else if (is_integer(name))
        add_word(parser, form, (Word){name, KIND_BIT(TYPE_NUMBER)});
    else
        return false;
    return true;
}

static void add_global(TypeParser *parser, Form *form, const char *name, Forms arguments)
{
    static const char *const boxes[BOX_COUNT] = {"Record Object", "Array array ReadonlyArray", "Map", "Set", "Promise"};
    Box box = 0;
    while (box < BOX_COUNT && !is_among(name, boxes[box]))
        box++;
    unsigned arity = box == BOX_COUNT ? global_origin(name).arity : 1U + (box == BOX_RECORD || box == BOX_MAP);
    while (arguments.count < arity)
        LIST_PUSH(arena_of(parser), &arguments, form_new(parser->scope.inference, 1));
    if (arguments.count > arity ||
        (box == BOX_COUNT && (!global_origin(name).kind || is_among(name, "WeakMap WeakSet WeakRef")))) {
        give_up(parser, form);
    } else if (box < BOX_COUNT) {
        form->is_readonly |= *name == 'R' && box == BOX_ARRAY;
        add_container(parser, form, box, arguments.items[0], VECTOR_LAST(&arguments));
    } else {
        bool is_interface = arity || strstr(name, "Array") || strstr(name, "Property");
        add_word(parser, form, (Word){name, is_interface ? UINT32_MAX : KIND_BIT(TYPE_INSTANCE), true, arguments});
    }
}

static void add_class(TypeParser *parser, Form *form, TypeClass *class, bool is_constructor)
{
    if (class && class_can_be_named(parser->scope.inference, class))
        LIST_PUSH(arena_of(parser), is_constructor ? &form->constructors : &form->instances, class);
    else
        give_up(parser, form);
}

// After `import(`.
static TypeClass *parse_imported_class(TypeParser *parser, Form *form)
{
    const char *specifier = parse_string(parser) ?: "";
    expect(parser, form, ")");
    const char *name = accepts(parser, ".") ? parse_name(parser) : "";
    if (accepts(parser, "<"))
        parse_list(parser, form, ">");
    return doc_class_imported(parser->scope, specifier, name);
}

static void parse_named(TypeParser *parser, Form *form)
{
    bool is_constructor = accepts(parser, "typeof ");
    if (accepts(parser, "import(")) {
        add_class(parser, form, parse_imported_class(parser, form), is_constructor);
        return;
    }
    const char *name = parse_name(parser);
    if (strcmp(name, "function") == 0 && accepts(parser, "(")) {
        parse_function(parser, form, false);
        return;
    }
    Forms arguments = accepts(parser, ".<") || accepts(parser, "<") ? parse_list(parser, form, ">") : (Forms){0};
    if (!arguments.count && !is_constructor && add_keyword(parser, form, name))
        return;
    Definition *definition = is_constructor ? NULL : find_definition(parser->scope, name);
    TypeClass *class = definition ? NULL : doc_class_named(parser->scope, name);
    if (definition)
        add_definition(parser, form, definition);
    else if (is_constructor || (class && class_can_be_named(parser->scope.inference, class)))
        add_class(parser, form, class, is_constructor);
    else
        add_global(parser, form, name, arguments);
}

static void parse_primary(TypeParser *parser, Form *form)
{
    const char *string = parse_string(parser);
    if (string) {
        CLEANUP(buffer_free) Buffer quoted = {0};
        type_text_append_quoted(&quoted, string);
        add_word(parser, form,
                 (Word){arena_copy_string(arena_of(parser), buffer_string(&quoted)), KIND_BIT(TYPE_STRING)});
    } else if (accepts(parser, "*")) {
        form->is_anything = true;
    } else if (accepts(parser, "{")) {
        parse_object(parser, form);
    } else if (accepts(parser, "[")) {
        form->tuple = parse_list(parser, form, "]");
        form_element(parser->scope.inference, form, BOX_ARRAY);
    } else if (!accepts(parser, "(")) {
        parse_named(parser, form);
    } else if (starts_arrow(*parser)) {
        parse_function(parser, form, true);
    } else {
        parse_union(parser, form);
        expect(parser, form, ")");
    }
}

static void parse_term(TypeParser *parser, Form *form)
{
    Form *term = form_new(parser->scope.inference, 1);
    bool is_nullable = accepts(parser, "?");
    accepts(parser, "!");
    bool is_readonly = accepts(parser, "readonly ");
    parse_primary(parser, term);
    for (unsigned depth = parser->depth; depth < NESTING_LIMIT && accepts(parser, "[]"); depth++) {
        Form *array = form_new(parser->scope.inference, 1);
        array->elements[BOX_ARRAY] = term;
        term = array;
    }
    term->is_readonly |= is_readonly;
    term->kinds |= is_nullable || accepts(parser, "?") ? KIND_BIT(TYPE_NULL) : 0;
    add_form(parser, form, term);
}

static void parse_union(TypeParser *parser, Form *form)
{
    parser->depth++;
    accepts(parser, "|");
    do {
        if (parser->depth > NESTING_LIMIT || ++parser->terms > TERM_LIMIT) {
            give_up(parser, form);
            parser->at = "";
        } else {
            parse_term(parser, form);
        }
    } while (accepts(parser, "|"));
    parser->depth--;
}

DocType doc_type_of(DocScope scope, const DocTag *tag)
{
    if (!tag || !tag->type)
        return (DocType){.is_optional = tag && tag->is_optional};
    TypeParser parser = {scope, tag->type, .is_understood = true};
    parser.scope.is_member &= strcmp(tag->type, "this") == 0;
    DocType type = {.is_rest = accepts(&parser, "...")};
    type.form = parse_type(&parser);
    type.is_optional = accepts(&parser, "=") || tag->is_optional;
    if (sees(&parser, "") && *parser.at)
        give_up(&parser, type.form);
    if (tag->kind == TAG_PARAM && type.form->kinds & KIND_BIT(TYPE_OBJECT)) {
        Structure *structure = new_written_structure(scope.inference);
        structure->has_variable = doc_find(scope.doc, TAG_TEMPLATE);
        add_tagged_fields(&parser, structure, scope.doc, TAG_PARAM,
                          inference_format(scope.inference, "%s.", tag->name));
        if (structure->fields.count)
            LIST_PUSH(&scope.inference->arena, &type.form->structures, structure);
    }
    type.is_understood = parser.is_understood;
    return type;
}
