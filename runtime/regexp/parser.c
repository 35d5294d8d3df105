// parser.c: the structure of a pattern: alternatives, quantifiers, groups and their names.
#include "runtime/regexp/parser.h"

enum { MAXIMUM_PATTERN_LENGTH = 1 << 21 };

// Groups numbered from `first_group` up to `alternative_first_group` are in earlier alternatives.
typedef struct OpenDisjunction {
    const struct OpenDisjunction *outer;
    size_t first_group;
    size_t alternative_first_group;
} OpenDisjunction;

static Term *parse_disjunction(PatternParser *parser);

void pattern_fail(PatternParser *parser, const char *error)
{
    if (!parser->error)
        parser->error = error;
    parser->position = parser->source.length;
}

bool pattern_is_too_deep(PatternParser *parser)
{
    if (!stack_is_exhausted(parser->stack_limit))
        return false;
    pattern_fail(parser, REGEXP_TOO_DEEP);
    return true;
}

uint32_t pattern_take_character(PatternParser *parser, bool join_surrogates)
{
    uint32_t character = pattern_peek(parser);
    if (character == PATTERN_END)
        return character;
    if (join_surrogates)
        character = text_code_point_at(parser->source, parser->position);
    parser->position += code_point_unit_count(character);
    return character;
}

uint32_t pattern_take_decimal(PatternParser *parser)
{
    uint64_t number = 0;
    for (; pattern_peek(parser) - '0' < 10; parser->position++)
        number = MINIMUM(number * 10 + (pattern_peek(parser) - '0'), REGEXP_UNBOUNDED);
    return (uint32_t)number;
}

Term *pattern_new_term(PatternParser *parser, TermKind kind, Term *child)
{
    Term *term = ARENA_NEW(&parser->pattern->arena, Term);
    term->kind = kind;
    term->child = child;
    return term;
}

static Term *failed_term(PatternParser *parser, const char *error)
{
    pattern_fail(parser, error);
    return pattern_new_term(parser, TERM_SEQUENCE, NULL);
}

void pattern_look_ahead_for_groups(PatternParser *parser)
{
    if (parser->total_groups)
        return;
    uint32_t resume = parser->position;
    uint32_t class_depth = 0;
    parser->total_groups = 1;
    for (parser->position = 0; pattern_peek(parser) != PATTERN_END;) {
        uint32_t unit = pattern_take_character(parser, false);
        if (unit == '\\') {
            pattern_take_character(parser, false);
        } else if (unit == '[' && (!class_depth || parser->flags & REGEXP_UNICODE_SETS)) {
            class_depth++;
        } else if (unit == ']' && class_depth) {
            class_depth--;
        } else if (unit == '(' && !class_depth) {
            bool plain = !pattern_accept(parser, '?');
            bool named = !plain && pattern_accept(parser, '<') && !character_is_one_of(pattern_peek(parser), "=!");
            parser->total_groups += plain || named;
            parser->has_names |= named;
        }
    }
    parser->position = resume;
}

// The entry that holds the latest group of this name, or zero.
static HashEntry *name_entry(PatternParser *parser, Text name)
{
    for (uint64_t key = text_hash(name);; key += (uint64_t)1 << 32) {
        HashEntry *entry = hash_map_insert(&parser->group_by_name, key);
        if (!entry->number || text_equals(parser->pattern->groups.items[entry->number].name, name))
            return entry;
    }
}

static bool is_in_earlier_alternative(const PatternParser *parser, size_t group)
{
    const OpenDisjunction *open = parser->disjunction;
    while (group < open->first_group)
        open = open->outer;
    return group < open->alternative_first_group;
}

static uint32_t declare_group(PatternParser *parser, Text name)
{
    Pattern *pattern = parser->pattern;
    uint32_t index = (uint32_t)pattern->groups.count;
    PatternGroup group = {name};
    if (index > REGEXP_MAXIMUM_GROUPS)
        pattern_fail(parser, "Too many captures");
    if (name.length) {
        HashEntry *entry = name_entry(parser, name);
        group.namesake = (uint32_t)entry->number;
        entry->number = index;
        pattern->has_names = true;
        // The latest namesake excludes all before it, so it is the only one to check.
        if (group.namesake && !is_in_earlier_alternative(parser, group.namesake))
            pattern_fail(parser, "Duplicate capture group name");
    }
    VECTOR_PUSH(&pattern->groups, group);
    return index;
}

static Term *parse_group_body(PatternParser *parser)
{
    Term *body = parse_disjunction(parser);
    if (!pattern_accept(parser, ')'))
        pattern_fail(parser, "Unterminated group");
    return body;
}

static Term *parse_capturing_group(PatternParser *parser, Text name)
{
    uint32_t group = declare_group(parser, name);
    Term *term = pattern_new_term(parser, TERM_GROUP, parse_group_body(parser));
    term->group = group;
    return term;
}

static Term *parse_lookaround(PatternParser *parser, bool behind, bool *quantifiable)
{
    bool negated = pattern_take_character(parser, false) == '!';
    bool was_backward = parser->backward;
    parser->backward = behind;
    Term *term = pattern_new_term(parser, TERM_LOOKAROUND, parse_group_body(parser));
    parser->backward = was_backward;
    term->behind = behind;
    term->negated = negated;
    *quantifiable = !behind && !parser->pattern->unicode;
    return term;
}

// `(?:...)`, and `(?ims-ims:...)`.
static Term *parse_modified_group(PatternParser *parser)
{
    RegExpFlags outer = parser->flags;
    RegExpFlags seen = 0;
    bool removing = false;
    for (uint32_t letter; (letter = pattern_take_character(parser, false)) != ':';) {
        RegExpFlags flag = regexp_flag_for_letter(letter) & (REGEXP_IGNORE_CASE | REGEXP_MULTILINE | REGEXP_DOT_ALL);
        if (!flag && letter != '-')
            return failed_term(parser, "Invalid group");
        if (seen & flag)
            return failed_term(parser, "Repeated flag in flag group");
        if (!flag && removing)
            return failed_term(parser, "Multiple dashes in flag group");
        removing |= !flag;
        seen |= flag;
        parser->flags = removing ? parser->flags & ~flag : parser->flags | flag;
    }
    if (removing && !seen)
        return failed_term(parser, "Invalid flag group");
    Term *body = parse_group_body(parser);
    parser->flags = outer;
    return body;
}

static Term *parse_group(PatternParser *parser, bool *quantifiable)
{
    if (!pattern_accept(parser, '?'))
        return parse_capturing_group(parser, (Text){0});
    bool angle = pattern_accept(parser, '<');
    if (character_is_one_of(pattern_peek(parser), "=!"))
        return parse_lookaround(parser, angle, quantifiable);
    return angle ? parse_capturing_group(parser, pattern_parse_group_name(parser)) : parse_modified_group(parser);
}

// The rest of `{n}`, `{n,}` or `{n,m}`. If it is none of them, nothing is consumed.
static bool parse_braces(PatternParser *parser, uint32_t *minimum, uint32_t *maximum)
{
    uint32_t start = parser->position;
    *minimum = *maximum = pattern_take_decimal(parser);
    if (parser->position == start)
        return false;
    if (pattern_accept(parser, ','))
        *maximum = pattern_peek(parser) == '}' ? REGEXP_UNBOUNDED : pattern_take_decimal(parser);
    if (pattern_accept(parser, '}'))
        return true;
    parser->position = start;
    return false;
}

static bool parse_quantifier(PatternParser *parser, uint32_t *minimum, uint32_t *maximum)
{
    uint32_t unit = pattern_peek(parser);
    if (unit == '*' || unit == '+' || unit == '?') {
        parser->position++;
        *minimum = unit == '+';
        *maximum = unit == '?' ? 1 : REGEXP_UNBOUNDED;
        return true;
    }
    if (!pattern_accept(parser, '{'))
        return false;
    if (!parse_braces(parser, minimum, maximum)) {
        parser->position--;
        if (parser->pattern->unicode)
            pattern_fail(parser, "Incomplete quantifier");
        return false;
    }
    if (*minimum > *maximum)
        pattern_fail(parser, "numbers out of order in {} quantifier");
    return true;
}

static Term *dot_term(PatternParser *parser)
{
    static const CharacterRange line_terminators[] = {{'\n', '\n' + 1}, {'\r', '\r' + 1}, {0x2028, 0x202A}};
    CharacterSet set = {0};
    if (!(parser->flags & REGEXP_DOT_ALL))
        character_set_add_ranges(&set, line_terminators, COUNT_OF(line_terminators));
    character_set_invert(&set);
    return pattern_set_term(parser, &set);
}

static Term *parse_atom(PatternParser *parser, bool *quantifiable)
{
    bool multiline = parser->flags & REGEXP_MULTILINE;
    uint32_t character = pattern_take_character(parser, parser->pattern->unicode);
    uint32_t unused;
    switch (character) {
    case '^':
        *quantifiable = false;
        return pattern_new_term(parser, multiline ? TERM_LINE_START : TERM_INPUT_START, NULL);
    case '$':
        *quantifiable = false;
        return pattern_new_term(parser, multiline ? TERM_LINE_END : TERM_INPUT_END, NULL);
    case '.':
        return dot_term(parser);
    case '(':
        return parse_group(parser, quantifiable);
    case '[':
        return pattern_parse_class(parser);
    case '\\':
        *quantifiable = (pattern_peek(parser) | 0x20) != 'b';
        return pattern_parse_atom_escape(parser);
    case '*':
    case '+':
    case '?':
        return failed_term(parser, "Nothing to repeat");
    case '{':
        if (parse_braces(parser, &unused, &unused))
            return failed_term(parser, "Nothing to repeat");
        FALLTHROUGH;
    case '}':
    case ']':
        if (parser->pattern->unicode)
            return failed_term(parser, "Lone quantifier brackets");
        FALLTHROUGH;
    default:
        return pattern_character_term(parser, character);
    }
}

static Term *parse_term(PatternParser *parser)
{
    uint32_t first_group = (uint32_t)parser->pattern->groups.count;
    bool quantifiable = true;
    bool parenthesized = pattern_peek(parser) == '(';
    Term *atom = parse_atom(parser, &quantifiable);
    uint32_t minimum;
    uint32_t maximum;
    if ((!quantifiable && !parenthesized) || !parse_quantifier(parser, &minimum, &maximum))
        return atom;
    if (!quantifiable)
        return failed_term(parser, "Invalid quantifier");
    Term *repeat = pattern_new_term(parser, TERM_REPEAT, atom);
    repeat->minimum = minimum;
    repeat->maximum = maximum;
    repeat->lazy = pattern_accept(parser, '?');
    repeat->first_group = first_group;
    repeat->end_group = (uint32_t)parser->pattern->groups.count;
    return repeat;
}

static Term *list_term(PatternParser *parser, TermKind kind, Term *first)
{
    return first && !first->next ? first : pattern_new_term(parser, kind, first);
}

static Term *parse_alternative(PatternParser *parser)
{
    Term *first = NULL;
    Term **link = &first;
    for (uint32_t unit; (unit = pattern_peek(parser)) != PATTERN_END && unit != '|' && unit != ')';) {
        *link = parse_term(parser);
        link = &(*link)->next;
    }
    return list_term(parser, TERM_SEQUENCE, first);
}

// Turns `a|b|c` into `[abc]`, which needs no backtracking.
static void merge_single_characters(PatternParser *parser, Term *alternative)
{
    for (; alternative->next; alternative = alternative->next) {
        if (alternative->kind != TERM_SET || alternative->next->kind != TERM_SET)
            continue;
        CharacterSet merged = {0};
        Term *rest = alternative;
        for (; rest && rest->kind == TERM_SET; rest = rest->next)
            character_set_add_ranges(&merged, rest->ranges, rest->range_count);
        *alternative = *pattern_set_term(parser, &merged);
        alternative->next = rest;
        if (!rest)
            return;
    }
}

static Term *parse_disjunction(PatternParser *parser)
{
    if (pattern_is_too_deep(parser))
        return pattern_new_term(parser, TERM_SEQUENCE, NULL);
    OpenDisjunction open = {parser->disjunction, parser->pattern->groups.count};
    parser->disjunction = &open;
    Term *first = NULL;
    Term **link = &first;
    do {
        open.alternative_first_group = parser->pattern->groups.count;
        *link = parse_alternative(parser);
        link = &(*link)->next;
    } while (pattern_accept(parser, '|'));
    parser->disjunction = open.outer;
    merge_single_characters(parser, first);
    return list_term(parser, TERM_ALTERNATION, first);
}

static void resolve_named_references(PatternParser *parser)
{
    VECTOR_FOR_EACH (reference, &parser->named_references) {
        reference->term->group = (uint32_t)name_entry(parser, reference->name)->number;
        if (!reference->term->group)
            pattern_fail(parser, "Invalid named capture referenced");
    }
}

const char *pattern_parse(Pattern *pattern, Text source, RegExpFlags flags, bool build_sets, const void *stack_limit)
{
    *pattern = (Pattern){.unicode = flags & REGEXP_EITHER_UNICODE};
    if (source.length > MAXIMUM_PATTERN_LENGTH)
        return REGEXP_TOO_LARGE;
    PatternParser parser = {pattern, source, .flags = flags, .build_sets = build_sets, .stack_limit = stack_limit};
    VECTOR_PUSH(&pattern->groups, (PatternGroup){0});
    pattern->root = parse_disjunction(&parser);
    if (pattern_peek(&parser) != PATTERN_END)
        pattern_fail(&parser, "Unmatched ')'");
    if (!parser.error)
        resolve_named_references(&parser);
    hash_map_free(&parser.group_by_name);
    VECTOR_FREE(&parser.named_references);
    return parser.error;
}

void pattern_tree_free(Pattern *pattern)
{
    VECTOR_FREE(&pattern->groups);
    arena_free(&pattern->arena);
}
