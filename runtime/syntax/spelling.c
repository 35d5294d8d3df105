#include "runtime/syntax/spelling.h"

#include <sys/stat.h>
#include <unicode/utf16.h>

#include "runtime/base/files.h"
#include "runtime/base/lossless.h"
#include "runtime/syntax/token.h"
#include "runtime/syntax/word_scanner.h"

enum { FILE_SIZE_LIMIT = 1 << 30, SMALL_NUMBER_DIGITS = 2, COMPARED_UNITS = 1 << 15 };

void spelling_add_word(Spelling *spelling, Text word)
{
    hash_map_insert(&spelling->words, word_hash_value(word));
}

bool spelling_has(const Spelling *spelling, Text word)
{
    return hash_map_find(&spelling->words, word_hash_value(word));
}

void spelling_free(Spelling *spelling)
{
    hash_map_free(&spelling->words);
}

typedef struct {
    Spelling *spelling;
    Text source;
} Reading;

static void add_scanned(void *context, SourceWord word)
{
    const Reading *reading = context;
    if (word.kind <= WORD_STRING)
        hash_map_insert(&reading->spelling->words, word_hash(reading->source, word));
}

void spelling_add_source(Spelling *spelling, Text source)
{
    words_scan(source, add_scanned, &(Reading){spelling, source});
}

Text spelling_read_file(const char *path)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    if (!file_read_regular(path, FILE_SIZE_LIMIT, &bytes))
        return (Text){0};
    return text_decode_utf8(buffer_string(&bytes), bytes.size);
}

static bool stream_holds(FILE *stream, Text text)
{
    CLEANUP(buffer_free) Buffer wanted = {0};
    CLEANUP(buffer_free) Buffer found = {0};
    for (uint32_t start = 0, end = 0; start < text.length; start = end) {
        end = MINIMUM(start + COMPARED_UNITS, text.length);
        end += end < text.length && U16_IS_LEAD(text_at(text, end - 1));
        wanted.size = 0;
        lossless_append(&wanted, text_slice(text, start, end));
        char *bytes = buffer_reserve(&found, wanted.size);
        if (fread(bytes, 1, wanted.size, stream) != wanted.size || memcmp(bytes, wanted.bytes, wanted.size) != 0)
            return false;
    }
    return fgetc(stream) == EOF;
}

bool spelling_file_holds(const char *path, Text text)
{
    struct stat status;
    FILE *stream = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!stream)
        return false;
    bool holds = stream_holds(stream, text);
    fclose(stream);
    return holds;
}

// The language's words, and those that compilers add as strings and keys.
#define AS_TOKEN_TEXT(kind, text, ...) text,
static const char *const common_words[] = {"use strict", "__esModule",  "__proto__",
                                           "prototype",  "constructor", "value",
                                           "enumerable", "writable",    "configurable",
                                           "done",       "next",        "exports",
                                           "module",     "require",     "undefined",
                                           "object",     "string",      "number",
                                           "boolean",    "symbol",      TOKENS(AS_TOKEN_TEXT, AS_TOKEN_TEXT)};

typedef enum { IS_COMMON = 1, IS_NAME_OF_FILE, IS_NAME_OF_BOTH } WordUse;

typedef struct {
    Text text;
    Text file;
    Text copy;
    HashMap words; // The file's, each with its WordUse if it has one.
    size_t file_names;
    size_t shared_names;
} Blanking;

static void note_file_word(void *context, SourceWord word)
{
    Blanking *blanking = context;
    HashEntry *entry = hash_map_insert(&blanking->words, word_hash(blanking->file, word));
    if (word.kind == WORD_NAME && !entry->number) {
        entry->number = IS_NAME_OF_FILE;
        blanking->file_names++;
    }
}

static void count_shared_name(void *context, SourceWord word)
{
    Blanking *blanking = context;
    HashEntry *entry = word.kind == WORD_NAME ? hash_map_find(&blanking->words, word_hash(blanking->text, word)) : NULL;
    if (entry && entry->number == IS_NAME_OF_FILE) {
        entry->number = IS_NAME_OF_BOTH;
        blanking->shared_names++;
    }
}

static void blank_unless_spelt(void *context, SourceWord word)
{
    Blanking *blanking = context;
    Text copy = blanking->copy;
    bool is_compiled = blanking->shared_names && blanking->shared_names * 2 >= blanking->file_names;
    bool is_compilers = word.kind == WORD_NAME
                            ? !word.is_key
                            : word.kind == WORD_NUMBER && word.end - word.start <= SMALL_NUMBER_DIGITS;
    if ((is_compiled && is_compilers) || hash_map_find(&blanking->words, word_hash(blanking->text, word)))
        return;
    for (uint32_t at = word.start; at < word.end; at++) {
        uint32_t unit = text_at(copy, at);
        bool continues_line = unit == '\\' && at + 1 < word.end && unit_is_line_terminator(text_at(copy, at + 1));
        if (unit_is_line_terminator(unit) || continues_line)
            continue;
        if (copy.wide)
            ((uint16_t *)copy.utf16)[at] = '_';
        else
            ((uint8_t *)copy.latin1)[at] = '_';
    }
}

Text spelling_blank(Text text, Text file)
{
    Blanking blanking = {text, file, text_duplicate(text)};
    for (size_t index = 0; index < COUNT_OF(common_words); index++)
        hash_map_insert(&blanking.words, word_hash_value(text_from_ascii(common_words[index])))->number = IS_COMMON;
    words_scan(file, note_file_word, &blanking);
    words_scan(text, count_shared_name, &blanking);
    words_scan(text, blank_unless_spelt, &blanking);
    hash_map_free(&blanking.words);
    return blanking.copy;
}
