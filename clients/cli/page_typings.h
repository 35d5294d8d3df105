// page_typings.h: the declarations and JSDoc that the page shows. Only the recorded source is used.
#pragma once

#include "server/settings.h"

extern const TypingsWriter page_typings;
