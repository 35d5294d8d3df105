// generator.h: turns one function's syntax tree into bytecode, in one pass. Shared by generate_*.c.
//
//   - A variable that nothing captures lives in a register, and is used where it is.
//   - Whoever takes temporaries may leave them taken: each expression and statement releases those of
//     its parts.
//   - Every jump goes forwards, but for the LOOP at the end of a loop.
//   - When the C stack runs out, `has_overflowed` is set and the walk unwinds, emitting nonsense that
//     is thrown away.
#pragma once

#include "runtime/bytecode/emitter.h"
#include "runtime/syntax/parser.h"

// Where an expression's value goes. `result` may be a variable that the expression still reads, or that
// must keep its value if it throws, so only the last instruction writes to it. `scratch` is free for
// use until then, and is the same register wherever that is safe.
typedef struct {
    Register result;
    Register scratch;
} Target;

static inline Target temporary_target(Register temporary)
{
    return (Target){temporary, temporary};
}

// A scope that the generator is inside.
typedef struct OpenScope {
    struct OpenScope *outer;
    Scope *scope;
    Register context;    // The innermost context: its own, if it has one.
    Register resources;  // What `using` has declared in it.
    Register first_free; // On entry.
    size_t range;        // In the side table.
} OpenScope;

typedef enum { EXIT_BREAK, EXIT_CONTINUE, EXIT_RETURN } ExitKind;

#define NOT_WRITTEN UINT32_MAX

// A jump out of statements.
typedef struct {
    ExitKind kind;
    const Node *statement; // To break or continue.
    uint32_t offset;       // Of a return's site, or NOT_WRITTEN.
    uint32_t end;          // Where the debugger shows it returning.
    Label detour;          // Where it goes on, once a Control has held it up.
} Exit;

// A statement that exits leave, or code that must run as they pass.
typedef struct Control {
    struct Control *outer;
    const Node *statement; // NULL if it only holds exits up.
    Label break_label;
    Label continue_label;

    bool holds_exits;
    Register value; // What is being returned or thrown.
    Register token; // In a finally block: why it runs. Otherwise NO_REGISTER.
    Label finalizer;
    uint32_t start; // The instructions that it guards.
    VECTOR(Exit) exits;
} Control;

typedef struct {
    Emitter out;
    Vm *vm;
    FunctionRecord *function;
    const FunctionTree *tree;
    OpenScope *scope;
    Control *control;
    Register completion;    // In a script or eval: the value of the last statement. Otherwise NO_REGISTER.
    Label chain_exit;       // Where `?.` goes for undefined and null.
    VECTOR(Node *) spine;   // The links of the left-leaning chains in progress.
    uint32_t this_bound_at; // In a derived constructor: the offset from which super() is sure to have returned.
    bool has_overflowed;
} Generator;

static inline bool generator_overflows(Generator *generator)
{
    generator->has_overflowed |= stack_is_exhausted(generator->vm->c_stack_limit);
    return generator->has_overflowed;
}

static inline bool is_member(const Node *node)
{
    return node->kind == NODE_MEMBER || node->kind == NODE_INDEX || node->kind == NODE_PRIVATE_MEMBER;
}

static inline bool is_pattern(const Node *node)
{
    return node->kind == NODE_ARRAY_PATTERN || node->kind == NODE_OBJECT_PATTERN;
}

// generate_function.c

// Gives `code` its bytecode, and tells the hooks. Throws only for lack of stack.
Value generate_function(Vm *vm, Code *code, const FunctionTree *tree);
// Made on first use. Something that the script reaches must then hold it.
Code *code_for_function(Vm *vm, Script *script, FunctionRecord *function);
void emit_closure(Generator *generator, FunctionRecord *function, Register result);
void emit_this_site(Generator *generator, Register receiver);

// generate_scope.c

ContextLayout *layout_for_scope(Vm *vm, Script *script, Scope *scope);
Register current_context(const Generator *generator);
void place_variable(Generator *generator, Variable *variable, Register home);
// These take NULL for a scope that declares nothing. Entering is opening, then hoisting.
void open_scope(Generator *generator, OpenScope *open, Scope *scope);
void hoist_functions(Generator *generator, const Scope *scope);
void enter_scope(Generator *generator, OpenScope *open, Scope *scope);
void renew_scope(Generator *generator, const OpenScope *open); // As if it were left and entered again.
void leave_scope(Generator *generator, OpenScope *open);

// These two make no checks of their own. The result is the variable's register, or else `spare`, which
// may be NO_REGISTER for a new one.
Register read_variable(Generator *generator, const Variable *variable, Register spare);
void write_variable(Generator *generator, const Variable *variable, Register value);
Register read_reference(Generator *generator, const Node *name, Register spare, bool may_be_missing);
Register resolve_name(Generator *generator, const Node *name); // What holds a dynamic name.
void read_resolved(Generator *generator, const Node *name, Register holder, Register result, bool may_be_missing);
void assign_name(Generator *generator, const Node *name, Register holder, Register value);
void initialize_name(Generator *generator, const Node *name, Register value);
void bind_this(Generator *generator, const Node *this_node, Register value);
void copy_block_function(Generator *generator, const Node *declaration);

// generate_expression.c

void generate_to(Generator *generator, Node *node, Target target);
void generate_into(Generator *generator, Node *node, Register temporary);
Register generate_temporary(Generator *generator, Node *node); // Always a new register.
Register generate_value(Generator *generator, Node *node);     // Perhaps a variable's: do not write to it.
Register generate_value_or_into(Generator *generator, Node *node, Register temporary);
void generate_effect(Generator *generator, Node *node);
Target variable_target(Generator *generator, Register variable);
// `value`, or a copy if it is a variable's register that one of the `later` expressions may assign.
Register keep_across(Generator *generator, Register value, Node *const *later, uint32_t count);
// A literal's value, but for a string's; or VALUE_EMPTY.
Value constant_value(const Node *node);
void emit_arithmetic(Generator *generator, const Node *operation, Register result, Register left, Node *right);
// Names an anonymous function or class after the key in `key`.
void generate_named(Generator *generator, Node *node, Register key, Register temporary);
uint32_t next_token_offset(const Generator *generator, uint32_t offset);
uint32_t end_with_parenthesis(const Generator *generator, const Node *node);

// generate_condition.c

bool is_comparison(const Node *node);
void generate_branch(Generator *generator, Node *node, bool jump_if, Label label);
void branch_if_strictly_equal(Generator *generator, Register left, Node *right, Label label);
void emit_short_circuit(Generator *generator, Operator operation, Register left, Label label);
void generate_boolean(Generator *generator, Node *node, Register result);
// With NO_REGISTER in `target`, these two are for effect only.
void generate_logical(Generator *generator, Node *node, Target target);
void generate_conditional(Generator *generator, Node *node, Target target);

// generate_chain.c

void generate_chain(Generator *generator, Node *node, Target target);
void generate_optional_chain(Generator *generator, Node *node, Target target);
void generate_delete(Generator *generator, Node *operand, Register result);

// generate_call.c

Node *call_operand(const Node *call); // What is evaluated first, if it is an ordinary expression.
void generate_call(Generator *generator, Node *node, Register operand, Register result);
void generate_new(Generator *generator, Node *node, Register result);
void generate_super_call(Generator *generator, Node *node, Target target);
void generate_intrinsic(Generator *generator, Node *node, Register result);
void push_operands(Generator *generator, Node *const *nodes, uint32_t count);

// generate_assignment.c

typedef enum {
    BIND_ASSIGN,
    BIND_INITIALIZE,
    BIND_PARAMETER,
    BIND_UNRECORDED, // Initializes, and has no site: a catch parameter, or one that nobody wrote.
} BindMode;

// How the names in a pattern get their values.
typedef struct {
    BindMode mode;
    uint32_t argument; // These two are for the sites of parameters.
    bool is_rest;
    bool is_destructured;
} Binding;

// A reference that has been evaluated, and may now be read and written.
typedef struct {
    Node *node;
    Binding binding;
    Register object; // Or what holds a dynamic name.
    Register key;
    Register receiver; // For `super`.
    const Name *name;  // A key that is known and is no index, in place of `key`.
} Place;

const Name *named_key(Generator *generator, const Node *key);                         // Or NULL.
Place member_place(Generator *generator, Node *member, Register object, Node *later); // No object for `super`.
Place prepare_place(Generator *generator, Node *node, Binding binding, Node *later);
void emit_get_named(Generator *generator, Register result, Register object, const Name *name);
void read_member(Generator *generator, const Place *place, Register result);
Register place_register(const Place *place); // Where a value may be put directly, or NO_REGISTER.
void write_place(Generator *generator, const Place *place, Register value);
Site *mark_binding_site(Generator *generator, const Place *place, SiteKind kind, Register value);
Register generate_store(Generator *generator, Node *target, Binding binding, Node *value, uint32_t position);
Register generate_assignment(Generator *generator, Node *node);
Register generate_update(Generator *generator, Node *node, bool needs_value);

// generate_pattern.c

// `value` must be a temporary if the element has a default. `source` is what errors quote, or NULL.
void bind_element(Generator *generator, Node *element, Binding binding, Register value);
void generate_pattern(Generator *generator, Node *pattern, Binding binding, Register value, const Node *source);

// generate_literal.c

void generate_array(Generator *generator, NodeList elements, Target target);
void generate_spread_arguments(Generator *generator, NodeList arguments, Register array);
void generate_object(Generator *generator, Node *node, Target target);
void generate_template(Generator *generator, Node *node, Target target);
void generate_regexp(Generator *generator, const Node *node, Register result);
void generate_bigint(Generator *generator, const Node *node, Register result);
Register emit_template_object(Generator *generator, const Node *template);
Register generate_key(Generator *generator, const Node *property); // Converted, in a new register.
void generate_method(Generator *generator, const Node *property, Register home, bool is_enumerable);

// generate_class.c

void generate_class(Generator *generator, Node *node, Register name, Target target); // `name` may be NO_REGISTER.
void generate_initializer_body(Generator *generator);
void emit_initialize_instance(Generator *generator, Register constructor, Register instance);

// generate_statement.c, generate_loop.c and generate_switch.c

void generate_statement(Generator *generator, Node *node);
void generate_statements(Generator *generator, NodeList statements);
void generate_scope_body(Generator *generator, NodeList statements); // Of the innermost scope, with its disposal.
void generate_covered(Generator *generator, Node *statement, uint32_t start);
void clear_completion(Generator *generator);
void generate_loop(Generator *generator, Node *node);
void generate_for_each(Generator *generator, Node *node);
void generate_switch(Generator *generator, Node *node);

// generate_control.c

void push_control(Generator *generator, Control *control, const Node *statement);
void hold_exits(Generator *generator, Control *control);
void pop_control(Generator *generator, Control *control);
void emit_exit(Generator *generator, Exit exit, Register value);
void mark_return(Emitter *out, Exit exit, Register value);
void emit_return_this(Generator *generator); // From a derived constructor.
void emit_unwritten_return(Generator *generator, Register value);
void emit_constructor_returns(Generator *generator, Control *control);
void generate_try(Generator *generator, Node *node);

// After a control around an iteration is popped: closes the iterator for exceptions, for each exit that
// was held up, and at its break label. Those that finish go to `done`.
void emit_iterator_exits(Generator *generator, Control *control, Register iteration, bool is_async, Label done);

// Around the code of the innermost scope. They do nothing unless it has `using`.
void begin_disposal(Generator *generator, Control *control, const Scope *scope);
void end_disposal(Generator *generator, Control *control, const Scope *scope);
void emit_add_resource(Generator *generator, DeclarationKind kind, Register value);

// generate_coroutine.c

void generate_yield(Generator *generator, Node *node, Target target);
void generate_yield_star(Generator *generator, Node *node, Register result);
void emit_async_iterator_open(Generator *generator, Register iteration, Register iterable);
void emit_async_iterator_step(Generator *generator, Register result, Register iteration, Label done);
void emit_iterator_return(Generator *generator, Register iterator, bool is_async, bool drops_errors);
