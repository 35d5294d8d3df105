#include "tests/test262/test_file.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

bool names_contain(const Names *names, const char *name)
{
    VECTOR_FOR_EACH (item, names) {
        if (!strcmp(*item, name))
            return true;
    }
    return false;
}

void names_free(Names *names)
{
    VECTOR_FOR_EACH (item, names)
        free(*item);
    VECTOR_FREE(names);
}

char *read_whole_file(const char *path, size_t *size)
{
    struct stat status;
    FILE *file = !stat(path, &status) && S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
    if (!file)
        return NULL;
    char *contents = memory_allocate(status.st_size + 1);
    *size = fread(contents, 1, status.st_size, file);
    fclose(file);
    return contents;
}

bool read_name_list(const char *path, const char *stop, Names *names)
{
    size_t size;
    CLEANUP(memory_release) char *contents = read_whole_file(path, &size);
    char *rest = contents;
    for (char *line; (line = strsep(&rest, "\n")) && !(stop && !strncmp(line, stop, strlen(stop)));) {
        size_t length = strcspn(line, "# \r");
        if (length)
            VECTOR_PUSH(names, strndup(line, length));
    }
    return contents != NULL;
}

// Where the words of a key go. The suite keeps to a small part of YAML: `key: [a, b]`, or `- a` on the next lines.
static Names *list_for_key(TestFile *test, const char *key, Names *negative)
{
    return !strcmp(key, "flags")      ? &test->flags
           : !strcmp(key, "includes") ? &test->includes
           : !strcmp(key, "features") ? &test->features
           : !strcmp(key, "negative") ? negative
                                      : NULL;
}

static void read_front_matter(TestFile *test, char *rest)
{
    Names negative = {0}, *list = NULL;
    for (char *line; (line = strsep(&rest, "\r\n"));) {
        if (*line >= 'a' && *line <= 'z')
            list = list_for_key(test, strsep(&line, ":"), &negative);
        for (char *word; list && (word = strsep(&line, " \t[],:")) && *word != '#';) {
            if (*word && strcmp(word, "-") != 0)
                VECTOR_PUSH(list, memory_copy_string(word));
        }
    }
    for (size_t index = 0; index + 1 < negative.count; index += 2) {
        bool is_phase = !strcmp(negative.items[index], "phase");
        *(is_phase ? &test->negative_phase : &test->negative_type) = memory_copy_string(negative.items[index + 1]);
    }
    names_free(&negative);
}

bool test_file_read(TestFile *test, const char *path)
{
    *test = (TestFile){memory_copy_string(path)};
    test->source = read_whole_file(path, &test->size);
    const char *start = test->source ? strstr(test->source, "/*---") : NULL;
    const char *end = start ? strstr(start, "---*/") : NULL;
    if (end) {
        CLEANUP(memory_release) char *front_matter = strndup(start, end - start);
        read_front_matter(test, front_matter);
    }
    return test->source != NULL;
}

void test_file_free(TestFile *test)
{
    free(test->path);
    free(test->source);
    free(test->negative_phase);
    free(test->negative_type);
    names_free(&test->flags);
    names_free(&test->includes);
    names_free(&test->features);
}
