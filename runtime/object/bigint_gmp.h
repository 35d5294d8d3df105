// bigint_gmp.h: BigInts as GMP sees them. A cell's limbs are in GMP's own order, so reading needs no copy.
#pragma once

#include <gmp.h>

#include "runtime/object/bigint.h"

// As V8.
enum { BIGINT_MAX_BITS = 1 << 30 };

static inline mpz_srcptr bigint_view(const BigInt *bigint, mpz_t view)
{
    return mpz_roinit_n(view, (const mp_limb_t *)bigint->limbs, bigint->sign * bigint->cell.size);
}

static inline uint64_t bigint_bit_length(const BigInt *bigint)
{
    uint64_t count = bigint->cell.size;
    return count ? count * 64 - __builtin_clzll(bigint->limbs[count - 1]) : 0;
}

// GMP has no way to fail, so these two come before it is called. They throw unless the system would give the memory for
// a result of so many bits: by one pass over the operands, or by multiplication, which needs room to work in.
Value bigint_require_room(Vm *vm, uint64_t bits);
Value bigint_require_working_room(Vm *vm, uint64_t bits);
// Makes GMP allocate as memory.h does, so that a refusal which comes all the same is no abort. For the whole process.
void bigint_share_allocator(void);

// Copies `integer` and clears it. Throws past the limit.
Value bigint_take(Vm *vm, mpz_t integer);

Value throw_bigint_too_big(Vm *vm);
