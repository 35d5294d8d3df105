// ECMA-262 20.4 Symbol Objects
#include "runtime/builtins/collection/ordered_table.h"
#include "runtime/builtins/library.h"
#include "runtime/builtins/object/object_builtins.h"
#include "runtime/object/wrapper.h"

// Shared by all realms.
typedef struct {
    OrderedTable *symbols;
} SymbolRegistry;

static void registry_trace(Vm *vm, void *state)
{
    trace_cell(vm, ((SymbolRegistry *)state)->symbols);
}

static const Extension registry_extension = {sizeof(SymbolRegistry), .trace = registry_trace};

static Value flat_string(Vm *vm, Value value)
{
    Value string = TRY(convert_to_string(vm, value));
    string_text(vm, value_as_string(string));
    return string;
}

// 20.4.1.1 Symbol ( [ description ] )
static Value symbol_construct(Vm *vm, const Call *call)
{
    if (!value_is_undefined(call->new_target))
        return throw_type_error(vm, "Symbol is not a constructor");
    Value description = call_argument(call, 0);
    String *text = value_is_undefined(description) ? NULL : value_as_string(TRY(flat_string(vm, description)));
    return value_from_cell(symbol_new(vm, text, 0));
}

// 20.4.2.2 Symbol.for ( key )
static Value symbol_for(Vm *vm, const Call *call)
{
    Value key = TRY(flat_string(vm, call_argument(call, 0)));
    SymbolRegistry *registry = vm_extension(vm, &registry_extension);
    if (!registry->symbols)
        registry->symbols = ordered_table_new(vm);
    const TableEntry *known = ordered_table_find(vm, registry->symbols, key);
    if (known)
        return known->value;
    Value symbol = value_from_cell(symbol_new(vm, value_as_string(key), SYMBOL_IS_REGISTERED));
    OrderedTable *symbols = ordered_table_set(vm, registry->symbols, key, symbol);
    if (!symbols)
        return throw_range_error(vm, "Too many registered symbols");
    registry->symbols = symbols;
    return symbol;
}

static Value description_of(const Symbol *symbol)
{
    return value_or_undefined(value_from_cell(symbol->description));
}

// 20.4.2.6 Symbol.keyFor ( sym )
static Value symbol_key_for(Vm *vm, const Call *call)
{
    Value value = call_argument(call, 0);
    if (!value_is_symbol(value))
        return throw_type_error(vm, "%s is not a symbol", value_describe(vm, value));
    const Symbol *symbol = value_as_symbol(value);
    return symbol->cell.flags & SYMBOL_IS_REGISTERED ? description_of(symbol) : VALUE_UNDEFINED;
}

// 20.4.3.4 Symbol.prototype.valueOf ( ) and 20.4.3.5 Symbol.prototype [ %Symbol.toPrimitive% ] ( hint )
static Value this_symbol(Vm *vm, const Call *call)
{
    Value primitive = wrapper_unwrap(call->receiver);
    if (value_is_symbol(primitive))
        return primitive;
    if (!builtin_name(call))
        return throw_type_error(vm, "Symbol.prototype [ @@toPrimitive ] requires that 'this' be a Symbol");
    return throw_type_error(vm, "Symbol.prototype.%s requires that 'this' be a Symbol", builtin_name(call));
}

// 20.4.3.2 get Symbol.prototype.description
static Value symbol_description(Vm *vm, const Call *call)
{
    return description_of(value_as_symbol(TRY(this_symbol(vm, call))));
}

// 20.4.3.3 Symbol.prototype.toString ( )
static Value symbol_to_string(Vm *vm, const Call *call)
{
    return value_from_cell(key_to_string(vm, value_as_key(TRY(this_symbol(vm, call)))));
}

static const Builtin symbol_statics[] = {
    BUILTIN_METHOD("for", symbol_for, 1),
    BUILTIN_METHOD("keyFor", symbol_key_for, 1),
    BUILTIN_END,
};

static const Builtin symbol_methods[] = {
    BUILTIN_METHOD("toString", symbol_to_string, 0),
    BUILTIN_METHOD("valueOf", this_symbol, 0),
    BUILTIN_GETTER("description", symbol_description),
    BUILTIN_TO_STRING_TAG("Symbol"),
    BUILTIN_METHOD(SYMBOL_TO_PRIMITIVE, this_symbol, 1, .attributes = BUILTIN_ATTRIBUTES(ATTRIBUTE_CONFIGURABLE)),
    BUILTIN_END,
};

#define AS_SYMBOL_NAME(id, name) [SYMBOL_##id] = (name),

void symbol_install(Vm *vm)
{
    static const char *const names[SYMBOL_COUNT] = {WELL_KNOWN_SYMBOLS(AS_SYMBOL_NAME)};
    static const BuiltinClass class = {
        BUILTIN_METHOD("Symbol", symbol_construct, 0),
        .intrinsic = INTRINSIC_SYMBOL,
        .statics = symbol_statics,
        .methods = symbol_methods,
    };
    Object *constructor = builtin_class_install(vm, &class);
    for (WellKnownSymbol id = SYMBOL_NONE + 1; id < SYMBOL_COUNT; id++)
        object_put(vm, constructor, key_from_ascii(vm, names[id]), vm_symbol(vm, id).bits, ATTRIBUTES_NONE);
}
