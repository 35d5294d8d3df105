// keyed_access.h: `base[key]`, noting in a HintSlot which kinds of access a site makes.
#pragma once

#include "runtime/base/number.h"
#include "runtime/feedback/vector.h"
#include "runtime/object/typed_array_layout.h"

Value keyed_load(Vm *vm, HintSlot *hints, Value base, Value key);
Value keyed_store(Vm *vm, HintSlot *hints, Value base, Value key, Value value, bool strict);
Value keyed_define(Vm *vm, HintSlot *hints, Object *object, Value key, Value value);

ALWAYS_INLINE bool typed_array_has_fast_index(const TypedArray *array, uint32_t index)
{
    return index < array->fast_length && array->buffer->data;
}

ALWAYS_INLINE Value value_from_raw_double(double number)
{
    return UNLIKELY(isnan(number)) ? VALUE_NAN : value_from_double(number);
}

// These two are for a fast index.
ALWAYS_INLINE Value typed_element_load(const TypedArray *array, uint32_t index)
{
    const void *data = array->data;
    switch (array->type) {
    case ELEMENT_INT8:
        return value_from_int(((const int8_t *)data)[index]);
    case ELEMENT_INT16:
        return value_from_int(((const int16_t *)data)[index]);
    case ELEMENT_UINT16:
        return value_from_int(((const uint16_t *)data)[index]);
    case ELEMENT_INT32:
        return value_from_int(((const int32_t *)data)[index]);
    case ELEMENT_UINT32:
        return value_from_integer(((const uint32_t *)data)[index]);
    case ELEMENT_FLOAT32:
        return value_from_raw_double(((const float *)data)[index]);
    case ELEMENT_FLOAT64:
        return value_from_raw_double(((const double *)data)[index]);
    default:
        return value_from_int(((const uint8_t *)data)[index]);
    }
}

ALWAYS_INLINE void typed_element_store(TypedArray *array, uint32_t index, Value number)
{
    void *data = array->data;
    int32_t integer = LIKELY(value_is_int(number)) ? value_as_int(number) : number_to_int32(value_as_double(number));
    switch (array->type) {
    case ELEMENT_INT8:
    case ELEMENT_UINT8:
        ((uint8_t *)data)[index] = (uint8_t)integer;
        break;
    case ELEMENT_UINT8_CLAMPED:
        ((uint8_t *)data)[index] =
            value_as_number(number) > 0 ? (uint8_t)lrint(MINIMUM(value_as_number(number), 255)) : 0;
        break;
    case ELEMENT_INT16:
    case ELEMENT_UINT16:
        ((uint16_t *)data)[index] = (uint16_t)integer;
        break;
    case ELEMENT_FLOAT32:
        ((float *)data)[index] = (float)value_as_number(number);
        break;
    case ELEMENT_FLOAT64:
        ((double *)data)[index] = value_as_number(number);
        break;
    default:
        ((int32_t *)data)[index] = integer;
    }
}
