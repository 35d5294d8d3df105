#include "clients/cli/command.h"

#include <errno.h>
#include <unicode/utf8.h>
#include <unistd.h>

#include "protocol/json/reader.h"

// In one write, so that the lines of several processes do not mix. `misused` is NULL or a command to point to.
PRINTF_LIKE(2, 0) static void print_message(const char *misused, const char *format, va_list arguments)
{
    CLEANUP(buffer_free) Buffer message = {0};
    buffer_format_list(&message, format, arguments);
    CLEANUP(memory_release) char *line = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&line, &size);
    if (!out)
        memory_exhausted();
    fputs("typescope: ", out);
    terminal_print(out, buffer_string(&message));
    if (misused)
        fprintf(out, " (see `typescope %s --help`)", misused);
    fputc('\n', out);
    fclose(out);
    fwrite(line, 1, size, stderr);
}

void command_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(NULL, format, arguments);
    va_end(arguments);
}

int command_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(NULL, format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int command_misused(const char *command, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(command, format, arguments);
    va_end(arguments);
    return EXIT_BAD_USAGE;
}

int command_next_option(int argc, char **argv, const char *letters, const struct option *options, const char *help)
{
    char all_letters[32];
    snprintf(all_letters, sizeof all_letters, ":h%s", letters);
    int option = getopt_long(argc, argv, all_letters, options, NULL);
    if (option == 'h') {
        fputs(help, stdout);
        exit(command_finish_output(EXIT_SUCCESS));
    }
    if (option == ':')
        exit(command_misused(argv[0], "%s needs a value", argv[optind - 1]));
    if (option == '?' && optopt)
        exit(command_misused(argv[0], "bad option: -%c", optopt));
    if (option == '?')
        exit(command_misused(argv[0], "bad option: %s", argv[optind - 1]));
    return option;
}

void command_note_losses(const Profile *profile, const char *name)
{
    enum { LOSSES_SHOWN = 10 };
    for (size_t index = 0; index < MINIMUM(profile->lost.count, LOSSES_SHOWN); index++)
        command_note("%s is partial: %s", name, profile->lost.items[index]);
    if (profile->lost.count > LOSSES_SHOWN)
        command_note("and %zu more parts are missing: see \"lost\" in the file", profile->lost.count - LOSSES_SHOWN);
    if (profile->truncated)
        command_note("%s is partial: the program built more scripts than a profile holds", name);
}

bool command_load_profile(Profile *profile, const char *path)
{
    CLEANUP(buffer_free) Buffer error = {0};
    bool loaded = profile_load(profile, path, &error);
    if (!loaded)
        command_fail("%s", buffer_string(&error));
    command_note_losses(profile, path);
    return loaded;
}

int command_finish_output(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return errno == EPIPE ? status : command_fail("cannot write the output: %s", strerror(errno));
}

static bool controls_terminal(uint32_t code_point)
{
    bool is_control = (code_point < ' ' && code_point != '\t') || (code_point >= 0x7F && code_point < 0xA0);
    bool reorders = (code_point >= 0x2028 && code_point <= 0x202E) || (code_point >= 0x2066 && code_point <= 0x2069);
    return is_control || reorders || U_IS_SURROGATE(code_point);
}

void terminal_print_text(FILE *out, Text text)
{
    for (uint32_t index = 0; index < text.length;) {
        uint32_t code_point = text_code_point_at(text, index);
        index += code_point_unit_count(code_point);
        if (controls_terminal(code_point)) {
            fprintf(out, "\\u%04x", code_point);
            continue;
        }
        uint8_t bytes[U8_MAX_LENGTH];
        size_t size = 0;
        U8_APPEND_UNSAFE(bytes, size, code_point);
        for (size_t byte = 0; byte < size; byte++)
            putc_unlocked(bytes[byte], out);
    }
}

void terminal_print(FILE *out, const char *string)
{
    CLEANUP(text_free) Text text = lossless_decode(string);
    terminal_print_text(out, text);
}

bool terminal_has_color(FILE *out)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(fileno(out)) && !(no_color && *no_color) && !(terminal && strcmp(terminal, "dumb") == 0);
}
