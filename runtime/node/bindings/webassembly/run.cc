// Calls into WebAssembly, and from it to the host.
//
// Each call from the host has a wabt Thread to itself. Its lowest frame is the catcher: a function that
// only returns, inside a handler for every exception. wabt would otherwise drop one that is not caught.
#include <algorithm>

#include "runtime/node/bindings/webassembly/store.h"

using interp::Ref;
using interp::RunResult;

enum { INSTRUCTIONS_PER_SLICE = 512, DEEPEST_CALL = 16000, MOST_STACK_SLOTS = 4 << 20, MOST_IDLE_THREADS = 8 };

WasmRef machine_new_host_function(Machine *machine, WasmRef module, size_t import)
{
    const auto *type =
        wabt::cast<interp::FuncType>(machine->at<interp::Module>(module).import_types()[import].type.get());
    auto function = interp::HostFunc::New(machine->store, *type, nullptr);
    WasmRef self = function.ref().index;
    function->callback_ = [machine, self](interp::Thread &, const interp::Values &arguments, interp::Values &results,
                                          interp::Trap::Ptr *) {
        results.resize(machine_results(machine, self).count);
        machine->host_outcome =
            machine->host.call(machine->host.data, self, reinterpret_cast<const WasmSlot *>(arguments.data()),
                               reinterpret_cast<WasmSlot *>(results.data()), &machine->host_exception);
        return machine->host_outcome == WASM_DONE ? wabt::Result::Ok : wabt::Result::Error;
    };
    return self;
}

static interp::DefinedFunc::Ptr catcher_new(interp::Store &store)
{
    interp::ModuleDesc description;
    description.istream.Emit(wabt::Opcode::Return);
    interp::HandlerDesc handler = {interp::HandlerKind::Catch, 0, description.istream.end()};
    handler.catch_all_offset = description.istream.end();
    description.istream.Emit(wabt::Opcode::Unreachable);
    interp::Trap::Ptr trap;
    auto module = interp::Module::New(store, std::move(description));
    auto instance = interp::Instance::Instantiate(store, module.ref(), {}, &trap);
    return interp::DefinedFunc::New(store, instance.ref(), {interp::FuncType({}, {}), {}, 0, {handler}});
}

static std::unique_ptr<interp::Thread> take_thread(Machine *machine)
{
    if (!machine->catcher)
        machine->catcher = catcher_new(machine->store);
    if (machine->threads.empty()) {
        machine->threads.push_back(std::make_unique<interp::Thread>(machine->store));
        machine->threads.back()->frames_.reserve(DEEPEST_CALL); // Its capacity is wabt's limit.
    }
    auto thread = std::move(machine->threads.back());
    machine->threads.pop_back();
    return thread;
}

static void return_thread(Machine *machine, std::unique_ptr<interp::Thread> thread)
{
    if (machine->threads.size() == MOST_IDLE_THREADS || thread->values_.capacity() > MOST_STACK_SLOTS)
        return;
    thread->frames_.clear();
    thread->values_.clear();
    thread->refs_.clear();
    thread->exceptions_.clear();
    machine->threads.push_back(std::move(thread));
}

static WasmOutcome describe_trap(Machine *machine, interp::Thread &thread, const interp::Trap &trap, WasmRef *thrown)
{
    if (thread.frames_.size() == 1 && !thread.exceptions_.empty()) {
        *thrown = thread.exceptions_.back().index;
        return WASM_THREW;
    }
    machine->message = trap.message();
    return thread.frames_.size() == thread.frames_.capacity() ? WASM_STACK_EXHAUSTED : WASM_TRAPPED;
}

static WasmOutcome run(Machine *machine, interp::Thread &thread, WasmRef function, WasmRef *thrown)
{
    interp::Trap::Ptr trap;
    RunResult result = thread.DoCall(interp::Func::Ptr(machine->store, Ref(function)), &trap);
    for (;;) {
        if (result == RunResult::Return)
            return WASM_DONE;
        if (result != RunResult::Ok && trap)
            return describe_trap(machine, thread, *trap, thrown);
        if (result != RunResult::Ok) { // A host function failed, and its frame is still there.
            if (machine->host_outcome != WASM_THREW)
                return WASM_STOPPED;
            thread.PopCall();
            thread.DoThrow(interp::Exception::Ptr(machine->store, Ref(machine->host_exception)));
        }
        if (thread.values_.size() > MOST_STACK_SLOTS)
            return WASM_STACK_EXHAUSTED;
        if (machine->host.should_stop(machine->host.data))
            return WASM_STOPPED;
        result = thread.Run(INSTRUCTIONS_PER_SLICE, &trap);
    }
}

WasmOutcome machine_call(Machine *machine, WasmRef function, WasmSlot *slots, WasmRef *thrown)
try {
    auto *values = reinterpret_cast<interp::Value *>(slots);
    auto thread = take_thread(machine);
    interp::Trap::Ptr trap;
    thread->PushCall(*machine->catcher, &trap);
    thread->values_.assign(values, values + machine_parameters(machine, function).count);
    WasmOutcome outcome = run(machine, *thread, function, thrown);
    if (outcome == WASM_DONE)
        std::copy_n(thread->values_.begin(), machine_results(machine, function).count, values);
    return_thread(machine, std::move(thread));
    return outcome;
} catch (const std::bad_alloc &) {
    return WASM_OUT_OF_MEMORY;
}
