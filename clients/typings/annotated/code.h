// code.h: the walk over a TypeScript file that ran, as its two halves see it: code.c and casts.c.
#pragma once

#include "clients/typings/annotated/claim.h"

// A site, with the function that it is in.
typedef struct {
    const ProfileFunction *function;
    const ProfileSite *site;
} Recorded;

typedef struct {
    Checker *checker;
    Module *module;
    TypeFile *file;
    const void *stack_limit;
    HashMap sites;  // From a kind and an offset in the present text, to a Recorded.
    HashMap casts;  // See casts.c.
    HashMap claims; // From a Variable, or a class and a field's name, to the Claim that its assignments go to.
    ARENA_LIST(Claim *) open_claims;
    ARENA_LIST(const Annotation *) overloads;
} CodeCheck;

// Both are NULL if nothing was recorded there.
Recorded code_site(const CodeCheck *check, ProfileSiteKind kind, uint32_t offset);
// An object literal may be filled in by the statements that follow, which a second sample of it then shows.
bool code_fills_in(const CodeCheck *check, const Stated *stated, const Node *value, Recorded recorded);

// casts.c. Each cast is judged once, by the first of these that finds it.
void casts_index(CodeCheck *check);
// Those of a value that went straight to a site.
void casts_check_at(CodeCheck *check, const Node *value, Recorded recorded);
// Those of a call's arguments.
void casts_check_arguments(CodeCheck *check, const SourceFunction *caller, const Node *call);
// Those of a function's parameters, where every call reaches them.
void casts_check_parameters(CodeCheck *check, const SourceFunction *function);
// Counts the rest.
void casts_finish(CodeCheck *check);
