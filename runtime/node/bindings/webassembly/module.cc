// Compiling a module, and linking an instance of it.
#include <wabt/binary-reader-nop.h>
#include <wabt/interp/binary-reader-interp.h>

#include "runtime/node/bindings/webassembly/store.h"

using interp::Ref;
using wabt::Result;

namespace
{

// A first reading, for the limits of the JavaScript API and for what the interpreter would run wrongly.
struct Screen : wabt::BinaryReaderNop {
    static constexpr uint64_t most_locals = 50000;
    std::string fault;
    std::vector<bool> takes_parameters; // For each type.
    uint64_t locals = 0;

    Result require(bool holds, const char *otherwise)
    {
        if (!holds && fault.empty())
            fault = otherwise;
        return holds ? Result::Ok : Result::Error;
    }

    bool OnError(const wabt::Error &error) override
    {
        if (fault.empty())
            fault = error.message + " @+" + std::to_string(error.loc.offset);
        return true;
    }

    Result OnFuncType(wabt::Index, wabt::Index parameters, wabt::Type *, wabt::Index results, wabt::Type *) override
    {
        takes_parameters.push_back(parameters > 0);
        return require(std::max(parameters, results) <= WASM_LONGEST_SIGNATURE, "a function's type is too long");
    }

    Result OnTable(wabt::Index, wabt::Type, const wabt::Limits *limits) override
    {
        return require(limits->initial <= WASM_LARGEST_TABLE, "a table is too large");
    }

    Result BeginFunctionBody(wabt::Index, wabt::Offset) override
    {
        locals = 0;
        return Result::Ok;
    }

    Result OnLocalDecl(wabt::Index, wabt::Index count, wabt::Type) override
    {
        locals += count;
        return require(locals <= most_locals, "local count too large");
    }

    Result OnTryExpr(wabt::Type type) override
    {
        bool has_any = type.IsIndex() && type.GetIndex() < takes_parameters.size() && takes_parameters[type.GetIndex()];
        return require(!has_any, "a try block with parameters is not available in typescope");
    }
};

} // namespace

// wabt 1.0.32 leaves a function's locals out of the height to which a handler cuts the stack.
static void correct_handlers(interp::FuncDesc &function)
{
    for (auto &handler : function.handlers)
        handler.values += function.locals.empty() ? 0 : function.locals.back().end;
}

WasmRef machine_compile(Machine *machine, const void *bytes, size_t size)
try {
    wabt::ReadBinaryOptions options;
    options.features.enable_exceptions();
    options.features.enable_multi_memory();
    options.features.enable_extended_const();
    options.fail_on_custom_section_error = false;
    Screen screen;
    if (Failed(ReadBinary(bytes, size, &screen, options))) {
        machine->message = screen.fault;
        return 0;
    }
    wabt::Errors errors;
    interp::ModuleDesc description;
    if (Failed(interp::ReadBinaryInterp("", bytes, size, options, &errors, &description))) {
        machine->message = errors.empty() ? "invalid module" : errors.front().message;
        return 0;
    }
    for (auto &function : description.funcs)
        correct_handlers(function);
    return interp::Module::New(machine->store, std::move(description)).ref().index;
} catch (const std::bad_alloc &) {
    machine->message = "out of memory";
    return 0;
}

static WasmExtern describe(const std::string &name, const interp::ExternType &type)
{
    WasmExtern found = {{}, {name.data(), name.size()}, static_cast<WasmKind>(type.kind)};
    if (const auto *global = wabt::dyn_cast<interp::GlobalType>(&type)) {
        found.type = global->type;
        found.is_mutable = global->mut == interp::Mutability::Var;
    }
    return found;
}

bool machine_import(Machine *machine, WasmRef module, size_t index, WasmExtern *found)
{
    const auto &imports = machine->at<interp::Module>(module).import_types();
    if (index >= imports.size())
        return false;
    *found = describe(imports[index].name, *imports[index].type);
    found->module = {imports[index].module.data(), imports[index].module.size()};
    return true;
}

bool machine_export(Machine *machine, WasmRef module, size_t index, WasmExtern *found)
{
    const auto &exports = machine->at<interp::Module>(module).export_types();
    if (index >= exports.size())
        return false;
    *found = describe(exports[index].name, *exports[index].type);
    return true;
}

// A function is named for its place in the first instance that has it. A table gets its limit.
static void finish_instance(Machine *machine, const interp::Instance &instance)
{
    for (size_t index = 0; index < instance.funcs().size(); index++) {
        auto &function = machine->at(instance.funcs()[index].index);
        if (!function.host_info())
            function.set_host_info(reinterpret_cast<void *>(index)); // NOLINT(performance-no-int-to-ptr)
    }
    for (Ref table : instance.tables())
        limit_table(machine->at<interp::Table>(table.index));
}

WasmOutcome machine_instantiate(Machine *machine, WasmRef module, const WasmRef *imports, WasmRef *instance,
                                WasmRef *start)
{
    auto &compiled = machine->at<interp::Module>(module);
    interp::Trap::Ptr trap;
    interp::RefVec given;
    for (const auto &wanted : compiled.import_types()) {
        given.emplace_back(imports[given.size()]);
        if (Failed(machine->at<interp::Extern>(given.back().index).Match(machine->store, wanted, &trap))) {
            machine->message = "Import #" + std::to_string(given.size() - 1) + " \"" + wanted.module + "\" \"" +
                               wanted.name + "\": " + trap->message();
            return WASM_UNLINKABLE;
        }
    }
    // wabt would run the start function itself, where nothing could interrupt it.
    std::vector<interp::StartDesc> starts;
    starts.swap(compiled.desc_.starts);
    interp::Instance::Ptr made;
    try {
        made = interp::Instance::Instantiate(machine->store, Ref(module), given, &trap);
    } catch (const std::bad_alloc &) {
        trap.reset();
    }
    compiled.desc_.starts = starts;
    if (!made) {
        machine->message = trap ? trap->message() : "";
        return trap ? WASM_TRAPPED : WASM_OUT_OF_MEMORY;
    }
    finish_instance(machine, *made);
    *instance = made.ref().index;
    *start = starts.empty() ? 0 : made->funcs()[starts.front().func_index].index;
    return WASM_DONE;
}

WasmRef machine_exported(Machine *machine, WasmRef instance, size_t index)
{
    const auto &exports = machine->at<interp::Instance>(instance).exports();
    return index < exports.size() ? exports[index].index : 0;
}
