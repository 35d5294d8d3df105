// type_node.h: the syntax tree of what only TypeScript reads: types, their members, and declarations of them.
//
// Nothing here is resolved: a REFERENCE is only a name. Positions are UTF-16 offsets in the source.
#pragma once

#include "runtime/syntax/name.h"

// Each comment lists the members that the kind uses. `?` marks one that may be NULL.
typedef enum {
    // Types.
    TYPE_NODE_REFERENCE,    // key?.name<items>. Keywords such as `string`, `null`, `true` and `this` are names too.
    TYPE_NODE_IMPORT,       // import("name"), alone or as the `key` of a REFERENCE.
    TYPE_NODE_STRING,       // The literal whose value is `name`.
    TYPE_NODE_NUMBER,       // A literal, perhaps negative.
    TYPE_NODE_BIGINT,       // Likewise.
    TYPE_NODE_TEMPLATE,     // `...${items}...`
    TYPE_NODE_UNION,        // items
    TYPE_NODE_INTERSECTION, // items
    TYPE_NODE_ARRAY,        // type[]
    TYPE_NODE_TUPLE,        // [items], each a PARAMETER.
    TYPE_NODE_INDEXED,      // type[key]
    TYPE_NODE_KEYOF,        // keyof type
    TYPE_NODE_TYPEOF,       // typeof type
    TYPE_NODE_INFER,        // infer name extends key?
    TYPE_NODE_CONDITIONAL,  // type extends key ? items[0] : items[1]
    TYPE_NODE_PREDICATE,    // name is type?; see is_assertion.
    TYPE_NODE_OBJECT,       // { items }, each a member.
    TYPE_NODE_FUNCTION,     // <type_parameters>(items) => type?; see is_constructor. As a member, a call signature.

    // Members and parts. A member with a computed key has no name.
    TYPE_NODE_PROPERTY,        // name?: type?
    TYPE_NODE_METHOD,          // name?, and a FUNCTION as its type.
    TYPE_NODE_GETTER,          // Likewise.
    TYPE_NODE_SETTER,          // Likewise.
    TYPE_NODE_INDEX_SIGNATURE, // [name: key]: type?
    TYPE_NODE_MAPPED,          // [name in key as items[0]]: type?
    TYPE_NODE_PARAMETER,       // name?: type?. A pattern has no name; `this` is a name.
    TYPE_NODE_TYPE_PARAMETER,  // name extends key? = type?

    // Declarations.
    TYPE_NODE_ALIAS,     // type name<type_parameters> = type
    TYPE_NODE_INTERFACE, // interface name<type_parameters> extends items, and an OBJECT as its type.
    TYPE_NODE_CLASS,     // class name?<type_parameters> extends key?. If it is ambient, an OBJECT is its type.
    TYPE_NODE_ENUM,      // enum name { items }, each a PROPERTY whose type? is its value, if that is a literal.
    TYPE_NODE_NAMESPACE, // namespace name { items }. Also `declare module "name"` and `declare global`.
    TYPE_NODE_VARIABLE,  // An ambient name: type?
    TYPE_NODE_OVERLOAD,  // An ambient function name?, and a FUNCTION as its type.
    // Binds `name` to `type`: a REFERENCE whose key is the IMPORT, or for a whole module the IMPORT alone.
    TYPE_NODE_IMPORTED,
    // Exports `type`, written as for IMPORTED or as a local REFERENCE, under name?. `export =` has the name "=".
    TYPE_NODE_EXPORTED,
} TypeNodeKind;

typedef struct TypeNode TypeNode;

typedef struct {
    TypeNode **items;
    uint32_t count;
} TypeNodeList;

struct TypeNode {
    TypeNodeKind kind : 8;
    bool is_optional : 1;
    bool is_rest : 1;
    bool is_readonly : 1;
    bool is_static : 1;
    bool is_constructor : 1;
    bool is_assertion : 1;
    bool is_exported : 1;
    bool is_default : 1;
    uint32_t start;
    uint32_t end;
    Name *name;
    TypeNode *key;
    TypeNode *type;
    TypeNodeList items;
    TypeNodeList type_parameters;
};
