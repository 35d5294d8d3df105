// Whether a file holds a text, which decides if a profile may show that text.
#include "runtime/syntax/spelling.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runtime/base/buffer.h"
#include "tests/unit/unit.h"

static bool file_of_holds(const char *bytes, size_t size, Text text)
{
    char path[] = "/tmp/spelling-XXXXXX";
    int file = mkstemp(path);
    assert_true(file >= 0);
    assert_int_equal(write(file, bytes, size), size);
    close(file);
    bool holds = spelling_file_holds(path, text);
    unlink(path);
    return holds;
}

static void every_byte_of_a_long_file_counts(void **state)
{
    // After one letter, a pair of surrogates lies across every even offset.
    CLEANUP(buffer_free) Buffer bytes = {0};
    buffer_append_byte(&bytes, 'a');
    for (int count = 0; count < 50000; count++)
        buffer_append_string(&bytes, "\xF0\x9F\x98\x80");
    buffer_append_byte(&bytes, 'z');
    CLEANUP(text_free) Text text = text_decode_utf8(bytes.bytes, bytes.size);
    assert_true(file_of_holds(bytes.bytes, bytes.size, text));
    assert_false(file_of_holds(bytes.bytes, bytes.size - 1, text));
    assert_false(file_of_holds(bytes.bytes, bytes.size, text_slice(text, 0, text.length - 1)));
    bytes.bytes[bytes.size - 1] = 'y';
    assert_false(file_of_holds(bytes.bytes, bytes.size, text));
}

static void only_a_regular_file_holds_an_empty_text(void **state)
{
    assert_true(file_of_holds("", 0, text_from_ascii("")));
    assert_false(spelling_file_holds("/dev/null", text_from_ascii("")));
    assert_false(spelling_file_holds("", text_from_ascii("")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_of_a_long_file_counts),
        cmocka_unit_test(only_a_regular_file_holds_an_empty_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
