// number_format.h: doubles as JavaScript prints them. Each function fills `out`, terminates it, and
// returns the length.
#pragma once

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { NUMBER_TEXT_SIZE = 160 };

size_t number_format(double number, char out[NUMBER_TEXT_SIZE]); // The fewest digits that read back the same.
size_t number_format_fixed(double number, int fraction_digits, char out[NUMBER_TEXT_SIZE]);
size_t number_format_exponential(double number, int fraction_digits, char out[NUMBER_TEXT_SIZE]); // -1: as needed.
size_t number_format_precision(double number, int digits, char out[NUMBER_TEXT_SIZE]);

#ifdef __cplusplus
}
#endif
