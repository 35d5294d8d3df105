#include "clients/cli/record/record.h"

#include <errno.h>
#include <unistd.h>

#include "clients/cli/command.h"
#include "clients/cli/record/destination.h"
#include "clients/cli/record/record_children.h"
#include "clients/cli/record/record_command.h"
#include "clients/cli/run/type_listing.h"
#include "runtime/syntax/parsed_file.h"

static const char default_output[] = "typescope-profile.json";

typedef struct {
    const Options *options;
    ProcessFamily family;
    Destination destination;
} Recorder;

static RecordingSettings settings_of(const Options *options)
{
    return (RecordingSettings){recording_root(),
                               {options->includes.items, options->includes.count},
                               {options->excludes.items, options->excludes.count},
                               options->exhaustive,
                               options->all_keys,
                               options->eval_source};
}

void record_start(Vm *vm, const Options *options)
{
    static RecordingSettings settings;
    settings = settings_of(options);
    recording_start(vm, &settings);
}

static void append_shell_word(Buffer *out, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:=@,";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    buffer_format(out, "%s%s", quote, *word == '-' ? "./" : "");
    for (; *word; word++) {
        if (*word == '\'')
            buffer_append_string(out, "'\\'");
        buffer_append_byte(out, *word);
    }
    buffer_append_string(out, quote);
}

static void note_unplaced(const ProfileScripts *scripts)
{
    VECTOR_FOR_EACH (script, scripts) {
        if (script->unplaced)
            command_note("%s: %llu site%s no place in its sources, which are not what was compiled",
                         profile_script_name(script), (unsigned long long)script->unplaced,
                         script->unplaced == 1 ? " has" : "s have");
    }
}

static void print_summary(const Recorder *recorder, const Profile *profile, size_t process_count)
{
    size_t files = 0;
    size_t functions[2] = {0}; // Those that never ran, and those that did.
    VECTOR_FOR_EACH (script, &profile->scripts) {
        files += script->functions.count && *script->url;
        VECTOR_FOR_EACH (function, &script->functions)
            functions[function->invocations > 0] += profile_function_is_written(function);
    }
    CLEANUP(buffer_free) Buffer text = {0};
    if (process_count > 1)
        buffer_format(&text, " from %zu processes", process_count);
    command_note("saved %s: %zu file%s%s, %zu function%s seen, %zu never run", recorder->destination.name, files,
                 files == 1 ? "" : "s", buffer_string(&text), functions[1], functions[1] == 1 ? "" : "s", functions[0]);
    if (profile->has_all_keys)
        command_note("with --all-keys, the profile holds keys that came from the program's data");
    if (profile->has_eval_source)
        command_note("with --eval-source, the profile holds code that the program made, and any data in it");
    note_unplaced(&profile->scripts);
    note_unplaced(&profile->generated);
    text.size = 0;
    append_shell_word(&text, recorder->destination.name);
    command_note("next, try `typescope report %s` or `typescope view %s`", buffer_string(&text), text.bytes);
}

static bool has_recorded_anything(const Profile *profile)
{
    VECTOR_FOR_EACH (script, &profile->scripts) {
        if (script->functions.count)
            return true;
    }
    return false;
}

static const char *reason_for_nothing(const Recorder *recorder, const Profile *profile, size_t process_count,
                                      int status)
{
    if (profile->lost.count)
        return "no process handed in a file";
    if (!process_count)
        return "the command ran no `node` from the PATH";
    if (status)
        return "the program failed before it ran a file that is recorded";
    if (recorder->options->includes.count || recorder->options->excludes.count)
        return "--include and --exclude select no file that ran";
    return "no file outside node_modules ran";
}

// Adds the children's parts to `profile`, which holds `own_count` processes, and saves it.
static int finish(Recorder *recorder, Profile *profile, size_t own_count, int status)
{
    size_t process_count = own_count + family_collect(&recorder->family, profile);
    const char *name = recorder->destination.name;
    if (!has_recorded_anything(profile)) {
        VECTOR_FOR_EACH (loss, &profile->lost)
            command_note("%s", *loss);
        command_note("nothing was recorded, so %s is %s: %s", name,
                     access(recorder->destination.path, F_OK) == 0 ? "left as it was" : "not written",
                     reason_for_nothing(recorder, profile, process_count, status));
        return status;
    }
    if (!destination_save(&recorder->destination, profile))
        return status ?: EXIT_FAILURE;
    command_note_losses(profile, name);
    print_summary(recorder, profile, process_count);
    return status;
}

static void start_recording(Vm *vm, void *context)
{
    ProcessFamily *family = &((Recorder *)context)->family;
    family->vm = vm;
    recording_start(vm, &family->settings);
}

static int save_own_profile(Vm *vm, int status, void *context)
{
    Recorder *recorder = context;
    static Profile profile; // The process is about to end, which frees it faster.
    if (recorder->options->print_feedback)
        feedback_print_all(vm, stdout);
    family_take_snapshot(&recorder->family, vm, &profile);
    return finish(recorder, &profile, 1, status);
}

static bool names_command(const Options *options)
{
    if (!options->after_separator || !options->operands.count || options->evaluate || options->test)
        return false;
    return !file_name_is_code(options->operands.items[0]);
}

int record_main(int argc, char **argv)
{
    static Recorder recorder;
    const Options *options = options_parse(MODE_RECORD, argc, argv);
    if (!options->operands.count && !options->evaluate && !options->test)
        return command_misused("record", "record needs a file, or a command after --");
    recorder = (Recorder){options, {settings_of(options), options->no_source}};
    if (!destination_open(&recorder.destination, options->output ?: default_output, options->force))
        return EXIT_FAILURE;
    bool is_followed = family_found(&recorder.family);
    if (is_followed)
        record_command_put_node_on_path(recorder.family.folder);
    else if (!names_command(options))
        command_note("cannot make a temporary folder, so no child is recorded: %s", strerror(errno));
    if (!names_command(options))
        return launch_program(options,
                              &(LaunchHooks){start_recording, save_own_profile, &recorder, recorder.family.node});
    if (!is_followed)
        return command_fail("cannot make a temporary folder: %s", strerror(errno));

    CLEANUP(profile_free) Profile profile = {0};
    int status = EXIT_FAILURE;
    if (record_command(&recorder.family, &options->operands, &status))
        return finish(&recorder, &profile, 0, status);
    family_collect(&recorder.family, &profile);
    return status;
}

static void start_plain_run(Vm *vm, void *context)
{
    Recorder *recorder = context;
    if (recorder->family.folder)
        start_recording(vm, recorder);
    else if (recorder->options->print_type_profile)
        type_session_start(type_session_shared(vm, true));
}

static int end_plain_run(Vm *vm, int status, void *context)
{
    Recorder *recorder = context;
    if (recorder->options->print_type_profile)
        type_listing_print(vm, recorder->options);
    if (recorder->options->print_feedback)
        feedback_print_all(vm, stdout);
    if (recorder->family.folder)
        family_hand_in(&recorder->family, vm);
    return status;
}

int record_plain_run(const Options *options, char **argv)
{
    static Recorder recorder;
    recorder = (Recorder){options};
    recording_root();
    const char *program = options->operands.count && !options->evaluate ? options->operands.items[0] : NULL;
    if (!record_command_is_package_manager(program, argv))
        family_join(&recorder.family, program ?: "[eval]");
    bool takes_part = recorder.family.folder || options->print_type_profile || options->print_feedback;
    LaunchHooks hooks = {start_plain_run, end_plain_run, &recorder, recorder.family.node};
    return launch_program(options, takes_part ? &hooks : NULL);
}
