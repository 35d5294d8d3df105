// uses.h: the places where a file mentions a variable, a field of `this` or a call, each with the nodes around it.
#pragma once

#include "clients/typings/source/source_file.h"

typedef struct Use {
    const Node *node;
    const struct Use *outer;        // Of the node's parent. NULL at the top of the file.
    const SourceFunction *function; // That holds the node.
} Use;

typedef struct {
    ARENA_LIST(const Use *) all; // In source order, without the declaration.
    const Use *declaration;      // A variable's, or NULL.
    bool is_reassigned;
} Uses;

// For the outline's walk. `class_node` is the class around the use, or NULL.
void uses_note(SourceFile *file, const Use *use, const Node *class_node);

// Neither gives NULL.
const Uses *uses_of_variable(const SourceFile *file, const Variable *variable);
// Of the field that `field` names, throughout its class.
const Uses *uses_of_field(const SourceFile *file, const Use *field);
// The CALL or NEW with that Node.position, or NULL.
const Node *source_call_at(const SourceFile *file, uint32_t position);

// The value that a variable is declared with and keeps, as a Use of its DECLARATOR. Or NULL.
const Use *variable_initializer(const SourceFile *file, const Variable *variable);
// The function that declares it.
const SourceFunction *variable_owner(const SourceFile *file, const Variable *variable);
// Which of that function's arguments it is, with or without a default. Or -1.
int variable_argument(const SourceFile *file, const Variable *variable);

// NULL unless `node` is an identifier with a declaration.
const Variable *variable_of(const Node *node);
bool node_is_named(const Node *node, const char *name);
// `undefined` or `void 0`.
bool node_is_undefined(const Node *node);
// `this.name` or `this.#name`.
bool node_is_own_field(const Node *node);
// The name in a MEMBER or a PRIVATE_MEMBER.
const Name *member_name(const Node *node);
// The kind of the node around a use, or NODE_EMPTY.
NodeKind use_outer_kind(const Use *use);
// Which argument of the call around it a use is, or -1.
int use_argument(const Use *use);
