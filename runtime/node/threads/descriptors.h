// descriptors.h: the files that a worker has opened, which are closed when it ends: `trackUnmanagedFds`.
#pragma once

#include "runtime/node/serial/parcel.h"

void descriptors_start_tracking(Vm *vm);

// Both do nothing unless tracking has started. They warn of a descriptor that another thread has opened or closed.
void descriptors_note_open(Vm *vm, int descriptor);
void descriptors_note_close(Vm *vm, int descriptor);

// For a FileHandle that moves to another thread. A parcel that is dropped closes its descriptor.
Value descriptor_wrap(Vm *vm, int descriptor);
int descriptor_unwrap(Vm *vm, Value parcel); // -1 for anything else.
