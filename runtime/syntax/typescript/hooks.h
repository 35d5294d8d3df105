// hooks.h: where the JavaScript parser hands over to TypeScript's. Each is called only if Parser.typescript is set.
#pragma once

#include "runtime/syntax/grammar.h"

// statements.c. Any statement or declaration, `import` and `export` included.
Node *typescript_parse_statement(Parser *parser);

// functions.c
// What may follow the name or pattern that starts at `start`: `?`, `!` and `: type`.
void typescript_parse_annotation(Parser *parser, uint32_t start);
// From the type parameters to the result's type. False if no body follows.
bool typescript_parse_signature(Parser *parser, NodeList *parameters);
Node *typescript_parse_arrow(Parser *parser, InOperator in); // NULL if none starts here.

// classes.c
void typescript_parse_class_rest(Parser *parser, Node *class_node); // From after the name.
Node *typescript_parse_class_member(Parser *parser, Node *class_node);
void typescript_parse_member_annotation(Parser *parser, const Token *key);
void typescript_note_constructor(Parser *parser, const FunctionTree *tree);

// expressions.c. `start` is that of the expression before.
bool typescript_accept_suffix(Parser *parser, uint32_t start); // `!`, or type arguments.
bool typescript_accept_cast(Parser *parser, uint32_t start);   // `as` or `satisfies`, and the type.
Node *typescript_parse_angle_bracket(Parser *parser);          // `<type>operand`, or a JSX element.
Node *typescript_parse_decorated_class(Parser *parser);
