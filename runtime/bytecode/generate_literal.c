// Literals that make something: arrays, objects, templates, regular expressions and BigInts.
#include "runtime/bytecode/generator.h"
#include "runtime/object/array.h"
#include "runtime/object/bigint.h"
#include "runtime/object/regexp.h"

// A literal's first values are gathered in registers and stored at once. The rest are added one by
// one, so that a huge literal does not need a huge frame.
enum { LITERAL_CHUNK = 48 };

static void append_element(Generator *generator, Node *element, Register array, RuntimeId spread)
{
    Emitter *out = &generator->out;
    Register first_free = out->free_register;
    if (element->kind == NODE_SPREAD) {
        Node *source = element->operand;
        Register iterable = generate_value(generator, source);
        out->position = source->position;
        mark_quoted(out, source->start, source->end);
        EMIT_RUNTIME(out, NO_REGISTER, spread, array, iterable);
    } else {
        Register value = generate_value(generator, element);
        EMIT(out, OP_APPEND, array, value);
    }
    out->free_register = first_free;
}

// `last_spread` serves a spread in the last place.
static void generate_list(Generator *generator, NodeList elements, Target target, RuntimeId last_spread)
{
    Emitter *out = &generator->out;
    uint32_t position = out->position;
    uint32_t count = 0;
    while (count < elements.count && count < LITERAL_CHUNK && elements.items[count]->kind != NODE_SPREAD)
        count++;

    Register first_free = out->free_register;
    Register array = count == elements.count ? target.result : target.scratch;
    size_t first = out->operands.count;
    push_operands(generator, elements.items, count);
    out->position = position;
    EMIT(out, OP_NEW_ARRAY, array);
    emit_operands(out, first);
    out->free_register = first_free;

    for (; count < elements.count; count++)
        append_element(generator, elements.items[count], array,
                       count + 1 == elements.count ? last_spread : RUNTIME_APPEND_ALL);
    emit_move(out, target.result, array);
}

void generate_array(Generator *generator, NodeList elements, Target target)
{
    generate_list(generator, elements, target, RUNTIME_APPEND_ALL);
}

void generate_spread_arguments(Generator *generator, NodeList arguments, Register array)
{
    generate_list(generator, arguments, temporary_target(array), RUNTIME_APPEND_ARGUMENTS);
}

Register generate_key(Generator *generator, const Node *property)
{
    Emitter *out = &generator->out;
    Node *node = property->property.key;
    Register key = new_register(out);
    if (node->kind == NODE_STRING) {
        EMIT(out, OP_LOAD_CONSTANT, key, name_constant(out, node->string));
    } else {
        Register value = generate_value_or_into(generator, node, key);
        EMIT(out, OP_TO_KEY, key, value, value);
    }
    return key;
}

// Whether a method may use its home object. It has not been parsed yet, but a keyword has one spelling.
static bool may_use_super(const FunctionRecord *method)
{
    Text source = text_slice(method->syntax->source, method->start, method->end);
    return method->contains_eval || text_find(source, text_from_ascii("super"), 0) >= 0;
}

void generate_method(Generator *generator, const Node *property, Register home, bool is_enumerable)
{
    Emitter *out = &generator->out;
    MemberKind kind = property->property.kind;
    int32_t flags = (is_enumerable ? METHOD_ENUMERABLE : 0) | (kind == MEMBER_GETTER ? METHOD_GETTER : 0) |
                    (kind == MEMBER_SETTER ? METHOD_SETTER : 0) | (property->property.is_computed ? METHOD_UNNAMED : 0);
    Register key = generate_key(generator, property);
    Register closure = generate_temporary(generator, property->property.value);
    EMIT_RUNTIME(out, key, RUNTIME_DEFINE_METHOD, home, key, closure, emit_value(out, value_from_int(flags)));
}

// The shape of an object with the literal's leading properties, as far as their keys are plain and distinct.
static Shape *shape_of_leading_properties(Generator *generator, const Node *literal)
{
    Emitter *out = &generator->out;
    Shape *shape = out->code->realm->shapes[REALM_SHAPE_OBJECT];
    SourceLocation caller = current_source_location(generator->vm); // What a shape that is new takes for its origin.
    NODE_LIST_FOR_EACH (node, literal->list) {
        if (node->kind != NODE_PROPERTY || node->property.is_computed || shape_slot_count(shape) == LITERAL_CHUNK ||
            (node->property.kind != MEMBER_VALUE && node->property.kind != MEMBER_METHOD))
            break;
        const Name *name = named_key(generator, node->property.key);
        if (!name)
            break;
        PropertyKey key = value_as_key(value_from_cell(name_atom(out, name)));
        if (shape_find(shape, key) >= 0)
            break;
        shape = shape_with_property(generator->vm, shape, key, ATTRIBUTES_DEFAULT);
        if (shape->origin.script_id == caller.script_id && shape->origin.offset == caller.offset)
            shape->origin = (SourceLocation){out->code->script->id, literal->start};
    }
    return shape;
}

static void define_value(Generator *generator, const Node *property, Register object)
{
    Emitter *out = &generator->out;
    const Name *name = property->property.is_computed ? NULL : named_key(generator, property->property.key);
    if (name) {
        Register value = generate_value(generator, property->property.value);
        out->position = property->start;
        EMIT(out, OP_DEFINE_PROPERTY, object, name_constant(out, name), value);
        return;
    }
    Register key = generate_key(generator, property);
    Register value = new_register(out);
    if (property->property.is_computed)
        generate_named(generator, property->property.value, key, value);
    else
        generate_into(generator, property->property.value, value);
    out->position = property->start;
    EMIT(out, OP_DEFINE_KEYED, object, key, value);
}

static void add_property(Generator *generator, const Node *node, Register object)
{
    Emitter *out = &generator->out;
    Register first_free = out->free_register;
    if (node->kind == NODE_SPREAD)
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_COPY_PROPERTIES, object, generate_value(generator, node->operand));
    else if (node->property.kind == MEMBER_PROTOTYPE)
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_SET_PROTOTYPE, object, generate_value(generator, node->property.value));
    else if (node->property.kind == MEMBER_VALUE)
        define_value(generator, node, object);
    else
        generate_method(generator, node, object, true);
    out->free_register = first_free;
}

void generate_object(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    Node **properties = node->list.items;
    Shape *shape = shape_of_leading_properties(generator, node);
    uint32_t shape_constant = add_constant(out, value_from_cell(shape));
    uint32_t count = shape_slot_count(shape);

    Register first_free = out->free_register;
    size_t first = out->operands.count;
    Register needs_home[LITERAL_CHUNK];
    uint32_t home_count = 0;
    for (uint32_t index = 0; index < count; index++) {
        Node *value_node = properties[index]->property.value;
        Register value = generate_value(generator, value_node);
        VECTOR_PUSH(&out->operands, keep_across(generator, value, properties + index + 1, count - index - 1));
        if (properties[index]->property.kind == MEMBER_METHOD && may_use_super(value_node->function.record))
            needs_home[home_count++] = value;
    }
    Register object = count == node->list.count ? target.result : target.scratch;
    out->position = node->start;
    EMIT(out, OP_NEW_OBJECT, object, shape_constant);
    emit_operands(out, first);
    for (uint32_t index = 0; index < home_count; index++)
        EMIT_RUNTIME(out, NO_REGISTER, RUNTIME_SET_HOME_OBJECT, needs_home[index], object);
    out->free_register = first_free;

    for (; count < node->list.count; count++)
        add_property(generator, properties[count], object);
    emit_move(out, target.result, object);
}

void generate_template(Generator *generator, Node *node, Target target)
{
    Emitter *out = &generator->out;
    NodeList strings = node->template_literal.strings;
    NodeList expressions = node->template_literal.expressions;
    Register part = new_register(out);
    Register first_free = out->free_register;
    bool is_started = false;
    for (uint32_t index = 0; index < strings.count; index++) {
        const Name *text = strings.items[index]->template_string.cooked;
        if (text->text.length || !expressions.count) {
            EMIT(out, OP_LOAD_CONSTANT, is_started ? part : target.scratch, name_constant(out, text));
            if (is_started)
                EMIT(out, OP_ADD, target.scratch, target.scratch, part);
            is_started = true;
        }
        if (index == expressions.count)
            break;
        Register value = generate_value_or_into(generator, expressions.items[index], part);
        out->position = expressions.items[index]->position;
        EMIT(out, OP_TO_STRING, is_started ? part : target.scratch, value);
        if (is_started)
            EMIT(out, OP_ADD, target.scratch, target.scratch, part);
        is_started = true;
        out->free_register = first_free;
    }
    emit_move(out, target.result, target.scratch);
}

// ECMA-262 13.2.8.4 GetTemplateObject. A site is compiled once, so a constant is all the registry it needs.
Register emit_template_object(Generator *generator, const Node *template)
{
    Vm *vm = generator->vm;
    NodeList strings = template->template_literal.strings;
    Array *cooked = array_new(vm, strings.count);
    Array *raw = array_new(vm, strings.count);
    NODE_LIST_FOR_EACH (string, strings) {
        const Name *text = string->template_string.cooked;
        array_append(vm, cooked, text ? value_from_cell(string_new(vm, text->text)) : VALUE_UNDEFINED);
        array_append(vm, raw, value_from_cell(string_new(vm, string->template_string.raw->text)));
    }
    object_seal(vm, &raw->object, true);
    object_put(vm, &cooked->object, KEY(vm, "raw"), value_from_cell(raw), ATTRIBUTES_NONE);
    object_seal(vm, &cooked->object, true);
    return emit_value(&generator->out, value_from_cell(cooked));
}

void generate_regexp(Generator *generator, const Node *node, Register result)
{
    Emitter *out = &generator->out;
    RegExpPattern *pattern =
        regexp_pattern_from_literal(generator->vm, node->regexp.pattern->text, node->regexp.flags->text);
    out->position = node->start;
    EMIT_RUNTIME(out, result, RUNTIME_NEW_REGEXP, emit_value(out, value_from_cell(pattern)));
}

void generate_bigint(Generator *generator, const Node *node, Register result)
{
    Vm *vm = generator->vm;
    uint32_t radix = node->bigint.radix;
    StringBuilder builder = {.vm = vm};
    string_builder_append_ascii(&builder, radix == 2 ? "0b" : radix == 8 ? "0o" : radix == 16 ? "0x" : "");
    string_builder_append_text(&builder, node->bigint.digits->text);
    Value text = string_builder_finish(&builder);
    Value bigint = value_is_exception(text) ? text : bigint_parse(vm, string_text(vm, value_as_string(text)));
    if (value_is_exception(bigint)) {
        vm_take_exception(vm);
        emit_throw_error(&generator->out, INTRINSIC_RANGE_ERROR_PROTOTYPE, "Maximum BigInt size exceeded");
    } else {
        emit_load(&generator->out, result, bigint);
    }
}
