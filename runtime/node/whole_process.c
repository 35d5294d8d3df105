// What is set once for the whole process, before any host starts.
#include "runtime/node/whole_process.h"

#include "runtime/object/bigint_gmp.h"

static ProcessObserver observer;

char **node_prepare_process(int argc, char **argv)
{
    bigint_share_allocator();
    return uv_setup_args(argc, argv);
}

void node_observe_process(const ProcessObserver *new_observer)
{
    observer = *new_observer;
}

const ProcessObserver *process_observer(void)
{
    return &observer;
}

int process_send_signal(pid_t target, int number)
{
    if (number == SIGKILL && observer.before_kill)
        observer.before_kill(observer.data, target);
    return uv_kill(target, number);
}
