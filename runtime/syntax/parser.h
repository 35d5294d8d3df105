// parser.h: source text to syntax trees, one function at a time.
//
// syntax_parse reads the whole source and finds every early error, but returns a tree only for the
// top-level code. Of each function inside it keeps a FunctionRecord. syntax_parse_function reads one
// such function again when it is needed, and steps over the functions inside that one, so each
// character is read about twice however deep it lies.
#pragma once

#include "runtime/syntax/ast.h"
#include "runtime/syntax/line_table.h"
#include "runtime/syntax/module_entries.h"
#include "runtime/syntax/parse_error.h"

typedef enum {
    GOAL_SCRIPT,
    GOAL_MODULE,
    GOAL_COMMONJS, // The body of a function with `parameter_names`.
    GOAL_EVAL,     // Direct if there is a `caller_scope`.
    // For the Function constructors. The source is the whole text, `function anonymous(a\n) {\nb\n}`,
    // async or a generator as need be. The result is a script of one EXPRESSION_STATEMENT, a FUNCTION
    // that does not bind its name.
    GOAL_FUNCTION_CONSTRUCTOR,
} ParseGoal;

// All zero parses a sloppy script.
typedef struct {
    ParseGoal goal;
    const void *stack_limit; // See stack_is_exhausted.

    const char *const *parameter_names; // GOAL_COMMONJS: ASCII.
    uint32_t parameter_count;

    // GOAL_EVAL: the innermost scope at the call. It decides strictness, and whether new.target, super,
    // `arguments` and each private name are allowed. Its Syntax must outlive the new one.
    Scope *caller_scope;

    uint32_t parameters_end; // GOAL_FUNCTION_CONSTRUCTOR: the offset of the `)` that must end the parameters.

    bool is_strict;                // Strict even without a directive.
    bool allow_natives;            // `%Name(arguments)` is an INTRINSIC.
    bool allow_top_level_await;    // In a script or eval. The top-level record's is_async tells if it does.
    bool allow_undeclared_exports; // They were types. Their entries have no variable.
    bool keep_all_trees;           // Every function has its tree and its scopes at once.
    bool collect_comments;
} ParseOptions;

// The range includes the delimiters, but not the end of the line.
typedef struct {
    uint32_t start;
    uint32_t end;
    bool is_block;
} Comment;

// All that is kept of one script.
struct Syntax {
    Text source; // Borrowed: it must neither move nor be freed while the Syntax lives.

    // Every function, in order of `start`, so each comes before those inside it. The first is the
    // top-level code; for a script, its scope lists the globals to declare.
    VECTOR(FunctionRecord *) functions;

    ModuleEntries module;     // GOAL_MODULE.
    VECTOR(Comment) comments; // With collect_comments, in order.
    Text source_url;          // From the last `//# sourceURL=`, or empty.
    Text source_mapping_url;  // Likewise.
    NameTable names;

    // The rest is the parser's own.
    Arena arena;
    LineTable lines;
    struct KnownNames *known_names;
    bool is_checked; // The first pass is over.
    bool is_module;
    bool allow_natives;
};

// One parse's nodes. Free it as soon as the bytecode is made.
typedef struct {
    FunctionTree *root;
    Arena arena;
} SyntaxTree;

// On failure, returns NULL, fills `error` and leaves nothing to free.
Syntax *syntax_parse(Text source, const ParseOptions *options, SyntaxTree *tree, ParseError *error);

// The tree of a function whose parent has been parsed for compilation, so that it has an
// outer_scope. Not for top-level code or an initializer. It can fail only by stack overflow, and may
// then be tried again. Each call makes new scopes, laid out the same.
bool syntax_parse_function(FunctionRecord *function, const void *stack_limit, SyntaxTree *tree, ParseError *error);

// Built on first use.
const LineTable *syntax_lines(Syntax *syntax);

void syntax_tree_free(SyntaxTree *tree);
void syntax_free(Syntax *syntax);
