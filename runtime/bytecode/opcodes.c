#include "runtime/bytecode/opcodes.h"

#define LAST_LETTER(letters) ((" " letters)[sizeof(letters) - 1])
#define AS_INFO(name, letters) \
    {#name, letters, LENGTH_##name, LAST_LETTER(letters) == 'n' || LAST_LETTER(letters) == 't'},

const OpcodeInfo opcode_info[OPCODE_COUNT] = {OPCODES(AS_INFO)};
