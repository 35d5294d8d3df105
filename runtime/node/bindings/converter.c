// native:converter: ICU's decoders, for TextDecoder.
#include <unicode/ucnv.h>

#include "runtime/node/bindings/binding.h"

typedef struct {
    Object object;
    UConverter *icu;
} Converter;

static void finalize_converter(Vm *vm, void *cell)
{
    ucnv_close(((Converter *)cell)->icu);
}

static const ObjectClass converter_class = {
    .name = "Converter", .size = sizeof(Converter), .hooks = {.finalize = finalize_converter}};

// open(name, isFatal) gives a converter, or undefined if ICU has none of that name.
static Value converter_open(Vm *vm, const Call *call)
{
    UErrorCode status = U_ZERO_ERROR;
    UConverter *icu = ucnv_open(argument_utf8(vm, call, 0), &status);
    if (!icu)
        return VALUE_UNDEFINED;
    if (call_argument(call, 1) == VALUE_TRUE)
        ucnv_setToUCallBack(icu, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    Converter *converter = object_new_of_class(vm, &converter_class, NULL);
    converter->icu = icu;
    return value_from_cell(converter);
}

// decode(converter, bytes, isLast) gives undefined for bytes that a fatal converter refuses.
static Value converter_decode(Vm *vm, const Call *call)
{
    const Converter *converter = value_as_instance(call_argument(call, 0), &converter_class);
    if (!converter)
        return VALUE_UNDEFINED;
    ByteSpan bytes = argument_bytes(call, 1);
    const char *next = (const char *)bytes.data;
    StringBuilder text = {.vm = vm};
    UErrorCode status;
    do {
        UChar units[4096];
        UChar *end = units;
        status = U_ZERO_ERROR;
        ucnv_toUnicode(converter->icu, &end, units + COUNT_OF(units), &next, (const char *)bytes.data + bytes.size,
                       NULL, (UBool)(call_argument(call, 2) == VALUE_TRUE), &status);
        string_builder_append_text(&text, text_from_utf16(units, end - units));
    } while (status == U_BUFFER_OVERFLOW_ERROR);
    if (U_SUCCESS(status))
        return string_builder_finish(&text);
    ucnv_reset(converter->icu);
    return VALUE_UNDEFINED;
}

void converter_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("open", converter_open, 2),
        BUILTIN_METHOD("decode", converter_decode, 3),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
