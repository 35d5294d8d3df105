// store.h: the state of a Machine, for its C++ files.
//
// wabt's public interface can neither interrupt a call, nor pass an exception to or from the host, nor
// share marks with another collector. So these files are compiled with access to its private members.
#pragma once

#include <wabt/cast.h>
#include <wabt/interp/interp.h>

#include <memory>

#include "runtime/node/bindings/webassembly/machine.h"

namespace interp = wabt::interp;

static_assert(sizeof(WasmSlot) == sizeof(interp::Value), "slots are copied as they are");
static_assert(sizeof(*WasmTypes{}.items) == sizeof(wabt::Type), "types are read in place");

struct Machine {
    WasmHost host;
    interp::Store store;
    std::string message;

    interp::DefinedFunc::Ptr catcher;                     // See run.cc.
    std::vector<std::unique_ptr<interp::Thread>> threads; // Idle ones.
    WasmOutcome host_outcome = WASM_DONE;                 // Of the host function that has just failed.
    WasmRef host_exception = 0;

    template <typename Kind = interp::Object> Kind &at(WasmRef object)
    {
        return *static_cast<Kind *>(store.objects_.Get(object));
    }
};

// Keeps a table from growing past the limit of the JavaScript API.
void limit_table(interp::Table &table);
