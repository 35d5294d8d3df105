// embedded.h: files that the build compiles into the binary (cmake/embed.cmake).
//
// Their pages are read from disk only when touched, so a file that is not used costs nothing.
#pragma once

#include "runtime/base/compiler.h"

typedef struct {
    const char *name;
    const char *bytes;
    const char *end; // Points at a zero byte that is not part of the file.
} EmbeddedFile;

typedef struct {
    const EmbeddedFile *items;
    size_t count;
} EmbeddedFiles;

// NULL if there is none of that name.
const EmbeddedFile *embedded_find(const EmbeddedFiles *files, const char *name);

static inline size_t embedded_size(const EmbeddedFile *file)
{
    return (size_t)(file->end - file->bytes);
}

// For the generated sources: defines `symbol` and `symbol`_end around the contents of `path`.
#define EMBED_FILE(symbol, path)                                                                                 \
    __asm__(".pushsection .rodata\n" #symbol ":\n.incbin \"" path "\"\n" #symbol "_end:\n.byte 0\n.popsection"); \
    extern __attribute__((visibility("hidden"))) const char symbol[], symbol##_end[]
