#include "runtime/builtins/intl/number_skeleton.h"

#include <ctype.h>
#include <unicode/ucurr.h>

#include "runtime/builtins/intl/service.h"

const char sanctioned_units[] =
    " acre bit byte celsius centimeter day degree fahrenheit fluid-ounce foot gallon gigabit gigabyte gram hectare hour"
    " inch kilobit kilobyte kilogram kilometer liter megabit megabyte meter microsecond mile mile-scandinavian"
    " milliliter millimeter millisecond minute month nanosecond ounce percent petabyte pound second stone terabit"
    " terabyte week yard year ";

static void add_stem(StringBuilder *skeleton, const char *stem)
{
    string_builder_append_unit(skeleton, ' ');
    string_builder_append_ascii(skeleton, stem);
}

static void add_repeated(StringBuilder *skeleton, char unit, int count)
{
    while (count-- > 0)
        string_builder_append_unit(skeleton, unit);
}

static bool is_simple_unit(const char *name, size_t length)
{
    for (const char *unit = sanctioned_units + 1; *unit; unit = strchr(unit, ' ') + 1) {
        if (strcspn(unit, " ") == length && !strncmp(unit, name, length))
            return true;
    }
    return false;
}

static bool is_unit(const char *name)
{
    const char *per = strstr(name, "-per-");
    if (!per)
        return is_simple_unit(name, strlen(name));
    const char *divisor = per + strlen("-per-");
    return is_simple_unit(name, per - name) && is_simple_unit(divisor, strlen(divisor));
}

typedef enum { STYLE_DECIMAL, STYLE_PERCENT, STYLE_CURRENCY, STYLE_UNIT } Style;

typedef struct {
    int minimum;
    int maximum;
} DigitRange;

bool currency_code_read(const char *given, char code[CURRENCY_CODE_SIZE])
{
    memset(code, 0, CURRENCY_CODE_SIZE);
    for (size_t index = 0; index < 3 && isalpha((unsigned char)given[index]); index++)
        code[index] = (char)toupper(given[index]);
    return code[2] && !given[3];
}

// Returns whether negative amounts are written as in accounts.
static bool read_currency(Options *options, StringBuilder *skeleton, Style style, DigitRange *fraction)
{
    static const Choice displays[] = {{"code", "unit-width-iso-code"},
                                      {"symbol", "unit-width-short"},
                                      {"narrowSymbol", "unit-width-narrow"},
                                      {"name", "unit-width-full-name"},
                                      {NULL}};
    static const Choice signs[] = {{"standard"}, {"accounting", .code = true}, {NULL}};
    const char *given = option_string(options, "currency");
    char code[CURRENCY_CODE_SIZE] = {0};
    if (given && !currency_code_read(given, code))
        options_out_of_range(options, "Invalid currency code : %s", given);
    if (!given && style == STYLE_CURRENCY)
        options_mismatch(options, "Currency code is required with currency style.");
    const Choice *display = option_choice(options, "currencyDisplay", displays, "symbol");
    const Choice *sign = option_choice(options, "currencySign", signs, "standard");
    if (style != STYLE_CURRENCY || options->failed)
        return false;
    options_note_text(options, "currency", code);
    options_note_text(options, "currencyDisplay", display->name);
    options_note_text(options, "currencySign", sign->name);
    add_stem(skeleton, "currency/");
    string_builder_append_ascii(skeleton, code);
    add_stem(skeleton, display->text);
    fraction->minimum = fraction->maximum =
        ucurr_getDefaultFractionDigits(icu_ascii(options->vm, code), &(UErrorCode){U_ZERO_ERROR});
    return sign->code;
}

static void read_unit(Options *options, StringBuilder *skeleton, Style style)
{
    static const Choice displays[] = {
        {"short", "unit-width-short"}, {"narrow", "unit-width-narrow"}, {"long", "unit-width-full-name"}, {NULL}};
    const char *unit = option_string(options, "unit");
    if (unit && !is_unit(unit))
        options_out_of_range(options, "Invalid unit argument for Intl.NumberFormat '%s'", unit);
    if (!unit && style == STYLE_UNIT)
        options_mismatch(options, "Unit is required with unit style.");
    const Choice *display = option_choice(options, "unitDisplay", displays, "short");
    if (style != STYLE_UNIT || !unit || options->failed)
        return;
    options_note_text(options, "unit", unit);
    options_note_text(options, "unitDisplay", display->name);
    add_stem(skeleton, "unit/");
    string_builder_append_ascii(skeleton, unit);
    add_stem(skeleton, display->text);
}

// 16.1.2 SetNumberFormatDigitOptions
typedef struct {
    DigitRange fraction; // Either range is unused if its minimum is OPTION_ABSENT.
    DigitRange significant;
    int increment;
    const Choice *mode;
    const Choice *priority;
    const Choice *trailing_zeros;
} Rounding;

static const Choice rounding_modes[] = {
    {"ceil", "rounding-mode-ceiling"},
    {"floor", "rounding-mode-floor"},
    {"expand", "rounding-mode-up"},
    {"trunc", "rounding-mode-down"},
    {"halfCeil", "rounding-mode-half-ceiling"},
    {"halfFloor", "rounding-mode-half-floor"},
    {"halfExpand", "rounding-mode-half-up"},
    {"halfTrunc", "rounding-mode-half-down"},
    {"halfEven", "rounding-mode-half-even"},
    {NULL},
};

static const Choice priorities[] = {{"auto", ""}, {"morePrecision", "r"}, {"lessPrecision", "s"}, {NULL}};
static const Choice trailing_zero_displays[] = {{"auto", ""}, {"stripIfInteger", "/w"}, {NULL}};

// Returns whether either end was given. The other keeps its default, unless that crosses it.
static bool read_range(Options *options, const char *minimum, const char *maximum, DigitRange limits, DigitRange *range)
{
    int low = option_number(options, minimum, limits.minimum, limits.maximum, OPTION_ABSENT);
    int high = option_number(options, maximum, MAXIMUM(low, limits.minimum), limits.maximum, OPTION_ABSENT);
    range->maximum = high != OPTION_ABSENT ? high : MAXIMUM(range->maximum, low);
    range->minimum = low != OPTION_ABSENT ? low : MINIMUM(range->minimum, range->maximum);
    return low != OPTION_ABSENT || high != OPTION_ABSENT;
}

static bool is_increment(int increment)
{
    while (increment % 10 == 0)
        increment /= 10;
    return increment == 1 || increment == 2 || increment == 5 || increment == 25;
}

static Rounding read_rounding(Options *options, DigitRange fraction, bool is_compact)
{
    Rounding rounding = {fraction, {1, 21}, option_number(options, "roundingIncrement", 1, 5000, 1)};
    if (!is_increment(rounding.increment))
        options_out_of_range(options, "roundingIncrement value is out of range.");
    if (rounding.increment != 1)
        rounding.fraction.maximum = fraction.minimum;
    bool has_fraction =
        read_range(options, "minimumFractionDigits", "maximumFractionDigits", (DigitRange){0, 100}, &rounding.fraction);
    bool has_significant = read_range(options, "minimumSignificantDigits", "maximumSignificantDigits",
                                      (DigitRange){1, 21}, &rounding.significant);
    rounding.mode = option_choice(options, "roundingMode", rounding_modes, "halfExpand");
    rounding.priority = option_choice(options, "roundingPriority", priorities, "auto");
    rounding.trailing_zeros = option_choice(options, "trailingZeroDisplay", trailing_zero_displays, "auto");
    if (rounding.priority == priorities && is_compact && !has_fraction && !has_significant) {
        rounding.fraction = (DigitRange){0, 0};
        rounding.significant = (DigitRange){1, 2};
        rounding.priority = &priorities[1];
    } else if (rounding.priority == priorities) {
        (has_significant ? &rounding.fraction : &rounding.significant)->minimum = OPTION_ABSENT;
    }
    if (rounding.increment != 1 && rounding.significant.minimum != OPTION_ABSENT)
        options_mismatch(options, "RoundingType is not fractionDigits");
    if (rounding.increment != 1 && rounding.fraction.minimum != rounding.fraction.maximum)
        options_out_of_range(options, "maximumFractionDigits value is out of range.");
    return rounding;
}

static void add_precision(StringBuilder *skeleton, const Rounding *rounding)
{
    DigitRange fraction = rounding->fraction, significant = rounding->significant;
    add_stem(skeleton, rounding->mode->text);
    add_stem(skeleton, "");
    if (rounding->increment != 1) {
        // With all its digits, as in 0.10, because ICU shows as many as the increment has.
        Text digits = string_flat_text(string_format(skeleton->vm, "%0*d", fraction.maximum + 1, rounding->increment));
        string_builder_append_ascii(skeleton, "precision-increment/");
        string_builder_append_text(skeleton, text_slice(digits, 0, digits.length - fraction.maximum));
        add_repeated(skeleton, '.', fraction.maximum > 0);
        string_builder_append_text(skeleton, text_slice(digits, digits.length - fraction.maximum, digits.length));
    } else if (fraction.minimum != OPTION_ABSENT) {
        add_repeated(skeleton, '.', 1);
        add_repeated(skeleton, '0', fraction.minimum);
        add_repeated(skeleton, '#', fraction.maximum - fraction.minimum);
        add_repeated(skeleton, '/', significant.minimum != OPTION_ABSENT);
    }
    if (significant.minimum != OPTION_ABSENT) {
        add_repeated(skeleton, '@', significant.minimum);
        add_repeated(skeleton, '#', significant.maximum - significant.minimum);
        string_builder_append_ascii(skeleton, rounding->priority->text);
    }
    string_builder_append_ascii(skeleton, rounding->trailing_zeros->text);
}

static Rounding read_digits(Options *options, StringBuilder *skeleton, DigitRange fraction, bool is_compact)
{
    int integer_digits = option_number(options, "minimumIntegerDigits", 1, 21, 1);
    options_note(options, "minimumIntegerDigits", value_from_int(integer_digits));
    add_stem(skeleton, "integer-width/*");
    add_repeated(skeleton, '0', integer_digits);
    Rounding rounding = read_rounding(options, fraction, is_compact);
    add_precision(skeleton, &rounding);
    if (rounding.fraction.minimum != OPTION_ABSENT) {
        options_note(options, "minimumFractionDigits", value_from_int(rounding.fraction.minimum));
        options_note(options, "maximumFractionDigits", value_from_int(rounding.fraction.maximum));
    }
    if (rounding.significant.minimum != OPTION_ABSENT) {
        options_note(options, "minimumSignificantDigits", value_from_int(rounding.significant.minimum));
        options_note(options, "maximumSignificantDigits", value_from_int(rounding.significant.maximum));
    }
    return rounding;
}

static void note_rounding(Options *options, const Rounding *rounding)
{
    options_note(options, "roundingIncrement", value_from_int(rounding->increment));
    options_note_text(options, "roundingMode", rounding->mode->name);
    options_note_text(options, "roundingPriority", rounding->priority->name);
    options_note_text(options, "trailingZeroDisplay", rounding->trailing_zeros->name);
}

static void read_grouping(Options *options, StringBuilder *skeleton, bool is_compact)
{
    static const Choice groupings[] = {
        {"min2", "group-min2"}, {"auto", "group-auto"}, {"always", "group-on-aligned"}, {NULL}};
    Value given = option_get(options, "useGrouping");
    if (!value_is_undefined(given) && !value_is_truthy(given)) {
        options_note(options, "useGrouping", VALUE_FALSE);
        add_stem(skeleton, "group-off");
        return;
    }
    const char *name = given == VALUE_TRUE ? "always" : value_describe(options->vm, given);
    if (value_is_undefined(given) || !strcmp(name, "true") || !strcmp(name, "false"))
        name = is_compact ? "min2" : "auto";
    options_note_text(options, "useGrouping", name);
    add_stem(skeleton, option_match(options, "useGrouping", name, groupings)->text);
}

static void read_sign(Options *options, StringBuilder *skeleton, bool is_accounting)
{
    static const Choice plain[] = {{"auto", "sign-auto"},         {"never", "sign-never"},
                                   {"always", "sign-always"},     {"exceptZero", "sign-except-zero"},
                                   {"negative", "sign-negative"}, {NULL}};
    static const Choice accounting[] = {{"auto", "sign-accounting"},
                                        {"never", "sign-never"},
                                        {"always", "sign-accounting-always"},
                                        {"exceptZero", "sign-accounting-except-zero"},
                                        {"negative", "sign-accounting-negative"},
                                        {NULL}};
    add_stem(skeleton, option_resolve(options, "signDisplay", is_accounting ? accounting : plain, "auto")->text);
}

static const Choice notations[] = {{"standard", "notation-simple"},
                                   {"scientific", "scientific"},
                                   {"engineering", "engineering"},
                                   {"compact", .code = true},
                                   {NULL}};

void skeleton_for_number_format(Options *options, StringBuilder *skeleton)
{
    static const Choice styles[] = {{"decimal"}, {"percent"}, {"currency"}, {"unit"}, {NULL}};
    static const Choice compact_displays[] = {{"short", "compact-short"}, {"long", "compact-long"}, {NULL}};
    Style style = option_resolve(options, "style", styles, "decimal") - styles;
    DigitRange fraction = {0, style == STYLE_PERCENT ? 0 : 3};
    bool is_accounting = read_currency(options, skeleton, style, &fraction);
    read_unit(options, skeleton, style);
    if (style == STYLE_PERCENT)
        add_stem(skeleton, "percent scale/100");

    const Choice *notation = option_choice(options, "notation", notations, "standard");
    bool is_compact = notation->code;
    Rounding rounding = read_digits(options, skeleton, fraction, is_compact);
    const Choice *compact_display = option_choice(options, "compactDisplay", compact_displays, "short");
    read_grouping(options, skeleton, is_compact);
    add_stem(skeleton, is_compact ? compact_display->text : notation->text);
    options_note_text(options, "notation", notation->name);
    if (is_compact)
        options_note_text(options, "compactDisplay", compact_display->name);
    read_sign(options, skeleton, is_accounting);
    note_rounding(options, &rounding);
}

void skeleton_for_plural_rules(Options *options, StringBuilder *skeleton)
{
    const Choice *notation = option_choice(options, "notation", notations, "standard");
    add_stem(skeleton, notation->code ? "compact-short" : notation->text);
    Rounding rounding = read_digits(options, skeleton, (DigitRange){0, 3}, notation->code);
    options_note(options, "pluralCategories", VALUE_UNDEFINED); // Keeps its place in the order.
    note_rounding(options, &rounding);
}
