#include "server/page.h"

#include <inttypes.h>
#include <sys/random.h>

#include "runtime/base/embedded.h"
#include "runtime/base/files.h"

extern const EmbeddedFiles web_files;

enum { NONCE_SIZE = 33 };

// clients/web/build.mjs leaves these in the HTML. The editor makes its style sheet at run time, and needs the nonce.
static const char nonce_mark[] = "@NONCE@";
static const char data_mark[] = "@DATA@";

static bool choose_nonce(char nonce[NONCE_SIZE])
{
    uint64_t words[2];
    if (getrandom(words, sizeof words, 0) != sizeof words)
        return false;
    snprintf(nonce, NONCE_SIZE, "%016" PRIx64 "%016" PRIx64, words[0], words[1]);
    return true;
}

static void append_with_nonce(Buffer *out, const char *from, const char *end, const char *nonce)
{
    for (const char *mark; (mark = memmem(from, (size_t)(end - from), nonce_mark, strlen(nonce_mark)));) {
        buffer_format(out, "%.*s%s", (int)(mark - from), from, nonce);
        from = mark + strlen(nonce_mark);
    }
    buffer_append(out, from, (size_t)(end - from));
}

static bool answer_with_index(HttpResponse *response)
{
    const EmbeddedFile *file = embedded_find(&web_files, "index.html");
    char nonce[NONCE_SIZE];
    if (!choose_nonce(nonce))
        return false;
    // The policy follows the body in one buffer, which the transport frees.
    Buffer built = {0};
    append_with_nonce(&built, file->bytes, file->end, nonce);
    size_t size = built.size;
    buffer_format(&built,
                  "default-src 'none'; script-src 'self'; style-src 'nonce-%s'; img-src data:; connect-src 'self'; "
                  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
                  nonce);
    const char *bytes = buffer_string(&built);
    *response = (HttpResponse){"text/html; charset=utf-8", bytes + size, bytes, size, built};
    return true;
}

bool page_answer(const char *path, HttpResponse *response)
{
    static const char *const assets[][2] = {{"/page.js", "text/javascript; charset=utf-8"},
                                            {"/page.css", "text/css; charset=utf-8"}};
    if (strcmp(path, "/") == 0 || strcmp(path, "/index.html") == 0)
        return answer_with_index(response);
    for (size_t index = 0; index < COUNT_OF(assets); index++) {
        if (strcmp(path, assets[index][0]) == 0) {
            const EmbeddedFile *file = embedded_find(&web_files, path + 1);
            *response = (HttpResponse){assets[index][1], NULL, file->bytes, embedded_size(file)};
            return true;
        }
    }
    return false;
}

// In JSON a `<` can only be inside a string, where its escape means the same and cannot end the element.
static void write_data_element(FILE *out, const char *id, const Buffer *json)
{
    fprintf(out, "<script type=\"application/json\" id=\"%s\">", id);
    const char *from = json->bytes;
    const char *end = from + json->size;
    for (const char *bracket; (bracket = memchr(from, '<', (size_t)(end - from))); from = bracket + 1) {
        fwrite(from, 1, (size_t)(bracket - from), out);
        fputs("\\u003c", out);
    }
    fwrite(from, 1, (size_t)(end - from), out);
    fputs("</script>", out);
}

static void write_data(FILE *out, Profile *profile, const TypingsWriter *typings_writer)
{
    CLEANUP(json_writer_free) JsonWriter document = {0};
    profile_write(profile, &document, NULL, NULL);
    write_data_element(out, "profile", &document.buffer);
    CLEANUP(json_writer_free) JsonWriter typings = {0};
    typings_writer->of_project(&typings, NULL, profile);
    write_data_element(out, "typings", &typings.buffer);
}

bool page_export(const char *path, Profile *profile, const TypingsWriter *typings_writer, Buffer *error)
{
    const EmbeddedFile *page = embedded_find(&web_files, "standalone.html");
    const char *mark = strstr(page->bytes, data_mark);
    char nonce[NONCE_SIZE];
    if (!choose_nonce(nonce)) {
        buffer_format(error, "%s: the system gives no random bytes", path);
        return false;
    }
    CLEANUP(buffer_free) Buffer head = {0};
    append_with_nonce(&head, page->bytes, mark, nonce);
    AtomicFile file;
    if (!atomic_file_open(&file, path, error))
        return false;
    fputs(buffer_string(&head), file.stream);
    write_data(file.stream, profile, typings_writer);
    fputs(mark + strlen(data_mark), file.stream);
    return atomic_file_commit(&file, error);
}
