// watch.h: `typescope attach URL watch`: a line for each site whose type changes, as it happens.
#pragma once

#include "clients/cli/attach/connection.h"

// Returns when the program ends or the connection closes. False if watching could not begin.
bool watch_types(Connection *connection);
