// Embeds the engine: gives a script a C function, calls the script from C, and prints the types it saw.
//   cc embed.c $(pkg-config --cflags --libs typescope) -o embed
#include <stdlib.h>

#include "runtime/include/embed.h"
#include "runtime/include/type_profile.h"

static const char source[] = "function greet(who) { print(`Hello, ${who}`); }";

static Value print(Vm *vm, void *stream, EmbedCall call)
{
    char *text = embed_to_string(vm, call.count ? call.arguments[0] : VALUE_UNDEFINED);
    if (!text)
        return VALUE_EXCEPTION;
    fprintf(stream, "%s\n", text);
    free(text);
    return VALUE_UNDEFINED;
}

static Value run(Vm *vm)
{
    TRY(embed_set(vm, embed_global(vm), "print", embed_function(vm, "print", print, stdout)));
    TRY(embed_evaluate(vm, source, "greet.js"));
    Value greet = TRY(embed_get(vm, embed_global(vm), "greet"));
    Value guests[] = {embed_string(vm, "world"), value_from_number(42)};
    for (size_t index = 0; index < COUNT_OF(guests); index++)
        TRY(embed_call(vm, greet, (EmbedCall){VALUE_UNDEFINED, &guests[index], 1}));
    return vm_run_jobs(vm);
}

static void print_types(void *context, const ProfiledScript *script, const TypeNames *entries, size_t count)
{
    for (const TypeNames *entry = entries; entry < entries + count; entry++) {
        for (size_t index = 0; index < entry->name_count; index++)
            printf("%s at %u: %s\n", script->name, entry->offset, entry->names[index]);
    }
}

int main(void)
{
    Vm *vm = vm_create(&(VmOptions){0});
    TypeSession *session = type_session_new(vm, TYPE_SESSION_NAMES);
    type_session_start(session);
    bool threw = value_is_exception(run(vm));
    if (threw)
        print(vm, stderr, (EmbedCall){VALUE_UNDEFINED, &(Value){vm_take_exception(vm)}, 1});
    type_session_list_names(session, print_types, NULL);
    vm_destroy(vm);
    return threw;
}
