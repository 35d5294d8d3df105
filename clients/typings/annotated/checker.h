// checker.h: holds the types that a project writes down against those that a run saw.
//
// It reads TypeScript's annotations and casts, the .d.ts of a JavaScript file, and JSDoc. A finding needs a value that
// was seen and that no reading of the type allows: what was not sampled, or not resolved, is never one.
#pragma once

#include "clients/typings/annotated/stated.h"

typedef struct {
    const char *path;
    uint32_t line; // From 1, as is the column.
    uint32_t column;
    const char *message;
} Disagreement;

// What an annotation makes of a site's hint.
typedef enum { HINT_ADDS, HINT_REPEATS, HINT_CONTRADICTS } HintVerdict;

typedef struct {
    HintVerdict verdict;
    const char *message; // Of a contradiction.
} HintJudgement;

typedef struct {
    size_t judged;
    size_t disagreeing;
    size_t unresolved;        // Of those judged: the whole type was.
    size_t partly_unresolved; // Or a part that met a value.
    size_t unseen;            // Not judged, since no site saw a value.
} CheckCounts;

typedef struct {
    Resolver resolver;
    Project *project;
    ARENA_LIST(Disagreement) disagreements; // Those of one module are in order.
    CheckCounts annotated;
    CheckCounts documented;
    HashMap hints;    // From a ProfileSite.
    HashMap key_uses; // See unlisted_keys.c.
    bool has_key_uses;
} Checker;

void checker_open(Checker *checker, Project *project);
void checker_close(Checker *checker);
// Each module is checked once.
void checker_check(Checker *checker, Module *module);
// Of a site in a module that was checked.
HintJudgement checker_hint(const Checker *checker, const ProfileSite *site);
