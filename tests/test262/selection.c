#include "tests/test262/selection.h"

#include <fts.h>
#include <string.h>
#include <unistd.h>

bool selection_add(Names *paths, const char *path)
{
    if (access(path, R_OK))
        return false;
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_PHYSICAL | FTS_NOCHDIR | FTS_NOSTAT, NULL);
    for (FTSENT *entry; (entry = fts_read(walk));) {
        const char *extension = strrchr(entry->fts_name, '.');
        if (extension && !strcmp(extension, ".js") && !strstr(entry->fts_name, "_FIXTURE"))
            VECTOR_PUSH(paths, memory_copy_string(entry->fts_path));
    }
    fts_close(walk);
    return true;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

void selection_arrange(Names *paths, unsigned seed)
{
    if (!paths->count)
        return;
    char **items = paths->items;
    qsort(items, paths->count, sizeof *items, compare_paths);
    size_t count = 1;
    for (size_t index = 1; index < paths->count; index++) {
        if (strcmp(items[index], items[count - 1]) != 0)
            items[count++] = items[index];
        else
            free(items[index]);
    }
    paths->count = count;

    unsigned short state[] = {0, (unsigned short)seed, (unsigned short)(seed >> 16)};
    for (; seed && count > 1; count--) {
        size_t other = nrand48(state) % count;
        char *path = items[other];
        items[other] = items[count - 1];
        items[count - 1] = path;
    }
}

const char *const left_out_names[] = {NULL, "proposals", "Temporal", "tail calls", "other agents"};

LeftOut selection_leaves_out(const TestFile *test, const Names *proposals)
{
    VECTOR_FOR_EACH (feature, &test->features) {
        if (names_contain(proposals, *feature))
            return LEFT_OUT_PROPOSAL;
    }
    if (names_contain(&test->features, "Temporal"))
        return LEFT_OUT_TEMPORAL;
    if (names_contain(&test->features, "tail-call-optimization"))
        return LEFT_OUT_TAIL_CALLS;
    // Our one agent can block, as Node's main thread can.
    if (strstr(test->source, "$262.agent.start") || names_contain(&test->flags, "CanBlockIsFalse"))
        return LEFT_OUT_THREADS;
    return LEFT_OUT_NOT;
}
