// Stands in for libFuzzer in the ordinary builds: gives a target each seed, and then the same
// sequence of mutations of them on every run.
#include "tests/fuzz/fuzz.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runtime/base/files.h"
#include "runtime/base/vector.h"

enum { SEED_SIZE_LIMIT = 1 << 20, MOST_EDITS = 3, LONGEST_PIECE = 24 };

typedef VECTOR(Buffer) Seeds;

static size_t random_below(size_t bound)
{
    static unsigned short state[3] = {1, 2, 3}; // POSIX fixes the sequence.
    return bound ? (size_t)nrand48(state) % bound : 0;
}

// Replaces a piece of the input, which may be empty, with any byte or with a piece of a seed.
static void mutate(Buffer *input, const Seeds *seeds)
{
    size_t start = random_below(input->size + 1);
    size_t removed = random_below(2) ? random_below(LONGEST_PIECE) : 1;
    size_t end = MINIMUM(start + removed, input->size);
    const Buffer *donor = &seeds->items[random_below(seeds->count)];
    size_t from = random_below(donor->size);
    size_t added = random_below(2) ? random_below(LONGEST_PIECE) : 1;

    Buffer result = {0};
    buffer_append(&result, buffer_string(input), start);
    if (random_below(4))
        buffer_append(&result, donor->bytes + from, MINIMUM(added, donor->size - from));
    else
        buffer_append_byte(&result, (char)random_below(UINT8_MAX + 1));
    buffer_append(&result, input->bytes + end, input->size - end);
    buffer_free(input);
    *input = result;
}

// The input is saved first, so that it is still there after a crash.
static void run_input(const Buffer *input, int saved)
{
    FUZZ_CHECK(pwrite(saved, input->bytes, input->size, 0) >= 0 && ftruncate(saved, (off_t)input->size) == 0);
    CLEANUP(memory_release) char *exact = memory_allocate(MAXIMUM(input->size, 1));
    if (input->size)
        memcpy(exact, input->bytes, input->size);
    LLVMFuzzerTestOneInput((const uint8_t *)exact, input->size);
}

static Seeds read_seeds(char **paths)
{
    Seeds seeds = {0};
    for (; *paths; paths++) {
        Buffer seed = {0};
        Buffer error = {0};
        if (!file_read(*paths, SEED_SIZE_LIMIT, &seed, &error))
            fuzz_fail(buffer_string(&error), __FILE__, __LINE__);
        VECTOR_PUSH(&seeds, seed);
    }
    return seeds;
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: %s MUTATIONS SEED...\n", argv[0]);
        return EXIT_FAILURE;
    }
    Seeds seeds = read_seeds(argv + 2);
    CLEANUP(buffer_free) Buffer path = {0};
    buffer_format(&path, "%s.input", argv[0]);
    int saved = open(buffer_string(&path), O_WRONLY | O_CREAT | O_CLOEXEC, DEFFILEMODE);
    fprintf(stderr, "After a failure, the input is in %s\n", path.bytes);

    VECTOR_FOR_EACH (seed, &seeds)
        run_input(seed, saved);
    for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
        const Buffer *seed = &seeds.items[random_below(seeds.count)];
        CLEANUP(buffer_free) Buffer input = {0};
        buffer_append(&input, seed->bytes, seed->size);
        for (size_t edits = 1 + random_below(MOST_EDITS); edits > 0; edits--)
            mutate(&input, &seeds);
        run_input(&input, saved);
    }
    unlink(path.bytes);
    VECTOR_FOR_EACH (seed, &seeds)
        buffer_free(seed);
    VECTOR_FREE(&seeds);
    return EXIT_SUCCESS;
}
