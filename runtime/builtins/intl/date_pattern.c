// The options give a skeleton, which says only which fields to show and how long: "yMd". ICU finds the
// locale's pattern for it. In both, a field is a run of one letter.
#include "runtime/builtins/intl/date_pattern.h"

#include <unicode/udat.h>
#include <unicode/udatpg.h>
#include <unicode/ustring.h>

#include "runtime/builtins/intl/service.h"

typedef enum { ABOUT_NEITHER, ABOUT_DATE = DEFAULTS_DATE, ABOUT_TIME = DEFAULTS_TIME } Subject;

typedef struct {
    const char *name;
    Subject subject;
    const char *letters; // Those that can stand for it in a pattern. The first is the one in its choices.
    const Choice *choices;
} Component;

#define DIGITS(letter)           \
    {"numeric", letter},         \
    {                            \
        "2-digit", letter letter \
    }
#define WORDS(letter)                                                       \
    {"short", letter letter letter}, {"long", letter letter letter letter}, \
    {                                                                       \
        "narrow", letter letter letter letter letter                        \
    }

// ECMA-402 Table 16. The first choice also stands for any length that has none of its own.
static const Component components[] = {
    {"weekday", ABOUT_DATE, "Ec", CHOICES(WORDS("E"))},  {"era", ABOUT_NEITHER, "G", CHOICES(WORDS("G"))},
    {"year", ABOUT_DATE, "yrU", CHOICES(DIGITS("y"))},   {"month", ABOUT_DATE, "ML", CHOICES(DIGITS("M"), WORDS("M"))},
    {"day", ABOUT_DATE, "d", CHOICES(DIGITS("d"))},      {"dayPeriod", ABOUT_TIME, "Bb", CHOICES(WORDS("B"))},
    {"hour", ABOUT_TIME, "jhHkK", CHOICES(DIGITS("j"))}, {"minute", ABOUT_TIME, "m", CHOICES(DIGITS("m"))},
    {"second", ABOUT_TIME, "s", CHOICES(DIGITS("s"))},
};

static const Choice zone_names[] = {{"short", "z"},
                                    {"long", "zzzz"},
                                    {"shortOffset", "O"},
                                    {"longOffset", "OOOO"},
                                    {"shortGeneric", "v"},
                                    {"longGeneric", "vvvv"},
                                    {NULL}};
static const Choice hour_cycles[] = {{"h11", "K", true}, {"h12", "h", true}, {"h23", "H"}, {"h24", "k"}, {NULL}};
static const Choice styles[] = {{"full", .code = UDAT_FULL},
                                {"long", .code = UDAT_LONG},
                                {"medium", .code = UDAT_MEDIUM},
                                {"short", .code = UDAT_SHORT},
                                {NULL}};

typedef struct {
    char skeleton[64];
    const char *first_named; // Of the components.
    int subjects;
    int fraction_digits;
    const Choice *zone_name, *hour_cycle, *date_style, *time_style;
} Request;

static void add_to_skeleton(Request *request, const char *letters)
{
    strncat(request->skeleton, letters, sizeof request->skeleton - strlen(request->skeleton) - 1);
}

static void request_field(Request *request, const char *name, Subject subject, const char *letters)
{
    add_to_skeleton(request, letters);
    request->subjects |= subject;
    if (!request->first_named)
        request->first_named = name;
}

static const Choice *read_hour_cycle(Options *options)
{
    int is_twelve = option_boolean(options, "hour12");
    const Choice *given = option_choice(options, "hourCycle", hour_cycles, NULL);
    option_set_keyword(options, "hours",
                       is_twelve == OPTION_ABSENT ? (given ? given->name : NULL)
                       : is_twelve                ? "h12"
                                                  : "h23");
    const char *name = locale_keyword(options->vm, &options->locale, "hours");
    return name ? option_match(options, "hourCycle", name, hour_cycles) : NULL;
}

static Request read_request(Options *options, DateDefaults defaults)
{
    Request request = {.hour_cycle = read_hour_cycle(options)};
    for (const Component *component = components; component < components + COUNT_OF(components); component++) {
        const Choice *choice = option_choice(options, component->name, component->choices, NULL);
        if (choice)
            request_field(&request, component->name, component->subject, choice->text);
    }
    request.fraction_digits = option_number(options, "fractionalSecondDigits", 1, 3, 0);
    for (int digit = 0; digit < request.fraction_digits; digit++)
        request_field(&request, "fractionalSecondDigits", ABOUT_TIME, "S");
    request.zone_name = option_choice(options, "timeZoneName", zone_names, NULL);
    if (request.zone_name)
        request_field(&request, "timeZoneName", ABOUT_NEITHER, request.zone_name->text);
    option_choice(options, "formatMatcher", CHOICES({"basic"}, {"best fit"}), NULL);
    request.date_style = option_choice(options, "dateStyle", styles, NULL);
    request.time_style = option_choice(options, "timeStyle", styles, NULL);

    if ((request.date_style || request.time_style) && request.first_named)
        options_mismatch(options, "Can't set option %s when %s is used", request.first_named,
                         request.date_style ? "dateStyle" : "timeStyle");
    if ((request.time_style && defaults == DEFAULTS_DATE) || (request.date_style && defaults == DEFAULTS_TIME))
        options_mismatch(options, "Invalid option : %s", defaults == DEFAULTS_DATE ? "timeStyle" : "dateStyle");
    if (!(request.subjects & (defaults ? defaults : DEFAULTS_BOTH))) {
        add_to_skeleton(&request, defaults == DEFAULTS_TIME ? "" : "yMd");
        add_to_skeleton(&request, defaults & DEFAULTS_TIME ? "jms" : "");
    }
    return request;
}

// The first field that is made of one of `letters`, or NULL. Text between quotes is no field.
static UChar *find_field(UChar *pattern, const char *letters)
{
    for (bool is_quoted = false; *pattern; pattern++) {
        is_quoted ^= *pattern == '\'';
        if (!is_quoted && *pattern < 0x80 && strchr(letters, *pattern))
            return pattern;
    }
    return NULL;
}

static void set_hour_letter(UChar *pattern, const Choice *cycle)
{
    for (UChar *hour = pattern; cycle && (hour = find_field(hour, "jhHkK")); hour++)
        *hour = (UChar)cycle->text[0];
}

static void pattern_from_skeleton(const Options *options, UChar *skeleton, const Choice *cycle, UChar *pattern,
                                  UErrorCode *status)
{
    set_hour_letter(skeleton, cycle);
    UDateTimePatternGenerator *generator = udatpg_open(options->locale.id, status);
    if (U_SUCCESS(*status))
        udatpg_getBestPatternWithOptions(generator, skeleton, -1, UDATPG_MATCH_HOUR_FIELD_LENGTH, pattern,
                                         DATE_PATTERN_SIZE - 1, status);
    udatpg_close(generator);
}

static void pattern_from_styles(const Options *options, const Request *request, UChar *pattern, UErrorCode *status)
{
    UDateFormat *format = udat_open(request->time_style ? request->time_style->code : UDAT_NONE,
                                    request->date_style ? request->date_style->code : UDAT_NONE, options->locale.id,
                                    u"UTC", -1, NULL, 0, status);
    udat_toPattern(format, false, pattern, DATE_PATTERN_SIZE - 1, status);
    udat_close(format);
    // The styles have the locale's own clock. For the other one, start again from their fields.
    const Choice *cycle = request->hour_cycle;
    if (!cycle || !find_field(pattern, cycle->code ? "Hk" : "hK"))
        return;
    UChar skeleton[DATE_PATTERN_SIZE] = {0};
    udatpg_getSkeleton(NULL, pattern, -1, skeleton, DATE_PATTERN_SIZE - 1, status);
    for (UChar *period; (period = find_field(skeleton, "abB"));)
        u_memmove(period, period + 1, u_strlen(period));
    pattern_from_skeleton(options, skeleton, cycle, pattern, status);
}

static void note_component(Options *options, const Component *component, const UChar *field)
{
    size_t length = 1;
    while (field[length] == *field)
        length++;
    const Choice *found = component->choices;
    for (const Choice *choice = found; choice->name; choice++)
        found = strlen(choice->text) == length ? choice : found;
    options_note_text(options, component->name, found->name);
}

static void note_pattern(Options *options, const Request *request, UChar *pattern)
{
    for (const Choice *cycle = hour_cycles; cycle->name; cycle++) {
        if (find_field(pattern, cycle->text)) {
            options_note_text(options, "hourCycle", cycle->name);
            options_note(options, "hour12", value_from_bool(cycle->code));
        }
    }
    if (request->date_style)
        options_note_text(options, "dateStyle", request->date_style->name);
    if (request->time_style)
        options_note_text(options, "timeStyle", request->time_style->name);
    if (request->date_style || request->time_style)
        return;
    for (const Component *component = components; component < components + COUNT_OF(components); component++) {
        const UChar *field = find_field(pattern, component->letters);
        if (field)
            note_component(options, component, field);
    }
    if (request->fraction_digits)
        options_note(options, "fractionalSecondDigits", value_from_int(request->fraction_digits));
    if (request->zone_name)
        options_note_text(options, "timeZoneName", request->zone_name->name);
}

Value date_pattern_from_options(Options *options, DateDefaults defaults, UChar pattern[DATE_PATTERN_SIZE])
{
    Request request = read_request(options, defaults);
    TRY(options_status(options));
    UErrorCode status = U_ZERO_ERROR;
    u_memset(pattern, 0, DATE_PATTERN_SIZE);
    if (request.date_style || request.time_style) {
        pattern_from_styles(options, &request, pattern, &status);
    } else {
        UChar skeleton[sizeof request.skeleton];
        u_charsToUChars(request.skeleton, skeleton, sizeof request.skeleton);
        pattern_from_skeleton(options, skeleton, request.hour_cycle, pattern, &status);
    }
    set_hour_letter(pattern, request.hour_cycle);
    note_pattern(options, &request, pattern);
    return icu_check(options->vm, status);
}
