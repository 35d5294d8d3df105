// The heap's promises, with a kind of cell of the test's own.
#include "runtime/heap/heap.h"

#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/unit/unit.h"

enum { KIND_LINK = 1, MANY = 1000, FEW = 50 }; // A stale word on the stack may keep a few cells alive.

typedef struct Link {
    Cell cell;
    struct Link *next;
} Link;

static Heap heap;
static Link *root;
static unsigned finalized;
static const void *stack_base;

static void trace_link(Heap *tracer, Cell *cell)
{
    heap_mark(tracer, ((Link *)cell)->next);
}
static void count_finalized(Heap *tracer, Cell *cell)
{
    finalized++;
}
static void mark_root(Heap *tracer)
{
    heap_mark(tracer, root);
}
static void do_nothing(Heap *tracer)
{
}

static int open_heap(void **state)
{
    static const CellClass kinds[] = {{"bytes"}, {"link", trace_link, .finalize = count_finalized}};
    heap_initialize(&heap, &(HeapClient){kinds, do_nothing, mark_root, do_nothing, do_nothing}, stack_base,
                    (size_t)1 << 30);
    root = NULL;
    finalized = 0;
    return 0;
}

static int close_heap(void **state)
{
    heap_destroy(&heap);
    return 0;
}

static Link *new_link(Link *next)
{
    Link *link = heap_allocate(&heap, KIND_LINK, sizeof(Link));
    link->next = next;
    heap_watch(&heap, link);
    return link;
}

// MANY cells, each made old and none held by the stack, in a chain from the root.
NEVER_INLINE static void make_old_chain(void)
{
    for (unsigned count = 0; count < MANY; count++)
        root = new_link(root);
    heap_collect(&heap, true);
}

NEVER_INLINE static void insert_young_links(bool with_barrier)
{
    for (Link *link = root; link; link = link->next->next) {
        link->next = new_link(link->next);
        if (with_barrier)
            heap_barrier(&heap, link);
    }
}

static void a_minor_collection_frees_the_young_and_keeps_the_old(void **state)
{
    make_old_chain();
    root = NULL;
    for (unsigned count = 0; count < MANY; count++)
        new_link(NULL);
    heap_collect(&heap, false);
    assert_in_range(finalized, MANY - FEW, MANY);
}

static void the_barrier_keeps_what_old_cells_point_at(void **state)
{
    make_old_chain();
    insert_young_links(true);
    heap_collect(&heap, false);
    assert_int_equal(finalized, 0);
}

static void stress_reports_a_store_without_the_barrier(void **state)
{
    for (int with_barrier = 0; with_barrier <= 1; with_barrier++) {
        pid_t child = fork();
        if (!child) {
            close(STDERR_FILENO);
            make_old_chain();
            heap_set_stress(&heap, 1);
            insert_young_links(with_barrier);
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        assert_int_equal(WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status), with_barrier ? 0 : SIGABRT);
    }
}

static void a_pointer_into_a_cell_keeps_it(void **state)
{
    for (size_t size = 48; size < 200000; size = size * 3 / 2) {
        char *volatile inside = (char *)heap_allocate(&heap, 0, size) + size - 1;
        *inside = 'x';
        heap_collect(&heap, true);
        assert_true(heap_is_marked(&heap, inside - (size - 1)));
        assert_int_equal(*((char *)heap_allocate(&heap, 0, size) + size - 1), 0);
        assert_int_equal(*inside, 'x');
    }
}

static void freed_memory_goes_back_to_the_system(void **state)
{
    enum { CELL_BYTES = 1 << 20, CELL_COUNT = 128, PAGE_COUNT = CELL_BYTES / 4096 * CELL_COUNT };
    static Link *links[CELL_COUNT];
    for (unsigned index = 0; index < CELL_COUNT; index++) {
        Link *link = links[index] = heap_allocate(&heap, KIND_LINK, CELL_BYTES);
        memset(link + 1, 1, CELL_BYTES - sizeof(Link));
        link->next = root;
        root = link;
    }
    for (unsigned index = 0; index < CELL_COUNT; index++)
        links[index]->next = NULL;
    heap_collect(&heap, true);
    static unsigned char resident[PAGE_COUNT];
    assert_int_equal(mincore(heap.base, (size_t)PAGE_COUNT * 4096, resident), 0);
    unsigned resident_count = 0;
    for (unsigned page = 0; page < PAGE_COUNT; page++)
        resident_count += resident[page] & 1;
    assert_in_range(resident_count, 0, PAGE_COUNT / 2);
}

#define HEAP_TEST(test) cmocka_unit_test_setup_teardown(test, open_heap, close_heap)

int main(void)
{
    stack_base = __builtin_frame_address(0);
    const struct CMUnitTest tests[] = {
        HEAP_TEST(a_minor_collection_frees_the_young_and_keeps_the_old),
        HEAP_TEST(the_barrier_keeps_what_old_cells_point_at),
        HEAP_TEST(stress_reports_a_store_without_the_barrier),
        HEAP_TEST(a_pointer_into_a_cell_keeps_it),
        HEAP_TEST(freed_memory_goes_back_to_the_system),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
