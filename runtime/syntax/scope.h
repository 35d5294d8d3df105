// scope.h: what outlives a syntax tree: a record of each function, and its scopes and variables.
//
// All of it belongs to one Syntax (parser.h) and lives as long. The generator, and at run time
// lookup by name, TDZ messages and the debugger, rely on these rules:
//   - A scope has a context exactly when its slot_count is not zero. The chain of contexts is the
//     chain of `outer` links, less the scopes without one.
//   - A variable that an inner function, an eval or a lookup by name can reach is in a context.
//   - A function's scopes exist once it has been parsed for compilation, not after the first pass.
#pragma once

#include "runtime/syntax/name.h"

typedef struct FunctionRecord FunctionRecord;
typedef struct Node Node;
typedef struct Scope Scope;
typedef struct Syntax Syntax;

typedef enum {
    VARIABLE_VAR,           // Starts as undefined; but see SCOPE_BODY.
    VARIABLE_FUNCTION,      // Declared by a function at the top of a function, script or eval: like a var.
    VARIABLE_PARAMETER,     // Also when a var or a function declares the name again.
    VARIABLE_CATCH,         // Bound by a catch clause.
    VARIABLE_FUNCTION_NAME, // A function expression's own name. Assigning is ignored, or throws if strict.

    // Lexical declarations.
    VARIABLE_BLOCK_FUNCTION, // Declared by a function in a block, or at the top of a module.
    VARIABLE_LET,
    VARIABLE_CLASS,
    VARIABLE_CONST,  // Also `using`, and a class's name as seen from inside it.
    VARIABLE_IMPORT, // Has a slot in the module's context; what the slot holds is the linker's choice.

    // Implicit variables of the nearest function that is not an arrow (or of the script, module or
    // indirect eval). Each exists only if used, and the function's prologue fills it.
    VARIABLE_ARGUMENTS,       // "arguments"
    VARIABLE_THIS,            // "this". Empty in a derived constructor until super() returns.
    VARIABLE_NEW_TARGET,      // "new.target"
    VARIABLE_ACTIVE_FUNCTION, // ".function", for super().
    VARIABLE_HOME_OBJECT,     // ".home", for super.name.

    VARIABLE_HIDDEN, // No script can name it: Scope.object, and a class member's storage.

    // "#name", in a SCOPE_CLASS_BODY. Always in the context.
    VARIABLE_PRIVATE_FIELD,
    VARIABLE_PRIVATE_METHOD,
    VARIABLE_PRIVATE_GETTER,
    VARIABLE_PRIVATE_SETTER,
    VARIABLE_PRIVATE_ACCESSOR, // Both.
} VariableKind;

typedef enum {
    STORAGE_REGISTER, // Not captured.
    STORAGE_CONTEXT,  // Captured: in `slot` of its scope's context.
    // Declared by a script, or a var or function of a sloppy eval outside any function. A property of
    // the global object, or if variable_is_lexical a global lexical. Listed only to be declared.
    STORAGE_GLOBAL,
    // A var or function of a sloppy direct eval in a function. It belongs to scope_of_vars(scope):
    // it is that scope's variable of this name, or else a property of that scope's `object`.
    STORAGE_CALLER,
} Storage;

struct Variable {
    Name *name;
    Scope *scope;
    Variable *next;          // In its scope, in order of declaration.
    Variable *shadowed;      // The analysis's own.
    uint32_t position;       // Of its name in the first declaration.
    uint32_t initialized_at; // Code before this position may find it empty; zero if none can.
    uint32_t slot;           // For STORAGE_CONTEXT, from zero.
    int32_t register_index;  // Never touched here: for the generator to fill and the debugger to read.
    int32_t parameter_index; // Of the last parameter that is just this name, with no default; or -1.
    VariableKind kind : 8;
    Storage storage : 8;
    bool is_used : 1;         // Something other than its declaration may refer to it.
    bool is_assigned : 1;     // It may change after its initialization. `var x = 1` is an assignment.
    bool starts_empty : 1;    // Some use may check it, so each entry to its scope must store the TDZ marker.
    bool is_static : 1;       // A private name of a static member.
    bool is_annex_b : 1;      // A var only because of a function in a block: a clash with a global lexical is no error.
    bool may_repeat : 1;      // A plain function in a sloppy block, which another such may declare again.
    bool is_simple_catch : 1; // `catch (e)`, which a var may declare again.
};

typedef enum {
    SCOPE_SCRIPT,
    SCOPE_MODULE, // All its variables are in the context.
    SCOPE_EVAL,
    SCOPE_FUNCTION, // Parameters, implicit variables and, unless there is a SCOPE_BODY, the body's declarations.
    // The body of a function whose parameters hold expressions, or a static block. In a function, a
    // VARIABLE_VAR here starts with the value of the parameter (or `arguments`) of its name, if any.
    SCOPE_BODY,
    SCOPE_BLOCK, // Also the head of a loop.
    SCOPE_SWITCH,
    SCOPE_CATCH, // The catch parameter alone.
    SCOPE_WITH,
    SCOPE_CLASS,      // The class's own name, if it has one. Encloses the heritage and the body.
    SCOPE_CLASS_BODY, // Private names and the members' storage.
} ScopeKind;

struct Scope {
    Scope *outer;             // Crosses functions, and leads from a direct eval to its caller.
    FunctionRecord *function; // Whose frame holds its registers.
    Variable *variables;
    Variable *last_variable;

    // A hidden variable in the context, or NULL. Lookup by name asks the object in it before this
    // scope's variables. In a SCOPE_WITH it is the statement's object. In a SCOPE_FUNCTION or
    // SCOPE_BODY that calls a sloppy direct eval, it holds the vars which the eval adds.
    Variable *object;

    // The function declarations to instantiate on entry, in source order, linked by
    // function.next_hoisted. Valid only while the tree lives.
    Node *hoisted_functions;

    Variable **index; // A hash table of the variables, for scopes with many.
    uint32_t index_capacity;
    uint32_t variable_count;
    uint32_t slot_count;
    uint32_t start;
    uint32_t end;
    uint32_t depth; // The number of `outer` links.
    ScopeKind kind : 8;
    bool is_strict : 1;
    bool is_seen_by_eval : 1; // A direct eval stands in it or below it.
    bool has_using : 1;       // It declares something with `using` or `await using`.
    bool has_await_using : 1;
};

typedef enum {
    // Top-level code.
    FUNCTION_SCRIPT,
    FUNCTION_MODULE,
    FUNCTION_EVAL,
    FUNCTION_COMMONJS, // An ordinary function that has no text but its body.

    FUNCTION_NORMAL,
    FUNCTION_ARROW,

    // These have a home object.
    FUNCTION_METHOD,
    FUNCTION_GETTER,
    FUNCTION_SETTER,
    FUNCTION_BASE_CONSTRUCTOR,
    FUNCTION_DERIVED_CONSTRUCTOR,
    FUNCTION_INSTANCE_INITIALIZER, // All the instance fields and private methods of a class.
    FUNCTION_STATIC_INITIALIZER,   // All its static fields, static private methods and static blocks.
} FunctionKind;

// A name that a function, or one inside it, uses without declaring it.
typedef struct {
    Name *name;
    uint32_t position; // Of one use.
    bool is_assigned;
} FreeName;

// All that the first pass keeps of a function.
struct FunctionRecord {
    Syntax *syntax;
    FunctionRecord *parent; // NULL for top-level code.
    Scope *outer_scope;     // Where its closures are made. Set when the parent is parsed for compilation.
    Scope *scope;           // Its outermost scope. Set when it is parsed for compilation.
    void *engine_data;      // Never touched here.

    // Its `name` property wherever the source fixes it: declared, a key ("get size", "#hidden"), the
    // class's, or by `x = function () {}` and the like. NULL if it has none, or the key is computed.
    Name *name;
    Name *inferred_name; // Without a name, what V8 shows in traces: "a.b" for `a.prototype.b = () => {}`. Or NULL.

    FreeName *free_names;
    uint32_t free_name_count;

    uint32_t index;            // In Syntax.functions.
    uint32_t start;            // Of `function`, `async`, `get`, `*`, the key or an arrow's parameters; after `static`.
    uint32_t end;              // After the `}`, or after an arrow's expression.
    uint32_t parameters_start; // Of the `(`, or of an arrow's lone parameter.
    uint32_t body_start;       // Of the `{`, or of an arrow's expression.
    uint32_t text_start;       // What toString shows: start to end, but for a constructor the whole class.
    uint32_t text_end;
    uint32_t created_at;      // Its closures are made no earlier than this position in the parent.
    uint32_t length;          // Its `length` property.
    uint32_t parameter_count; // Without a rest parameter.

    FunctionKind kind : 8;
    bool is_strict : 1;
    bool is_async : 1; // For a module, or a script that may await: it awaits at its top level.
    bool is_generator : 1;
    bool is_declaration : 1;
    bool binds_own_name : 1;            // A named function expression.
    bool has_expression_body : 1;       // An arrow without braces.
    bool has_simple_parameters : 1;     // Only plain names.
    bool has_parameter_expressions : 1; // A default or a computed key.
    bool has_rest_parameter : 1;
    bool is_default_constructor : 1;   // Nobody wrote it. Its range is empty, and so is its tree.
    bool has_instance_initializer : 1; // A constructor whose class has one.
    bool calls_eval : 1;               // It has a direct eval of its own.
    bool contains_eval : 1;            // It or a function inside it has.
};

// The variable that this one scope declares under a name, or NULL. `hash` is text_hash(name).
Variable *scope_find(const Scope *scope, Text name, uint32_t hash);

// Speeds up scope_find, once the scope has all its variables.
void scope_build_index(Scope *scope, Arena *arena);

// The scope that takes a var declared in `scope`. It looks through sloppy evals; NULL or a
// SCOPE_SCRIPT means the global object.
Scope *scope_of_vars(Scope *scope);

// Whether this is the scope that holds the implicit variables of the code in it.
bool scope_has_receiver(const Scope *scope);

// The nearest function around `scope` that has a `this` of its own: no arrow and no direct eval.
FunctionRecord *scope_receiver_function(const Scope *scope);

// How many contexts to go up from the innermost one at `from` to reach that of `to`, which encloses it.
uint32_t scope_context_distance(const Scope *from, const Scope *to);

static inline bool scope_has_context(const Scope *scope)
{
    return scope && scope->slot_count > 0;
}

static inline bool variable_is_lexical(const Variable *variable)
{
    return variable->kind >= VARIABLE_BLOCK_FUNCTION && variable->kind <= VARIABLE_IMPORT;
}

// Assigning to it is a TypeError.
static inline bool variable_is_constant(const Variable *variable)
{
    return variable->kind == VARIABLE_CONST || variable->kind == VARIABLE_IMPORT;
}

// Whether an identifier can stand for it, so that a debugger should list it.
static inline bool variable_is_named_in_source(const Variable *variable)
{
    return variable->kind <= VARIABLE_ARGUMENTS;
}

static inline bool function_is_top_level(const FunctionRecord *function)
{
    return function->kind <= FUNCTION_COMMONJS;
}

static inline bool function_has_home_object(const FunctionRecord *function)
{
    return function->kind >= FUNCTION_METHOD;
}

static inline bool function_is_class_constructor(const FunctionRecord *function)
{
    return function->kind == FUNCTION_BASE_CONSTRUCTOR || function->kind == FUNCTION_DERIVED_CONSTRUCTOR;
}

static inline bool function_is_initializer(const FunctionRecord *function)
{
    return function->kind >= FUNCTION_INSTANCE_INITIALIZER;
}

// Where a function's returns are reported: on its closing brace, or just after an arrow's expression.
static inline uint32_t function_return_position(const FunctionRecord *function)
{
    bool has_brace = !function->has_expression_body && !function_is_top_level(function) &&
                     !function_is_initializer(function) && !function->is_default_constructor;
    return has_brace ? function->end - 1 : function->end;
}
