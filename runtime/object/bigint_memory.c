// Keeps GMP from asking for memory that the system would refuse.
#include "runtime/object/bigint_gmp.h"
#include "runtime/object/error.h"

enum {
    SMALLEST_CHECKED_SIZE = 1 << 16,
    WORKING_ROOM_FACTOR = 12, // The transforms of multiplication, and the tables of powers for conversion to text.
};

static Value require_bytes(Vm *vm, size_t size)
{
    if (size < SMALLEST_CHECKED_SIZE)
        return VALUE_UNDEFINED;
    void *volatile trial = malloc(size + SMALLEST_CHECKED_SIZE); // Untouched, so it costs no page.
    if (!trial)
        return throw_range_error(vm, "Out of memory: the system refuses room for a BigInt");
    free(trial);
    return VALUE_UNDEFINED;
}

Value bigint_require_room(Vm *vm, uint64_t bits)
{
    return require_bytes(vm, bits / 8 * 3); // A logical operation copies its negative operands.
}

Value bigint_require_working_room(Vm *vm, uint64_t bits)
{
    return require_bytes(vm, bits / 8 * WORKING_ROOM_FACTOR);
}

static void *allocate(size_t size)
{
    return memory_resize(NULL, size);
}

static void *resize(void *block, size_t old_size, size_t size)
{
    return memory_resize(block, size);
}

void bigint_share_allocator(void)
{
    mp_set_memory_functions(allocate, resize, NULL);
}
