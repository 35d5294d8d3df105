// ECMA-262 B.2.2.2 to B.2.2.14: the methods of String.prototype that wrap a string in a tag.
#include "runtime/builtins/string/string.h"

// The method, its tag, and the attribute that its argument sets.
#define HTML_METHODS(X)            \
    X(anchor, "a", " name")        \
    X(big, "big", "")              \
    X(blink, "blink", "")          \
    X(bold, "b", "")               \
    X(fixed, "tt", "")             \
    X(fontcolor, "font", " color") \
    X(fontsize, "font", " size")   \
    X(italics, "i", "")            \
    X(link, "a", " href")          \
    X(small, "small", "")          \
    X(strike, "strike", "")        \
    X(sub, "sub", "")              \
    X(sup, "sup", "")

#define AS_VARIANT(method, tag, attribute) HTML_##method,
enum { HTML_METHODS(AS_VARIANT) };

#define AS_ELEMENT(method, tag, attribute) {tag, attribute},
static const struct {
    char tag[8];
    char attribute[8];
} elements[] = {HTML_METHODS(AS_ELEMENT)};

static void append_attribute_value(StringBuilder *builder, Text value)
{
    string_builder_append_ascii(builder, "=\"");
    for (uint32_t index = 0; index < value.length; index++) {
        if (text_at(value, index) == '"')
            string_builder_append_ascii(builder, "&quot;");
        else
            string_builder_append_unit(builder, text_at(value, index));
    }
    string_builder_append_unit(builder, '"');
}

// B.2.2.2.1 CreateHTML ( string, tag, attribute, value )
static Value string_create_html(Vm *vm, const Call *call)
{
    const char *tag = elements[call_variant(call)].tag;
    const char *attribute = elements[call_variant(call)].attribute;
    String *contents = value_as_string(TRY(this_string(vm, call)));
    StringBuilder builder = {.vm = vm};
    string_builder_append_unit(&builder, '<');
    string_builder_append_ascii(&builder, tag);
    if (*attribute) {
        String *value = value_as_string(TRY(convert_to_string(vm, call_argument(call, 0))));
        string_builder_append_ascii(&builder, attribute);
        append_attribute_value(&builder, string_text(vm, value));
    }
    string_builder_append_unit(&builder, '>');
    string_builder_append_string(&builder, contents);
    string_builder_append_ascii(&builder, "</");
    string_builder_append_ascii(&builder, tag);
    string_builder_append_unit(&builder, '>');
    return string_builder_finish(&builder);
}

#define AS_ROW(method, tag, attribute) \
    BUILTIN_METHOD(#method, string_create_html, sizeof(attribute) > 1, .variant = HTML_##method),
const Builtin string_html_methods[] = {HTML_METHODS(AS_ROW) BUILTIN_END};
