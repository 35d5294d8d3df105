// side_tables.h: what the profiler and the debugger need to know of a function's bytecode.
//
// The generator always fills these, and they cost nothing until a probe uses them. A probe runs
// before its instruction, however control got there. So where an entry is meant for only one of the
// ways to an instruction, the generator gives it a NOP of its own.
#pragma once

#include "runtime/base/text.h"
#include "runtime/object/code.h"

typedef enum {
    SITE_THIS,
    SITE_PARAMETER, // After its default.
    SITE_ASSIGNMENT,
    SITE_YIELD,
    SITE_THROW,
    SITE_RETURN,  // Where the value really leaves, after any finally block.
    SITE_DEFAULT, // Hit when the default of the parameter at the same offset is used.
} SiteKind;

// Before `instruction` runs, `value_register` holds the site's value, which is never VALUE_EMPTY.
// Code that nobody wrote has no sites. One place in the source may have several.
typedef struct {
    uint32_t instruction;
    uint32_t value_register;
    uint32_t offset;
    uint32_t name_end; // The name as written runs from `offset` to here; it is empty where there is none.
    uint16_t argument; // Of a parameter: which argument it is, or is part of.
    uint8_t kind;
    bool is_rest : 1;
    bool is_destructured : 1;
    const struct Variable *variable; // The one that is given the value, or NULL.
} Site;

typedef enum { BREAK_STATEMENT, BREAK_CALL, BREAK_RETURN, BREAK_DEBUGGER } BreakKind;

typedef struct {
    uint32_t instruction;
    uint32_t offset;
    BreakKind kind;
} BreakPosition;

// While the frame stands from `start` up to `end`, this scope is open. Inner scopes come later.
// A variable's register is in its Variable.
typedef struct {
    uint32_t start;
    uint32_t end;
    struct Scope *scope;
    uint32_t context_register; // The innermost context there: the scope's own, if it has one.
} ScopeRange;

#define BLOCK_CONTINUES UINT32_MAX

// A stretch of source that runs as often as `instruction` does.
typedef struct {
    uint32_t instruction;
    uint32_t start;
    uint32_t end; // BLOCK_CONTINUES: up to the next block, or the end of the one around it.
} CoverageBlock;

// A call, or another instruction, whose error message quotes the source: "a.b is not a function".
typedef struct {
    uint32_t instruction;
    uint32_t start;
    uint32_t end;
} QuotedOperand;

// Each is in order of instruction.
typedef struct SideTables {
    VECTOR(Site) sites;
    VECTOR(BreakPosition) break_positions;
    VECTOR(ScopeRange) scopes;
    VECTOR(CoverageBlock) blocks;
    VECTOR(QuotedOperand) quoted_operands;
    struct FieldSlot *field_slots; // From the first recording on: see probe_add_to_fields.
    uint32_t field_slot_count;
} SideTables;

void side_tables_free(SideTables *tables);

// The innermost scope that is open at an instruction, or NULL in the prologue.
const ScopeRange *code_scope_at(const Code *code, uint32_t instruction);

// The callee or the iterable of the instruction where `frame` stands, as V8 quotes it, in collected
// memory. NULL if nobody wrote one there.
const char *frame_quote_operand(Vm *vm, const Frame *frame);
