// type_domains.h: the commands that read the type profile: V8's three in `Profiler`, and our own `Feedback`.
#pragma once

#include "protocol/domain.h"
#include "runtime/include/type_profile.h"

extern const Domain type_profile_domain;
extern const Domain feedback_domain;

// What this client's snapshots show: its own recording, or else the process's, or else what it began with
// Profiler.startTypeProfile. NULL if there is none.
TypeSession *feedback_session_of(Client *client);

// Feedback.start, for the console's types(fn).
void feedback_start(Client *client);

// The session of Profiler.startTypeProfile, or NULL.
TypeSession *type_profile_session_of(Client *client);
// For Profiler.disable.
void type_profile_stop(Client *client);
