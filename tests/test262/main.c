// Runs tc39/test262 against the engine: see docs/conformance.md.
//
// The engine is made once. Each run of a test is a fork of this process, so it starts at once from a
// fresh realm, and a crash or a hang costs only that test.
#include <getopt.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/test262/host.h"
#include "tests/test262/selection.h"

static const char usage[] =
    "Usage: test262 [options] SUITE [PATH...]\n"
    "Runs the tests below SUITE/test/PATH: by default annexB, built-ins, harness and language.\n\n"
    "  --jobs N         tests to run at once (default: one for each processor)\n"
    "  --timeout N      seconds of processor time for each run (default: 20)\n"
    "  --gc-stress[=N]  collect at every Nth allocation\n"
    "  --profile        record a type profile meanwhile\n"
    "  --jit-always     compile every function to machine code\n"
    "  --jitless        compile none\n"
    "  --sample N       run N tests chosen at random\n"
    "  --seed N         for that choice (default: 1)\n"
    "  --known FILE     the tests that are known to fail (default: tests/test262/known-failures.txt)\n";

enum { MAX_JOBS = 256, EXIT_USAGE = 2, EXIT_TEST_FAILED = 3 };

// In memory that is shared with the children.
typedef struct {
    pid_t process; // Zero while it is free.
    TestFile test;
    bool strict;
    char verdict[VERDICT_SIZE];
} Slot;

typedef struct {
    HostOptions host;
    unsigned jobs, timeout, sample, seed;
    const char *known_path;
    Names known, proposals;
    Vm *vm;
    Slot *slots;
    unsigned running, started, passed, known_failures, surprises;
    unsigned left_out[LEFT_OUT_COUNT];
} Runner;

static _Noreturn void refuse(const char *message, const char *subject)
{
    fprintf(stderr, "test262: %s: %s\n", message, subject);
    _exit(EXIT_USAGE);
}

static unsigned parse_count(const char *text)
{
    char *end;
    long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > INT32_MAX)
        refuse("not a positive number", text);
    return (unsigned)count;
}

static void parse_options(Runner *runner, int argc, char **argv)
{
    static const struct option options[] = {
        {"jobs", required_argument, NULL, 'j'},      {"timeout", required_argument, NULL, 't'},
        {"gc-stress", optional_argument, NULL, 'g'}, {"profile", no_argument, NULL, 'p'},
        {"jit-always", no_argument, NULL, 'a'},      {"jitless", no_argument, NULL, 'l'},
        {"sample", required_argument, NULL, 'n'},    {"seed", required_argument, NULL, 's'},
        {"known", required_argument, NULL, 'k'},     {0},
    };
    for (int option; (option = getopt_long(argc, argv, "", options, NULL)) != -1 || optind == argc;) {
        if (option == 'j')
            runner->jobs = parse_count(optarg);
        else if (option == 't')
            runner->timeout = parse_count(optarg);
        else if (option == 'g')
            runner->host.vm.gc_stress = optarg ? parse_count(optarg) : 1;
        else if (option == 'p')
            runner->host.profile = true;
        else if (option == 'a' || option == 'l')
            runner->host.vm.jit_mode = option == 'a' ? JIT_ALWAYS : JIT_NEVER;
        else if (option == 'n')
            runner->sample = parse_count(optarg);
        else if (option == 's')
            runner->seed = parse_count(optarg);
        else if (option == 'k')
            runner->known_path = optarg;
        else
            fputs(usage, stderr), _exit(EXIT_USAGE);
    }
    runner->jobs = MINIMUM(runner->jobs, MAX_JOBS);
}

static void start_run(Runner *runner, Slot *slot)
{
    fflush(stdout);
    pid_t process = fork();
    if (process < 0)
        refuse("cannot start a process for", slot->test.path);
    if (process) {
        slot->process = process;
        return;
    }
    // Processor time does not depend on the machine's load. The alarm is for a test that sleeps.
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = runner->timeout}, NULL);
    alarm(runner->timeout * 20);
    Vm *vm = names_contain(&slot->test.flags, "raw") ? host_create(&runner->host, false) : runner->vm;
    _exit(host_run_test(vm, &runner->host, &slot->test, slot->strict, slot->verdict) ? 0 : EXIT_TEST_FAILED);
}

// A known failure is a wrong answer: a crash or a hang is always a surprise.
static void report(Runner *runner, const Slot *slot, int status)
{
    const char *path = slot->test.path, *mode = slot->strict ? " (strict)" : "";
    bool is_known = names_contain(&runner->known, path);
    bool is_wrong = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TEST_FAILED;
    runner->passed += !status;
    runner->known_failures += is_known && is_wrong;
    if (is_known ? is_wrong : !status)
        return;
    runner->surprises++;
    if (!status)
        printf("FIXED %s: take it off the list of known failures\n", path);
    else if (is_wrong)
        printf("FAIL %s%s: %.*s\n", path, mode, (int)strcspn(slot->verdict, "\r\n"), slot->verdict);
    else if (WIFEXITED(status))
        printf("CRASH %s%s: exit status %d\n", path, mode, WEXITSTATUS(status));
    else if (WTERMSIG(status) == SIGPROF || WTERMSIG(status) == SIGALRM)
        printf("TIMEOUT %s%s\n", path, mode);
    else
        printf("CRASH %s%s: %s\n", path, mode, strsignal(WTERMSIG(status)));
}

// A test passes if each of its modes does. The strict run follows the sloppy one, in the same slot.
static void wait_for_run(Runner *runner)
{
    int status;
    pid_t process = wait(&status);
    for (Slot *slot = runner->slots; slot < runner->slots + runner->jobs; slot++) {
        if (slot->process != process)
            continue;
        const Names *flags = &slot->test.flags;
        if (!status && !slot->strict && !names_contain(flags, "noStrict") && !names_contain(flags, "raw") &&
            !names_contain(flags, "module")) {
            slot->strict = true;
            start_run(runner, slot);
            return;
        }
        report(runner, slot, status);
        test_file_free(&slot->test);
        slot->process = 0;
        runner->running--;
    }
}

static void start_test(Runner *runner, const char *path)
{
    TestFile test;
    if (!test_file_read(&test, path))
        refuse("cannot read", path);
    LeftOut reason = selection_leaves_out(&test, &runner->proposals);
    if (reason) {
        runner->left_out[reason]++;
        test_file_free(&test);
        return;
    }
    while (runner->running == runner->jobs)
        wait_for_run(runner);
    Slot *slot = runner->slots;
    while (slot->process)
        slot++;
    *slot = (Slot){.test = test, .strict = names_contain(&test.flags, "onlyStrict")};
    runner->running++;
    runner->started++;
    start_run(runner, slot);
}

static void select_tests(Names *paths, char **wanted)
{
    static char *everything[] = {"annexB", "built-ins", "harness", "language", NULL};
    for (char **path = *wanted ? wanted : everything; *path; path++) {
        if (!selection_add(paths, *path))
            refuse("no such path below the suite's test folder", *path);
    }
}

static void print_summary(const Runner *runner)
{
    for (LeftOut reason = LEFT_OUT_PROPOSAL; reason < LEFT_OUT_COUNT; reason++) {
        if (runner->left_out[reason])
            printf("Left out for %s: %u\n", left_out_names[reason], runner->left_out[reason]);
    }
    printf("%u passed, %u failed (%u known): %.2f%%\n", runner->passed, runner->started - runner->passed,
           runner->known_failures, 100.0 * runner->passed / MAXIMUM(runner->started, 1));
}

int main(int argc, char **argv)
{
    static Runner runner = {.timeout = 20, .seed = 1, .known_path = KNOWN_FAILURES};
    static Names paths;
    runner.jobs = (unsigned)sysconf(_SC_NPROCESSORS_ONLN);
    parse_options(&runner, argc, argv);
    if (!read_name_list(runner.known_path, NULL, &runner.known))
        refuse("cannot read", runner.known_path);
    const char *suite = argv[optind];
    if (chdir(suite) || !read_name_list("features.txt", "## Standard language features", &runner.proposals) ||
        chdir("test"))
        refuse("not a checkout of test262", suite);
    select_tests(&paths, argv + optind + 1);
    selection_arrange(&paths, runner.sample ? runner.seed : 0);

    runner.vm = host_create(&runner.host, true);
    if (!runner.vm)
        return EXIT_FAILURE;
    runner.slots = mmap(NULL, sizeof(Slot) * runner.jobs, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (size_t index = 0; index < paths.count && (!runner.sample || runner.started < runner.sample); index++)
        start_test(&runner, paths.items[index]);
    while (runner.running)
        wait_for_run(&runner);
    print_summary(&runner);
    return runner.surprises || !runner.started ? EXIT_FAILURE : EXIT_SUCCESS;
}
