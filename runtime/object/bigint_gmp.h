// bigint_gmp.h: BigInts as GMP sees them. A cell's limbs are in GMP's own order, so reading needs no copy.
#pragma once

#include <gmp.h>

#include "runtime/object/bigint.h"

// As V8. GMP ends the process when memory runs out, so check a result's size before asking for it.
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

// Copies `integer` and clears it. Throws past the limit.
Value bigint_take(Vm *vm, mpz_t integer);

Value throw_bigint_too_big(Vm *vm);
