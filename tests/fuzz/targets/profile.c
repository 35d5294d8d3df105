// A profile file. What is accepted must be written as a file that opens again, and must merge.
#include "tests/fuzz/fuzz.h"

#include "protocol/profile/profile.h"
#include "runtime/types/type_text.h"

static Buffer write_document(Profile *profile)
{
    JsonWriter json = {0};
    profile_write(profile, &json, NULL, NULL);
    return json.buffer;
}

// Writing has made each site's text within the usual limit. These are the other ways to ask for one.
static void make_type_texts(Profile *profile)
{
    enum { TIGHT_LIMIT = 10, WIDE_LIMIT = 2000 };
    CLEANUP(buffer_free) Buffer text = {0};
    VECTOR_FOR_EACH (script, &profile->scripts) {
        VECTOR_FOR_EACH (function, &script->functions) {
            type_text_append_signature(&text, profile, function, TIGHT_LIMIT);
            VECTOR_FOR_EACH (site, &function->sites)
                type_text_append(&text, profile, profile_site_type(profile, site), WIDE_LIMIT);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    CLEANUP(buffer_free) Buffer error = {0};
    CLEANUP(profile_free) Profile profile = {0};
    if (!profile_parse(&profile, (const char *)data, size, &error)) {
        FUZZ_CHECK(error.size > 0 && profile.scripts.count == 0);
        return 0;
    }
    CLEANUP(buffer_free) Buffer written = write_document(&profile);
    CLEANUP(profile_free) Profile reopened = {0};
    FUZZ_CHECK(profile_parse(&reopened, written.bytes, written.size, &error));

    profile_merge(&profile, &reopened);
    profile_canonicalize(&profile);
    make_type_texts(&profile);
    CLEANUP(buffer_free) Buffer merged = write_document(&profile);
    CLEANUP(profile_free) Profile merged_reopened = {0};
    FUZZ_CHECK(profile_parse(&merged_reopened, merged.bytes, merged.size, &error));
    return 0;
}
