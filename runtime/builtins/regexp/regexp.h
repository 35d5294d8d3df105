// regexp.h: what the files of the RegExp built-ins share, and what String borrows from them.
//
// The standard runs every method through `exec`, `flags` and `lastIndex`, which scripts can replace.
// So most methods exist twice: as the standard has them, and for a pristine regexp, where no script
// could tell that the matcher was called directly.
#pragma once

#include "runtime/builtins/builtin.h"
#include "runtime/object/regexp.h"

enum { PATTERN_CACHE_SIZE = 512 };

// What RegExp.$1 and its kin describe. They are seldom read, so a match records only enough to be repeated.
typedef struct {
    RegExpPattern *pattern;
    String *subject;
    String *input; // The same, unless RegExp.input was set.
    uint32_t start;
    const int32_t *spans; // In collected memory. NULL until the match has been repeated.
} LastMatch;

typedef struct RegExpState {
    RegExpMatcher matcher;
    LastMatch last;
    RegExpPattern *patterns[PATTERN_CACHE_SIZE]; // By hash. A full collection drops those not in use.

    // While `validity` holds, `prototype` has the built-in getters of the flags, and `exec` is in this slot.
    Object *prototype;
    Validity *validity;
    uint32_t exec_slot;
} RegExpState;

// pattern.c
RegExpState *regexp_state(Vm *vm);
Value regexp_pattern_new(Vm *vm, String *source, RegExpFlags flags); // The cell, or a SyntaxError.
Value regexp_pattern_compile(Vm *vm, RegExpPattern *pattern);
Value regexp_pattern_escaped_source(Vm *vm, const RegExpPattern *pattern);
Value regexp_flags_to_string(Vm *vm, RegExpFlags flags);

// constructor.c
Value regexp_create(Vm *vm, Value source, Value flags); // RegExpCreate
Value value_is_regexp_like(Vm *vm, Value value);        // IsRegExp: a boolean.
Value regexp_compile_method(Vm *vm, const Call *call);

// prototype.c
extern const Builtin regexp_methods[];
// The regexp, if it has only `lastIndex`, which is a small whole number, and inherits the built-in `exec`
// and flags of the current realm. It stays so until JavaScript next runs.
RegExpObject *value_as_pristine_regexp(Vm *vm, Value value);
Value regexp_read_flags(Vm *vm, Object *regexp);    // Its `flags`, as a string.
RegExpFlags regexp_flags_in(Vm *vm, Value letters); // Ignores other letters.

// exec.c

// A boolean. After a match, regexp_spans has its groups until the next one, or until JavaScript runs.
Value regexp_pattern_match(Vm *vm, RegExpPattern *pattern, String *subject, uint32_t start);
// The same, from and to `lastIndex`: RegExpBuiltinExec without its result.
Value regexp_advance(Vm *vm, RegExpObject *regexp, String *subject);
Value regexp_builtin_exec(Vm *vm, RegExpObject *regexp, String *subject);
Value regexp_exec(Vm *vm, Object *regexp, String *subject); // RegExpExec
Value regexp_exec_method(Vm *vm, const Call *call);
// The `groups` of a result, given what each group captured.
Value regexp_groups_object(Vm *vm, const RegExpPattern *pattern, const Value *captures);
// The text of `match[0]`. If it is empty, `lastIndex` moves on by a character.
Value regexp_step_past_empty_match(Vm *vm, Object *regexp, Object *match, String *subject, RegExpFlags flags);

static inline const int32_t *regexp_spans(const RegExpPattern *pattern)
{
    return pattern->state->matcher.captures;
}

static inline uint32_t regexp_group_count(const RegExpPattern *pattern)
{
    return regexp_info(pattern->program)->group_count;
}

static inline Value regexp_capture(Vm *vm, String *subject, const int32_t *spans, size_t group)
{
    const int32_t *span = &spans[2 * group];
    return span[0] < 0 ? VALUE_UNDEFINED : value_from_cell(string_slice(vm, subject, span[0], span[1]));
}

// ECMA-262 22.2.7.3 AdvanceStringIndex ( S, index, unicode )
static inline int64_t regexp_next_index(Text subject, int64_t index, RegExpFlags flags)
{
    bool by_code_point = flags & REGEXP_EITHER_UNICODE && index < subject.length;
    return index + (by_code_point ? code_point_unit_count(text_code_point_at(subject, index)) : 1);
}

// Where a global search goes on after the latest match. It may be past the end.
static inline uint32_t regexp_next_start(const RegExpPattern *pattern, Text subject)
{
    const int32_t *span = regexp_spans(pattern);
    return (uint32_t)(span[1] > span[0] ? span[1] : regexp_next_index(subject, span[1], pattern->flags));
}

// match.c, replace.c and split.c: the methods that have symbols for keys, after the check of `this`.
typedef Value (*RegExpOperation)(Vm *vm, Object *regexp, Value string, Value argument);
Value regexp_symbol_match(Vm *vm, Object *regexp, Value string, Value unused);
Value regexp_symbol_match_all(Vm *vm, Object *regexp, Value string, Value unused);
Value regexp_symbol_search(Vm *vm, Object *regexp, Value string, Value unused);
Value regexp_symbol_replace(Vm *vm, Object *regexp, Value string, Value replacer);
Value regexp_symbol_split(Vm *vm, Object *regexp, Value string, Value limit);
extern const Builtin regexp_string_iterator_methods[];

// Calls what a script has under one of those symbols, with no frame if it is built in.
Value regexp_call_symbol_method(Vm *vm, Value method, Object *receiver, uint32_t count, const Value *arguments);

// Whether SpeciesConstructor would give RegExp, and RegExp would copy this pristine regexp, unobserved.
bool regexp_has_plain_species(Vm *vm, const RegExpObject *regexp);

// legacy.c
extern const Builtin regexp_legacy_statics[];

// escape.c
Value regexp_escape(Vm *vm, const Call *call);
