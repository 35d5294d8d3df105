// channel.h: queues of messages between threads.
//
// An end belongs to whoever holds it: a MessagePort, or a message on its way. It either has one peer, or a name, and
// then hears all other ends of that name. Any thread may use these functions.
#pragma once

#include <uv.h>

#include "runtime/node/serial/message.h"

typedef struct ChannelEnd ChannelEnd;

extern const ParcelKind channel_end_parcel;

void channel_new(ChannelEnd *ends[2]);
ChannelEnd *channel_join(const char *name, size_t size);

// `waker` is sent whenever there is news, also at once. NULL stops that.
void channel_watch(ChannelEnd *end, uv_async_t *waker);

// Both take the message, and return whether there was anyone to hear it.
bool channel_post(ChannelEnd *end, Message *message);
bool channel_post_to(const char *name, size_t size, Message *message);

Message *channel_receive(ChannelEnd *end); // Or NULL.
size_t channel_count_waiting(const ChannelEnd *end);
// Whether its peer has left, and all that the peer sent has been received.
bool channel_is_spent(const ChannelEnd *end);
bool channel_connects(const ChannelEnd *end, const ChannelEnd *other);

// After this it neither sends nor gets anything, but keeps what is waiting.
void channel_leave(ChannelEnd *end);
void channel_end_free(ChannelEnd *end);
