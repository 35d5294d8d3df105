#include "runtime/syntax/parsed_file.h"

#include <fnmatch.h>
#include <pthread.h>

enum { STACK_BUDGET = 16 << 20, STACK_MARGIN = 256 << 10 };

static bool has_pattern(const char *name, const char *pattern)
{
    return name && fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

bool file_name_is_typescript(const char *name)
{
    return has_pattern(name, "*.@(ts|mts|cts|tsx)");
}

bool file_name_is_code(const char *name)
{
    return file_name_is_typescript(name) || has_pattern(name, "*.@(js|mjs|cjs|jsx)");
}

const void *parsed_file_stack_limit(void)
{
    pthread_attr_t attributes;
    void *bottom = NULL;
    size_t size = 0;
    if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
        pthread_attr_getstack(&attributes, &bottom, &size);
        pthread_attr_destroy(&attributes);
    }
    uintptr_t budgeted = (uintptr_t)__builtin_frame_address(0) - STACK_BUDGET;
    return (const void *)MAXIMUM(budgeted, (uintptr_t)bottom + STACK_MARGIN);
}

static bool parse_outline(ParsedFile *file, Text text, TypeScriptMode mode, ParseOptions options, ParseError *error)
{
    if (!typescript_read(&file->types, text, mode, options.stack_limit, error))
        return false;
    options.allow_undeclared_exports = true;
    file->syntax = syntax_parse(file->types.javascript, &options, &file->tree, error);
    if (!file->syntax)
        typescript_free(&file->types);
    return file->syntax != NULL;
}

bool parsed_file_open(ParsedFile *file, Text text, const char *name, ParseGoal goal, ParseError *error)
{
    *file = (ParsedFile){0};
    ParseOptions options = {goal, parsed_file_stack_limit(), .allow_natives = true, .keep_all_trees = true,
                            .collect_comments = true};
    if (has_pattern(name, "*.?sx"))
        return parse_outline(file, text, TYPESCRIPT_OUTLINE_JSX, options, error);
    if (file_name_is_typescript(name))
        return parse_outline(file, text, TYPESCRIPT_OUTLINE, options, error);
    file->syntax = syntax_parse(text, &options, &file->tree, error);
    // Babel's users write JSX in .js files. If it is not that either, JavaScript's error stands.
    ParseError outline_error;
    return file->syntax || (name && parse_outline(file, text, TYPESCRIPT_OUTLINE_JSX, options, &outline_error));
}

void parsed_file_close(ParsedFile *file)
{
    syntax_tree_free(&file->tree);
    syntax_free(file->syntax);
    typescript_free(&file->types);
    file->syntax = NULL;
}
