#include "clients/cli/attach/watch.h"

#include "clients/cli/command.h"
#include "clients/cli/report/listing.h"
#include "runtime/types/type_text.h"

typedef struct {
    TypeTable names;   // Only to intern strings, which then serve as keys.
    HashMap listings;  // From a script's hash to its Listing: only the first update has the source.
    HashMap last_text; // From a site's description to the text last shown.
    bool color;
} Watch;

static const Listing *find_listing(Watch *watch, const Profile *profile, const ProfileScript *script)
{
    CLEANUP(buffer_free) Buffer key = {0};
    buffer_format(&key, "%s %s", script->url, script->sha256 ?: "");
    HashEntry *entry =
        hash_map_insert(&watch->listings, (uintptr_t)type_table_name(&watch->names, buffer_string(&key)));
    if (!entry->pointer) {
        Listings listings = {0};
        listings_add(&listings, profile, script, false);
        VECTOR_FREE(&listings.items->marks); // They point into this update.
        entry->pointer = listings.items;
    }
    return entry->pointer;
}

static void show_if_changed(Watch *watch, Profile *profile, const Listing *listing, const ProfileFunction *function,
                            const ProfileSite *site)
{
    CLEANUP(buffer_free) Buffer text = {0};
    buffer_format(&text, "%p %u %u %d", (const void *)listing, function->start, site->offset, site->kind);
    const char *key = type_table_name(&watch->names, buffer_string(&text));
    text.size = 0;
    type_text_append(&text, profile, profile_site_type(profile, site), SITE_TEXT_LIMIT);
    const char *shown = type_table_name(&watch->names, buffer_string(&text));
    HashEntry *last = hash_map_insert(&watch->last_text, (uintptr_t)key);
    if (last->pointer == shown)
        return;
    last->pointer = (void *)shown;
    listing_print_place(listing, site->offset);
    fputs("  ", stdout);
    site_print(profile, site, watch->color);
    putchar('\n');
}

static void show_update(Connection *connection, const char *method, JsonSpan parameters)
{
    if (strcmp(method, "Feedback.updated") != 0)
        return;
    JsonSpan text = json_span_member(parameters, "profile");
    CLEANUP(profile_free) Profile profile = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    if (!profile_parse(&profile, text.start, (size_t)(text.end - text.start), &error))
        command_note("an update was skipped: %s", buffer_string(&error));
    VECTOR_FOR_EACH (script, &profile.scripts) {
        VECTOR_FOR_EACH (function, &script->functions) {
            const Listing *listing = find_listing(connection->context, &profile, script);
            VECTOR_FOR_EACH (site, &function->sites)
                show_if_changed(connection->context, &profile, listing, function, site);
        }
    }
    if (fflush(stdout) != 0)
        exit(command_finish_output(EXIT_SUCCESS));
}

bool watch_types(Connection *connection)
{
    Watch watch = {.color = terminal_has_color(stdout)};
    connection->context = &watch;
    connection->on_event = show_update;
    bool began = connection_call(connection, "Feedback.start", "{}", NULL) &&
                 connection_call(connection, "Feedback.subscribe", "{}", NULL) &&
                 connection_call(connection, "Runtime.runIfWaitingForDebugger", "{}", NULL);
    if (began)
        connection_wait_for_end(connection);
    connection->on_event = NULL;
    connection->context = NULL;
    HASH_MAP_FOR_EACH (entry, &watch.listings) {
        listing_free(entry->pointer);
        free(entry->pointer);
    }
    hash_map_free(&watch.listings);
    hash_map_free(&watch.last_text);
    type_table_free(&watch.names);
    return began;
}
