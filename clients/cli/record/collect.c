// collect.c: the end of a recording: waits for the descendants, and merges their parts.
#include <ftw.h>
#include <sys/wait.h>
#include <unistd.h>

#include "clients/cli/command.h"
#include "clients/cli/record/markers.h"
#include "clients/cli/record/record_children.h"
#include "runtime/base/files.h"
#include "runtime/include/node_process.h"

enum { STRAGGLER_SECONDS = 2, CHECKPOINT_SECONDS = 5, NOTE_SIZE_LIMIT = 1 << 20 };

size_t family_count_parts(const ProcessFamily *family)
{
    CLEANUP(paths_free) Paths parts = paths_with_suffix(family->parts, PART_SUFFIX);
    return parts.count;
}

static pid_t process_named_by(const char *path)
{
    return (pid_t)strtol(strrchr(path, '/') + 1, NULL, 10);
}

// A child that was started a moment ago has no marker yet.
static bool awaits_newcomer(const ProcessFamily *family, const Paths *markers)
{
    CLEANUP(hash_map_free) HashMap joined = {0};
    VECTOR_FOR_EACH (marker, markers)
        hash_map_insert(&joined, (uint64_t)process_named_by(*marker) + 1);
    CLEANUP(paths_free) Paths started = paths_with_suffix(family->parts, STARTED_SUFFIX);
    VECTOR_FOR_EACH (note, &started) {
        pid_t child = process_named_by(*note);
        CLEANUP(memory_release) char *file = hash_map_find(&joined, (uint64_t)child + 1) ? NULL : executable_of(child);
        if (file)
            return true;
    }
    return false;
}

static bool has_orphans(const ProcessFamily *family)
{
    pid_t reaped = -1;
    while (family->adopts_orphans && (reaped = waitpid(-1, NULL, WNOHANG)) > 0)
        continue;
    return reaped == 0;
}

// A process that is saving is waited for. Others may have had their parent's signal, and together get a short while.
// Returns whether any is left.
static bool wait_for_stragglers(const ProcessFamily *family)
{
    for (int polls_left = STRAGGLER_SECONDS * MARKER_POLLS_PER_SECOND;; usleep(MARKER_POLL_MICROSECONDS)) {
        bool is_running = has_orphans(family);
        bool is_saving = false;
        CLEANUP(paths_free) Paths markers = paths_with_suffix(family->parts, MARKER_SUFFIX);
        VECTOR_FOR_EACH (marker, &markers) {
            if (marker_sibling_identity(*marker, PART_SUFFIX))
                continue;
            // In this order, because a process runs until its copy is saving.
            is_running |= marker_holder(*marker, MARKER_RUNNING) != 0;
            is_saving |= marker_holder(*marker, MARKER_SAVING) != 0;
        }
        is_running = is_running || awaits_newcomer(family, &markers);
        CLEANUP(paths_free) Paths latest = paths_with_suffix(family->parts, MARKER_SUFFIX);
        is_running |= latest.count != markers.count;
        polls_left -= polls_left > 0;
        if (!is_saving && !(is_running && polls_left))
            return is_running;
    }
}

// Those that stay, such as a daemon, hand in what they have seen so far, and run on.
static void ask_for_checkpoints(const Paths *markers)
{
    CLEANUP(memory_release) ino_t *old_parts = NEW_ARRAY(ino_t, markers->count + 1);
    for (size_t index = 0; index < markers->count; index++) {
        old_parts[index] = marker_sibling_identity(markers->items[index], EARLY_PART_SUFFIX);
        pid_t process = marker_holder(markers->items[index], MARKER_RUNNING);
        if (process > 0)
            kill(process, NODE_SIGNAL_CHECKPOINT);
    }
    int polls_left = CHECKPOINT_SECONDS * MARKER_POLLS_PER_SECOND;
    for (size_t index = 0; index < markers->count; index++) {
        const char *marker = markers->items[index];
        while (!marker_sibling_identity(marker, PART_SUFFIX) &&
               marker_sibling_identity(marker, EARLY_PART_SUFFIX) == old_parts[index] &&
               ((marker_holder(marker, MARKER_RUNNING) && polls_left-- > 0) ||
                marker_holder(marker, MARKER_CHECKPOINTING) || marker_holder(marker, MARKER_SAVING)))
            usleep(MARKER_POLL_MICROSECONDS);
    }
}

// Gives a profile that is empty but for its `lost`, if there is no part.
static bool load_part(const char *marker, Profile *part)
{
    CLEANUP(memory_release) char *path = marker_sibling(marker, PART_SUFFIX);
    CLEANUP(memory_release) char *early_path = marker_sibling(marker, EARLY_PART_SUFFIX);
    CLEANUP(buffer_free) Buffer error = {0};
    bool is_running = marker_holder(marker, MARKER_RUNNING);
    if (profile_load(part, path, &error))
        return true;
    bool has_early_part = profile_load(part, early_path, &error);
    CLEANUP(buffer_free) Buffer loss = {0};
    file_read(marker, NOTE_SIZE_LIMIT, &loss, &error);
    if (!loss.size)
        return false; // It was ended before it had written its name, and so had run nothing.
    buffer_format(&loss, " %s, so %s", is_running ? "was still running" : "crashed or was killed",
                  has_early_part ? "the end of its part is missing" : "its part is missing");
    profile_add_loss(part, buffer_string(&loss));
    return has_early_part;
}

static void add_noted_losses(const ProcessFamily *family, Profile *profile)
{
    CLEANUP(paths_free) Paths notes = paths_with_suffix(family->parts, LOST_SUFFIX);
    VECTOR_FOR_EACH (note, &notes) {
        CLEANUP(buffer_free) Buffer loss = {0};
        if (file_read_regular(*note, NOTE_SIZE_LIMIT, &loss) && loss.size)
            profile_add_loss(profile, buffer_string(&loss));
    }
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *position)
{
    remove(path);
    return 0;
}

size_t family_collect(ProcessFamily *family, Profile *profile)
{
    if (!family->folder)
        return 0;
    bool has_stragglers = wait_for_stragglers(family);
    CLEANUP(paths_free) Paths markers = paths_with_suffix(family->parts, MARKER_SUFFIX);
    if (has_stragglers)
        ask_for_checkpoints(&markers);
    ProfileMerger merger = {.into = profile};
    bool shows_progress = markers.count > 1 && isatty(STDERR_FILENO);
    size_t count = 0;
    VECTOR_FOR_EACH (marker, &markers) {
        CLEANUP(profile_free) Profile part = {0};
        if (shows_progress)
            fprintf(stderr, "typescope: merging %zu of %zu\r", count + 1, markers.count);
        count += load_part(*marker, &part);
        profile_merger_add(&merger, &part);
        if (shows_progress)
            fputs("\033[K", stderr);
    }
    add_noted_losses(family, profile);
    if (markers.count)
        profile_canonicalize(profile);
    // The link stays for a process that runs on, since it is that process's execPath.
    nftw(has_stragglers ? family->parts : family->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
    return count;
}
