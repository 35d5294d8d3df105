// Destructuring, for declarations, parameters and assignments alike.
#include "runtime/bytecode/generator.h"

static Node *default_of(const Node *element)
{
    return element->kind == NODE_DEFAULT ? element->assignment.value : NULL;
}

// The target is evaluated before its value is fetched.
static Place prepare_element(Generator *generator, Node *element, Binding binding)
{
    Node *target = element->kind == NODE_DEFAULT ? element->assignment.target
                   : element->kind == NODE_REST  ? element->operand
                                                 : element;
    return prepare_place(generator, target, binding, default_of(element));
}

// Where to fetch an element's value: its variable, unless something could see it there too early.
static Register element_register(Generator *generator, const Place *place, const Node *element)
{
    Register home = place_register(place);
    if (home == NO_REGISTER)
        return new_register(&generator->out);
    bool is_seen = place->binding.mode == BIND_ASSIGN || place->node->reference.variable->starts_empty;
    return is_seen && default_of(element) ? new_register(&generator->out) : home;
}

static void finish_element(Generator *generator, const Place *place, const Node *element, Register value)
{
    Emitter *out = &generator->out;
    Node *fallback = default_of(element);
    if (fallback) {
        Label is_given = new_label(out);
        EMIT(out, OP_BRANCH_SPECIAL, value, VALUE_UNDEFINED, false, is_given);
        generate_into(generator, fallback, value);
        if (place->binding.mode == BIND_PARAMETER && !is_pattern(place->node))
            mark_binding_site(generator, place, SITE_DEFAULT, value);
        bind_label(out, is_given);
    }
    out->position = place->node->position;
    write_place(generator, place, value);
}

void bind_element(Generator *generator, Node *element, Binding binding, Register value)
{
    Register first_free = generator->out.free_register;
    Place place = prepare_element(generator, element, binding);
    finish_element(generator, &place, element, value);
    generator->out.free_register = first_free;
}

// Reading the first property is check enough, unless its target is evaluated first. V8 leaves it at that, and so
// words the error as a read, in a nested pattern and before a default.
static bool first_read_checks(const Node *pattern, Binding binding)
{
    const Node *first = pattern->list.count ? pattern->list.items[0] : NULL;
    if (!first || first->kind != NODE_PROPERTY || first->property.is_computed)
        return false;
    const Node *element = first->property.value;
    const Node *target = default_of(element) ? element->assignment.target : element;
    return (binding.is_destructured || default_of(element)) &&
           (target->kind == NODE_IDENTIFIER || binding.mode != BIND_ASSIGN);
}

// Whether V8 names the source of an array pattern that is not iterable. If not, it describes the value.
static bool is_named_in_error(const Node *source)
{
    if (!source)
        return false;
    NodeKind kind = (source->kind == NODE_CALL ? ast_chain_operand(source) : source)->kind;
    return kind != NODE_MEMBER && kind != NODE_INDEX && kind != NODE_PRIVATE_MEMBER && kind != NODE_OPTIONAL_CHAIN &&
           kind != NODE_LOGICAL;
}

static void emit_nullish_check(Generator *generator, const Node *pattern, Register value, const Node *source)
{
    Emitter *out = &generator->out;
    Label is_fit = new_label(out);
    const Node *first = pattern->list.count ? pattern->list.items[0] : NULL;
    bool has_name = first && first->kind == NODE_PROPERTY && !first->property.is_computed;
    out->position = has_name ? first->start : pattern->start;
    EMIT(out, OP_BRANCH_NULLISH, value, false, is_fit);
    Register error = has_name ? emit_name(out, first->property.key->string) : emit_value(out, VALUE_UNDEFINED);
    if (source)
        mark_quoted(out, source->start, source->end);
    EMIT_RUNTIME(out, error, RUNTIME_NEW_DESTRUCTURING_ERROR, value, error);
    EMIT(out, OP_THROW, error);
    out->free_register = error;
    bind_label(out, is_fit);
}

// `taken` is an array of the keys so far, if there is a rest element to leave them out of.
static void bind_property(Generator *generator, const Node *property, Binding binding, Register source, Register taken)
{
    Emitter *out = &generator->out;
    const Name *name = named_key(generator, property->property.key);
    Register key = name && taken == NO_REGISTER ? NO_REGISTER : generate_key(generator, property);
    if (taken != NO_REGISTER)
        EMIT(out, OP_APPEND, taken, key);

    Node *element = property->property.value;
    Place place = prepare_element(generator, element, binding);
    Register value = element_register(generator, &place, element);
    out->position = property->start;
    if (name)
        emit_get_named(generator, value, source, name);
    else
        EMIT(out, OP_GET_KEYED, value, source, key);
    finish_element(generator, &place, element, value);
}

static void bind_object_pattern(Generator *generator, const Node *pattern, Binding binding, Register source)
{
    Emitter *out = &generator->out;
    NodeList properties = pattern->list;
    Register taken = NO_REGISTER;
    if (properties.count && properties.items[properties.count - 1]->kind == NODE_REST) {
        taken = new_register(out);
        generate_array(generator, (NodeList){0}, temporary_target(taken));
    }
    NODE_LIST_FOR_EACH (property, properties) {
        Register first_free = out->free_register;
        if (property->kind == NODE_REST) {
            Place place = prepare_element(generator, property, binding);
            EMIT_RUNTIME(out, taken, RUNTIME_COPY_REST, source, taken);
            finish_element(generator, &place, property, taken);
        } else {
            bind_property(generator, property, binding, source, taken);
        }
        out->free_register = first_free;
    }
}

static Register collect_rest(Generator *generator, Register iteration)
{
    Emitter *out = &generator->out;
    Register array = new_register(out);
    Register value = new_register(out);
    generate_array(generator, (NodeList){0}, temporary_target(array));
    Label done = new_label(out);
    Label top = bind_loop_label(out);
    EMIT(out, OP_ITERATOR_STEP, value, iteration, done);
    EMIT(out, OP_APPEND, array, value);
    EMIT(out, OP_LOOP, top);
    bind_label(out, done);
    return array;
}

static void bind_array_element(Generator *generator, Node *element, Binding binding, Register iteration)
{
    Emitter *out = &generator->out;
    Label is_missing = new_label(out);
    if (element->kind == NODE_HOLE) {
        EMIT(out, OP_ITERATOR_STEP, new_register(out), iteration, is_missing); // See execute_iterator_step.
        bind_label(out, is_missing);
        return;
    }
    Place place = prepare_element(generator, element, binding);
    if (element->kind == NODE_REST) {
        finish_element(generator, &place, element, collect_rest(generator, iteration));
        return;
    }
    Register value = element_register(generator, &place, element);
    Label is_fetched = new_label(out);
    EMIT(out, OP_ITERATOR_STEP, value, iteration, is_missing);
    emit_jump(out, is_fetched);
    bind_label(out, is_missing);
    emit_load(out, value, VALUE_UNDEFINED);
    bind_label(out, is_fetched);
    finish_element(generator, &place, element, value);
}

static void bind_array_pattern(Generator *generator, const Node *pattern, Binding binding, Register iteration)
{
    Emitter *out = &generator->out;
    Control control;
    push_control(generator, &control, NULL);
    hold_exits(generator, &control);
    NODE_LIST_FOR_EACH (element, pattern->list) {
        Register first_free = out->free_register;
        bind_array_element(generator, element, binding, iteration);
        out->free_register = first_free;
    }
    pop_control(generator, &control);
    emit_jump(out, control.break_label);
    Label done = new_label(out);
    emit_iterator_exits(generator, &control, iteration, false, done);
}

void generate_pattern(Generator *generator, Node *pattern, Binding binding, Register value, const Node *source)
{
    if (generator_overflows(generator))
        return;
    Emitter *out = &generator->out;
    Register first_free = out->free_register;
    bool is_checked = pattern->kind == NODE_OBJECT_PATTERN && !first_read_checks(pattern, binding);
    binding.is_destructured = true;
    if (is_checked)
        emit_nullish_check(generator, pattern, value, source);
    if (pattern->kind == NODE_OBJECT_PATTERN) {
        bind_object_pattern(generator, pattern, binding, value);
    } else {
        Register iteration = new_registers(out, 3);
        out->position = source ? source->position : pattern->start;
        if (is_named_in_error(source))
            mark_quoted(out, source->start, source->end);
        EMIT(out, OP_ITERATOR_OPEN, iteration, value);
        bind_array_pattern(generator, pattern, binding, iteration);
    }
    out->free_register = first_free;
}
