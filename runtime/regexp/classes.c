// classes.c: character classes, in the plain syntax and in that of the v flag, and the terms they become.
#include "runtime/regexp/parser.h"

enum { NOT_ONE_CHARACTER = PATTERN_END }; // The operand was an escape such as `\d`, or a nested class.

#define INVALID_OPERATION "Invalid set operation in character class"
#define UNTERMINATED_CLASS "Unterminated character class"

static void parse_class_contents(PatternParser *parser, ClassContents *contents);

static void contents_free(ClassContents *contents)
{
    VECTOR_FREE(&contents->characters);
    VECTOR_FREE(&contents->strings);
}

// A short pattern can name large sets many times over.
static bool reserve_set_bytes(PatternParser *parser, size_t size)
{
    parser->set_bytes += size;
    if (parser->set_bytes > REGEXP_MAXIMUM_PROGRAM_BYTES)
        pattern_fail(parser, REGEXP_TOO_LARGE);
    return !parser->error;
}

static void add_range(PatternParser *parser, CharacterSet *set, uint32_t first, uint32_t last)
{
    if (!parser->build_sets || parser->error)
        return;
    CharacterRange range = {first, last + 1};
    character_set_add_ranges(set, &range, 1);
    if (pattern_ignores_case(parser))
        character_set_add_other_cases(set, range, pattern_case_rule(parser));
}

void pattern_add_string(PatternParser *parser, ClassContents *contents, const uint32_t *code_points, size_t length)
{
    if (length == 1) {
        add_range(parser, &contents->characters, code_points[0], code_points[0]);
        return;
    }
    contents->may_contain_strings = true;
    if (!parser->build_sets || !reserve_set_bytes(parser, (length + 1) * sizeof(Term)))
        return;
    uint32_t *string = ARENA_NEW_ARRAY(&parser->pattern->arena, uint32_t, length + 1);
    string[0] = (uint32_t)length;
    for (size_t index = 0; index < length; index++) {
        uint32_t character = code_points[index];
        string[index + 1] =
            pattern_ignores_case(parser) ? unicode_case_canonical(UNICODE_CASE_FOLDING, character) : character;
    }
    VECTOR_PUSH(&contents->strings, string);
}

// Longest first, which is the order in which a class tries them.
static int compare_strings(const void *left, const void *right)
{
    ClassString a = *(const ClassString *)left;
    ClassString b = *(const ClassString *)right;
    return a[0] != b[0] ? (int)b[0] - (int)a[0] : memcmp(a + 1, b + 1, a[0] * sizeof(uint32_t));
}

static void sort_strings(ClassContents *contents)
{
    if (contents->strings.count)
        qsort(contents->strings.items, contents->strings.count, sizeof(ClassString), compare_strings);
}

static void keep_strings(ClassContents *contents, ClassContents *other, bool if_in_other)
{
    sort_strings(other);
    size_t kept = 0;
    VECTOR_FOR_EACH (string, &contents->strings) {
        bool found = other->strings.count &&
                     bsearch(string, other->strings.items, other->strings.count, sizeof(ClassString), compare_strings);
        if (found == if_in_other)
            contents->strings.items[kept++] = *string;
    }
    contents->strings.count = kept;
}

Term *pattern_set_term(PatternParser *parser, CharacterSet *set)
{
    Term *term = pattern_new_term(parser, TERM_SET, NULL);
    character_set_normalize(set);
    size_t size = set->count * sizeof(CharacterRange);
    if (size && reserve_set_bytes(parser, size)) {
        term->ranges = arena_copy(&parser->pattern->arena, set->items, size);
        term->range_count = set->count;
    }
    VECTOR_FREE(set);
    return term;
}

Term *pattern_character_term(PatternParser *parser, uint32_t character)
{
    if (pattern_ignores_case(parser)) {
        CharacterSet set = {0};
        add_range(parser, &set, character, character);
        return pattern_set_term(parser, &set);
    }
    CharacterRange range = {character, character + 1};
    Term *term = pattern_new_term(parser, TERM_SET, NULL);
    term->ranges = arena_copy(&parser->pattern->arena, &range, sizeof range);
    term->range_count = 1;
    return term;
}

static Term *string_term(PatternParser *parser, ClassString string)
{
    Term *sequence = pattern_new_term(parser, TERM_SEQUENCE, NULL);
    for (uint32_t index = string[0]; index > 0; index--) {
        Term *character = pattern_character_term(parser, string[index]);
        character->next = sequence->child;
        sequence->child = character;
    }
    return sequence;
}

// Looks at the first character before trying the strings, of which an emoji property has thousands.
static Term *strings_term(PatternParser *parser, const ClassString *strings, size_t count)
{
    Term *alternation = pattern_new_term(parser, TERM_ALTERNATION, NULL);
    CharacterSet initials = {0};
    while (count--) {
        Term *string = string_term(parser, strings[count]);
        string->next = alternation->child;
        alternation->child = string;
        add_range(parser, &initials, strings[count][1], strings[count][1]);
    }
    Term *lookahead = pattern_new_term(parser, TERM_LOOKAROUND, pattern_set_term(parser, &initials));
    lookahead->next = alternation;
    return parser->backward ? alternation : pattern_new_term(parser, TERM_SEQUENCE, lookahead);
}

// ECMA-262 22.2.2.7: the strings, then the single characters, then the empty string.
Term *pattern_class_term(PatternParser *parser, ClassContents *contents)
{
    Term *term = pattern_set_term(parser, &contents->characters);
    if (!contents->strings.count) {
        contents_free(contents); // An operator may have removed them all.
        return term;
    }
    sort_strings(contents);
    size_t count = contents->strings.count;
    for (; count && !contents->strings.items[count - 1][0]; count--)
        term->next = pattern_new_term(parser, TERM_SEQUENCE, NULL);
    if (count) {
        Term *strings = strings_term(parser, contents->strings.items, count);
        strings->next = term;
        term = strings;
    }
    contents_free(contents);
    return pattern_new_term(parser, TERM_ALTERNATION, term);
}

static void add_checked_range(PatternParser *parser, ClassContents *contents, uint32_t first, uint32_t last)
{
    if (first == NOT_ONE_CHARACTER || last == NOT_ONE_CHARACTER)
        pattern_fail(parser, "Invalid character class");
    else if (first > last)
        pattern_fail(parser, "Range out of order in character class");
    else
        add_range(parser, &contents->characters, first, last);
}

static void add_if_character(PatternParser *parser, ClassContents *contents, uint32_t operand)
{
    if (operand != NOT_ONE_CHARACTER)
        add_range(parser, &contents->characters, operand, operand);
}

static bool at_class_end(const PatternParser *parser)
{
    return pattern_peek(parser) == ']' || pattern_peek(parser) == PATTERN_END;
}

// One character is returned, since it may start a range. Anything else is added to `contents`.
static uint32_t parse_plain_atom(PatternParser *parser, ClassContents *contents)
{
    if (!pattern_accept(parser, '\\'))
        return pattern_take_character(parser, parser->pattern->unicode);
    if (pattern_parse_class_escape(parser, contents, true))
        return NOT_ONE_CHARACTER;
    return pattern_parse_character_escape(parser, true);
}

static void parse_plain_ranges(PatternParser *parser, ClassContents *contents)
{
    while (!at_class_end(parser)) {
        uint32_t first = parse_plain_atom(parser, contents);
        bool dash = pattern_accept(parser, '-');
        if (dash && !at_class_end(parser)) {
            uint32_t last = parse_plain_atom(parser, contents);
            if (parser->pattern->unicode || (first != NOT_ONE_CHARACTER && last != NOT_ONE_CHARACTER)) {
                add_checked_range(parser, contents, first, last);
                continue;
            }
            add_if_character(parser, contents, last); // Annex B: `[\d-x]` is three things.
        }
        add_if_character(parser, contents, first);
        if (dash)
            add_if_character(parser, contents, '-');
    }
}

static uint32_t parse_set_character(PatternParser *parser)
{
    uint32_t character = pattern_take_character(parser, true);
    if (character == '\\')
        return pattern_parse_character_escape(parser, true);
    if (character == PATTERN_END)
        pattern_fail(parser, UNTERMINATED_CLASS);
    else if (character_is_one_of(character, "()[]{}/-|"))
        pattern_fail(parser, "Invalid character in character class");
    else if (character == pattern_peek(parser) && character_is_one_of(character, "&!#$%*+,.:;<=>?@^`~"))
        pattern_fail(parser, INVALID_OPERATION);
    return character;
}

// What follows `\q`.
static void parse_string_disjunction(PatternParser *parser, ClassContents *contents)
{
    if (!pattern_accept(parser, '{'))
        pattern_fail(parser, "Invalid escape");
    VECTOR(uint32_t) string = {0};
    do {
        string.count = 0;
        while (!parser->error && !character_is_one_of(pattern_peek(parser), "|}"))
            VECTOR_PUSH(&string, parse_set_character(parser));
        pattern_add_string(parser, contents, string.items, string.count);
    } while (pattern_take_character(parser, false) == '|');
    VECTOR_FREE(&string);
}

static void parse_nested_class(PatternParser *parser, ClassContents *contents)
{
    ClassContents nested = {0};
    parse_class_contents(parser, &nested);
    character_set_add_ranges(&contents->characters, nested.characters.items, nested.characters.count);
    VECTOR_FOR_EACH (string, &nested.strings)
        VECTOR_PUSH(&contents->strings, *string);
    contents->may_contain_strings |= nested.may_contain_strings;
    contents_free(&nested);
}

// Returns and adds as parse_plain_atom does.
static uint32_t parse_set_operand(PatternParser *parser, ClassContents *contents)
{
    if (pattern_accept(parser, '['))
        parse_nested_class(parser, contents);
    else if (!pattern_accept(parser, '\\'))
        return parse_set_character(parser);
    else if (pattern_accept(parser, 'q'))
        parse_string_disjunction(parser, contents);
    else if (!pattern_parse_class_escape(parser, contents, true))
        return pattern_parse_character_escape(parser, true);
    return NOT_ONE_CHARACTER;
}

// The symbol of the `--` or `&&` that comes next, or zero.
static uint32_t peek_operator(const PatternParser *parser)
{
    uint32_t symbol = pattern_peek(parser);
    return (symbol == '-' || symbol == '&') && pattern_peek_at(parser, 1) == symbol ? symbol : 0;
}

static void parse_set_operations(PatternParser *parser, ClassContents *contents, uint32_t symbol)
{
    while (!at_class_end(parser)) {
        if (peek_operator(parser) != symbol) {
            pattern_fail(parser, INVALID_OPERATION);
            return;
        }
        parser->position += 2;
        if (symbol == '&' && pattern_peek(parser) == '&')
            pattern_fail(parser, "Invalid character in character class");
        ClassContents operand = {0};
        add_if_character(parser, &operand, parse_set_operand(parser, &operand));
        if (symbol == '&') {
            character_set_intersect(&contents->characters, &operand.characters);
            contents->may_contain_strings &= operand.may_contain_strings;
        } else {
            character_set_subtract(&contents->characters, &operand.characters);
        }
        keep_strings(contents, &operand, symbol == '&');
        contents_free(&operand);
    }
}

static void parse_set_expression(PatternParser *parser, ClassContents *contents)
{
    for (bool is_first = true; !at_class_end(parser); is_first = false) {
        uint32_t operand = parse_set_operand(parser, contents);
        if (!peek_operator(parser) && pattern_accept(parser, '-')) {
            uint32_t last = operand == NOT_ONE_CHARACTER ? operand : parse_set_operand(parser, contents);
            add_checked_range(parser, contents, operand, last);
            is_first = false; // A range cannot be the operand of an operator.
        } else {
            add_if_character(parser, contents, operand);
        }
        if (peek_operator(parser) && is_first)
            parse_set_operations(parser, contents, peek_operator(parser));
        else if (peek_operator(parser))
            pattern_fail(parser, INVALID_OPERATION);
    }
}

static void parse_class_contents(PatternParser *parser, ClassContents *contents)
{
    if (pattern_is_too_deep(parser))
        return;
    bool negated = pattern_accept(parser, '^');
    if (parser->flags & REGEXP_UNICODE_SETS)
        parse_set_expression(parser, contents);
    else
        parse_plain_ranges(parser, contents);
    if (!pattern_accept(parser, ']'))
        pattern_fail(parser, UNTERMINATED_CLASS);
    if (negated && contents->may_contain_strings)
        pattern_fail(parser, "Negated character class may contain strings");
    if (negated && parser->build_sets)
        character_set_invert(&contents->characters);
}

Term *pattern_parse_class(PatternParser *parser)
{
    ClassContents contents = {0};
    parse_class_contents(parser, &contents);
    return pattern_class_term(parser, &contents);
}
