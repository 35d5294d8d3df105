// base64.h: bytes to and from the digits of RFC 4648, in its standard alphabet and the one for URLs, and to hex.
#pragma once

#include "runtime/base/text.h"

typedef enum { BASE64_STANDARD, BASE64_URL } Base64Alphabet;

enum { BASE64_NO_DIGIT = 64 };

// The digit's value, or BASE64_NO_DIGIT.
unsigned base64_digit_value(uint32_t unit, Base64Alphabet alphabet);

size_t base64_encoded_length(size_t size, bool is_padded);
// `out` has room for base64_encoded_length, and gets no terminator.
void base64_encode(uint8_t *out, const uint8_t *bytes, size_t size, Base64Alphabet alphabet, bool is_padded);

// Takes both alphabets, skips what is no digit, and ends at `=` or when `room` is full. Returns the number of bytes.
size_t base64_decode_leniently(uint8_t *out, size_t room, Text text);

// Two lower-case digits for each byte, and no terminator.
void hex_encode(uint8_t *out, const uint8_t *bytes, size_t size);
