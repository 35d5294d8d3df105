#include "runtime/node/threads/channel.h"

struct ChannelEnd {
    ChannelEnd *peer;
    Buffer name;
    bool is_named; // And so in `named_ends`.
    Message *oldest;
    Message *newest;
    size_t count;
    uv_async_t *waker;
};

// Channels join threads, so they belong to the process. Nothing slow happens under the lock but the copies of a
// broadcast, and no message is freed there, since that may free ends.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static VECTOR(ChannelEnd *) named_ends; // Oldest first.

static void drop_end(void *end)
{
    channel_end_free(end);
}

const ParcelKind channel_end_parcel = {.drop = drop_end};

void channel_new(ChannelEnd *ends[2])
{
    ends[0] = NEW(ChannelEnd);
    ends[1] = NEW(ChannelEnd);
    ends[0]->peer = ends[1];
    ends[1]->peer = ends[0];
}

ChannelEnd *channel_join(const char *name, size_t size)
{
    ChannelEnd *end = NEW(ChannelEnd);
    buffer_append(&end->name, name, size);
    end->is_named = true;
    pthread_mutex_lock(&lock);
    VECTOR_PUSH(&named_ends, end);
    pthread_mutex_unlock(&lock);
    return end;
}

static void wake(const ChannelEnd *end)
{
    if (end->waker)
        uv_async_send(end->waker);
}

void channel_watch(ChannelEnd *end, uv_async_t *waker)
{
    pthread_mutex_lock(&lock);
    end->waker = waker;
    if (end->count || !(end->peer || end->is_named))
        wake(end);
    pthread_mutex_unlock(&lock);
}

static void enqueue(ChannelEnd *end, Message *message)
{
    message->next = NULL;
    *(end->count++ ? &end->newest->next : &end->oldest) = message;
    end->newest = message;
    wake(end);
}

// Gives copies to all the ends of a name but the last, which it returns.
static ChannelEnd *spread(const char *name, size_t size, const ChannelEnd *sender, Message *message)
{
    ChannelEnd *last = NULL;
    VECTOR_FOR_EACH (each, &named_ends) {
        ChannelEnd *end = *each;
        if (end == sender || end->name.size != size || (size && memcmp(end->name.bytes, name, size) != 0))
            continue;
        if (last)
            enqueue(last, message_copy(message));
        last = end;
    }
    return last;
}

static bool deliver_and_unlock(ChannelEnd *receiver, Message *message)
{
    if (receiver)
        enqueue(receiver, message);
    pthread_mutex_unlock(&lock);
    if (!receiver)
        message_free(message);
    return receiver;
}

bool channel_post(ChannelEnd *end, Message *message)
{
    pthread_mutex_lock(&lock);
    return deliver_and_unlock(end->is_named ? spread(end->name.bytes, end->name.size, end, message) : end->peer,
                              message);
}

bool channel_post_to(const char *name, size_t size, Message *message)
{
    pthread_mutex_lock(&lock);
    return deliver_and_unlock(spread(name, size, NULL, message), message);
}

Message *channel_receive(ChannelEnd *end)
{
    pthread_mutex_lock(&lock);
    Message *message = end->oldest;
    if (message) {
        end->oldest = message->next;
        end->count--;
    }
    pthread_mutex_unlock(&lock);
    return message;
}

size_t channel_count_waiting(const ChannelEnd *end)
{
    pthread_mutex_lock(&lock);
    size_t count = end->count;
    pthread_mutex_unlock(&lock);
    return count;
}

bool channel_is_spent(const ChannelEnd *end)
{
    pthread_mutex_lock(&lock);
    bool is_spent = !end->count && !end->peer && !end->is_named;
    pthread_mutex_unlock(&lock);
    return is_spent;
}

bool channel_connects(const ChannelEnd *end, const ChannelEnd *other)
{
    pthread_mutex_lock(&lock);
    bool connects = end->peer == other;
    pthread_mutex_unlock(&lock);
    return connects;
}

void channel_leave(ChannelEnd *end)
{
    pthread_mutex_lock(&lock);
    if (end->peer) {
        end->peer->peer = NULL;
        wake(end->peer);
    }
    if (end->is_named) {
        size_t kept = 0;
        VECTOR_FOR_EACH (each, &named_ends) {
            if (*each != end)
                named_ends.items[kept++] = *each;
        }
        named_ends.count = kept;
    }
    end->peer = NULL;
    end->is_named = false;
    end->waker = NULL;
    pthread_mutex_unlock(&lock);
}

void channel_end_free(ChannelEnd *end)
{
    channel_leave(end);
    for (Message *message; (message = channel_receive(end));)
        message_free(message);
    buffer_free(&end->name);
    free(end);
}
