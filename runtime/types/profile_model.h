// profile_model.h: a profile as plain data. docs/profile-format.md says what each field means.
//
// The engine fills one for a snapshot, and protocol/profile reads, merges and writes them.
//   - Every string but a source is interned in `types`, and NULL is an absent one.
//   - `Place.script` is an index into `scripts`, plus one.
//   - What the document derives (text, signature, frequency) is not stored.
#pragma once

#include "runtime/base/text.h"
#include "runtime/types/type_table.h"

// A position in a source that the script's map names, but that typescope cannot parse. `source` counts from 1, and 0 is
// none.
typedef struct {
    uint32_t source;
    uint32_t line; // From 0, as is the column.
    uint32_t column;
} OriginalPosition;

typedef struct {
    const char *name;
    uint64_t count;
    const Type *type;
} ProfileObserved;

typedef enum {
    PROFILE_SITE_THIS,
    PROFILE_SITE_PARAMETER,
    PROFILE_SITE_ASSIGNMENT,
    PROFILE_SITE_YIELD,
    PROFILE_SITE_THROW,
    PROFILE_SITE_RETURN,
    PROFILE_SITE_KIND_COUNT,
} ProfileSiteKind;

enum { PROFILE_SITE_NAME_LIMIT = 120 }; // In UTF-16 units.

typedef struct {
    ProfileSiteKind kind;
    uint32_t offset;
    const char *name;
    uint32_t argument; // Of a parameter: which argument it is, or is part of.
    bool rest;
    bool destructured;
    bool truncated;
    uint64_t defaulted;
    uint64_t nan;
    OriginalPosition original;
    VECTOR(ProfileObserved) observed;
} ProfileSite;

typedef enum {
    PROFILE_UNINITIALIZED,
    PROFILE_MONOMORPHIC,
    PROFILE_POLYMORPHIC,
    PROFILE_MEGAMORPHIC,
    PROFILE_STATE_COUNT,
} ProfileState;

typedef struct {
    uint32_t offset;
    ProfileState state;
    uint64_t count;
    const Type *targets; // A union of functions.
    OriginalPosition original;
} ProfileCall;

// A layout that an inline cache saw.
typedef struct {
    const char *name;
    const Type *keys; // A TYPE_OBJECT whose fields have positions and no types.
    Place built;
} ProfileShape;

typedef struct {
    uint32_t offset;
    ProfileState state;
    const char *kind;
    const char *name;
    OriginalPosition original;
    VECTOR(ProfileShape) shapes;
} ProfileCache;

// A whole call.
typedef struct {
    const Type *arguments; // A TYPE_ARRAY whose parts are the arguments. It is `truncated` if there were more.
    const Type *result;
    bool threw;
} ProfileSample;

// What the compiler chose to do with a function, or with one of its call sites.
typedef struct {
    uint32_t offset;
    const char *action;
    const char *reason;
} ProfileDecision;

typedef enum {
    PROFILE_FUNCTION_PLAIN,
    PROFILE_FUNCTION_ARROW,
    PROFILE_FUNCTION_METHOD,
    PROFILE_FUNCTION_GETTER,
    PROFILE_FUNCTION_SETTER,
    PROFILE_FUNCTION_CONSTRUCTOR,
    PROFILE_FUNCTION_INITIALIZER,
    PROFILE_FUNCTION_SCRIPT,
    PROFILE_FUNCTION_KIND_COUNT,
} ProfileFunctionKind;

typedef enum { PROFILE_TIER_INTERPRETER, PROFILE_TIER_BASELINE, PROFILE_TIER_COUNT } ProfileTier;

typedef struct {
    const char *name;
    uint32_t start;
    uint32_t end;
    ProfileFunctionKind kind;
    ProfileTier tier;
    bool async;
    bool generator;
    uint32_t hash; // profile_text_hash of its text.
    uint64_t invocations;
    OriginalPosition original;
    VECTOR(ProfileSite) sites;
    VECTOR(ProfileCall) calls;
    VECTOR(ProfileCache) caches;
    VECTOR(ProfileSample) samples;
    VECTOR(ProfileDecision) decisions;
} ProfileFunction;

typedef struct {
    const char *path;
    char *source;
} ProfileOriginal;

typedef enum {
    PROFILE_SCRIPT_CLASSIC,
    PROFILE_SCRIPT_COMMONJS,
    PROFILE_SCRIPT_MODULE,
    PROFILE_SCRIPT_KIND_COUNT,
} ProfileScriptKind;

// One with no function was not recorded: it is an external, listed because a type refers to it.
typedef struct {
    const char *url;
    const char *path; // Below the root, if it lies there.
    const char *sha256;
    char *source;
    ProfileScriptKind kind;
    const char *ran_as; // The name of the generated script that ran in its place, or NULL.
    bool is_built;      // The program made its text, which is therefore left out.
    const Type *exports;
    uint64_t unplaced; // Sites that its originals have no place for, since they are not what was compiled.
    VECTOR(ProfileOriginal) originals;
    VECTOR(ProfileFunction) functions;
} ProfileScript;

typedef VECTOR(ProfileScript) ProfileScripts;

// All zero is an empty profile.
typedef struct {
    TypeTable types;
    const char *root;          // A file URL that ends in a slash.
    bool truncated;            // Some scripts made by eval were left out.
    bool has_all_keys;         // Keys that came from data were kept.
    bool has_eval_source;      // And so was the text of code that the program made.
    VECTOR(const char *) lost; // A sentence for each part of the run that is missing. Sorted, with no duplicates.
    ProfileScripts scripts;
    ProfileScripts generated; // The texts that ran in place of some of them. No Place refers to one.
} Profile;

// The document's words for the model's enumerations.
extern const char *const profile_site_kind_names[PROFILE_SITE_KIND_COUNT];
extern const char *const profile_state_names[PROFILE_STATE_COUNT];
extern const char *const profile_function_kind_names[PROFILE_FUNCTION_KIND_COUNT];
extern const char *const profile_tier_names[PROFILE_TIER_COUNT];
extern const char *const profile_script_kind_names[PROFILE_SCRIPT_KIND_COUNT];

typedef struct {
    uint32_t start, end, sum, length;
} HashedSpan;
typedef VECTOR(HashedSpan) HashedSpans;

// The `hash` of a function of `source`. Given from the last to the first, with one list that starts empty, all the
// functions of a source take one pass over it.
uint32_t profile_text_hash(HashedSpans *later, Text source, uint32_t start, uint32_t end);

// Adds to `lost`.
void profile_add_loss(Profile *profile, const char *sentence);

void profile_function_free(ProfileFunction *function);
void profile_script_free(ProfileScript *script);
void profile_free(Profile *profile);
