#include "clients/cli/report/listing.h"

#include <inttypes.h>

#include "clients/cli/command.h"
#include "clients/cli/script_source.h"
#include "protocol/json/reader.h"
#include "runtime/base/paths.h"
#include "runtime/base/unicode.h"
#include "runtime/types/type_text.h"

enum { INLINE_TEXT_LIMIT = 100, BYTE_ORDER_MARK = 0xFEFF };

static Listing listing_of(const char *name, Text source, bool is_original)
{
    return (Listing){.name = path_from_url(name) ?: memory_copy_string(name),
                     .source = source,
                     .lines = line_table_build(source),
                     .is_original = is_original};
}

void listing_free(Listing *listing)
{
    free(listing->name);
    line_table_free(&listing->lines);
    text_free(&listing->source);
    VECTOR_FREE(&listing->marks);
}

// `listings` are those of one script.
static void add_mark(Listing *listings, OriginalPosition original, Mark mark)
{
    Listing *listing = listings;
    if (listing->is_original) {
        if (!original.source || !listings[original.source - 1].source.units)
            return;
        listing = &listings[original.source - 1];
        mark.offset = line_table_offset(&listing->lines, (LineColumn){original.line, original.column});
    }
    if (listing->source.units)
        mark.offset = MINIMUM(mark.offset, listing->source.length);
    VECTOR_PUSH(&listing->marks, mark);
}

static int compare_marks(const void *first, const void *second)
{
    const Mark *a = first;
    const Mark *b = second;
    // Of arrows that end together, the inner one's result comes first.
    return COMPARE_NUMBERS(a->offset, b->offset)
               ?: COMPARE_NUMBERS(b->function, a->function)
               ?: COMPARE_NUMBERS((uintptr_t)a->site, (uintptr_t)b->site)
               ?: COMPARE_NUMBERS((uintptr_t)a->call, (uintptr_t)b->call);
}

static bool has_original_source(const ProfileScript *script)
{
    VECTOR_FOR_EACH (original, &script->originals) {
        if (original->source)
            return true;
    }
    return false;
}

void listings_add(Listings *listings, const Profile *profile, const ProfileScript *script, bool use_originals)
{
    size_t first = listings->count;
    if (use_originals && has_original_source(script)) {
        VECTOR_FOR_EACH (original, &script->originals) {
            Text source = original->source ? lossless_decode(original->source) : (Text){0};
            VECTOR_PUSH(listings, listing_of(original->path, source, true));
        }
    } else {
        const char *name = *script->url ? profile_script_name(script) : "(evaluated)";
        VECTOR_PUSH(listings, listing_of(name, script_source(profile, script), false));
        VECTOR_LAST(listings).is_built = script->is_built;
    }
    Listing *own = &listings->items[first];
    VECTOR_FOR_EACH (function, &script->functions) {
        if (profile_function_is_written(function))
            add_mark(own, function->original, (Mark){function->start, function});
        VECTOR_FOR_EACH (site, &function->sites)
            add_mark(own, site->original, (Mark){site->offset, function, .site = site});
        VECTOR_FOR_EACH (call, &function->calls)
            add_mark(own, call->original, (Mark){call->offset, function, .call = call});
    }
    for (; own < listings->items + listings->count; own++) {
        own->script = script;
        if (own->marks.count)
            qsort(own->marks.items, own->marks.count, sizeof(Mark), compare_marks);
    }
}

void print_style(bool color, const char *style)
{
    if (color)
        printf("\033[%sm", style);
}

void listing_print_place(const Listing *listing, uint32_t offset)
{
    terminal_print(stdout, listing->name);
    if (!listing->source.units) {
        printf("@%u", offset);
        return;
    }
    LineColumn place = line_table_locate(&listing->lines, offset);
    bool follows_mark = place.line == 0 && place.column && text_at(listing->source, 0) == BYTE_ORDER_MARK;
    printf(":%u:%u", place.line + 1, place.column + !follows_mark);
}

static void print_site_type(Profile *profile, const ProfileSite *site, size_t limit)
{
    CLEANUP(buffer_free) Buffer text = {0};
    type_text_append(&text, profile, profile_site_type(profile, site), limit);
    terminal_print(stdout, buffer_string(&text));
}

static const char *style_of(const ProfileSite *site)
{
    return site->observed.count > 1 ? STYLE_MIXED_TYPE : STYLE_TYPE;
}

void site_print(Profile *profile, const ProfileSite *site, bool color)
{
    printf("%s%s", profile_site_kind_names[site->kind], site->name ? " " : "");
    terminal_print(stdout, site->name ?: "");
    fputs(": ", stdout);
    print_style(color, style_of(site));
    print_site_type(profile, site, SITE_TEXT_LIMIT);
    print_style(color, STYLE_PLAIN);
}

// Zero unless the site's name stands at the mark.
static uint32_t length_of_name_at(const Listing *listing, const Mark *mark, uint32_t line_end)
{
    CLEANUP(text_free) Text name = lossless_decode(mark->site->name ?: "");
    uint32_t end = mark->offset + name.length;
    return end <= line_end && text_equals(name, text_slice(listing->source, mark->offset, end)) ? name.length : 0;
}

// A type follows the name, the keyword or the closing brace on which its site lies.
static uint32_t insertion_point(const Listing *listing, const Mark *mark, uint32_t line_end)
{
    const ProfileSite *site = mark->site;
    if (site->kind == PROFILE_SITE_THIS)
        return line_end;
    if (mark->offset >= line_end || (!listing->is_original && mark->offset >= mark->function->end))
        return mark->offset;
    Text rest = text_slice(listing->source, mark->offset, line_end);
    uint32_t length = length_of_name_at(listing, mark, line_end);
    if (length)
        return mark->offset + length;
    while (length < rest.length && unicode_is_identifier_continue(text_at(rest, length)))
        length++;
    return mark->offset + (length ?: text_at(rest, 0) == '}');
}

typedef struct {
    const Listing *listing;
    Profile *profile;
    const Checker *checker;
    bool color;
    const Mark *next;
    uint32_t printed;     // The offset up to which the text is out.
    uint32_t unrun_until; // The end of the function that never ran, while inside one.
} Cursor;

static void print_text_to(Cursor *cursor, uint32_t end)
{
    Text source = cursor->listing->source;
    uint32_t faint_end = MINIMUM(end, cursor->unrun_until);
    if (cursor->printed < faint_end) {
        print_style(cursor->color, STYLE_FAINT);
        terminal_print_text(stdout, text_slice(source, cursor->printed, faint_end));
        print_style(cursor->color, STYLE_PLAIN);
        cursor->printed = faint_end;
    }
    if (cursor->printed < end)
        terminal_print_text(stdout, text_slice(source, cursor->printed, end));
    cursor->printed = MAXIMUM(cursor->printed, end);
}

// Such as the `exports.f = f` that a compiler writes for `export function f`.
static bool is_generated_only(const Listing *listing, const Mark *mark, uint32_t line_end)
{
    const ProfileSite *site = mark->site;
    return listing->is_original && site->kind == PROFILE_SITE_ASSIGNMENT && site->name && strchr(site->name, '.') &&
           !length_of_name_at(listing, mark, line_end);
}

static void print_inline_type(Cursor *cursor, const Mark *mark, uint32_t line_end)
{
    HintVerdict verdict = checker_hint(cursor->checker, mark->site).verdict;
    if (verdict == HINT_REPEATS || is_generated_only(cursor->listing, mark, line_end))
        return;
    print_text_to(cursor, MINIMUM(insertion_point(cursor->listing, mark, line_end), line_end));
    const ProfileSite *site = mark->site;
    bool is_result =
        site->kind == PROFILE_SITE_RETURN && !cursor->listing->is_original && mark->offset + 1 >= mark->function->end;
    print_style(cursor->color, verdict == HINT_CONTRADICTS ? STYLE_CONTRADICTION : style_of(site));
    printf(" ‹%s%s%s", verdict == HINT_CONTRADICTS ? "✗ " : "", site->kind == PROFILE_SITE_THIS ? "this: " : "",
           is_result ? "→ " : "");
    print_site_type(cursor->profile, site, INLINE_TEXT_LIMIT);
    fputs("›", stdout);
    print_style(cursor->color, STYLE_PLAIN);
}

// The line's number, and the invocations of the first function that starts on it.
static void print_gutter(const Cursor *cursor, uint32_t line, const Mark *end)
{
    const Mark *mark = cursor->next;
    while (mark < end && (mark->site || mark->call))
        mark++;
    print_style(cursor->color, STYLE_FAINT);
    if (mark < end)
        printf("%5u %8" PRIu64 "× │ ", line + 1, mark->function->invocations);
    else
        printf("%5u %9s │ ", line + 1, "");
    print_style(cursor->color, STYLE_PLAIN);
}

static void print_line(Cursor *cursor, uint32_t line)
{
    const Listing *listing = cursor->listing;
    uint32_t start = listing->lines.starts.items[line];
    uint32_t line_end = start + line_table_line(&listing->lines, line).length;
    const Mark *end = cursor->next;
    while (end && end < listing->marks.items + listing->marks.count && end->offset <= line_end)
        end++;
    print_gutter(cursor, line, end);
    cursor->printed = MAXIMUM(cursor->printed, start);
    for (const Mark *mark = cursor->next; mark < end; mark++) {
        if (mark->site && mark->site->kind != PROFILE_SITE_THIS) {
            print_inline_type(cursor, mark, line_end);
        } else if (!mark->site && !mark->call && !mark->function->invocations && !listing->is_original &&
                   mark->function->kind != PROFILE_FUNCTION_CONSTRUCTOR) {
            print_text_to(cursor, mark->offset);
            cursor->unrun_until = MAXIMUM(cursor->unrun_until, mark->function->end);
        }
    }
    print_text_to(cursor, line_end);
    for (; cursor->next < end; cursor->next++) {
        if (cursor->next->site && cursor->next->site->kind == PROFILE_SITE_THIS)
            print_inline_type(cursor, cursor->next, line_end);
    }
    putchar('\n');
}

void listing_print(const Listing *listing, Profile *profile, const Checker *checker, bool color)
{
    print_style(color, STYLE_HEADING);
    terminal_print(stdout, listing->name);
    print_style(color, STYLE_PLAIN);
    if (!listing->source.units) {
        puts(listing->is_built ? " (the program made this code: only --eval-source keeps its text)"
                               : " (its source is not in the profile, and no file here has its hash)");
        VECTOR_FOR_EACH (mark, &listing->marks) {
            if (!mark->site)
                continue;
            printf("  @%u ", mark->offset);
            site_print(profile, mark->site, color);
            putchar('\n');
        }
        putchar('\n');
        return;
    }
    putchar('\n');
    Cursor cursor = {listing, profile, checker, color, listing->marks.items};
    cursor.printed = listing->source.length && text_at(listing->source, 0) == BYTE_ORDER_MARK;
    size_t line_count = listing->lines.starts.count;
    line_count -= VECTOR_LAST(&listing->lines.starts) == listing->source.length;
    for (uint32_t line = 0; line < line_count && !ferror(stdout); line++)
        print_line(&cursor, line);
    putchar('\n');
}
