// escapes.c: what follows a backslash in a pattern, and group names, which may hold escapes.
#include "runtime/base/number.h"
#include "runtime/regexp/parser.h"

static const CharacterRange digits[] = {{'0', '9' + 1}};
static const CharacterRange word_characters[] = {{'0', '9' + 1}, {'A', 'Z' + 1}, {'_', '_' + 1}, {'a', 'z' + 1}};
static const CharacterRange spaces[] = {{'\t', '\r' + 1}, {' ', ' ' + 1},   {0xA0, 0xA1},     {0x1680, 0x1681},
                                        {0x2000, 0x200B}, {0x2028, 0x202A}, {0x202F, 0x2030}, {0x205F, 0x2060},
                                        {0x3000, 0x3001}, {0xFEFF, 0xFF00}};

// Consumes exactly `count` hexadecimal digits, or nothing.
static bool parse_hexadecimal(PatternParser *parser, uint32_t count, uint32_t *value)
{
    *value = 0;
    for (uint32_t index = 0; index < count; index++) {
        unsigned digit = number_digit_value(pattern_peek_at(parser, index));
        if (digit >= 16)
            return false;
        *value = *value * 16 + digit;
    }
    parser->position += count;
    return true;
}

static bool parse_braced_code_point(PatternParser *parser, uint32_t *value)
{
    uint32_t start = parser->position;
    *value = 0;
    for (uint32_t digit; *value < UNICODE_LIMIT && parse_hexadecimal(parser, 1, &digit);)
        *value = *value * 16 + digit;
    return parser->position > start && *value < UNICODE_LIMIT && pattern_accept(parser, '}');
}

// What follows `\u`.
static bool parse_unicode_escape(PatternParser *parser, bool unicode, uint32_t *value)
{
    if (unicode && pattern_accept(parser, '{'))
        return parse_braced_code_point(parser, value);
    if (!parse_hexadecimal(parser, 4, value))
        return false;
    if (unicode && unit_is_lead_surrogate(*value)) {
        uint32_t resume = parser->position;
        uint32_t trail;
        if (pattern_accept(parser, '\\') && pattern_accept(parser, 'u') && parse_hexadecimal(parser, 4, &trail) &&
            unit_is_trail_surrogate(trail))
            *value = surrogates_to_code_point(*value, trail);
        else
            parser->position = resume;
    }
    return true;
}

// With the u or v flag, what Annex B would read as `lenient` is an error.
static uint32_t unless_unicode(PatternParser *parser, const char *error, uint32_t lenient)
{
    if (parser->pattern->unicode)
        pattern_fail(parser, error);
    return lenient;
}

static uint32_t parse_control_escape(PatternParser *parser, bool in_class)
{
    uint32_t letter = pattern_peek(parser);
    bool legacy = in_class && !parser->pattern->unicode && (letter - '0' < 10 || letter == '_');
    if ((letter | 0x20) - 'a' < 26 || legacy) {
        parser->position++;
        return letter % 32;
    }
    parser->position--; // The backslash stands for itself, and the `c` is read again.
    return unless_unicode(parser, "Invalid Unicode escape", '\\');
}

static uint32_t parse_digit_escape(PatternParser *parser, uint32_t first, bool in_class)
{
    uint32_t value = first - '0';
    if (!value && pattern_peek(parser) - '0' >= 10)
        return 0;
    if (value >= 8)
        return unless_unicode(parser, "Invalid escape", first);
    for (int more = value < 4 ? 2 : 1; more && pattern_peek(parser) - '0' < 8; more--)
        value = value * 8 + (pattern_take_character(parser, false) - '0');
    return unless_unicode(parser, in_class ? "Invalid class escape" : "Invalid decimal escape", value);
}

static bool has_named_groups(PatternParser *parser)
{
    pattern_look_ahead_for_groups(parser);
    return parser->has_names;
}

static uint32_t identity_escape(PatternParser *parser, uint32_t character, bool in_class)
{
    if (character_is_one_of(character, "^$\\.*+?()[]{}|/") || (in_class && character == '-'))
        return character;
    if (in_class && parser->flags & REGEXP_UNICODE_SETS && character_is_one_of(character, "&!#%,:;<=>@`~"))
        return character;
    if (character == 'k' && has_named_groups(parser))
        pattern_fail(parser, "Invalid escape");
    return unless_unicode(parser, "Invalid escape", character);
}

uint32_t pattern_parse_character_escape(PatternParser *parser, bool in_class)
{
    static const char control_letters[] = "btnvfr"; // From U+0008 upwards. Outside a class, `\b` never gets here.
    uint32_t character = pattern_take_character(parser, parser->pattern->unicode);
    uint32_t value;
    if (character_is_one_of(character, control_letters))
        return '\b' + (uint32_t)(strchr(control_letters, (int)character) - control_letters);
    if (character - '0' < 10)
        return parse_digit_escape(parser, character, in_class);
    switch (character) {
    case PATTERN_END:
        pattern_fail(parser, "\\ at end of pattern");
        return 0;
    case 'c':
        return parse_control_escape(parser, in_class);
    case 'x':
        return parse_hexadecimal(parser, 2, &value) ? value : unless_unicode(parser, "Invalid escape", 'x');
    case 'u':
        if (parse_unicode_escape(parser, parser->pattern->unicode, &value))
            return value;
        return unless_unicode(parser, "Invalid Unicode escape", 'u');
    default:
        return identity_escape(parser, character, in_class);
    }
}

static bool parse_property_name(PatternParser *parser, UnicodeProperty *property)
{
    char expression[64];
    size_t length = 0;
    if (!pattern_accept(parser, '{'))
        return false;
    for (uint32_t unit; (unit = pattern_take_character(parser, false)) != '}';) {
        if (!unit || unit >= 0x80 || length == sizeof expression - 1)
            return false;
        expression[length++] = (char)unit;
    }
    expression[length] = 0;
    return unicode_find_property(expression, property);
}

static void parse_property_escape(PatternParser *parser, ClassContents *contents, bool negated, bool in_class)
{
    bool unicode_sets = parser->flags & REGEXP_UNICODE_SETS;
    UnicodeProperty property;
    if (!parse_property_name(parser, &property) || (property.string_words && (negated || !unicode_sets))) {
        pattern_fail(parser, in_class ? "Invalid property name in character class" : "Invalid property name");
        return;
    }
    contents->may_contain_strings |= property.string_words > 0;
    if (!parser->build_sets)
        return;

    // The u flag takes the complement before it ignores case, and the v flag after.
    CharacterSet set = {0};
    character_set_add_ranges(&set, (const CharacterRange *)property.boundaries, property.boundary_count / 2);
    if (negated && !unicode_sets)
        character_set_invert(&set);
    if (pattern_ignores_case(parser))
        character_set_close_over_case(&set, UNICODE_CASE_FOLDING);
    if (negated && unicode_sets)
        character_set_invert(&set);
    character_set_add_ranges(&contents->characters, set.items, set.count);
    VECTOR_FREE(&set);

    for (size_t word = 0; word < property.string_words && !parser->error; word += 1 + property.strings[word])
        pattern_add_string(parser, contents, &property.strings[word + 1], property.strings[word]);
}

static void add_standard_class(const PatternParser *parser, CharacterSet *destination, uint32_t letter, bool negated)
{
    CharacterSet set = {0};
    if (letter == 'd')
        character_set_add_ranges(&set, digits, COUNT_OF(digits));
    else if (letter == 's')
        character_set_add_ranges(&set, spaces, COUNT_OF(spaces));
    else
        character_set_add_ranges(&set, word_characters, COUNT_OF(word_characters));
    if (letter == 'w' && parser->pattern->unicode && pattern_ignores_case(parser))
        character_set_close_over_case(&set, UNICODE_CASE_FOLDING);
    if (negated)
        character_set_invert(&set);
    character_set_add_ranges(destination, set.items, set.count);
    VECTOR_FREE(&set);
}

bool pattern_parse_class_escape(PatternParser *parser, ClassContents *contents, bool in_class)
{
    uint32_t written = pattern_peek(parser);
    if (!character_is_one_of(written, parser->pattern->unicode ? "dswpDSWP" : "dswDSW"))
        return false;
    parser->position++;
    uint32_t letter = written | 0x20;
    if (letter == 'p')
        parse_property_escape(parser, contents, written != letter, in_class);
    else if (parser->build_sets)
        add_standard_class(parser, &contents->characters, letter, written != letter);
    return true;
}

static uint32_t parse_name_character(PatternParser *parser)
{
    uint32_t character = pattern_take_character(parser, true);
    if (character != '\\' || !pattern_accept(parser, 'u'))
        return character;
    if (!parse_unicode_escape(parser, true, &character))
        pattern_fail(parser, "Invalid Unicode escape");
    return character;
}

Text pattern_parse_group_name(PatternParser *parser)
{
    VECTOR(uint16_t) units = {0};
    do {
        uint32_t character = parse_name_character(parser);
        if (!(units.count ? unicode_is_identifier_continue(character) : unicode_is_identifier_start(character)))
            pattern_fail(parser, "Invalid capture group name");
        VECTOR_RESERVE(&units, units.count + 2);
        units.count += code_point_encode(character, units.items + units.count);
    } while (!parser->error && !pattern_accept(parser, '>'));
    Text name = text_from_utf16(arena_copy(&parser->pattern->arena, units.items, units.count * 2), units.count);
    VECTOR_FREE(&units);
    return name;
}

static Term *backreference_term(PatternParser *parser, uint32_t group)
{
    Term *term = pattern_new_term(parser, TERM_BACKREFERENCE, NULL);
    term->group = group;
    term->ignore_case = pattern_ignores_case(parser);
    parser->pattern->has_backreferences = true;
    return term;
}

static Term *parse_named_reference(PatternParser *parser)
{
    Term *term = backreference_term(parser, 0);
    term->by_name = true;
    if (pattern_accept(parser, '<'))
        VECTOR_PUSH(&parser->named_references, (NamedReference){term, pattern_parse_group_name(parser)});
    else
        pattern_fail(parser, "Invalid named reference");
    return term;
}

// NULL, with nothing consumed, if there is no such group and Annex B makes it a character.
static Term *parse_numbered_reference(PatternParser *parser)
{
    uint32_t start = parser->position;
    uint32_t group = pattern_take_decimal(parser);
    pattern_look_ahead_for_groups(parser);
    if (group < parser->total_groups)
        return backreference_term(parser, group);
    parser->position = start;
    unless_unicode(parser, "Invalid escape", 0);
    return NULL;
}

Term *pattern_parse_atom_escape(PatternParser *parser)
{
    uint32_t unit = pattern_peek(parser);
    if (pattern_accept(parser, 'b') || pattern_accept(parser, 'B')) {
        Term *boundary = pattern_new_term(parser, TERM_WORD_BOUNDARY, NULL);
        boundary->negated = unit == 'B';
        boundary->ignore_case = pattern_ignores_case(parser);
        return boundary;
    }
    if (unit == 'k' && (parser->pattern->unicode || has_named_groups(parser))) {
        parser->position++;
        return parse_named_reference(parser);
    }
    Term *reference = unit - '1' < 9 ? parse_numbered_reference(parser) : NULL;
    if (reference)
        return reference;
    ClassContents contents = {0};
    if (pattern_parse_class_escape(parser, &contents, false))
        return pattern_class_term(parser, &contents);
    return pattern_character_term(parser, pattern_parse_character_escape(parser, false));
}
