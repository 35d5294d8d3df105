// internal.h: what the steps of a projection share. "Ran" is the side of the rewritten text.
#pragma once

#include "protocol/profile/projection/alignment.h"
#include "protocol/profile/projection/landmarks.h"
#include "protocol/profile/projection/projection.h"
#include "runtime/base/lossless.h"
#include "runtime/types/syntax_kinds.h"

typedef struct {
    char *path; // Absolute.
    Text text;
    ParsedFile parsed;
    ProfileScriptKind kind;
    char sha256[SHA256_TEXT_SIZE];
    uint32_t source_number; // In the source map, from 1.
    bool is_kept;
    bool may_be_stale; // It may have been edited since it was compiled.
} Original;

// One function of either side. Its FunctionRecord's `engine_data` points here.
typedef struct Pairing {
    const FunctionRecord *record;
    uint32_t original; // Of an original function: which file it is in.
    uint32_t return_count;
    bool uses_this;

    // Of an original function. A compiler may spread it over several; all are NULL if it was not found.
    struct Pairing *body;    // Holds its statements.
    struct Pairing *counter; // Is entered once for each call.
    struct Pairing *face;    // Is what callers get, and returns what they see.
    bool has_own_exits;      // The body's `return` and `yield` give the original's values, unlike a state machine's.
    bool is_stale;
    uint32_t name_count;
    uint32_t found_name_count;

    // Of a function that ran.
    struct Pairing *owner;
    struct Pairing *next_of_name;
    uint64_t best_score;
} Pairing;

typedef VECTOR(Pairing) Pairings;

struct Projection {
    VECTOR(Original) originals;
    ParsedFile ran;
    Landmarks original_landmarks; // Of all the originals, one after another.
    Landmarks ran_landmarks;      // Less those with a name that no original has.
    Sequence original_sequence;
    Sequence ran_sequence;
    Pairings original_functions;
    Pairings ran_functions;
    bool is_identity; // It has only `originals`, which is the script itself.
    bool has_failed;  // The originals are not what the script was made from.
};

static inline Pairing *pairing_of(const FunctionRecord *record)
{
    return record->engine_data;
}

// originals.c. Fills `originals`. The map is left with mappings only if they are for the text that ran.
void originals_find(Projection *projection, const RanScript *script, SourceMap *map);
void originals_add_self(Projection *projection, const RanScript *script);
// hints.c. Makes the two sequences, with the pairs that the map gives. Returns whether the map can be believed.
bool sequences_prepare(Projection *projection, const SourceMap *map);
// functions.c, after the alignment.
void functions_pair(Projection *projection);

// transfer.c. Fills one script for each original, with types that still have the places of the text that ran.
// `default_exports` gets the type of each one's `export default`, where a site saw it.
uint64_t transfer_script(const Projection *projection, Profile *profile, const ProfileScript *ran, ProfileScript *outs,
                         const Type **default_exports);
const char *function_name_in(TypeTable *table, const FunctionRecord *record);

// exports.c. One script of a profile that has been projected.
typedef struct {
    const Original *original; // NULL if the script was not rewritten.
    const Type *default_export;
} ExportSource;

// Completes each original's `exports` from its syntax. There is a source for each script.
void exports_complete(Profile *profile, const ExportSource *sources);
