// The switch statement: a jump table where the cases are integers close together, and otherwise tests in order.
#include "runtime/bytecode/generator.h"

enum { TABLE_MIN_CASES = 3, TABLE_ENTRIES_PER_CASE = 8 };

// The label of case N is `first_label + N`.
static bool try_jump_table(Generator *generator, NodeList cases, Register value, Label first_label, Label otherwise)
{
    int64_t lowest = INT32_MAX;
    int64_t highest = INT32_MIN;
    int64_t count = 0;
    NODE_LIST_FOR_EACH (clause, cases) {
        if (!clause->switch_case.test)
            continue;
        Value constant = constant_value(clause->switch_case.test);
        if (!value_is_int(constant))
            return false;
        lowest = MINIMUM(lowest, value_as_int(constant));
        highest = MAXIMUM(highest, value_as_int(constant));
        count++;
    }
    if (count < TABLE_MIN_CASES || highest - lowest >= count * TABLE_ENTRIES_PER_CASE)
        return false;

    uint32_t size = (uint32_t)(highest - lowest + 1);
    Label *labels = NEW_ARRAY(Label, size);
    for (uint32_t entry = 0; entry < size; entry++)
        labels[entry] = otherwise;
    for (uint32_t index = cases.count; index--;) { // Backwards, so that the first of two equal cases wins.
        const Node *test = cases.items[index]->switch_case.test;
        if (test)
            labels[value_as_int(constant_value(test)) - lowest] = first_label + index;
    }
    emit_jump_table(&generator->out, value, (int32_t)lowest, labels, size);
    free(labels);
    return true;
}

// Returns the label of the first case.
static Label emit_dispatch(Generator *generator, NodeList cases, Register value, Label end)
{
    Emitter *out = &generator->out;
    Label first_label = (Label)out->labels.count;
    Label otherwise = end;
    NODE_LIST_FOR_EACH (clause, cases) {
        Label label = new_label(out);
        if (!clause->switch_case.test)
            otherwise = label;
    }
    if (!try_jump_table(generator, cases, value, first_label, otherwise)) {
        for (uint32_t index = 0; index < cases.count; index++) {
            if (cases.items[index]->switch_case.test)
                branch_if_strictly_equal(generator, value, cases.items[index]->switch_case.test, first_label + index);
        }
    }
    emit_jump(out, otherwise);
    return first_label;
}

void generate_switch(Generator *generator, Node *node)
{
    Emitter *out = &generator->out;
    NodeList cases = node->switch_statement.cases;
    Register value = generate_value(generator, node->switch_statement.discriminant);
    NODE_LIST_FOR_EACH (clause, cases)
        value = keep_across(generator, value, &clause->switch_case.test, 1);
    clear_completion(generator);

    Control control;
    Control disposal;
    OpenScope scope;
    push_control(generator, &control, node);
    enter_scope(generator, &scope, node->switch_statement.scope);
    begin_disposal(generator, &disposal, scope.scope);
    Label end = new_label(out);
    Label label = emit_dispatch(generator, cases, value, end);
    NODE_LIST_FOR_EACH (clause, cases) {
        bind_label(out, label++);
        mark_block(out, clause->start, clause->end);
        generate_statements(generator, clause->switch_case.statements);
    }
    bind_label(out, end);
    end_disposal(generator, &disposal, scope.scope);
    leave_scope(generator, &scope);
    pop_control(generator, &control);
    bind_label(out, control.break_label);
}
