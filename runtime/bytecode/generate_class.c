// Class definitions (ECMA-262 15.7.14), and the functions that initialize their fields.
#include "runtime/bytecode/generator.h"

static bool is_private(const Node *member)
{
    return member->property.key && member->property.key->kind == NODE_PRIVATE_NAME;
}

static bool is_method(const Node *member)
{
    MemberKind kind = member->property.kind;
    return kind == MEMBER_METHOD || kind == MEMBER_GETTER || kind == MEMBER_SETTER;
}

static void declare_private_names(Generator *generator, const Scope *scope)
{
    Emitter *out = &generator->out;
    for (const Variable *variable = scope->variables; variable; variable = variable->next) {
        if (variable->kind < VARIABLE_PRIVATE_FIELD)
            continue;
        Register name = emit_name(out, variable->name);
        EMIT_RUNTIME(out, name, RUNTIME_NEW_PRIVATE_NAME, name);
        write_variable(generator, variable, name);
        out->free_register = name;
    }
}

static Register emit_method_closure(Generator *generator, FunctionRecord *method, Register home)
{
    Register closure = new_register(&generator->out);
    emit_closure(generator, method, closure);
    EMIT_RUNTIME(&generator->out, NO_REGISTER, RUNTIME_SET_HOME_OBJECT, closure, home);
    return closure;
}

// Defines a public method, or sets aside what the initializer will need of another member.
static void define_member(Generator *generator, const Node *member, Register home)
{
    Register first_free = generator->out.free_register;
    const Variable *storage = member->property.storage;
    if (is_method(member) && is_private(member))
        write_variable(generator, storage,
                       emit_method_closure(generator, member->property.value->function.record, home));
    else if (is_method(member))
        generate_method(generator, member, home, false);
    else if (storage)
        write_variable(generator, storage, generate_key(generator, member));
    generator->out.free_register = first_free;
}

// An initializer has no text to parse again, so it is compiled now.
static Register emit_initializer(Generator *generator, const FunctionTree *tree, Register home)
{
    Register closure = emit_method_closure(generator, tree->record, home);
    Code *code = tree->record->engine_data;
    if (!code->instructions && value_is_exception(generate_function(generator->vm, code, tree))) {
        vm_take_exception(generator->vm);
        generator->has_overflowed = true;
    }
    return closure;
}

static void emit_call_initializer(Emitter *out, Register initializer, Register receiver)
{
    out->is_unwritten = true;
    EMIT(out, OP_CALL_METHOD, initializer, initializer, receiver);
    emit_operands(out, out->operands.count);
    out->is_unwritten = false;
}

void generate_class(Generator *generator, Node *node, Register name, Target target)
{
    Emitter *out = &generator->out;
    bool was_strict = out->is_strict;
    out->is_strict = true;
    OpenScope class_scope;
    OpenScope body_scope;
    Register constructor = target.scratch;
    Register prototype = new_register(out);

    enter_scope(generator, &class_scope, node->class_literal.scope);
    Node *heritage = node->class_literal.heritage;
    if (heritage)
        generate_into(generator, heritage, prototype);
    else
        emit_load(out, prototype, VALUE_EMPTY);

    enter_scope(generator, &body_scope, node->class_literal.body_scope);
    declare_private_names(generator, node->class_literal.body_scope);
    emit_closure(generator, node->class_literal.constructor->function.record, constructor);
    out->position = heritage ? heritage->position : node->start;
    EMIT_RUNTIME(out, prototype, RUNTIME_DEFINE_CLASS, constructor, prototype);
    if (name != NO_REGISTER)
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_SET_FUNCTION_NAME, constructor, name);
    NODE_LIST_FOR_EACH (member, node->class_literal.members)
        define_member(generator, member, member->property.is_static ? constructor : prototype);

    if (node->class_literal.binding)
        initialize_name(generator, node->class_literal.binding, constructor);
    if (node->class_literal.instance_initializer) {
        Register initializer = emit_initializer(generator, node->class_literal.instance_initializer, prototype);
        EMIT_RUNTIME(out, initializer, RUNTIME_SET_INITIALIZER, constructor, initializer);
    }
    if (node->class_literal.static_initializer)
        emit_call_initializer(out, emit_initializer(generator, node->class_literal.static_initializer, constructor),
                              constructor);
    leave_scope(generator, &body_scope);
    leave_scope(generator, &class_scope);
    out->is_strict = was_strict;
    emit_move(out, target.result, constructor);
}

void emit_initialize_instance(Generator *generator, Register constructor, Register instance)
{
    Emitter *out = &generator->out;
    Register initializer = emit_value(out, class_initializer_key(generator->vm).bits);
    out->is_unwritten = true;
    EMIT(out, OP_GET_PRIVATE, initializer, constructor, initializer);
    emit_call_initializer(out, initializer, instance);
    out->free_register = initializer;
}

// The getter or setter of a private name, or NULL.
static const Node *find_accessor(NodeList members, const Name *name, MemberKind kind)
{
    NODE_LIST_FOR_EACH (member, members) {
        if (member->property.kind == kind && is_private(member) && member->property.key->reference.name == name)
            return member;
    }
    return NULL;
}

static Register read_stored_closure(Generator *generator, const Node *member)
{
    return member ? read_variable(generator, member->property.storage, NO_REGISTER)
                  : emit_value(&generator->out, VALUE_UNDEFINED);
}

static void add_private_method(Generator *generator, NodeList members, const Node *member)
{
    Emitter *out = &generator->out;
    Node *key = member->property.key;
    if (member->property.kind == MEMBER_METHOD) {
        Register name = generate_value(generator, key);
        Register closure = read_stored_closure(generator, member);
        EMIT(out, OP_DEFINE_PRIVATE, REGISTER_THIS, name, closure);
        return;
    }
    const Node *getter = find_accessor(members, key->reference.name, MEMBER_GETTER);
    if (getter && getter != member)
        return;
    Register name = generate_value(generator, key);
    Register get = read_stored_closure(generator, getter);
    Register set = read_stored_closure(generator, find_accessor(members, key->reference.name, MEMBER_SETTER));
    EMIT_RUNTIME(out, name, RUNTIME_DEFINE_PRIVATE_ACCESSOR, REGISTER_THIS, name, get, set);
}

static void add_field(Generator *generator, const Node *member)
{
    Emitter *out = &generator->out;
    Node *key_node = member->property.key;
    Node *value_node = member->property.value;
    const Variable *computed = member->property.storage;
    const Name *name = computed ? NULL : named_key(generator, key_node);
    if (value_node)
        mark_break(out, BREAK_STATEMENT, value_node->start);
    Register key = computed ? read_variable(generator, computed, NO_REGISTER)
                   : name   ? NO_REGISTER
                            : generate_value(generator, key_node);

    Register value = new_register(out);
    if (!value_node)
        emit_load(out, value, VALUE_UNDEFINED);
    else if (computed)
        generate_named(generator, value_node, key, value);
    else
        generate_into(generator, value_node, value);

    out->position = key_node->start;
    if (name)
        EMIT(out, OP_DEFINE_PROPERTY, REGISTER_THIS, name_constant(out, name), value);
    else
        EMIT(out, is_private(member) ? OP_DEFINE_PRIVATE : OP_DEFINE_KEYED, REGISTER_THIS, key, value);
    if (value_node)
        mark_site(out, SITE_ASSIGNMENT, value, key_node->start, key_node->end);
}

void generate_initializer_body(Generator *generator)
{
    Emitter *out = &generator->out;
    NodeList members = generator->tree->class_node->class_literal.members;
    bool is_static = generator->function->kind == FUNCTION_STATIC_INITIALIZER;
    Register first_free = out->free_register;
    NODE_LIST_FOR_EACH (member, members) {
        if (member->property.is_static == is_static && is_method(member) && is_private(member))
            add_private_method(generator, members, member);
        out->free_register = first_free;
    }
    NODE_LIST_FOR_EACH (member, members) {
        if (member->property.kind == MEMBER_VALUE && member->property.is_static == is_static)
            add_field(generator, member);
        else if (member->property.kind == MEMBER_STATIC_BLOCK && is_static)
            generate_statement(generator, member->property.value);
        out->free_register = first_free;
    }
}
