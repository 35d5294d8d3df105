// test_file.h: one file of the suite, and what its front matter says (the suite's INTERPRETING.md).
#pragma once

#include "runtime/base/vector.h"

typedef VECTOR(char *) Names;

typedef struct {
    char *path;
    char *source;
    size_t size;
    Names flags;
    Names includes;
    Names features;
    char *negative_phase; // NULL unless it is to throw.
    char *negative_type;
} TestFile;

bool names_contain(const Names *names, const char *name);
void names_free(Names *names);

// The contents, terminated, in malloc memory; or NULL. A test may hold a zero byte: `size` has its length.
char *read_whole_file(const char *path, size_t *size);

// The first word of each line, up to the line that starts with `stop`, which may be NULL. `#` starts a comment.
bool read_name_list(const char *path, const char *stop, Names *names);

bool test_file_read(TestFile *test, const char *path);
void test_file_free(TestFile *test);
