#include "runtime/base/embedded.h"

#include <string.h>

const EmbeddedFile *embedded_find(const EmbeddedFiles *files, const char *name)
{
    for (size_t index = 0; index < files->count; index++) {
        if (strcmp(files->items[index].name, name) == 0)
            return &files->items[index];
    }
    return NULL;
}
