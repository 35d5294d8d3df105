// written_types.c: the types that JSDoc states, and the choice between those and what the run saw.
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/emitters/typescript/jsdoc_syntax.h"
#include "clients/typings/emitters/typescript/typist.h"
#include "clients/typings/evidence/doc_signature.h"
#include "clients/typings/inference/fit.h"

void typist_move_tag(Typist *typist, const DocTag *tag, Remainder remainder)
{
    hash_map_insert(&typist->remainders, tag->start)->number = remainder;
}

bool tag_is_optional(const DocTag *tag)
{
    return tag && (tag->is_optional || (tag->type && *tag->type && tag->type[strlen(tag->type) - 1] == '='));
}

// The text of a comment from `start` to `end`, with one space for each line's break and star.
static const char *one_line(Typist *typist, uint32_t start, uint32_t end)
{
    CLEANUP(buffer_free) Buffer line = {0};
    for (bool is_first = true; start < end; is_first = false) {
        uint32_t stop = start;
        while (stop < end && !unit_is_line_terminator(typist_unit_at(typist, stop)))
            stop++;
        Text part = text_trim_start(text_slice(typist->file->text, start, stop));
        if (!is_first && part.length && text_at(part, 0) == '*')
            part = text_trim_start(text_slice(part, 1, part.length));
        part = text_trim_end(part);
        buffer_append_string(&line, line.size && part.length ? " " : "");
        buffer_append_text(&line, part);
        start = stop + 1;
    }
    return arena_copy_string(typist_arena(typist), buffer_string(&line));
}

const char *tag_prose(Typist *typist, const DocComment *doc, const DocTag *tag)
{
    uint32_t end = doc->comment->end - (uint32_t)strlen("*/");
    VECTOR_FOR_EACH (other, &doc->tags)
        end = other->start > tag->start ? MINIMUM(end, other->start) : end;
    return one_line(typist, tag->head_end, end);
}

bool tag_has_default(Typist *typist, const DocTag *tag)
{
    const char *opening = inference_format(&typist->printer.inference, "[%s", tag->name);
    const char *name = tag->is_optional ? strstr(one_line(typist, tag->word_end, tag->head_end), opening) : NULL;
    return name && strchr(name, '=');
}

const DocTag *written_tag(Typist *typist, const DocComment *doc, const char *word)
{
    for (size_t index = 0; doc && index < doc->tags.count; index++) {
        DocTag tag = doc->tags.items[index];
        if (strcmp(one_line(typist, tag.start, tag.word_end), word) != 0)
            continue;
        const char *prose = tag_prose(typist, doc, &tag);
        const char *closing = strrchr(prose, '}');
        if (*prose != '{' || !closing || closing[1])
            return NULL;
        tag.type = inference_format(&typist->printer.inference, "%.*s", (int)(closing - prose - 1), prose + 1);
        return arena_copy(typist_arena(typist), &tag, sizeof tag);
    }
    return NULL;
}

// The name of a tag's field within `owner`, as in `options.size` and `items[].size`. Or NULL.
static const char *field_name(const DocTag *tag, const DocTag *owner)
{
    const char *name = tag->name;
    if (owner->kind != TAG_TYPEDEF) {
        size_t length = strlen(owner->name);
        if (tag->kind != owner->kind || !length || strncmp(name, owner->name, length) != 0)
            return NULL;
        name += length + (strncmp(name + length, "[]", 2) == 0 ? 2 : 0);
        if (*name++ != '.')
            return NULL;
    }
    return (owner->kind != TAG_TYPEDEF || tag->kind == TAG_PROPERTY) && is_identifier(name) ? name : NULL;
}

// The object type that the tags after `owner` spell out, or NULL. A @typedef's has a line for each field.
static const char *type_of_fields(Typist *typist, const DocComment *doc, const DocTag *owner)
{
    bool has_lines = owner->kind == TAG_TYPEDEF;
    CLEANUP(buffer_free) Buffer body = {0};
    VECTOR_FOR_EACH (tag, &doc->tags) {
        if (tag->start > owner->start && (tag->kind == TAG_TYPEDEF || tag->kind == TAG_CALLBACK))
            break;
        const char *name = tag->start > owner->start ? field_name(tag, owner) : NULL;
        if (!name)
            continue;
        const char *prose = tag_prose(typist, doc, tag);
        prose += strncmp(prose, "- ", 2) == 0 ? 2 : 0;
        if (has_lines && *prose)
            buffer_format(&body, "\n  /** %s */", prose);
        const char *type = written_type(typist, doc, tag);
        buffer_format(&body, has_lines ? "\n  %s%s: %s;" : " %s%s: %s;", name, tag_is_optional(tag) ? "?" : "",
                      type ?: "any");
        if (type || !tag->type)
            typist_move_tag(typist, tag,
                            has_lines && !tag_has_default(typist, tag) ? KEEP_NOTHING : KEEP_NAME_AND_PROSE);
    }
    if (!body.size)
        return NULL;
    bool is_list = strstr(owner->type ?: "", "[]") || strstr(owner->type ?: "", "Array");
    body.size -= !has_lines;
    return inference_format(&typist->printer.inference, "{%s%s}%s", buffer_string(&body), has_lines ? "\n" : " ",
                            is_list ? "[]" : "");
}

static Respelling respell_tag(Typist *typist, const DocComment *doc, const DocTag *tag)
{
    const char *fields = tag ? type_of_fields(typist, doc, tag) : NULL;
    if (fields || !tag || !tag->type)
        return (Respelling){fields};
    return jsdoc_respell(typist_arena(typist), tag->type);
}

const char *written_type(Typist *typist, const DocComment *doc, const DocTag *tag)
{
    return respell_tag(typist, doc, tag).text;
}

bool print_written_variables(Typist *typist, const DocComment *doc, const char *closing)
{
    size_t count = 0;
    for (size_t index = 0; doc && index < doc->tags.count; index++) {
        const DocTag *tag = &doc->tags.items[index];
        if (tag->kind != TAG_TEMPLATE || !*tag->name)
            continue;
        // A constraint is that of the tag's first name.
        const char *constraint = written_type(typist, doc, tag);
        int first = (int)strcspn(tag->name, ",");
        print(&typist->printer, "%s%.*s%s%s%s", count++ ? ", " : "<", first, tag->name, constraint ? " extends " : "",
              constraint ?: "", tag->name + first);
        const char *fallback = tag->is_optional ? strrchr(one_line(typist, tag->start, tag->head_end - 1), '=') : NULL;
        if (fallback)
            print(&typist->printer, " = %s", jsdoc_respell(typist_arena(typist), fallback + 1).text ?: "any");
        typist_move_tag(typist, tag, KEEP_NAME_AND_PROSE);
    }
    print(&typist->printer, "%s", count ? closing : "");
    return count;
}

// JSDoc takes `const A = require("a")` for a type, which TypeScript does not.
static bool names_required_class(Typist *typist, const Form *form)
{
    form = form->elements[BOX_ARRAY] ?: form->elements[BOX_PROMISE] ?: form;
    Inference *inference = &typist->printer.inference;
    VECTOR_FOR_EACH (class, &form->instances) {
        if (class_origin(inference, *class).kind == ORIGIN_IMPORT)
            return true;
    }
    return false;
}

static bool is_data_key(Typist *typist, const Structure *structure, const Field *field)
{
    return field_is_optional(structure, field) &&
           !hash_map_find(&typist->member_names, (uintptr_t)source_name(typist->file, field->name));
}

// Many keys that come and go, and that the source never names, are the tests' data. An index signature covers them.
static Structure *without_data_keys(Typist *typist, Structure *structure)
{
    enum { KEY_LIMIT = 16 };
    Inference *inference = &typist->printer.inference;
    const Structure *wide = structure_widen(inference, structure);
    size_t count = 0;
    VECTOR_FOR_EACH (field, &wide->fields)
        count += is_data_key(typist, wide, *field);
    if (count <= KEY_LIMIT || 4 * count <= 3 * wide->fields.count)
        return structure;
    Structure *open = structure_new(inference);
    open->count = wide->count;
    open->required_count = wide->required_count;
    open->others.form = form_new(inference, 1);
    VECTOR_FOR_EACH (field, &wide->fields) {
        if (!is_data_key(typist, wide, *field))
            *structure_field(inference, open, (*field)->name, 1) = **field;
    }
    return open;
}

static bool print_observed(Typist *typist, TypeSources sources, const Form *observed)
{
    Form *form = arena_copy(typist_arena(typist), observed, sizeof *observed);
    form->structures.count = form->structures.capacity = 0;
    VECTOR_FOR_EACH (structure, &observed->structures) {
        Structure *kept = without_data_keys(typist, *structure);
        if (kept == *structure || kept->fields.count)
            LIST_PUSH(typist_arena(typist), &form->structures, kept);
        else
            form->elements[BOX_RECORD] = kept->others.form;
    }
    if (sources.is_rest)
        print_rest_type(&typist->printer, form, sources.hint, "[]");
    else
        print_type(&typist->printer, form, sources.hint);
    return true;
}

// Whether a comment or an import of the file may give a name its meaning.
static bool is_defined(Typist *typist, const char *name)
{
    Inference *inference = &typist->printer.inference;
    VECTOR_FOR_EACH (import, &typist->file->syntax->module.imports) {
        if (import->local_name == source_name(typist->file, name))
            return true;
    }
    VECTOR_FOR_EACH (comment, &typist->file->syntax->comments) {
        const DocComment *doc = doc_comment_parse(&inference->arena, typist->file, comment);
        for (size_t index = 0; doc && index < doc->tags.count; index++) {
            const DocTag *tag = &doc->tags.items[index];
            bool is_import = strcmp(one_line(typist, tag->start, tag->word_end), "@import") == 0;
            if (!is_import && (tag->kind < TAG_TEMPLATE || tag->kind > TAG_CALLBACK))
                continue;
            char *names = arena_copy_string(&inference->arena, is_import ? tag_prose(typist, doc, tag) : tag->name);
            for (char *mark; (mark = strpbrk(names, ",{}"));)
                *mark = ' ';
            if (is_among(name, names))
                return true;
        }
    }
    return false;
}

bool print_best_type(Typist *typist, TypeSources sources)
{
    Inference *inference = &typist->printer.inference;
    const DocTag *tag = sources.tag;
    Respelling written = respell_tag(typist, sources.doc, tag);
    bool is_observed = form_is_telling(sources.observed);
    if (!written.text)
        return is_observed && print_observed(typist, sources, sources.observed);
    typist_move_tag(typist, tag,
                    tag->kind == TAG_OTHER ? KEEP_NOTHING : (tag->kind == TAG_TYPE ? KEEP_PROSE : KEEP_NAME_AND_PROSE));
    DocType type = doc_type_of((DocScope){inference, inference->module, sources.doc, true}, tag);
    Form *form = type.form ? doc_form_of_argument(type, sources.is_rest) : NULL;
    bool is_false = is_observed && form && sources.seen && fit_find_misfits(inference, form, sources.seen);
    if (is_false && typist->printer.is_final)
        VECTOR_PUSH(typist->overruled, tag->start);
    // A name that nothing defines is prose, like `{Callback}`.
    bool is_undefined =
        is_observed && !type.is_understood && tag->type && is_type_name(tag->type) && !is_defined(typist, tag->type);
    if (is_observed && (is_false || written.is_vague || is_undefined))
        return print_observed(typist, sources, sources.observed);
    if (form && type.is_understood && names_required_class(typist, form))
        return print_observed(typist, sources, form);
    // A rest parameter may be written as `...T`, as `T[]` or as `T`.
    bool is_item = sources.is_rest && (type.is_rest || !(strchr(written.text, '[') || strstr(written.text, "Array<")));
    print(&typist->printer, is_item ? (strchr(written.text, ' ') ? "(%s)[]" : "%s[]") : "%s", written.text);
    return true;
}
