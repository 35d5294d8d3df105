#include "runtime/base/base64.h"

#define LETTERS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

static const char alphabets[][65] = {
    [BASE64_STANDARD] = LETTERS_AND_DIGITS "+/", [BASE64_URL] = LETTERS_AND_DIGITS "-_"};

// In either alphabet.
#define VALUE_OF(c)                              \
    ((c) >= 'A' && (c) <= 'Z'   ? (c) - 'A'      \
     : (c) >= 'a' && (c) <= 'z' ? (c) - 'a' + 26 \
     : (c) >= '0' && (c) <= '9' ? (c) - '0' + 52 \
     : (c) == '+' || (c) == '-' ? 62             \
     : (c) == '/' || (c) == '_' ? 63             \
                                : BASE64_NO_DIGIT)
#define VALUES_4(c) VALUE_OF(c), VALUE_OF((c) + 1), VALUE_OF((c) + 2), VALUE_OF((c) + 3)
#define VALUES_16(c) VALUES_4(c), VALUES_4((c) + 4), VALUES_4((c) + 8), VALUES_4((c) + 12)
#define VALUES_64(c) VALUES_16(c), VALUES_16((c) + 16), VALUES_16((c) + 32), VALUES_16((c) + 48)

// A table, because the digits of real data defeat the prediction of branches.
static const uint8_t values[128] = {VALUES_64(0), VALUES_64(64)};

static unsigned value_in_either(uint32_t unit)
{
    return unit < sizeof values ? values[unit] : BASE64_NO_DIGIT;
}

unsigned base64_digit_value(uint32_t unit, Base64Alphabet alphabet)
{
    unsigned value = value_in_either(unit);
    return (uint8_t)alphabets[alphabet][value] == unit ? value : BASE64_NO_DIGIT;
}

size_t base64_encoded_length(size_t size, bool is_padded)
{
    return is_padded ? (size + 2) / 3 * 4 : (size * 4 + 2) / 3;
}

void base64_encode(uint8_t *out, const uint8_t *bytes, size_t size, Base64Alphabet alphabet, bool is_padded)
{
    const char *digits = alphabets[alphabet];
    for (; size >= 3; size -= 3, bytes += 3, out += 4) {
        uint32_t bits = bytes[0] << 16 | bytes[1] << 8 | bytes[2];
        out[0] = digits[bits >> 18];
        out[1] = digits[bits >> 12 & 63];
        out[2] = digits[bits >> 6 & 63];
        out[3] = digits[bits & 63];
    }
    if (!size)
        return;
    uint32_t bits = bytes[0] << 16 | (size == 2 ? bytes[1] << 8 : 0);
    for (size_t index = 0; index < base64_encoded_length(size, is_padded); index++)
        out[index] = index <= size ? digits[bits >> (18 - 6 * index) & 63] : '=';
}

size_t base64_decode_leniently(uint8_t *out, size_t room, Text text)
{
    size_t size = 0;
    uint32_t bits = 0;
    unsigned count = 0;
    for (size_t index = 0; index < text.length && size < room; index++) {
        uint16_t unit = text_at(text, index);
        unsigned value = value_in_either(unit);
        if (value == BASE64_NO_DIGIT) {
            if (unit == '=')
                break;
            continue;
        }
        bits = bits << 6 | value;
        count += 6;
        if (count >= 8) {
            count -= 8;
            out[size++] = (uint8_t)(bits >> count);
        }
    }
    return size;
}

void hex_encode(uint8_t *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t index = 0; index < size; index++) {
        out[2 * index] = digits[bytes[index] >> 4];
        out[2 * index + 1] = digits[bytes[index] & 15];
    }
}
