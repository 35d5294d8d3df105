// The objects of a Machine: making, reading, changing and collecting them.
#include "runtime/node/bindings/webassembly/store.h"

#include <algorithm>
#include <cstring>

using interp::ObjectKind;
using interp::Ref;

Machine *machine_new(WasmHost host)
{
    return new Machine{host, interp::Store()};
}

void machine_free(Machine *machine)
{
    delete machine;
}

const char *machine_message(const Machine *machine)
{
    return machine->message.c_str();
}

static wabt::Limits limits_of(int64_t initial, int64_t maximum)
{
    return maximum < 0 ? wabt::Limits(initial) : wabt::Limits(initial, maximum);
}

WasmRef machine_new_memory(Machine *machine, int64_t initial, int64_t maximum)
try {
    return interp::Memory::New(machine->store, interp::MemoryType(limits_of(initial, maximum))).ref().index;
} catch (const std::bad_alloc &) {
    return 0;
}

void limit_table(interp::Table &table)
{
    table.type_.limits.max = std::min<uint64_t>(table.type_.limits.max, WASM_LARGEST_TABLE);
}

WasmRef machine_new_table(Machine *machine, int32_t type, int64_t initial, int64_t maximum)
try {
    auto table = interp::Table::New(machine->store, interp::TableType(type, limits_of(initial, maximum)));
    limit_table(*table);
    return table.ref().index;
} catch (const std::bad_alloc &) {
    return 0;
}

WasmRef machine_new_global(Machine *machine, int32_t type, bool is_mutable)
{
    interp::GlobalType described(type, is_mutable ? interp::Mutability::Var : interp::Mutability::Const);
    return interp::Global::New(machine->store, described, interp::Value()).ref().index;
}

WasmRef machine_new_tag(Machine *machine, const int32_t *types, size_t count)
{
    interp::TagType described(interp::TagAttr::Exception, interp::ValueTypes(types, types + count));
    return interp::Tag::New(machine->store, described).ref().index;
}

WasmRef machine_new_exception(Machine *machine, WasmRef tag, const WasmSlot *payload)
{
    const auto *first = reinterpret_cast<const interp::Value *>(payload);
    interp::Values values(first, first + machine_parameters(machine, tag).count);
    return interp::Exception::New(machine->store, Ref(tag), values).ref().index;
}

WasmRef machine_new_host_value(Machine *machine)
{
    return interp::Foreign::New(machine->store, nullptr).ref().index;
}

WasmKind machine_kind(Machine *machine, WasmRef object)
{
    switch (machine->at(object).kind()) {
    case ObjectKind::DefinedFunc:
    case ObjectKind::HostFunc:
        return WASM_FUNCTION;
    case ObjectKind::Table:
        return WASM_TABLE;
    case ObjectKind::Memory:
        return WASM_MEMORY;
    case ObjectKind::Global:
        return WASM_GLOBAL;
    case ObjectKind::Tag:
        return WASM_TAG;
    case ObjectKind::Module:
        return WASM_MODULE;
    case ObjectKind::Instance:
        return WASM_INSTANCE;
    case ObjectKind::Exception:
        return WASM_EXCEPTION;
    default:
        return WASM_HOST_VALUE;
    }
}

static WasmTypes types_of(const interp::ValueTypes &types)
{
    return {reinterpret_cast<decltype(WasmTypes::items)>(types.data()), types.size()};
}

WasmTypes machine_parameters(Machine *machine, WasmRef function_or_tag)
{
    if (machine->at(function_or_tag).kind() == ObjectKind::Tag)
        return types_of(machine->at<interp::Tag>(function_or_tag).type().signature);
    return types_of(machine->at<interp::Func>(function_or_tag).type().params);
}

WasmTypes machine_results(Machine *machine, WasmRef function)
{
    return types_of(machine->at<interp::Func>(function).type().results);
}

size_t machine_function_index(Machine *machine, WasmRef function)
{
    return reinterpret_cast<size_t>(machine->at(function).host_info());
}

WasmRef machine_exception_tag(Machine *machine, WasmRef exception)
{
    return machine->at<interp::Exception>(exception).tag().index;
}

bool machine_is_mutable(Machine *machine, WasmRef global)
{
    return machine->at<interp::Global>(global).type().mut == interp::Mutability::Var;
}

uint8_t *machine_memory_bytes(Machine *machine, WasmRef memory)
{
    return machine->at<interp::Memory>(memory).UnsafeData();
}

size_t machine_size(Machine *machine, WasmRef object)
{
    switch (machine->at(object).kind()) {
    case ObjectKind::Memory:
        return machine->at<interp::Memory>(object).ByteSize();
    case ObjectKind::Table:
        return machine->at<interp::Table>(object).size();
    case ObjectKind::Exception:
        return machine->at<interp::Exception>(object).args().size();
    case ObjectKind::Global:
        return 1;
    default:
        return 0;
    }
}

int32_t machine_slot_type(Machine *machine, WasmRef object, size_t index)
{
    if (machine->at(object).kind() == ObjectKind::Table)
        return machine->at<interp::Table>(object).type().element;
    if (machine->at(object).kind() == ObjectKind::Global)
        return machine->at<interp::Global>(object).type().type;
    return machine_parameters(machine, machine_exception_tag(machine, object)).items[index].code;
}

WasmSlot machine_get(Machine *machine, WasmRef object, size_t index)
{
    interp::Value value;
    if (machine->at(object).kind() == ObjectKind::Table)
        value.Set(machine->at<interp::Table>(object).elements()[index]);
    else if (machine->at(object).kind() == ObjectKind::Global)
        value = machine->at<interp::Global>(object).Get();
    else
        value = machine->at<interp::Exception>(object).args()[index];
    return wabt::Bitcast<WasmSlot>(value);
}

void machine_set(Machine *machine, WasmRef table_or_global, size_t index, WasmSlot slot)
{
    if (machine->at(table_or_global).kind() == ObjectKind::Table)
        machine->at<interp::Table>(table_or_global).elements_[index] = Ref(slot.ref);
    else
        machine->at<interp::Global>(table_or_global).UnsafeSet(*reinterpret_cast<interp::Value *>(&slot));
}

bool machine_grow(Machine *machine, WasmRef table_or_memory, uint32_t count, WasmRef filler)
try {
    if (machine->at(table_or_memory).kind() == ObjectKind::Table)
        return Succeeded(machine->at<interp::Table>(table_or_memory).Grow(machine->store, count, Ref(filler)));
    return Succeeded(machine->at<interp::Memory>(table_or_memory).Grow(count));
} catch (const std::bad_alloc &) {
    return false;
}

// wabt marks what an object points at, and leaves it on a list when it takes itself to be too deep.
void machine_mark(Machine *machine, WasmRef object, void (*visit)(void *data, WasmRef object))
{
    auto &context = machine->store.gc_context_;
    context.marks.resize(machine->store.objects_.size());
    context.call_depth = interp::Store::max_call_depth;
    machine->store.Mark(Ref(object));
    while (!context.untraced_objects.empty()) {
        WasmRef next = context.untraced_objects.back();
        context.untraced_objects.pop_back();
        machine->at(next).Mark(machine->store);
        visit(machine->host.data, next);
    }
}

void machine_sweep(Machine *machine, bool frees)
{
    auto &objects = machine->store.objects_;
    auto &marks = machine->store.gc_context_.marks;
    machine_mark(machine, machine->catcher ? machine->catcher.ref().index : 0, [](void *, WasmRef) {});
    for (WasmRef object = 1; frees && object < objects.size(); object++) {
        if (objects.IsUsed(object) && !marks[object])
            objects.Delete(object);
    }
    marks.clear();
}

size_t machine_footprint(Machine *machine)
{
    size_t size = 0;
    for (WasmRef object = 1; object < machine->store.objects_.size(); object++) {
        if (!machine->store.objects_.IsUsed(object))
            continue;
        size += sizeof(interp::DefinedFunc) + machine_size(machine, object);
        if (machine->at(object).kind() == ObjectKind::Module)
            size += machine->at<interp::Module>(object).desc().istream.end();
    }
    return size;
}
