#include "clients/typings/emitters/typescript/typist.h"

#include "clients/typings/emitters/comment_layout.h"

const char *typist_take(Typist *typist)
{
    const char *text = arena_copy_string(typist_arena(typist), buffer_string(&typist->text));
    typist->text.size = 0;
    return text;
}

void typist_insert(Typist *typist, uint32_t position)
{
    if (typist->text.size)
        edits_add(typist->edits, position, position, typist_take(typist));
}

const char *typist_take_lines(Typist *typist, uint32_t position)
{
    CLEANUP(memory_release) char *line_break = layout_line_break(typist->file, position);
    for (const char *at = typist_take(typist); *at; at++) {
        if (*at != '\n') {
            buffer_append_byte(&typist->text, *at);
            continue;
        }
        buffer_append(&typist->text, line_break, at[1] == '\n' ? strspn(line_break, "\r\n") : strlen(line_break));
        for (; at[1] == ' ' && at[2] == ' '; at += 2)
            buffer_append_string(&typist->text, typist->indent);
    }
    return typist_take(typist);
}

uint16_t typist_unit_at(const Typist *typist, uint32_t position)
{
    return position < typist->file->text.length ? text_at(typist->file->text, position) : 0;
}

uint32_t typist_skip_trivia(const Typist *typist, uint32_t position)
{
    Text text = typist->file->text;
    for (;;) {
        position = text.length - text_trim_start(text_slice(text, position, text.length)).length;
        uint16_t first = typist_unit_at(typist, position);
        uint16_t second = typist_unit_at(typist, position + 1);
        if (first == '/' && second == '*') {
            int64_t end = text_find(text, text_from_ascii("*/"), position + 2);
            position = end < 0 ? text.length : (uint32_t)end + 2;
        } else if ((first == '/' && second == '/') || (first == '#' && second == '!')) {
            while (position < text.length && !unit_is_line_terminator(text_at(text, position)))
                position++;
        } else {
            return position;
        }
    }
}

bool form_is_telling(const Form *form)
{
    return form && !form_is_unknown(form) &&
           (form_has_objects(form) || form->words.count || form->kinds & ~NULLISH_KINDS);
}
