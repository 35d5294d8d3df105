// dns.h: what the files of native:dns share.
#pragma once

#include <ares.h>

#include "runtime/node/bindings/handle.h"

// resolver.c
Value dns_open(Vm *vm, const Call *call);
Value dns_query(Vm *vm, const Call *call);
Value dns_cancel(Vm *vm, const Call *call);
Value dns_system_servers(Vm *vm, const Call *call);

// records.c
Value dns_parse(Vm *vm, const Call *call);
Value dns_error_name(Vm *vm, int status); // Such as "ENODATA".
Value dns_host_names(Vm *vm, const struct hostent *host);
