#include "protocol/feedback/worker_profiles.h"

#include <pthread.h>

#include "runtime/base/clock.h"
#include "runtime/base/paths.h"

enum {
    ANSWER_PATIENCE_SECONDS = 2,
    PUBLISHING_COST_FACTOR = 8, // A worker that nobody waits for runs this many times as long as it took to publish.
};

// A session of the main thread. Its id, unlike its address, is never used again.
typedef struct {
    const TypeSession *session;
    uint64_t id;
    bool is_running;
    Profile ended; // Of the workers that have ended.
    ProfileMerger merger;
} Followed;

typedef struct {
    uint64_t id;
    SessionChange change;
    uint64_t original_id; // Not zero for a new copy, and then `change` means nothing.
} Order;

typedef struct {
    TypeSession *session;
    SnapshotCache cache;
} Twin;

struct WorkerRecorder {
    Vm *vm;
    NodeHost *node;
    HashMap twins; // By id.
    uint64_t activity;
    int64_t next_publishing_time;

    // Under the lock.
    VECTOR(Order) orders;
    HashMap published; // From an id to a Profile.
    bool is_asked;
    bool is_awaited;
    bool is_publishing;
};

// A process has one recording, across all its threads.
static struct {
    pthread_mutex_t lock;
    pthread_cond_t answered;
    VECTOR(Followed *) sessions;
    VECTOR(WorkerRecorder *) workers;
    uint64_t last_id;
    uint64_t activity;
} all = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER};

static _Thread_local bool is_worker_thread;

static void unpublish(WorkerRecorder *recorder, uint64_t id)
{
    const HashEntry *entry = hash_map_find(&recorder->published, id);
    if (!entry)
        return;
    profile_free(entry->pointer);
    free(entry->pointer);
    hash_map_remove(&recorder->published, id);
}

static void free_twin(Twin *twin)
{
    snapshot_cache_free(&twin->cache);
    free(twin);
}

static void obey(WorkerRecorder *recorder, Order order)
{
    const HashEntry *original = order.original_id ? hash_map_find(&recorder->twins, order.original_id) : NULL;
    TypeSession *copy = original ? type_session_copy(((Twin *)original->pointer)->session) : NULL;
    HashEntry *entry = hash_map_insert(&recorder->twins, order.id);
    Twin *twin = entry->pointer = entry->pointer ?: NEW(Twin);
    twin->session = twin->session ?: copy ?: type_session_new(recorder->vm, TYPE_SESSION_DOCUMENT);
    recorder->activity = 0;
    if (order.original_id)
        return;
    if (order.change == SESSION_STARTED) {
        type_session_start(twin->session);
    } else if (order.change == SESSION_STOPPED) {
        type_session_stop(twin->session);
    } else if (order.change == SESSION_RESET) {
        type_session_reset(twin->session);
    } else {
        type_session_free(twin->session);
        free_twin(twin);
        hash_map_remove(&recorder->twins, order.id);
    }
}

// Called with the lock, which it lets go of meanwhile. No order is left when it returns.
static void obey_all(WorkerRecorder *recorder)
{
    while (recorder->orders.count) {
        __typeof__(recorder->orders) orders = recorder->orders;
        recorder->orders = (__typeof__(orders)){0};
        pthread_mutex_unlock(&all.lock);
        VECTOR_FOR_EACH (order, &orders)
            obey(recorder, *order);
        VECTOR_FREE(&orders);
        pthread_mutex_lock(&all.lock);
    }
}

// The same. A snapshot during which an order came might hold what was reset, and is taken again.
static void publish(WorkerRecorder *recorder)
{
    do {
        obey_all(recorder);
        pthread_mutex_unlock(&all.lock);
        uint64_t activity = recorder->twins.count ? type_profile_activity(recorder->vm) : 0;
        CLEANUP(hash_map_free) HashMap fresh = {0};
        HASH_MAP_FOR_EACH (entry, &recorder->twins) {
            Twin *twin = entry->pointer;
            if (activity != recorder->activity)
                recording_snapshot(recorder->vm, twin->session, &(SnapshotOptions){.cache = &twin->cache},
                                   hash_map_insert(&fresh, entry->key)->pointer = NEW(Profile));
        }
        recorder->activity = activity;
        pthread_mutex_lock(&all.lock);
        HASH_MAP_FOR_EACH (entry, &fresh) {
            unpublish(recorder, entry->key);
            hash_map_insert(&recorder->published, entry->key)->pointer = entry->pointer;
        }
        VECTOR_FOR_EACH (order, &recorder->orders)
            unpublish(recorder, order->id);
        all.activity += fresh.count;
    } while (recorder->orders.count);
}

static void on_interrupt(Vm *vm, void *data)
{
    WorkerRecorder *recorder = data;
    int64_t began = clock_microseconds(CLOCK_MONOTONIC);
    pthread_mutex_lock(&all.lock);
    obey_all(recorder);
    if (recorder->is_awaited || (recorder->is_asked && began >= recorder->next_publishing_time)) {
        recorder->is_asked = recorder->is_awaited = false;
        recorder->is_publishing = true;
        publish(recorder);
        recorder->is_publishing = false;
        int64_t ended = clock_microseconds(CLOCK_MONOTONIC);
        recorder->next_publishing_time = ended + (ended - began) * PUBLISHING_COST_FACTOR;
        pthread_cond_broadcast(&all.answered);
    }
    pthread_mutex_unlock(&all.lock);
}

WorkerRecorder *worker_recorder_start(Vm *vm, NodeHost *node)
{
    is_worker_thread = true;
    WorkerRecorder *recorder = NEW(WorkerRecorder);
    *recorder = (WorkerRecorder){vm, node};
    recording_configure(vm);
    vm_add_interrupt_handler(vm, on_interrupt, recorder);
    pthread_mutex_lock(&all.lock);
    VECTOR_PUSH(&all.workers, recorder);
    VECTOR_FOR_EACH (followed, &all.sessions) {
        if ((*followed)->is_running)
            VECTOR_PUSH(&recorder->orders, (Order){(*followed)->id, SESSION_STARTED});
    }
    obey_all(recorder);
    pthread_mutex_unlock(&all.lock);
    return recorder;
}

bool worker_recorder_is_in_use(const WorkerRecorder *recorder)
{
    return recorder->twins.count;
}

void worker_recorder_finish(WorkerRecorder *recorder)
{
    vm_remove_interrupt_handler(recorder->vm, on_interrupt, recorder);
    pthread_mutex_lock(&all.lock);
    recorder->activity = 0; // A module's exports may have been noted since.
    recorder->is_publishing = true;
    publish(recorder);
    VECTOR_FOR_EACH (followed, &all.sessions) {
        const HashEntry *entry = hash_map_find(&recorder->published, (*followed)->id);
        if (entry)
            profile_merger_add(&(*followed)->merger, entry->pointer);
        unpublish(recorder, (*followed)->id);
    }
    for (size_t index = 0; index < all.workers.count; index++) {
        if (all.workers.items[index] == recorder)
            all.workers.items[index] = VECTOR_POP(&all.workers);
    }
    pthread_cond_broadcast(&all.answered);
    pthread_mutex_unlock(&all.lock);
    HASH_MAP_FOR_EACH (entry, &recorder->twins)
        free_twin(entry->pointer);
    hash_map_free(&recorder->twins);
    hash_map_free(&recorder->published);
    free(recorder);
}

static Followed **find_followed(const TypeSession *session)
{
    VECTOR_FOR_EACH (followed, &all.sessions) {
        if ((*followed)->session == session)
            return followed;
    }
    return NULL;
}

static Followed *follow(const TypeSession *session)
{
    if (find_followed(session))
        return *find_followed(session);
    Followed *followed = NEW(Followed);
    *followed = (Followed){session, ++all.last_id, .merger = {.into = &followed->ended}};
    VECTOR_PUSH(&all.sessions, followed);
    return followed;
}

static void give_order(Order order)
{
    VECTOR_FOR_EACH (worker, &all.workers) {
        VECTOR_PUSH(&(*worker)->orders, order);
        if (order.change == SESSION_RESET || order.change == SESSION_FREED)
            unpublish(*worker, order.id);
        node_interrupt((*worker)->node);
    }
}

void worker_profiles_follow(const TypeSession *session, SessionChange change)
{
    if (is_worker_thread)
        return;
    pthread_mutex_lock(&all.lock);
    Followed *followed = follow(session);
    give_order((Order){followed->id, change});
    if (change == SESSION_STARTED || change == SESSION_STOPPED)
        followed->is_running = change == SESSION_STARTED;
    else
        profile_free(&followed->ended);
    if (change == SESSION_FREED) {
        Followed **place = find_followed(session);
        *place = VECTOR_POP(&all.sessions);
        free(followed);
    }
    pthread_mutex_unlock(&all.lock);
}

static bool names_script(const char *wanted, const ProfileScript *script)
{
    CLEANUP(memory_release) char *wanted_path = path_from_url(wanted) ?: path_resolve(recording_root(), wanted);
    CLEANUP(memory_release) char *path = path_from_url(script->url);
    return strcmp(wanted, script->url) == 0 || (path && strcmp(path, wanted_path) == 0);
}

static bool is_wanted(void *context, const ProfileScript *script, const ProfileFunction *function)
{
    const SnapshotOptions *options = context;
    const cJSON *url = NULL;
    cJSON_ArrayForEach (url, options->urls) {
        if (cJSON_IsString(url) && names_script(url->valuestring, script))
            return true;
    }
    return options->url ? names_script(options->url, script) : !options->urls;
}

// The document is the one form in which a profile can be copied.
static void copy_profile(Profile *from, const SnapshotOptions *options, Profile *copy)
{
    CLEANUP(json_writer_free) JsonWriter document = {0};
    CLEANUP(buffer_free) Buffer error = {0};
    bool is_partial = options->url || options->urls;
    if (!from->scripts.count)
        return;
    profile_canonicalize(from);
    profile_write(from, &document, NULL, is_partial ? &(ProfileFilter){is_wanted, (void *)options} : NULL);
    profile_parse(copy, buffer_string(&document.buffer), document.buffer.size, &error);
}

void worker_profiles_follow_copy(const TypeSession *copy, const TypeSession *original)
{
    if (is_worker_thread)
        return;
    pthread_mutex_lock(&all.lock);
    Followed *from = follow(original);
    Followed *to = follow(copy);
    to->is_running = from->is_running;
    copy_profile(&from->ended, &(SnapshotOptions){0}, &to->ended);
    give_order((Order){to->id, .original_id = from->id});
    pthread_mutex_unlock(&all.lock);
}

static void leave_out_sources(ProfileScripts *scripts, const SnapshotOptions *options)
{
    VECTOR_FOR_EACH (script, scripts) {
        if (options->sources == SOURCES_ALL || !script->source)
            continue;
        uint64_t key = script->sha256 ? text_hash(text_from_ascii(script->sha256)) : 1;
        if (options->sources == SOURCES_NEW && !hash_map_insert(&options->cache->worker_sources, key)->number++)
            continue;
        free(script->source);
        script->source = NULL;
        VECTOR_FOR_EACH (original, &script->originals) {
            free(original->source);
            original->source = NULL;
        }
    }
}

static bool add_part(Profile *from, const SnapshotOptions *options, WorkersFreshness freshness, Profile *profile)
{
    CLEANUP(profile_free) Profile copy = {0};
    Profile *part = freshness == WORKERS_AT_EXIT ? from : &copy;
    if (part != from)
        copy_profile(from, options, part);
    if (!part->scripts.count)
        return false;
    leave_out_sources(&part->scripts, options);
    leave_out_sources(&part->generated, options);
    profile_merge(profile, part);
    return true;
}

// Returns how many did not even begin to answer in time.
static size_t await_answers(void)
{
    VECTOR_FOR_EACH (worker, &all.workers) {
        (*worker)->is_awaited = true;
        node_interrupt((*worker)->node);
    }
    struct timespec until;
    clock_gettime(CLOCK_MONOTONIC, &until);
    until.tv_sec += ANSWER_PATIENCE_SECONDS;
    for (bool is_late = false;;) {
        size_t silent = 0;
        size_t busy = 0;
        VECTOR_FOR_EACH (worker, &all.workers) {
            silent += (*worker)->is_awaited;
            busy += (*worker)->is_publishing;
        }
        if (busy)
            pthread_cond_wait(&all.answered, &all.lock);
        else if (silent && !is_late)
            is_late = pthread_cond_clockwait(&all.answered, &all.lock, CLOCK_MONOTONIC, &until) != 0;
        else
            return silent;
    }
}

size_t worker_profiles_add(const TypeSession *session, const SnapshotOptions *options, WorkersFreshness freshness,
                           Profile *profile)
{
    if (is_worker_thread)
        return 0;
    pthread_mutex_lock(&all.lock);
    Followed *followed = find_followed(session) ? *find_followed(session) : NULL;
    size_t silent = followed && freshness != WORKERS_AS_PUBLISHED ? await_answers() : 0;
    bool has_grown = followed && add_part(&followed->ended, options, freshness, profile);
    VECTOR_FOR_EACH (worker, &all.workers) {
        const HashEntry *entry = followed ? hash_map_find(&(*worker)->published, followed->id) : NULL;
        has_grown |= entry && add_part(entry->pointer, options, freshness, profile);
    }
    pthread_mutex_unlock(&all.lock);
    if (has_grown)
        profile_canonicalize(profile);
    return silent;
}

uint64_t worker_profiles_activity(void)
{
    if (is_worker_thread)
        return 0;
    pthread_mutex_lock(&all.lock);
    VECTOR_FOR_EACH (worker, &all.workers) {
        (*worker)->is_asked = true;
        node_interrupt((*worker)->node);
    }
    uint64_t activity = all.activity;
    pthread_mutex_unlock(&all.lock);
    return activity;
}
