// claim.h: what the checker's parts share. A claim is one written type, with the values that it must allow.
#pragma once

#include "clients/typings/annotated/checker.h"

#define CHECKER_ARENA(checker) RESOLVER_ARENA(&(checker)->resolver)
#define CHECKER_TYPES(checker) (&(checker)->project->profile->types)

// judge.c
typedef struct {
    const Type *misfits; // The members of what was seen that do not fit.
    const char *reason;  // Where inside the first of them, as "size was string". Or NULL.
    bool is_sampled;     // Only a sample shows it, so other values of the same name may have fitted.
    bool is_inside;      // It is in what they hold, which may have changed since the site saw them.
    bool met_unresolved;
    bool says_more; // What was seen tells more than the type does.
} Judgement;

Judgement judge(Checker *checker, const Stated *stated, const Type *seen, bool forgives_missing);
// Whether some member of `seen` is of the right sort, whatever is inside it.
bool judge_may_fit(Checker *checker, const Stated *stated, const Type *seen);

// unlisted_keys.c: the ways in which the project gives an object a key that a sample of it would not list.
typedef enum {
    KEY_HIDDEN = 1,   // It is defined, and so perhaps not enumerable, or is on an object that serves as a prototype.
    KEY_ASSIGNED = 2, // After construction, perhaps to an array or to an instance that was not sampled again.
} KeyUse;

bool key_is_used(Checker *checker, const char *key, unsigned uses);

// claim.c
typedef struct {
    Checker *checker;
    const TypeFile *file;
    uint32_t position;
    const char *statement; // As "variable size is declared as number".
    const Stated *stated;
    bool allows_undefined; // As an optional parameter does.
    bool forgives_missing;
    bool ignores_contents;
    bool is_awaited;   // It speaks of what an async function's promise gives.
    bool leaves_hints; // Its sites are somewhere else than it is.
    bool is_assertion; // It is a cast, which no hint repeats.

    // The rest grows.
    Judgement found;
    bool has_seen;
    uint64_t hits;
    uint64_t misses;
    bool misses_are_bound;
    bool may_be_later; // The reason is from a site that samples its objects again.
    ARENA_LIST(const ProfileSite *) contradicting;
} Claim;

// Values of which there is no count.
void claim_see(Claim *claim, const Type *seen);
// A site of `function`, which may be NULL. What only calls that threw brought there is left out.
void claim_see_site(Claim *claim, const ProfileFunction *function, const ProfileSite *site);
// An argument, or with `is_rest` the list of all from there on. With `as_passed`, a default is not a part of it.
void claim_see_argument(Claim *claim, const ProfileFunction *function, uint32_t index, bool is_rest, bool as_passed);
// What a function returned and yielded. The claim's type is the one written for its result.
void claim_see_result(Claim *claim, const ProfileFunction *function);
// Counts it, and reports it if it was contradicted.
void claim_close(Claim *claim);

// checker.c
PRINTF_LIKE(2, 3) const char *checker_format(Checker *checker, const char *format, ...);
// A piece of the file for a message: short, and on one line.
const char *checker_quote(Checker *checker, const TypeFile *file, uint32_t start, uint32_t end);
const char *checker_type_text(Checker *checker, const Type *type);
void checker_report(Checker *checker, const char *path, const LineTable *lines, Text text, uint32_t position,
                    const char *message);

// signatures.c: a function against FUNCTION nodes of one file, of which each call must fit one.
void check_signatures(Checker *checker, const LazyType *signatures, size_t count, Callee callee, const char *name);
// Only the whole calls, as for the overloads of a function that has annotations of its own.
void check_overloads(Checker *checker, const LazyType *signatures, size_t count, const ProfileFunction *function,
                     const char *name);

// One for each place where types are written: code.c, declared.c and documented.c.
void check_code(Checker *checker, Module *module, TypeFile *file);
void check_declared(Checker *checker, Module *module, TypeFile *file);
void check_documented(Checker *checker, Module *module);
