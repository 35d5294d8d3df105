// native:versions: the version of each library that is linked, under Node's name for it.
#include <ares.h>
#include <brotli/decode.h>
#include <llhttp.h>
#include <nghttp2/nghttp2.h>
#include <openssl/crypto.h>
#include <sqlite3.h>
#include <unicode/uvernum.h>
#include <zlib.h>
#include <zstd.h>

#include "runtime/node/bindings/binding.h"

static Value dotted(Vm *vm, unsigned major, unsigned minor, unsigned patch)
{
    return value_from_cell(string_format(vm, "%u.%u.%u", major, minor, patch));
}

void versions_binding(Vm *vm, Object *exports)
{
    const char *const versions[][2] = {
        {"typescope", TYPESCOPE_VERSION}, {"ares", ARES_VERSION_STR},
        {"icu", U_ICU_VERSION},           {"nghttp2", NGHTTP2_VERSION},
        {"sqlite", SQLITE_VERSION},       {"openssl", OpenSSL_version(OPENSSL_VERSION_STRING)},
        {"uv", uv_version_string()},      {"zlib", ZLIB_VERSION},
        {"zstd", ZSTD_VERSION_STRING},
    };
    for (size_t index = 0; index < COUNT_OF(versions); index++)
        result_put(vm, exports, versions[index][0], value_from_utf8(vm, versions[index][1]));
    uint32_t brotli = BrotliDecoderVersion();
    result_put(vm, exports, "brotli", dotted(vm, brotli >> 24, brotli >> 12 & 0xFFF, brotli & 0xFFF));
    result_put(vm, exports, "llhttp", dotted(vm, LLHTTP_VERSION_MAJOR, LLHTTP_VERSION_MINOR, LLHTTP_VERSION_PATCH));
}
