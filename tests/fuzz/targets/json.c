// Text for the engine's JSON.parse. What it accepts must print to text that reads back as the same.
#include "tests/fuzz/fuzz.h"

#include "runtime/builtins/json/json.h"

static Value reprint(Vm *vm, String *source, Value space)
{
    Value value = TRY(json_parse_text(vm, source));
    return json_stringify(vm, value, VALUE_UNDEFINED, space);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { SHALLOW_SIZE = 500 }; // No text this short nests deeply enough to be refused for it.
    Vm *vm = fuzz_vm();
    CLEANUP(text_free) Text text = fuzz_decode((Input){(const char *)data, size});
    String *source = string_new(vm, text);
    bool is_valid = !value_is_exception(json_parse_with_sources(vm, source));
    if (!is_valid)
        vm_take_exception(vm);

    Value printed = reprint(vm, source, VALUE_UNDEFINED);
    if (value_is_exception(printed)) {
        bool is_syntax_error = fuzz_catch(vm, "SyntaxError");
        FUZZ_CHECK(is_syntax_error ? !is_valid : size > SHALLOW_SIZE);
        return 0;
    }
    if (size > SHALLOW_SIZE)
        return 0;
    FUZZ_CHECK(is_valid);
    Value indented = reprint(vm, value_as_string(printed), value_from_int(1));
    FUZZ_CHECK(value_is_string(indented));
    Value again = reprint(vm, value_as_string(indented), VALUE_UNDEFINED);
    FUZZ_CHECK(value_is_string(again) && string_equals(vm, value_as_string(printed), value_as_string(again)));
    return 0;
}
