// source_hash.c: the hash by which a script is known again.
#include "protocol/profile/profile.h"

// The calls of OpenSSL 1.1 need no providers, whose loading takes half as long as our whole start-up.
#define OPENSSL_API_COMPAT 10101
#include <openssl/sha.h>

void profile_source_hash(Text source, char out[SHA256_TEXT_SIZE])
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    if (!text_is_ascii(source))
        buffer_append_text(&bytes, source);
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256_CTX state;
    SHA256_Init(&state);
    SHA256_Update(&state, bytes.bytes ? bytes.bytes : source.units, bytes.bytes ? bytes.size : source.length);
    SHA256_Final(digest, &state);
    for (size_t index = 0; index < sizeof digest; index++)
        snprintf(out + 2 * index, 3, "%02x", digest[index]);
}
