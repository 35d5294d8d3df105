// Outside the ISO format there is no grammar. The text is a run of numbers, words and signs, and each
// goes to the day, the time or the zone by what stands next to it. Programs rely on V8's guesses.
#include "runtime/builtins/date/date_parser.h"

#include <strings.h>

#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/time_zone.h"

typedef struct {
    Text text;
    uint32_t position;
    double day[3]; // In the order of the text.
    int day_count;
    int named_month; // From 1. Zero if there is none.
    double clock[4]; // Hour to millisecond.
    int clock_count; // All four once the time has ended.
    bool has_meridiem;
    bool is_afternoon;
    bool has_zone;
    double zone_minutes; // East of UTC.
} Reader;

static uint32_t peek(const Reader *reader, uint32_t ahead)
{
    return reader->position + ahead < reader->text.length ? text_at(reader->text, reader->position + ahead) : 0;
}

static bool is_digit(uint32_t unit)
{
    return unit - '0' < 10;
}

static bool is_sign(uint32_t unit)
{
    return unit == '+' || unit == '-';
}

static bool is_letter(uint32_t unit)
{
    return unit >= 'A' && !unit_is_white_space(unit);
}

static bool skip(Reader *reader, char wanted)
{
    bool found = peek(reader, 0) == (uint32_t)wanted;
    reader->position += found;
    return found;
}

static uint32_t count_digits(const Reader *reader)
{
    uint32_t count = 0;
    while (is_digit(peek(reader, count)))
        count++;
    return count;
}

static double read_digits(Reader *reader, uint32_t count)
{
    double number = 0;
    for (; count; count--, reader->position++)
        number = number * 10 + (peek(reader, 0) - '0');
    return number;
}

static double read_number(Reader *reader)
{
    return read_digits(reader, count_digits(reader));
}

// Of exactly `width` digits, or else NaN.
static double read_fixed(Reader *reader, uint32_t width)
{
    return count_digits(reader) == width ? read_digits(reader, width) : NAN;
}

static double read_milliseconds(Reader *reader)
{
    static const double scales[] = {NAN, 100, 10, 1};
    uint32_t count = count_digits(reader);
    uint32_t used = MINIMUM(count, 3);
    double milliseconds = read_digits(reader, used) * scales[used];
    reader->position += count - used;
    return milliseconds;
}

// After the sign: hh:mm, hhmm or, unless it is strict, any shorter form.
static double read_zone_minutes(Reader *reader, bool is_strict)
{
    uint32_t count = count_digits(reader);
    double number = read_digits(reader, count), hours = number, minutes = 0;
    if (skip(reader, ':'))
        minutes = is_strict ? (count == 2 ? read_fixed(reader, 2) : NAN) : read_number(reader);
    else if (count == 4 || (count == 3 && !is_strict))
        hours = floor(number / 100), minutes = fmod(number, 100);
    else if (is_strict || count > 4)
        return NAN;
    return is_strict && (hours > 23 || minutes > 59) ? NAN : hours * 60 + minutes;
}

static void read_offset(Reader *reader, bool is_strict)
{
    int sign = peek(reader, 0) == '-' ? -1 : 1;
    reader->position++;
    reader->has_zone = true;
    reader->zone_minutes = sign * read_zone_minutes(reader, is_strict);
}

// As much of YYYY-MM-DD as there is. False if there is no such year.
static bool read_iso_day(Reader *reader)
{
    uint32_t sign = is_sign(peek(reader, 0)) ? peek(reader, 0) : 0;
    reader->position += sign != 0;
    double year = read_fixed(reader, sign ? 6 : 4);
    if (isnan(year) || (sign == '-' && !year)) {
        reader->position = 0;
        return false;
    }
    reader->day[reader->day_count++] = sign == '-' ? -year : year;
    while (reader->day_count < 3 && peek(reader, 0) == '-') {
        uint32_t start = reader->position++;
        double number = read_fixed(reader, 2);
        if (!(number >= 1 && number <= (reader->day_count == 1 ? 12 : 31))) {
            reader->position = start;
            break;
        }
        reader->day[reader->day_count++] = number;
    }
    return true;
}

// After the T. A part that is wrong becomes NaN.
static void read_iso_time(Reader *reader)
{
    reader->clock[0] = read_fixed(reader, 2);
    reader->clock[1] = skip(reader, ':') ? read_fixed(reader, 2) : NAN;
    if (skip(reader, ':')) {
        reader->clock[2] = read_fixed(reader, 2);
        if (skip(reader, '.'))
            reader->clock[3] = read_milliseconds(reader);
    }
    reader->has_zone = skip(reader, 'Z') || skip(reader, 'z');
    if (!reader->has_zone && is_sign(peek(reader, 0)))
        read_offset(reader, true);
}

static bool add_to_clock(Reader *reader, double number)
{
    if (reader->clock_count == 4)
        return false;
    reader->clock[reader->clock_count++] = number;
    return true;
}

// Whether `number` can be the next part of a time that has begun.
static bool clock_expects(const Reader *reader, double number)
{
    return reader->clock_count && reader->clock_count < 4 && number < (reader->clock_count == 3 ? 1000 : 60);
}

static bool read_free_number(Reader *reader)
{
    double number = read_number(reader);
    if (skip(reader, ':'))
        return add_to_clock(reader, number) && (!skip(reader, ':') || add_to_clock(reader, 0));
    bool has_point = skip(reader, '.');
    if (clock_expects(reader, number)) {
        add_to_clock(reader, number);
        if (has_point && !add_to_clock(reader, read_milliseconds(reader)))
            return false;
        reader->clock_count = 4;
        uint32_t next = peek(reader, 0);
        return has_point || !next || unit_is_white_space(next) || is_sign(next) ||
               ((next | 0x20) == 'z' && !is_letter(peek(reader, 1)));
    }
    if (reader->day_count == 3)
        return false;
    reader->day[reader->day_count++] = number;
    skip(reader, '-');
    return true;
}

static bool take_zone_name(Reader *reader, const char *word)
{
    static const struct {
        char name[4];
        int hours;
    } zones[] = {{"z", 0},    {"ut", 0},   {"utc", 0},  {"gmt", 0},  {"edt", -4}, {"est", -5},
                 {"cdt", -5}, {"cst", -6}, {"mdt", -6}, {"mst", -7}, {"pdt", -7}, {"pst", -8}};
    for (size_t index = 0; index < COUNT_OF(zones); index++) {
        if (!strcasecmp(word, zones[index].name)) {
            reader->has_zone = true;
            reader->zone_minutes = zones[index].hours * 60;
            return true;
        }
    }
    return false;
}

static bool read_word(Reader *reader, bool after_number)
{
    char word[5] = {0};
    for (size_t length = 0; is_letter(peek(reader, 0)); length++, reader->position++) {
        if (length < sizeof word - 1)
            word[length] = (char)MINIMUM(peek(reader, 0), 0x7F);
    }
    if (reader->clock_count && (!strcasecmp(word, "am") || !strcasecmp(word, "pm"))) {
        reader->has_meridiem = true;
        reader->is_afternoon = (word[0] | 0x20) == 'p';
        return true;
    }
    for (int month = 0; month < 12; month++) {
        if (!strncasecmp(word, month_names[month], 3)) {
            reader->named_month = month + 1;
            skip(reader, '-');
            return true;
        }
    }
    // Any other word, such as a weekday, may stand before the first number and apart from it.
    return after_number ? take_zone_name(reader, word) : !is_digit(peek(reader, 0));
}

static void skip_parentheses(Reader *reader)
{
    int depth = 0;
    do {
        depth += (peek(reader, 0) == '(') - (peek(reader, 0) == ')');
        reader->position++;
    } while (depth && peek(reader, 0));
}

static bool read_free_form(Reader *reader)
{
    for (uint32_t unit; (unit = peek(reader, 0));) {
        bool after_number = reader->day_count || reader->clock_count;
        bool is_utc = reader->has_zone && !reader->zone_minutes;
        if (is_digit(unit) || is_letter(unit)) {
            if (!(is_digit(unit) ? read_free_number(reader) : read_word(reader, after_number)))
                return false;
        } else if (is_sign(unit) && (is_utc || reader->clock_count)) {
            read_offset(reader, false);
        } else if (after_number && (is_sign(unit) || unit == ')')) {
            return false;
        } else if (unit == '(') {
            skip_parentheses(reader);
        } else {
            reader->position++;
        }
    }
    return reader->day_count > 0;
}

// Decides which number is which. One that is missing counts as 1, so "May 5" falls in 2001.
static void arrange_day(const Reader *reader, bool is_iso, DateFields *fields)
{
    const double *numbers = reader->day;
    bool year_is_first = is_iso || numbers[0] < 1 || numbers[0] > 31;
    double year, month = reader->named_month, day;
    if (reader->named_month) {
        year = numbers[!year_is_first];
        day = numbers[year_is_first];
    } else {
        year = numbers[year_is_first ? 0 : 2];
        month = numbers[year_is_first];
        day = numbers[year_is_first + 1];
    }
    if (!is_iso && year >= 0 && year < 100)
        year += year < 50 ? 2000 : 1900;
    fields->at[DATE_YEAR] = year;
    fields->at[DATE_MONTH] = month >= 1 && month <= 12 ? month - 1 : NAN;
    fields->at[DATE_DAY] = day >= 1 && day <= 31 ? day : NAN;
}

static void arrange_clock(const Reader *reader, DateFields *fields)
{
    const double *clock = reader->clock;
    memcpy(&fields->at[DATE_HOUR], clock, sizeof reader->clock);
    if (reader->has_meridiem)
        fields->at[DATE_HOUR] = clock[0] <= 12 ? fmod(clock[0], 12) + 12 * reader->is_afternoon : NAN;
    bool is_day_end = clock[0] == 24 && clock[1] + clock[2] + clock[3] == 0;
    if (!is_day_end && (clock[0] > 23 || clock[1] > 59 || clock[2] > 59 || clock[3] > 999))
        fields->at[DATE_HOUR] = NAN;
}

double date_parse(Vm *vm, Text text)
{
    Reader reader = {text, .day = {1, 1, 1}};
    bool is_iso = read_iso_day(&reader);
    if (is_iso && !peek(&reader, 0)) {
        reader.has_zone = true; // A day alone is in UTC.
    } else if (is_iso && (skip(&reader, 'T') || skip(&reader, 't'))) {
        read_iso_time(&reader);
        if (peek(&reader, 0))
            return NAN;
    } else {
        if (is_iso && reader.day_count < 3)
            skip(&reader, '-');
        is_iso = false;
        if (!read_free_form(&reader))
            return NAN;
    }
    DateFields fields;
    arrange_day(&reader, is_iso, &fields);
    arrange_clock(&reader, &fields);
    double time = calendar_join(&fields);
    return time_clip(reader.has_zone ? time - reader.zone_minutes * MS_PER_MINUTE : time_from_local(vm, time));
}
