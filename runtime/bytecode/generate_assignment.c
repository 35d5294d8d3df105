// References to names and properties, and all that assigns to one.
#include "runtime/bytecode/generator.h"

const Name *named_key(Generator *generator, const Node *key)
{
    if (key->kind != NODE_STRING || (name_atom(&generator->out, key->string)->cell.flags & STRING_INDEX))
        return NULL;
    return key->string;
}

static Place super_place(Generator *generator, Node *member)
{
    Emitter *out = &generator->out;
    const Node *super = member->member.object;
    Place place = {member, .receiver = generate_value(generator, super->super.this_value)};
    place.key = member->kind == NODE_MEMBER ? emit_name(out, member->member.name)
                                            : generate_temporary(generator, member->member.key);
    Register home = generate_value(generator, super->super.home_object);
    place.object = new_register(out);
    EMIT_RUNTIME(out, place.object, RUNTIME_SUPER_BASE, home);
    return place;
}

Place member_place(Generator *generator, Node *member, Register object, Node *later)
{
    if (member->member.object->kind == NODE_SUPER)
        return super_place(generator, member);
    if (member->is_optional)
        EMIT(&generator->out, OP_BRANCH_NULLISH, object, true, generator->chain_exit);

    Place place = {member, .key = NO_REGISTER, .receiver = NO_REGISTER};
    place.name = member->kind == NODE_MEMBER ? member->member.name : named_key(generator, member->member.key);
    Node *key = place.name ? NULL : member->member.key;
    place.object = keep_across(generator, object, (Node *[]){key, later}, 2);
    if (key)
        place.key = keep_across(generator, generate_value(generator, key), &later, 1);
    return place;
}

// Strict code may not assign to a global that was missing, even if computing the value defines it.
static bool is_resolved_first(const Generator *generator, const Node *name, const Node *value)
{
    const Reference *reference = &name->reference;
    bool may_be_missing = reference->kind == REFERENCE_GLOBAL && !reference->variable;
    return reference->kind == REFERENCE_DYNAMIC ||
           (may_be_missing && generator->out.is_strict && value && value->kind >= NODE_TEMPLATE);
}

Place prepare_place(Generator *generator, Node *node, Binding binding, Node *later)
{
    Place place = {node, .object = NO_REGISTER};
    if (is_member(node)) {
        Node *object = node->member.object;
        place = member_place(generator, node,
                             object->kind == NODE_SUPER ? NO_REGISTER : generate_value(generator, object), later);
    } else if (node->kind == NODE_CALL) {
        generate_effect(generator, node);
        emit_throw_error(&generator->out, INTRINSIC_REFERENCE_ERROR_PROTOTYPE, "Invalid left-hand side in assignment");
    } else if (node->kind == NODE_IDENTIFIER && binding.mode == BIND_ASSIGN &&
               is_resolved_first(generator, node, later)) {
        place.object = resolve_name(generator, node);
    }
    place.binding = binding;
    return place;
}

void emit_get_named(Generator *generator, Register result, Register object, const Name *name)
{
    Emitter *out = &generator->out;
    EMIT(out, name_is(name, "length") ? OP_GET_LENGTH : OP_GET_PROPERTY, result, object, name_constant(out, name));
}

// What a member's private name was declared as; a field, for any other member.
static VariableKind private_kind(const Node *member)
{
    const Variable *name = member->kind == NODE_PRIVATE_MEMBER ? member->member.key->reference.variable : NULL;
    return name ? name->kind : VARIABLE_PRIVATE_FIELD;
}

void read_member(Generator *generator, const Place *place, Register result)
{
    Emitter *out = &generator->out;
    out->position = place->node->position;
    if (place->receiver != NO_REGISTER)
        EMIT_RUNTIME(out, result, RUNTIME_GET_SUPER, place->object, place->key, place->receiver);
    else if (place->name)
        emit_get_named(generator, result, place->object, place->name);
    else if (private_kind(place->node) > VARIABLE_PRIVATE_METHOD)
        EMIT_RUNTIME(out, result, RUNTIME_CALL_PRIVATE_GETTER, place->object, place->key);
    else
        EMIT(out, place->node->kind == NODE_INDEX ? OP_GET_KEYED : OP_GET_PRIVATE, result, place->object, place->key);
}

static bool may_give_object(const Node *node)
{
    return node->kind != NODE_BINARY && node->kind != NODE_UNARY && node->kind != NODE_UPDATE &&
           node->kind != NODE_STRING && node->kind != NODE_TEMPLATE && constant_value(node) == VALUE_EMPTY;
}

// For an operator that writes the place too, and must convert its key only once.
static Register read_place(Generator *generator, Place *place)
{
    Emitter *out = &generator->out;
    Node *node = place->node;
    if (node->kind == NODE_IDENTIFIER && place->object == NO_REGISTER)
        return read_reference(generator, node, NO_REGISTER, false);
    if (node->kind == NODE_INDEX && may_give_object(node->member.key)) {
        Register key = new_register(out);
        out->position = node->position;
        EMIT(out, OP_TO_KEY, key, place->key, place->object);
        place->key = key;
    }
    Register value = new_register(out);
    if (node->kind == NODE_IDENTIFIER)
        read_resolved(generator, node, place->object, value, false);
    else if (is_member(node))
        read_member(generator, place, value);
    return value;
}

static void write_private(Generator *generator, const Place *place, Register value)
{
    Emitter *out = &generator->out;
    VariableKind kind = private_kind(place->node);
    if (kind == VARIABLE_PRIVATE_FIELD) {
        EMIT(out, OP_SET_PRIVATE, place->object, place->key, value);
    } else if (kind == VARIABLE_PRIVATE_METHOD) {
        EMIT(out, OP_GET_PRIVATE, new_register(out), place->object, place->key);
        emit_throw_error(out, INTRINSIC_TYPE_ERROR_PROTOTYPE, "Private method '%s' is not writable",
                         string_to_utf8(generator->vm, name_atom(out, place->node->member.key->reference.name), NULL));
    } else {
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_CALL_PRIVATE_SETTER, place->object, place->key, value);
    }
}

static void write_member(Generator *generator, const Place *place, Register value)
{
    Emitter *out = &generator->out;
    if (place->receiver != NO_REGISTER) {
        Register is_strict = emit_value(out, value_from_bool(out->is_strict));
        EMIT_RUNTIME(out, is_strict, RUNTIME_SET_SUPER, place->object, place->key, place->receiver, value, is_strict);
    } else if (place->name) {
        EMIT(out, OP_SET_PROPERTY, place->object, name_constant(out, place->name), value);
    } else if (place->node->kind == NODE_INDEX) {
        EMIT(out, OP_SET_KEYED, place->object, place->key, value);
    } else {
        write_private(generator, place, value);
    }
}

Register place_register(const Place *place)
{
    const Node *node = place->node;
    if (node->kind != NODE_IDENTIFIER || node->reference.kind != REFERENCE_VARIABLE)
        return NO_REGISTER;
    const Variable *variable = node->reference.variable;
    bool is_checked =
        node->reference.needs_tdz_check || variable_is_constant(variable) || variable->kind == VARIABLE_FUNCTION_NAME;
    if (variable->storage != STORAGE_REGISTER || (place->binding.mode == BIND_ASSIGN && is_checked))
        return NO_REGISTER;
    return (Register)variable->register_index;
}

Site *mark_binding_site(Generator *generator, const Place *place, SiteKind kind, Register value)
{
    Site *site = mark_site(&generator->out, kind, value, place->node->start, place->node->end);
    site->argument = (uint16_t)MINIMUM(place->binding.argument, UINT16_MAX);
    site->is_rest = place->binding.is_rest;
    site->is_destructured = place->binding.is_destructured && kind != SITE_ASSIGNMENT;
    if (kind != SITE_DEFAULT && place->node->kind == NODE_IDENTIFIER &&
        place->node->reference.kind == REFERENCE_VARIABLE)
        site->variable = place->node->reference.variable;
    return site;
}

void write_place(Generator *generator, const Place *place, Register value)
{
    Node *node = place->node;
    BindMode mode = place->binding.mode;
    if (node->kind == NODE_CALL)
        return;
    if (is_pattern(node)) {
        generate_pattern(generator, node, place->binding, value, NULL);
        return;
    }
    if (is_member(node))
        write_member(generator, place, value);
    else if (mode == BIND_ASSIGN)
        assign_name(generator, node, place->object, value);
    else
        initialize_name(generator, node, value);

    bool is_written = is_member(node) || !name_is(node->reference.name, "*default*");
    if (mode != BIND_UNRECORDED && is_written && generator->out.is_reachable)
        mark_binding_site(generator, place, mode == BIND_PARAMETER ? SITE_PARAMETER : SITE_ASSIGNMENT, value);
}

// Evaluates straight into the place's register, if it has one.
static Register generate_for_place(Generator *generator, const Place *place, Node *value)
{
    Register home = place_register(place);
    if (home == NO_REGISTER)
        return generate_value(generator, value);
    bool is_unseen = place->binding.mode != BIND_ASSIGN && !place->node->reference.variable->starts_empty;
    generate_to(generator, value, is_unseen ? temporary_target(home) : variable_target(generator, home));
    return home;
}

Register generate_store(Generator *generator, Node *target, Binding binding, Node *value, uint32_t position)
{
    if (is_pattern(target)) {
        Register source = keep_across(generator, generate_value(generator, value), &target, 1);
        generate_pattern(generator, target, binding, source, value);
        return source;
    }
    Place place = prepare_place(generator, target, binding, value);
    Register result = generate_for_place(generator, &place, value);
    generator->out.position = position;
    write_place(generator, &place, result);
    return result;
}

// Where an operator may put the new value of a place whose old one is in `current`.
static Register register_for_result(Generator *generator, const Place *place, Register current)
{
    Register home = place_register(place);
    if (home != NO_REGISTER)
        return home;
    return generator->out.owners.items[current] ? new_register(&generator->out) : current;
}

static Register generate_logical_assignment(Generator *generator, const Node *node, const Place *place,
                                            Register current)
{
    Emitter *out = &generator->out;
    Label end = new_label(out);
    Register result = register_for_result(generator, place, current);
    emit_move(out, result, current);
    emit_short_circuit(generator, node->operation, result, end);
    generate_to(generator, node->assignment.value, variable_target(generator, result));
    out->position = node->position;
    write_place(generator, place, result);
    bind_label(out, end);
    return result;
}

Register generate_assignment(Generator *generator, Node *node)
{
    Binding binding = {BIND_ASSIGN};
    Node *value = node->assignment.value;
    if (node->operation == OPERATOR_NONE)
        return generate_store(generator, node->assignment.target, binding, value, node->position);

    Place place = prepare_place(generator, node->assignment.target, binding, value);
    Register current = read_place(generator, &place);
    if (node->operation >= OPERATOR_AND)
        return generate_logical_assignment(generator, node, &place, current);
    Register result = register_for_result(generator, &place, current);
    emit_arithmetic(generator, node, result, current, value);
    write_place(generator, &place, result);
    return result;
}

Register generate_update(Generator *generator, Node *node, bool needs_value)
{
    Emitter *out = &generator->out;
    Place place = prepare_place(generator, node->operand, (Binding){BIND_ASSIGN}, NULL);
    Register current = read_place(generator, &place);
    Register updated = register_for_result(generator, &place, current);
    Register result = updated;
    out->position = node->position;
    if (needs_value && !node->is_prefix) {
        result = new_register(out);
        EMIT(out, OP_TO_NUMERIC, result, current);
        current = result;
    }
    EMIT(out, node->operation == OPERATOR_INCREMENT ? OP_INCREMENT : OP_DECREMENT, updated, current);
    write_place(generator, &place, updated);
    return result;
}
