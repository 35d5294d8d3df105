// ast.h: the syntax tree of one function, with every name resolved.
//
//   - A tree is temporary. The names, variables, scopes and function records it points to are not.
//   - A node is allocated only as large as its kind needs: read no other member of the union, and
//     never copy a Node.
//   - Positions are UTF-16 offsets in the source. A node's range leaves out its own parentheses.
//   - Chains lean left (`a + b + c`, `a.b().c()`) and may be 100,000 long. A walk must loop down
//     ast_chain_operand, or check the stack.
#pragma once

#include "runtime/base/buffer.h"
#include "runtime/syntax/scope.h"

// One row for each kind: its name, its member of Node's union, and its children in source order.
// `?` in a comment marks a child that may be NULL.
#define NODE_KINDS(X)                                                                                                \
    /* Names. All four carry a Reference. */                                                                         \
    X(IDENTIFIER, reference, )   /* A use, or a binding in a declaration or pattern. */                              \
    X(PRIVATE_NAME, reference, ) /* The key of a PRIVATE_MEMBER, PRIVATE_IN or CLASS_MEMBER. */                      \
    X(THIS, reference, )                                                                                             \
    X(NEW_TARGET, reference, )                                                                                       \
    /* Literals. */                                                                                                  \
    X(NULL, nothing, )                                                                                               \
    X(TRUE, nothing, )                                                                                               \
    X(FALSE, nothing, )                                                                                              \
    X(NUMBER, number, )                                                                                              \
    X(STRING, string, )                                                                                              \
    X(BIGINT, bigint, )                                                                                              \
    X(REGEXP, regexp, )                                                                                              \
    X(TEMPLATE, template_literal, LIST(template_literal.strings) LIST(template_literal.expressions))                 \
    X(TEMPLATE_STRING, template_string, )                                                                            \
    X(ARRAY, list, LIST(list))  /* Expressions, SPREADs and HOLEs. */                                                \
    X(OBJECT, list, LIST(list)) /* PROPERTYs and SPREADs. */                                                         \
    X(HOLE, nothing, )                                                                                               \
    X(SPREAD, operand, CHILD(operand))                                                                               \
    X(PROPERTY, property, CHILD(property.key) CHILD(property.value))                                                 \
    X(FUNCTION, function, ) /* An expression, arrow, method or accessor. */                                          \
    X(CLASS, class_literal, CHILD(class_literal.heritage) LIST(class_literal.members))                               \
    X(CLASS_MEMBER, property, CHILD(property.key) CHILD(property.value))                                             \
    /* Properties and calls. */                                                                                      \
    X(MEMBER, member, CHILD(member.object))                           /* object.name */                              \
    X(INDEX, member, CHILD(member.object) CHILD(member.key))          /* object[key] */                              \
    X(PRIVATE_MEMBER, member, CHILD(member.object) CHILD(member.key)) /* object.#key */                              \
    X(SUPER, super, )                                                 /* Only as the object of a MEMBER or INDEX. */ \
    X(CALL, call, CHILD(call.callee) LIST(call.arguments))            /* Arguments may be SPREADs. */                \
    X(NEW, call, CHILD(call.callee) LIST(call.arguments))                                                            \
    X(SUPER_CALL, super, LIST(super.arguments))                                                                      \
    X(TAGGED_TEMPLATE, binary, CHILD(binary.left) CHILD(binary.right)) /* The tag and a TEMPLATE. */                 \
    X(OPTIONAL_CHAIN, operand, CHILD(operand))                     /* Where the is_optional links in it jump to. */  \
    X(IMPORT_CALL, binary, CHILD(binary.left) CHILD(binary.right)) /* import(left, right?) */                        \
    X(IMPORT_META, nothing, )                                                                                        \
    X(INTRINSIC, intrinsic, LIST(intrinsic.arguments)) /* %name(arguments) */                                        \
    /* Operators; see Node.operation. */                                                                             \
    X(UNARY, operand, CHILD(operand))                                                                                \
    X(UPDATE, operand, CHILD(operand)) /* ++ and --; see is_prefix. */                                               \
    X(BINARY, binary, CHILD(binary.left) CHILD(binary.right))                                                        \
    X(LOGICAL, binary, CHILD(binary.left) CHILD(binary.right))    /* && || ?? */                                     \
    X(PRIVATE_IN, binary, CHILD(binary.left) CHILD(binary.right)) /* #left in right */                               \
    X(CONDITIONAL, branch, CHILD(branch.test) CHILD(branch.consequent) CHILD(branch.alternate))                      \
    /* The target of an ASSIGN, an UPDATE or a for-in or for-of is an IDENTIFIER, MEMBER, INDEX or */                \
    /* PRIVATE_MEMBER; a pattern where the language allows one; or, in sloppy code, a CALL, which */                 \
    /* is evaluated and then throws a ReferenceError. */                                                             \
    X(ASSIGN, assignment, CHILD(assignment.target) CHILD(assignment.value))                                          \
    X(SEQUENCE, list, LIST(list))                                                                                    \
    X(YIELD, operand, CHILD(operand)) /* operand? */                                                                 \
    X(YIELD_STAR, operand, CHILD(operand))                                                                           \
    X(AWAIT, operand, CHILD(operand))                                                                                \
    /* Patterns, for bindings and assignments alike. An element is a target or a DEFAULT. */                         \
    X(ARRAY_PATTERN, list, LIST(list))  /* Elements and HOLEs, then perhaps a REST. */                               \
    X(OBJECT_PATTERN, list, LIST(list)) /* PROPERTYs whose values are elements, then perhaps a REST. */              \
    X(DEFAULT, assignment, CHILD(assignment.target) CHILD(assignment.value))                                         \
    X(REST, operand, CHILD(operand))                                                                                 \
    /* Declarations. */                                                                                              \
    X(DECLARATION, declaration, LIST(declaration.declarators))                                                       \
    X(DECLARATOR, assignment, CHILD(assignment.target) CHILD(assignment.value)) /* value? */                         \
    X(FUNCTION_DECLARATION, function, CHILD(function.binding))                                                       \
    X(CLASS_DECLARATION, assignment, CHILD(assignment.target) CHILD(assignment.value)) /* A CLASS. */                \
    X(IMPORT, list, LIST(list)) /* The IDENTIFIERs it binds. Does nothing when run. */                               \
    /* operand? is a declaration. `export default 1` holds `const *default* = 1`. */                                 \
    X(EXPORT, operand, CHILD(operand))                                                                               \
    /* Statements. */                                                                                                \
    X(EMPTY, nothing, )                                                                                              \
    X(DEBUGGER, nothing, )                                                                                           \
    X(EXPRESSION_STATEMENT, operand, CHILD(operand))                                                                 \
    X(BLOCK, block, LIST(block.statements))                                                                          \
    X(IF, branch, CHILD(branch.test) CHILD(branch.consequent) CHILD(branch.alternate)) /* alternate? */              \
    X(WHILE, loop, CHILD(loop.test) CHILD(loop.body))                                                                \
    X(DO_WHILE, loop, CHILD(loop.body) CHILD(loop.test))                                                             \
    X(FOR, loop, CHILD(loop.initializer) CHILD(loop.test) CHILD(loop.update) CHILD(loop.body))                       \
    X(FOR_IN, for_each, CHILD(for_each.target) CHILD(for_each.subject) CHILD(for_each.body))                         \
    X(FOR_OF, for_each, CHILD(for_each.target) CHILD(for_each.subject) CHILD(for_each.body))                         \
    X(SWITCH, switch_statement, CHILD(switch_statement.discriminant) LIST(switch_statement.cases))                   \
    X(CASE, switch_case, CHILD(switch_case.test) LIST(switch_case.statements))                                       \
    X(LABELLED, labelled, CHILD(labelled.body))                                                                      \
    X(BREAK, jump, )                                                                                                 \
    X(CONTINUE, jump, )                                                                                              \
    X(RETURN, operand, CHILD(operand)) /* operand? */                                                                \
    X(THROW, operand, CHILD(operand))                                                                                \
    X(TRY, try_statement,                                                                                            \
      CHILD(try_statement.block) CHILD(try_statement.parameter) CHILD(try_statement.handler)                         \
          CHILD(try_statement.finalizer))                                                                            \
    X(WITH, with, CHILD(with.object) CHILD(with.body))

#define AS_NODE_KIND(name, member, children) NODE_##name,
typedef enum { NODE_KINDS(AS_NODE_KIND) NODE_KIND_COUNT } NodeKind;
#undef AS_NODE_KIND

#define OPERATORS(X)                       \
    X(NONE, "=") /* A plain assignment. */ \
    /* BINARY, and compound ASSIGN. */     \
    X(ADD, "+")                            \
    X(SUBTRACT, "-")                       \
    X(MULTIPLY, "*")                       \
    X(DIVIDE, "/")                         \
    X(REMAINDER, "%")                      \
    X(EXPONENT, "**")                      \
    X(BIT_AND, "&")                        \
    X(BIT_OR, "|")                         \
    X(BIT_XOR, "^")                        \
    X(SHIFT_LEFT, "<<")                    \
    X(SHIFT_RIGHT, ">>")                   \
    X(SHIFT_RIGHT_UNSIGNED, ">>>")         \
    /* LOGICAL, and logical ASSIGN. */     \
    X(AND, "&&")                           \
    X(OR, "||")                            \
    X(COALESCE, "??")                      \
    /* BINARY only. */                     \
    X(EQUAL, "==")                         \
    X(NOT_EQUAL, "!=")                     \
    X(STRICT_EQUAL, "===")                 \
    X(STRICT_NOT_EQUAL, "!==")             \
    X(LESS, "<")                           \
    X(GREATER, ">")                        \
    X(LESS_EQUAL, "<=")                    \
    X(GREATER_EQUAL, ">=")                 \
    X(IN, "in")                            \
    X(INSTANCEOF, "instanceof")            \
    /* UNARY. */                           \
    X(NEGATE, "-")                         \
    X(PLUS, "+")                           \
    X(NOT, "!")                            \
    X(BIT_NOT, "~")                        \
    X(TYPEOF, "typeof")                    \
    X(VOID, "void")                        \
    X(DELETE, "delete")                    \
    /* UPDATE. */                          \
    X(INCREMENT, "++")                     \
    X(DECREMENT, "--")

#define AS_OPERATOR(name, text) OPERATOR_##name,
typedef enum { OPERATORS(AS_OPERATOR) OPERATOR_COUNT } Operator;
#undef AS_OPERATOR

typedef struct {
    Node **items;
    uint32_t count;
} NodeList;

typedef enum {
    REFERENCE_VARIABLE, // `variable`, in a register or a context slot.
    REFERENCE_GLOBAL,   // A global lexical or a property of the global object.
    // Look it up by name along the contexts: a `with` or a sloppy eval may hide what it would be.
    // A debugger's eval also gets this for a variable of the paused code that is in no context.
    REFERENCE_DYNAMIC,
} ReferenceKind;

typedef struct {
    Name *name;
    Variable *variable; // If not REFERENCE_VARIABLE: the declaration it would mean, or NULL.
    ReferenceKind kind;
    bool needs_tdz_check; // Never set on a binding that this node initializes.
} Reference;

typedef enum {
    DECLARATION_VAR,
    DECLARATION_LET,
    DECLARATION_CONST,
    DECLARATION_USING,
    DECLARATION_AWAIT_USING,
} DeclarationKind;

typedef enum {
    MEMBER_VALUE, // `key: value` or a shorthand; in a class, a field, whose value may be NULL.
    MEMBER_METHOD,
    MEMBER_GETTER,
    MEMBER_SETTER,
    MEMBER_PROTOTYPE,    // `__proto__: value` in an OBJECT.
    MEMBER_CONSTRUCTOR,  // Its value is also class_literal.constructor.
    MEMBER_STATIC_BLOCK, // No key. The value is a BLOCK whose scope, if any, is a SCOPE_BODY.
} MemberKind;

typedef struct {
    FunctionRecord *record;
    NodeList parameters; // Elements as in a pattern, then perhaps a REST.
    NodeList body;       // Statements. An arrow's expression stands in a RETURN.
    Scope *scope;        // Never NULL.
    Scope *body_scope;   // A SCOPE_BODY if the parameters hold expressions, and otherwise `scope`.

    // For an initializer, the CLASS. The body is empty: the work is that class's members of the
    // same staticness, first the private methods and accessors, then the fields and blocks in order.
    Node *class_node;

    // The implicit variables, each NULL unless used. They are also in scope->variables.
    Variable *this_variable;
    Variable *new_target_variable;
    Variable *active_function_variable;
    Variable *home_object_variable;
    Variable *arguments_variable;
    Variable *own_name_variable;

    // `arguments` appears only as `arguments.length`, a read of `arguments[i]` or
    // `f.apply(x, arguments)`, and only in this function itself.
    bool arguments_are_only_read;
    // A script could tell whether `arguments` aliases the parameters, and it must. They are then all
    // in the context.
    bool needs_mapped_arguments;
} FunctionTree;

struct Node {
    NodeKind kind : 8;
    Operator operation : 8; // UNARY, UPDATE, BINARY, LOGICAL and ASSIGN.
    bool is_parenthesized : 1;
    bool is_optional : 1;        // A MEMBER, INDEX, PRIVATE_MEMBER or CALL that follows `?.`.
    bool is_prefix : 1;          // UPDATE.
    bool is_await : 1;           // FOR_OF.
    bool is_direct_eval : 1;     // A CALL of the name `eval`: direct if that turns out to be the real one.
    bool has_spread : 1;         // ARRAY, OBJECT, CALL, NEW and SUPER_CALL.
    bool has_trailing_comma : 1; // ARRAY and OBJECT.
    bool is_property : 1;        // An IDENTIFIER that is a parameter property of TypeScript.
    uint32_t start;
    uint32_t end;
    // Where V8 points in a stack trace: the operator; the name or `[` of a member; for a call, the name
    // of what is called, or else the `(`. Otherwise `start`.
    uint32_t position;

    union {
        char nothing;
        Reference reference;
        double number;
        Name *string;
        Node *operand;
        NodeList list;
        struct {
            Name *digits; // No prefix, separators or `n`.
            uint32_t radix;
        } bigint;
        struct {
            Name *pattern;
            Name *flags;
        } regexp;
        struct {
            NodeList strings; // TEMPLATE_STRINGs, one more than there are expressions.
            NodeList expressions;
        } template_literal;
        struct {
            Name *cooked; // NULL for a bad escape, in a tagged template.
            Name *raw;    // Only in a tagged template.
        } template_string;
        struct {
            // Unless computed, a STRING (numbers are spelt as ToString does) or a PRIVATE_NAME.
            Node *key;
            Node *value;
            // In a class, a context slot that carries something from the definition to the initializer:
            // a field's computed key, or the closure of a private method or accessor. Otherwise NULL.
            Variable *storage;
            MemberKind kind;
            bool is_computed; // Also for a BigInt key.
            bool is_shorthand;
            bool is_static;
        } property;
        struct {
            FunctionRecord *record;
            FunctionTree *tree; // NULL unless ParseOptions.keep_all_trees.
            // The rest is for a FUNCTION_DECLARATION, which is instantiated on entry to its scope.
            Node *binding;      // An IDENTIFIER. Store to its reference.variable, whatever the storage.
            Node *next_hoisted; // See Scope.hoisted_functions.
            // Annex B.3.2: where the declaration stands, copy the binding to this var. Or NULL.
            Variable *annex_b_variable;
        } function;
        struct {
            Name *name;        // As FunctionRecord.name.
            Node *binding;     // The IDENTIFIER of the constant inside the class, if a name is written.
            Node *heritage;    // Or NULL. Evaluated in `scope`.
            NodeList members;  // CLASS_MEMBERs. Evaluated in `body_scope`.
            Node *constructor; // A FUNCTION, also when it is the default one.
            Scope *scope;      // Never NULL.
            Scope *body_scope; // Never NULL. On entry, make a private name for each one it declares.
            // NULL if there is nothing to do. These two cannot be parsed again: compile them with the class.
            FunctionTree *instance_initializer;
            FunctionTree *static_initializer;
        } class_literal;
        struct {
            Node *object;
            union {
                Name *name; // MEMBER.
                Node *key;  // INDEX and PRIVATE_MEMBER.
            };
        } member;
        struct {
            Node *this_value;      // A THIS. A SUPER_CALL initializes it, and must find it empty.
            Node *home_object;     // SUPER: an IDENTIFIER for the implicit variable.
            Node *active_function; // SUPER_CALL: likewise.
            Node *new_target;      // SUPER_CALL: a NEW_TARGET.
            NodeList arguments;    // SUPER_CALL.
        } super;
        struct {
            Node *callee;
            NodeList arguments;
        } call;
        struct {
            Name *name; // Without the `%`.
            NodeList arguments;
        } intrinsic;
        struct {
            Node *left;
            Node *right;
        } binary;
        struct {
            Node *target;
            Node *value;
        } assignment;
        struct {
            Node *test;
            Node *consequent;
            Node *alternate;
        } branch;
        struct {
            NodeList declarators;
            DeclarationKind kind;
        } declaration;
        struct {
            NodeList statements;
            Scope *scope; // NULL if it declares nothing, as for every statement below.
        } block;
        struct {
            Node *initializer; // A DECLARATION, an expression or NULL.
            Node *test;        // May be NULL in a FOR.
            Node *update;      // Or NULL.
            Node *body;
            Scope *scope; // Around all four. With `let`, each iteration gets a copy of its context.
        } loop;
        struct {
            // An assignment target, or a DECLARATION of one declarator. That has a value only in the
            // sloppy `for (var x = 1 in y)`.
            Node *target;
            Node *subject;
            Node *body;
            Scope *scope; // Entered once for the subject, and afresh for each iteration.
        } for_each;
        struct {
            Node *discriminant; // Outside the scope.
            NodeList cases;
            Scope *scope;
        } switch_statement;
        struct {
            Node *test; // NULL for `default`.
            NodeList statements;
        } switch_case;
        struct {
            Name *label;
            Node *body;
        } labelled;
        struct {
            Name *label;  // Or NULL.
            Node *target; // The loop to continue; or the loop, SWITCH or LABELLED to leave.
        } jump;
        struct {
            Node *block;
            Node *parameter;    // An IDENTIFIER, a pattern or NULL.
            Node *handler;      // A BLOCK or NULL.
            Node *finalizer;    // A BLOCK or NULL.
            Scope *catch_scope; // Around the parameter and the handler.
        } try_statement;
        struct {
            Node *object; // Outside the scope.
            Node *body;
            Scope *scope; // Never NULL.
        } with;
    };
};

// `node` is each Node * of the list in turn.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares `node`.
#define NODE_LIST_FOR_EACH(node, list)           \
    for (Node **node##_at = (list).items, *node; \
         node##_at && node##_at < (list).items + (list).count && (node = *node##_at); node##_at++)
// NOLINTEND(bugprone-macro-parentheses)

// A zeroed node that starts, and points, at `start`.
ALWAYS_INLINE Node *ast_new_node(Arena *arena, NodeKind kind, uint32_t start)
{
#define AS_NODE_SIZE(name, member, children) offsetof(Node, member) + sizeof(((Node *)0)->member),
    static const uint8_t sizes[NODE_KIND_COUNT] = {NODE_KINDS(AS_NODE_SIZE)};
#undef AS_NODE_SIZE
    Node *node = arena_allocate(arena, sizes[kind]);
    node->kind = kind;
    node->start = node->position = start;
    return node;
}

const char *ast_kind_name(NodeKind kind);
const char *ast_operator_text(Operator operation);

// Calls `visit` on each child that is not NULL. A function's children are its parameters and
// statements, if it has a tree.
typedef void NodeVisitor(Node *child, void *context);
void ast_visit_children(const Node *node, NodeVisitor *visit, void *context);

// Calls `visit` on each IDENTIFIER that a binding pattern, a parameter or a declaration binds.
void ast_visit_bindings(Node *node, NodeVisitor *visit, void *context);

// The next node down a left-leaning chain: the left operand, object, callee or tag, or what an
// OPTIONAL_CHAIN holds. It is the node's first child. NULL for other kinds.
Node *ast_chain_operand(const Node *node);

// The scope that a statement opens, or NULL.
Scope *ast_statement_scope(const Node *node);

// ECMA-262 8.4.3 IsAnonymousFunctionDefinition. Only under a computed key is there anything to do at
// run time: in all other places the record has the name already.
bool ast_is_anonymous_function(const Node *node);

// Appends the tree as indented lines, with its scopes and what each name resolves to.
void ast_print(Buffer *out, const FunctionTree *tree);
