#include "runtime/interpreter/call_site.h"

#include "runtime/builtins/builtin.h"
#include "runtime/bytecode/compile.h"
#include "runtime/object/proxy.h"
#include "runtime/object/wrapper.h"
#include "runtime/syntax/parser.h"

void call_site_trace(Vm *vm, const CallSite *site)
{
    trace_cell(vm, site->callee);
    trace_cell(vm, site->code);
    trace_value(vm, site->receiver);
}

static bool is_from_eval(const CallSite *site)
{
    return site->code && site->code->script->origin == SCRIPT_FROM_EVAL;
}

static bool is_top_level(Vm *vm, const CallSite *site)
{
    const Realm *realm = site->code ? site->code->realm : vm->realm;
    return value_is_nullish(site->receiver) || site->receiver == realm->global_this;
}

static bool is_method_call(Vm *vm, const CallSite *site)
{
    return !site->is_construct && !is_top_level(vm, site);
}

// Each of these three is NULL if there is none.
static String *function_name(Vm *vm, const CallSite *site)
{
    String *name = site->combinator ? string_from_ascii(vm, site->combinator) : function_display_name(vm, site->callee);
    if (string_length(name))
        return name;
    return is_from_eval(site) ? value_as_string(LITERAL(vm, "eval")) : NULL;
}

static String *type_name(Vm *vm, const CallSite *site)
{
    Value receiver = site->receiver;
    if (!is_method_call(vm, site))
        return NULL;
    if (value_as_instance(receiver, &proxy_class))
        return value_as_string(LITERAL(vm, "Proxy"));
    return object_constructor_name(vm, value_as_object(convert_to_object(vm, receiver)));
}

static bool slot_holds(const Object *holder, uint32_t slot, Value function)
{
    if (!(shape_attributes_at(holder->shape, slot) & ATTRIBUTE_ACCESSOR))
        return holder->slots[slot] == function;
    const Accessor *accessor = value_as_cell(holder->slots[slot]);
    return accessor->getter == function || accessor->setter == function;
}

enum { MOST_SEARCHED_SLOTS = 1000 };

// The key under which the receiver has the function: its own name, or else the only other.
static String *method_name(Vm *vm, const CallSite *site)
{
    if (!is_method_call(vm, site))
        return NULL;
    String *own_name = function_display_name(vm, site->callee);
    String *found = NULL;
    bool is_ambiguous = false;
    const Object *holder = value_as_object(convert_to_object(vm, site->receiver));
    for (; holder; holder = holder->shape->prototype) {
        for (uint32_t slot = 0; slot < MINIMUM(shape_slot_count(holder->shape), MOST_SEARCHED_SLOTS); slot++) {
            Value key = shape_key_at(holder->shape, slot).bits;
            if (!key || !value_is_string(key) || !slot_holds(holder, slot, value_from_cell(site->callee)))
                continue;
            if (string_equals(vm, value_as_string(key), own_name))
                return own_name;
            is_ambiguous |= found && found != value_as_string(key);
            found = value_as_string(key);
        }
    }
    return is_ambiguous ? NULL : found;
}

// Counted from one.
static LineColumn place_of(Script *script, uint32_t offset)
{
    LineColumn place;
    script_line_and_column(script, offset, &place.line, &place.column);
    return (LineColumn){place.line + script->line_offset + 1,
                        place.column + (place.line ? 0 : script->column_offset) + 1};
}

static String *source_url(Vm *vm, const Script *script)
{
    return script->syntax && script->syntax->source_url.length ? string_new(vm, script->syntax->source_url) : NULL;
}

static String *eval_origin(Vm *vm, const Script *script)
{
    String *url = source_url(vm, script);
    if (url)
        return url;
    bool is_known = script->caller && string_length(script->caller->name);
    return string_format(vm, "eval at <anonymous> (%s)",
                         is_known ? string_to_utf8(vm, script->caller->name, NULL) : "unknown source");
}

static void describe_place(StringBuilder *text, const CallSite *site)
{
    Vm *vm = text->vm;
    if (!site->code) {
        string_builder_append_ascii(text, "<anonymous>");
        return;
    }
    Script *script = site->code->script;
    String *url = source_url(vm, script);
    if (!url && is_from_eval(site)) {
        string_builder_append_string(text, eval_origin(vm, script));
        string_builder_append_ascii(text, ", <anonymous>");
    } else if (url || string_length(script->name)) {
        string_builder_append_string(text, url ? url : script->name);
    } else {
        string_builder_append_ascii(text, "<anonymous>");
    }
    LineColumn place = place_of(script, site->offset);
    string_builder_append_string(text, string_format(vm, ":%d:%d", (int32_t)place.line, (int32_t)place.column));
}

// Whether `name` is `method`, or ends with it after a dot or a space.
static bool ends_with_method(Text name, Text method)
{
    if (name.length <= method.length)
        return text_equals(name, method);
    uint32_t start = name.length - method.length;
    uint16_t before = text_at(name, start - 1);
    return (before == '.' || before == ' ') && text_equals(text_slice(name, start, name.length), method);
}

static bool is_one_word(Text name)
{
    return text_find(name, text_from_ascii("."), 0) < 0 && text_find(name, text_from_ascii(" "), 0) < 0 &&
           text_at(name, 0) != '[';
}

static void describe_method(StringBuilder *text, const CallSite *site, String *name)
{
    Vm *vm = text->vm;
    String *type = type_name(vm, site);
    String *method = method_name(vm, site);
    if (string_length(type) && (!name || (is_one_word(string_text(vm, name)) && !string_equals(vm, name, type)))) {
        string_builder_append_string(text, type);
        string_builder_append_unit(text, '.');
    }
    if (name || method)
        string_builder_append_string(text, name ? name : method);
    else
        string_builder_append_ascii(text, "<anonymous>");
    if (name && method && !ends_with_method(string_text(vm, name), string_text(vm, method))) {
        string_builder_append_ascii(text, " [as ");
        string_builder_append_string(text, method);
        string_builder_append_unit(text, ']');
    }
}

void call_site_describe(StringBuilder *text, const CallSite *site)
{
    string_builder_append_ascii(text, site->is_async ? "async " : "");
    if (site->combinator) {
        string_builder_append_string(text,
                                     string_format(text->vm, "Promise.%s (index %u)", site->combinator, site->offset));
        return;
    }
    String *name = function_name(text->vm, site);
    if (is_method_call(text->vm, site)) {
        describe_method(text, site, name);
    } else if (name) {
        string_builder_append_ascii(text, site->is_construct ? "new " : "");
        string_builder_append_string(text, name);
    } else if (site->is_construct) {
        string_builder_append_ascii(text, "new <anonymous>");
    } else {
        describe_place(text, site);
        return;
    }
    string_builder_append_ascii(text, " (");
    describe_place(text, site);
    string_builder_append_unit(text, ')');
}

typedef struct {
    Object object;
    CallSite site;
} CallSiteObject;

static void call_site_object_trace(Vm *vm, void *cell)
{
    call_site_trace(vm, &((CallSiteObject *)cell)->site);
}

static const ObjectClass call_site_class = {"CallSite", sizeof(CallSiteObject),
                                            .hooks = {.trace = call_site_object_trace}};

// clang-format off
#define QUESTIONS(X) \
    X(COLUMN, "getColumnNumber") X(ENCLOSING_COLUMN, "getEnclosingColumnNumber") \
    X(ENCLOSING_LINE, "getEnclosingLineNumber") X(EVAL_ORIGIN, "getEvalOrigin") X(FILE_NAME, "getFileName") \
    X(FUNCTION, "getFunction") X(FUNCTION_NAME, "getFunctionName") X(LINE, "getLineNumber") \
    X(METHOD_NAME, "getMethodName") X(POSITION, "getPosition") X(PROMISE_INDEX, "getPromiseIndex") \
    X(NAME_OR_URL, "getScriptNameOrSourceURL") X(THIS, "getThis") X(TYPE_NAME, "getTypeName") X(IS_ASYNC, "isAsync") \
    X(IS_CONSTRUCTOR, "isConstructor") X(IS_EVAL, "isEval") X(IS_NATIVE, "isNative") \
    X(IS_PROMISE_ALL, "isPromiseAll") X(IS_TOP_LEVEL, "isToplevel") X(TEXT, "toString")
// clang-format on

#define AS_QUESTION(id, name) ASK_##id,
typedef enum { QUESTIONS(AS_QUESTION) } Question;

static Value answer_about_script(Vm *vm, const CallSite *site, Question question)
{
    if (!site->code)
        return VALUE_NULL;
    Script *script = site->code->script;
    if (question == ASK_NAME_OR_URL && source_url(vm, script))
        return value_from_cell(source_url(vm, script));
    if (question == ASK_NAME_OR_URL || question == ASK_FILE_NAME)
        return is_from_eval(site) ? VALUE_UNDEFINED : value_from_cell(script->name);
    bool is_enclosing = question == ASK_ENCLOSING_LINE || question == ASK_ENCLOSING_COLUMN;
    LineColumn place = place_of(script, is_enclosing ? site->code->start : site->offset);
    return value_from_int(
        (int32_t)(question == ASK_LINE || question == ASK_ENCLOSING_LINE ? place.line : place.column));
}

static Value call_site_answer(Vm *vm, const Call *call)
{
    const CallSite *site = &((CallSiteObject *)value_as_cell(TRY(builtin_receiver(vm, call, &call_site_class))))->site;
    bool is_sloppy = site->code && !site->code->is_strict; // Strict code keeps `this` and itself private.
    StringBuilder text = {.vm = vm};
    switch (call_variant(call)) {
    case ASK_EVAL_ORIGIN:
        return is_from_eval(site) ? value_from_cell(eval_origin(vm, site->code->script)) : VALUE_UNDEFINED;
    case ASK_FUNCTION:
        return is_sloppy && site->code->record->kind >= FUNCTION_NORMAL ? value_from_cell(site->callee)
                                                                        : VALUE_UNDEFINED;
    case ASK_THIS:
        return is_sloppy ? site->receiver : VALUE_UNDEFINED;
    case ASK_FUNCTION_NAME:
        return value_from_cell_or_null(function_name(vm, site));
    case ASK_METHOD_NAME:
        return value_from_cell_or_null(method_name(vm, site));
    case ASK_TYPE_NAME:
        return value_from_cell_or_null(type_name(vm, site));
    case ASK_POSITION:
        return value_from_integer(site->offset);
    case ASK_PROMISE_INDEX:
        return site->combinator ? value_from_integer(site->offset) : VALUE_NULL;
    case ASK_IS_ASYNC:
        return value_from_bool(site->is_async);
    case ASK_IS_PROMISE_ALL:
        return value_from_bool(site->combinator && strcmp(site->combinator, "all") == 0);
    case ASK_IS_NATIVE: // V8 says no even for a built-in.
        return VALUE_FALSE;
    case ASK_IS_CONSTRUCTOR:
        return value_from_bool(site->is_construct);
    case ASK_IS_EVAL:
        return value_from_bool(is_from_eval(site));
    case ASK_IS_TOP_LEVEL:
        return value_from_bool(is_top_level(vm, site) && !site->is_construct);
    case ASK_TEXT:
        call_site_describe(&text, site);
        return string_builder_finish(&text);
    default:
        return answer_about_script(vm, site, call_variant(call));
    }
}

static Value call_site_construct(Vm *vm, const Call *call)
{
    return throw_type_error(vm, "Constructor CallSite is not callable");
}

#define AS_QUESTION_ROW(id, name) BUILTIN_METHOD(name, call_site_answer, 0, .variant = ASK_##id),

Object *call_site_prototype_new(Vm *vm)
{
    static const Builtin constructor_row = BUILTIN_METHOD("CallSite", call_site_construct, 0);
    static const Builtin methods[] = {QUESTIONS(AS_QUESTION_ROW) BUILTIN_END};
    Object *prototype = object_new(vm);
    Object *constructor = native_function_new(vm, &constructor_row, 0, NULL);
    object_become_prototype(vm, prototype);
    object_put(vm, constructor, KEY(vm, "prototype"), value_from_cell(prototype), ATTRIBUTES_NONE);
    object_put(vm, prototype, KEY(vm, "constructor"), value_from_cell(constructor), ATTRIBUTES_BUILTIN);
    builtins_install(vm, prototype, methods);
    return prototype;
}

Object *call_site_object_new(Vm *vm, Object *prototype, const CallSite *site)
{
    CallSiteObject *object = object_new_of_class(vm, &call_site_class, prototype);
    object->site = *site;
    return &object->object;
}
