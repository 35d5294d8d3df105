#include "runtime/bytecode/side_tables.h"

void side_tables_free(SideTables *tables)
{
    VECTOR_FREE(&tables->sites);
    VECTOR_FREE(&tables->break_positions);
    VECTOR_FREE(&tables->scopes);
    VECTOR_FREE(&tables->blocks);
    VECTOR_FREE(&tables->quoted_operands);
    free(tables->field_slots);
    free(tables);
}

const ScopeRange *code_scope_at(const Code *code, uint32_t instruction)
{
    const ScopeRange *innermost = NULL;
    VECTOR_FOR_EACH (range, &code->side_tables->scopes) {
        if (range->start > instruction)
            break;
        if (instruction < range->end)
            innermost = range;
    }
    return innermost;
}
