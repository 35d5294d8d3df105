#include "tests/unit/unit.h"

#include <math.h>
#include <stdlib.h>

#include "protocol/json/reader.h"
#include "protocol/json/writer.h"

static cJSON *parse(const char *json)
{
    return json_parse(json, strlen(json));
}

static void commas_and_keys_are_supplied(void **state)
{
    CLEANUP(json_writer_free) JsonWriter writer = {0};
    json_begin_object(&writer, NULL);
    json_begin_array(&writer, "list");
    json_integer(&writer, NULL, -1);
    json_boolean(&writer, NULL, true);
    json_end_array(&writer);
    json_key_text(&writer, text_from_ascii("a\"b"));
    json_null(&writer, NULL);
    JsonMark mark = json_mark(&writer);
    json_string(&writer, "dropped", "x");
    json_rewind(&writer, mark);
    json_end_object(&writer);
    assert_string_equal(buffer_string(&writer.buffer), "{\"list\":[-1,true],\"a\\\"b\":null}");
}

static void numbers_read_back_exactly(void **state)
{
    CLEANUP(json_writer_free) JsonWriter writer = {0};
    json_number(&writer, NULL, 0.1 + 0.2);
    json_number(&writer, NULL, 9007199254740991.0);
    json_number(&writer, NULL, INFINITY);
    assert_string_equal(buffer_string(&writer.buffer), "0.30000000000000004,9007199254740991,null");
}

static void every_string_survives_a_round_trip(void **state)
{
    static const uint16_t alphabet[] = {0, 1, '\n', '"', '\\', 'u', 'a', 0x80, 0xE9, 0xD7FF, 0xD83D, 0xDE00, 0xFFFF};
    unsigned seed = 1;
    for (int round = 0; round < 2000; round++) {
        uint16_t units[8];
        for (size_t index = 0; index < COUNT_OF(units); index++)
            units[index] = alphabet[(size_t)rand_r(&seed) % COUNT_OF(alphabet)];
        Text original = text_from_utf16(units, COUNT_OF(units));

        CLEANUP(json_writer_free) JsonWriter first = {0};
        json_text(&first, NULL, original);
        CLEANUP(json_release) cJSON *tree = parse(buffer_string(&first.buffer));
        assert_non_null(tree);
        CLEANUP(text_free) Text decoded = lossless_decode(tree->valuestring);
        assert_true(text_equals(decoded, original));

        CLEANUP(json_writer_free) JsonWriter second = {0};
        json_string(&second, NULL, tree->valuestring);
        assert_string_equal(buffer_string(&second.buffer), buffer_string(&first.buffer));
    }
}

static void what_is_not_json_is_refused(void **state)
{
    static const char *const inputs[] = {"", "{} x", "\"\\uZZZZ\"", "\"\\u12", "\"\\", "{\"a\":"};
    for (size_t index = 0; index < COUNT_OF(inputs); index++)
        assert_null(parse(inputs[index]));
    assert_null(json_parse("{}\0{", 4));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commas_and_keys_are_supplied),
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(every_string_survives_a_round_trip),
        cmocka_unit_test(what_is_not_json_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
