// ECMA-262 22.2.5.1 RegExp.escape ( S )
#include <stdio.h>

#include "runtime/base/number.h"
#include "runtime/base/unicode.h"
#include "runtime/builtins/regexp/regexp.h"

// A leading digit or letter is escaped, so that it cannot extend an escape that stands before the result.
static bool needs_hexadecimal(uint32_t character, bool is_first)
{
    return (is_first && number_digit_value(character) < 36) || character_is_one_of(character, ",-=<>#&!%:;@~'`\"") ||
           unit_is_white_space(character) || unit_is_line_terminator(character) || unit_is_surrogate(character);
}

static void append_escaped(StringBuilder *builder, uint32_t character, bool is_first)
{
    char escape[16];
    if (character >= '\t' && character <= '\r') {
        snprintf(escape, sizeof escape, "\\%c", "tnvfr"[character - '\t']);
    } else if (character_is_one_of(character, "^$\\.*+?()[]{}|/")) {
        snprintf(escape, sizeof escape, "\\%c", (char)character);
    } else if (needs_hexadecimal(character, is_first)) {
        snprintf(escape, sizeof escape, character <= 0xFF ? "\\x%02x" : "\\u%04x", character);
    } else {
        string_builder_append_code_point(builder, character);
        return;
    }
    string_builder_append_ascii(builder, escape);
}

Value regexp_escape(Vm *vm, const Call *call)
{
    if (!value_is_string(call_argument(call, 0)))
        return throw_type_error(vm, "input argument must be a string");
    Text text = string_text(vm, value_as_string(call_argument(call, 0)));
    StringBuilder builder = {.vm = vm};
    for (uint32_t index = 0; index < text.length;) {
        uint32_t character = text_code_point_at(text, index);
        append_escaped(&builder, character, index == 0);
        index += code_point_unit_count(character);
    }
    return string_builder_finish(&builder);
}
