// main.c: picks the command, and runs it on a stack of known size.
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#include "clients/cli/record/record.h"
#include "clients/cli/subcommands.h"
#include "runtime/include/node_process.h"

// The same under any `ulimit -s`, so that how deep a program may recurse does not depend on its shell.
enum { STACK_SIZE = 64 << 20 };

static sigset_t inherited_mask;

static void *run_command(void *arguments)
{
    pthread_sigmask(SIG_SETMASK, &inherited_mask, NULL);
    char **argv = arguments;
    int argc = 0;
    while (argv[argc])
        argc++;
    const Subcommand *subcommand = argc > 1 ? subcommand_find(argv[1]) : NULL;
    if (argc > 1 && !subcommand)
        subcommand_note_unknown(argv[1]);
    exit(subcommand ? subcommand->run(argc - 1, argv + 1)
                    : record_plain_run(options_parse(MODE_RUN, argc, argv), argv));
}

// A file that the program opens must not take the number of a standard stream that its parent closed.
static void open_standard_streams(void)
{
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++) {
        if (fcntl(descriptor, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
    }
}

int main(int argc, char **argv)
{
    open_standard_streams();
    argv = node_prepare_process(argc, argv);
    if (argc > 0)
        program_invocation_name = argv[0];
    mallopt(M_ARENA_MAX, 1); // A thread's own arena grows a page at a time.
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);

    // Signals are for the new thread, which also ends the process. They are blocked here first, since that thread may
    // run far ahead of this one, and holds them back while it cannot yet save.
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &inherited_mask);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, run_command, argv) != 0)
        memory_exhausted();
    pthread_join(thread, NULL);
    return EXIT_FAILURE;
}
