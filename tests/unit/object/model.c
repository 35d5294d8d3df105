// The promises of value.h, string.h and shape.h.
#include "runtime/object/vm.h"
#include "tests/unit/unit.h"

static int open_vm(void **state)
{
    *state = vm_create(&(VmOptions){.gc_stress = 3});
    return 0;
}

static int close_vm(void **state)
{
    vm_destroy(*state);
    return 0;
}

static void no_number_looks_like_anything_else(void **state)
{
    for (uint64_t seed = 0; seed < 100000; seed++) {
        uint64_t bits = (uint64_t)hash_word(seed) << 32 | hash_word(~seed);
        bits |= seed % 4 ? 0 : UINT64_C(0xFFF) << 52; // NaNs with every payload.
        double number = 0;
        memcpy(&number, &bits, sizeof number);
        Value value = value_from_number(number);
        assert_true(value_is_number(value) && !value_is_cell(value));
        assert_true(isnan(number) ? value == VALUE_NAN : value_as_number(value) == number);
    }
    assert_false(value_is_int(value_from_number(-0.0)));
}

static void strings_that_share_a_buffer_keep_their_own_text(void **state)
{
    Vm *vm = *state;
    String *stem = string_from_ascii(vm, "a string that is long enough for a rope");
    for (int turn = 0; turn < 3; turn++) {
        stem = value_as_string(string_concat(vm, stem, string_from_unit(vm, '.')));
        string_text(vm, stem);
    }
    String *first = value_as_string(string_concat(vm, stem, string_from_unit(vm, '1')));
    String *second = value_as_string(string_concat(vm, stem, string_from_unit(vm, '2')));
    assert_ptr_equal(string_text(vm, first).units, stem->units);
    assert_string_equal(string_to_utf8(vm, second, NULL), "a string that is long enough for a rope...2");
    assert_string_equal(string_to_utf8(vm, first, NULL), "a string that is long enough for a rope...1");
}

static void joining_a_rope_joins_its_left_half_too(void **state)
{
    Vm *vm = *state;
    String *start = string_from_ascii(vm, "a string that is long enough for a rope");
    String *left = value_as_string(string_concat(vm, start, string_from_unit(vm, '1')));
    String *whole = value_as_string(string_concat(vm, left, string_from_unit(vm, '2')));
    const void *units = string_text(vm, whole).units;
    assert_ptr_equal(left->units, units);
    assert_string_equal(string_to_utf8(vm, left, NULL), "a string that is long enough for a rope1");
}

static void equal_texts_of_either_width_are_one_key(void **state)
{
    Vm *vm = *state;
    const uint16_t wide[] = {'k', 'e', 'y'};
    assert_true(key_equals(key_from_text(vm, text_from_utf16(wide, 3)), KEY(vm, "key")));
    assert_true(key_equals(key_from_ascii(vm, "4294967294"), key_from_index(MAX_ARRAY_INDEX)));
    assert_false(key_is_index(key_from_ascii(vm, "4294967295")));
    assert_false(key_is_index(key_from_ascii(vm, "01")));
}

static void adding_a_property_leaves_the_shared_shape_alone(void **state)
{
    Vm *vm = *state;
    Shape *with_width = shape_with_property(vm, object_new(vm)->shape, KEY(vm, "width"), ATTRIBUTES_DEFAULT);
    Shape *grown = shape_with_property(vm, with_width, KEY(vm, "height"), ATTRIBUTES_DEFAULT);
    Shape *sibling = shape_with_property(vm, with_width, KEY(vm, "depth"), ATTRIBUTES_DEFAULT);
    assert_int_equal(shape_find(with_width, KEY(vm, "height")), -1);
    assert_int_equal(shape_find(sibling, KEY(vm, "height")), -1);
    assert_int_equal(shape_find(grown, KEY(vm, "height")), 1);
    assert_ptr_equal(shape_with_property(vm, with_width, KEY(vm, "height"), ATTRIBUTES_DEFAULT), grown);
}

static void a_change_to_a_prototype_breaks_only_the_chains_below_it(void **state)
{
    Vm *vm = *state;
    Object *top = object_new(vm);
    Object *middle = object_new_of_class(vm, &ordinary_class, top);
    Object *bottom = object_new_of_class(vm, &ordinary_class, middle);
    object_become_prototype(vm, bottom);
    Validity *from_bottom = prototype_validity(vm, bottom);
    Validity *from_top = prototype_validity(vm, top);
    object_put(vm, middle, KEY(vm, "added"), VALUE_TRUE, ATTRIBUTES_DEFAULT);
    assert_false(validity_holds(from_bottom));
    assert_true(validity_holds(from_top));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_number_looks_like_anything_else),
        cmocka_unit_test(strings_that_share_a_buffer_keep_their_own_text),
        cmocka_unit_test(joining_a_rope_joins_its_left_half_too),
        cmocka_unit_test(equal_texts_of_either_width_are_one_key),
        cmocka_unit_test(adding_a_property_leaves_the_shared_shape_alone),
        cmocka_unit_test(a_change_to_a_prototype_breaks_only_the_chains_below_it),
    };
    return cmocka_run_group_tests(tests, open_vm, close_vm);
}
