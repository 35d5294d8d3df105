// unit.h: cmocka, after the headers that it needs.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define SourceLocation CmockaSourceLocation // The runtime has a type of this name.
#include <cmocka.h>
#undef SourceLocation
