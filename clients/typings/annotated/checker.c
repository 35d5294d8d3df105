#include "clients/typings/annotated/claim.h"

#include <stdarg.h>

#include "runtime/types/type_text.h"

enum { QUOTE_LIMIT = 70, TYPE_TEXT_LIMIT = 100, BYTE_ORDER_MARK = 0xFEFF };

void checker_open(Checker *checker, Project *project)
{
    *checker = (Checker){.project = project};
    type_files_open(&checker->resolver.files, project);
}

void checker_close(Checker *checker)
{
    hash_map_free(&checker->hints);
    hash_map_free(&checker->key_uses);
    hash_map_free(&checker->resolver.resolved);
    type_files_close(&checker->resolver.files);
}

const char *checker_format(Checker *checker, const char *format, ...)
{
    CLEANUP(buffer_free) Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_format_list(&text, format, arguments);
    va_end(arguments);
    return arena_copy_string(CHECKER_ARENA(checker), buffer_string(&text));
}

const char *checker_quote(Checker *checker, const TypeFile *file, uint32_t start, uint32_t end)
{
    uint16_t units[QUOTE_LIMIT];
    size_t count = 0;
    for (; start < end && count < QUOTE_LIMIT; start++) {
        uint16_t unit = text_at(file->text, start);
        if (unit > ' ' || (count && units[count - 1] != ' '))
            units[count++] = MAXIMUM(unit, ' ');
    }
    count -= count && unit_is_lead_surrogate(units[count - 1]);
    CLEANUP(buffer_free) Buffer text = {0};
    buffer_append_text(&text, text_from_utf16(units, count));
    return checker_format(checker, "%s%s", buffer_string(&text), start < end ? "..." : "");
}

const char *checker_type_text(Checker *checker, const Type *type)
{
    CLEANUP(buffer_free) Buffer text = {0};
    type_text_append(&text, checker->project->profile, type, TYPE_TEXT_LIMIT);
    return arena_copy_string(CHECKER_ARENA(checker), buffer_string(&text));
}

void checker_report(Checker *checker, const char *path, const LineTable *lines, Text text, uint32_t position,
                    const char *message)
{
    LineColumn place = line_table_locate(lines, position);
    bool follows_mark = !place.line && place.column && text_at(text, 0) == BYTE_ORDER_MARK;
    LIST_PUSH(CHECKER_ARENA(checker), &checker->disagreements,
              (Disagreement){path, place.line + 1, place.column + !follows_mark,
                             arena_copy_string(CHECKER_ARENA(checker), message)});
}

static int compare_disagreements(const void *first, const void *second)
{
    const Disagreement *a = first;
    const Disagreement *b = second;
    return strcmp(a->path, b->path)
               ?: COMPARE_NUMBERS(a->line, b->line)
               ?: COMPARE_NUMBERS(a->column, b->column) ?: strcmp(a->message, b->message);
}

void checker_check(Checker *checker, Module *module)
{
    if (!module_is_recorded(module) || !module_source(module))
        return;
    size_t first = checker->disagreements.count;
    TypeFile *own = type_file_of_module(&checker->resolver.files, module);
    TypeFile *beside = own ? NULL : type_file_describing(&checker->resolver.files, module);
    if (own)
        check_code(checker, module, own);
    else
        check_documented(checker, module);
    if (beside)
        check_declared(checker, module, beside);
    if (checker->disagreements.count > first)
        qsort(checker->disagreements.items + first, checker->disagreements.count - first, sizeof(Disagreement),
              compare_disagreements);
}

HintJudgement checker_hint(const Checker *checker, const ProfileSite *site)
{
    const HashEntry *entry = hash_map_find(&checker->hints, (uintptr_t)site);
    return entry ? *(const HintJudgement *)entry->pointer : (HintJudgement){HINT_ADDS};
}
