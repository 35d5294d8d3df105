// async_trace.h: the `at async` frames of a stack trace: the functions that await what is running now.
//
// Nothing is recorded while a program runs. When an error is made, the walk goes from the running job to the
// promise that it will settle, and on through that promise's reaction for as long as there is exactly one.
#pragma once

#include "runtime/interpreter/async/coroutine.h"
#include "runtime/interpreter/async/job.h"
#include "runtime/interpreter/call_site.h"

// Writes at most `limit` frames, or with NULL only counts them. It neither allocates nor runs JavaScript.
uint32_t async_trace_collect(Vm *vm, CallSite *sites, uint32_t limit);

// Each of these is answered by the file that knows, with NULL for "none".
Coroutine *job_resumed_coroutine(const Job *job);                  // coroutine.c
Promise *async_generator_next_promise(const Coroutine *generator); // async_generator.c: that of its first request.
Promise *job_derived_promise(const Job *job);                      // promise.c: what `then` returned.
Promise *promise_of_resolve_function(Value function);              // promise.c
// promise_combinators.c: the promise of Promise.all or its kin, given the handler of one element. Sets `site`.
Promise *promise_of_element_handler(Value handler, CallSite *site);
