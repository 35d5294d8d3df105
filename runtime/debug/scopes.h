// scopes.h: the scopes of a frame or a closure, and where each of their variables is stored.
#pragma once

#include "runtime/debug/state.h"
#include "runtime/include/inspect.h"
#include "runtime/syntax/scope.h"

// One entry to a scope.
typedef struct {
    Scope *scope;
    Context *context; // Its own, or NULL if it has none, or none yet.
    Frame *frame;     // That holds its registers, or NULL if its function has returned.
} OpenScope;

// From the innermost scope outwards.
typedef struct {
    Scope *next;
    Context *context; // The innermost that has not been passed.
    Frame *frame;
} ScopeWalk;

ScopeWalk scope_walk_frame(Frame *frame);
bool scope_walk_next(ScopeWalk *walk, OpenScope *open);

// Where the variable is, or NULL if it is nowhere or not yet there. For an import, that of the binding it refers to.
// `owner` receives the context that needs a barrier after a store, or NULL.
Value *open_scope_slot(const OpenScope *open, const Variable *variable, Context **owner);

// Of a frame in any kind of function: never VALUE_EMPTY.
Value frame_receiver(Vm *vm, Frame *frame);

// The scopes that a closure has captured, as debug_frame_scopes gives a frame's.
void closure_scopes(Vm *vm, const Function *function, bool (*visit)(const ScopeInfo *scope, void *context),
                    void *context);

// Visits the variables of a ScopeInfo's object. False if `object` is an ordinary one.
bool scope_view_members(Vm *vm, Value object, MemberVisitor visit, void *context);
