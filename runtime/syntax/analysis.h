// analysis.h: from a bare tree to scopes, variables and resolved names. Private to runtime/syntax.
//
// A function is walked twice. The first walk, over statements only, makes its scopes and declares all
// their variables, since a name may be used before its declaration. The second resolves each use.
//
// Neither searches a scope. Entering one pushes each of its variables on its Name's `visible` stack,
// and leaving pops them, so a lookup is one load. Outside an analysis every such stack is empty.
#pragma once

#include "runtime/syntax/known_names.h"
#include "runtime/syntax/parser.h"

// What the analysis of one function keeps while it is under way.
typedef struct FunctionAnalysis {
    struct FunctionAnalysis *outer;
    struct FunctionAnalysis *receiver; // Holds the implicit variables. NULL if that function is outside the tree.
    FunctionTree *tree;
    bool arguments_escape;
} FunctionAnalysis;

typedef struct {
    Syntax *syntax;
    const KnownNames *names;
    const void *stack_limit;
    ParseError *error;

    bool allows_undeclared_exports;

    Arena *arena;       // For scopes and variables.
    bool is_summary;    // Only the errors and the free names are wanted.
    Scope *outer_scope; // Around the tree: searched by name, and never changed.
    Scope *scope;
    Scope *dynamic_scope; // The innermost that has an `object`, within the tree.
    FunctionAnalysis *function;
    Node **hoisted_end; // Where the next hoisted function of the scope being declared is linked.
    VECTOR(FreeName) free_names;
} Analyzer;

// For the first pass: finds the function's declaration errors and fills in its record's free names,
// with no knowledge of the code around it. Its scopes are made in `scratch`, and are of no later use.
bool analysis_summarize(Analyzer *analyzer, FunctionTree *tree, Arena *scratch);

// For compilation: makes scopes that last, and resolves every name.
bool analysis_complete(Analyzer *analyzer, FunctionTree *tree, Scope *outer_scope);

// analysis_scopes.c
// Makes a scope inside the current one, and enters it.
Scope *analysis_open_scope(Analyzer *analyzer, ScopeKind kind, uint32_t start, uint32_t end);
// These three do nothing with NULL.
void analysis_enter_scope(Analyzer *analyzer, Scope *scope);
void analysis_leave_scope(Analyzer *analyzer, Scope *scope);
// Leaves for the last time: all uses are known, so the slots can be numbered.
void analysis_close_scope(Analyzer *analyzer, Scope *scope);
// `scope` is entered, but need not be the innermost.
Variable *analysis_add_variable(Analyzer *analyzer, Scope *scope, Name *name, VariableKind kind, uint32_t position);
Variable *analysis_add_hidden(Analyzer *analyzer, uint32_t position);
void analysis_fail(Analyzer *analyzer, uint32_t position, const char *message, const Name *name);
void analysis_fail_redeclared(Analyzer *analyzer, const Variable *existing, uint32_t position);
// Reports the overflow if there is one.
bool analysis_has_stack(Analyzer *analyzer, const Node *node);

// analysis_declare.c. Each declares into the current scope.
void analysis_declare_parameters(Analyzer *analyzer, const FunctionTree *tree);
void analysis_declare_body(Analyzer *analyzer, NodeList statements);
void analysis_declare_class_members(Analyzer *analyzer, NodeList members);

// analysis_names.c
typedef enum { USE_READ, USE_WRITE } Use;

void analysis_resolve_name(Analyzer *analyzer, Node *node, Use use);
// A read of `arguments` that lets nothing else get hold of it.
void analysis_resolve_contained(Analyzer *analyzer, Node *node);
// The name in a declaration, which is initialized rather than assigned.
void analysis_bind(Node *identifier, Variable *variable);
// A function without a tree uses the names that its record lists.
void analysis_use_free_names(Analyzer *analyzer, const FunctionRecord *record);
void analysis_note_direct_eval(Analyzer *analyzer, uint32_t position);
void analysis_expose_to_eval(Analyzer *analyzer);
// Declares it if the current receiver has such a variable and nothing hides it. Otherwise NULL.
Variable *analysis_implicit_variable(Analyzer *analyzer, Name *name);

// analysis_walk.c
void analysis_walk(Analyzer *analyzer, Node *node);
void analysis_walk_list(Analyzer *analyzer, NodeList list);
void analysis_walk_binding(Analyzer *analyzer, Node *target);

// analysis.c
void analysis_walk_function(Analyzer *analyzer, Node *node);
void analysis_walk_class(Analyzer *analyzer, Node *node);

// For Variable.initialized_at: no position proves that the variable has its value.
#define NEVER_PROVEN UINT32_MAX
