// settings.h: what the server needs from the program that starts it.
#pragma once

#include "protocol/profile/profile.h"
#include "runtime/base/vector.h"

typedef VECTOR(const char *) StringList;

// Scripts' declarations and JSDoc, as the page gets them: a list of the schema's Feedback.Typings. A client makes
// them. Each function writes the list as the value of `key`, which may be NULL, from a canonical profile.
typedef struct {
    void (*of_url)(JsonWriter *json, const char *key, Profile *profile, const char *url);
    void (*of_hash)(JsonWriter *json, const char *key, Profile *profile, const char *sha256);
    // Of the files that have their source, and are in no package.
    void (*of_project)(JsonWriter *json, const char *key, Profile *profile);
} TypingsWriter;

typedef struct {
    const char *program_path; // NULL for a program that is not a file.
    const char *host;         // With `port`, where to listen unless inspector.open says otherwise.
    int port;
    const StringList *allowed_origins;
    const TypingsWriter *typings;
    bool is_unannounced; // The socket's URL is kept off stderr,
    bool is_unlisted;    // and out of /json/list.
} ServerSettings;
