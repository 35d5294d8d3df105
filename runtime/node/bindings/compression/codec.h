// codec.h: one interface to the streams of zlib, Brotli and zstd. A codec never sees the Vm, so any thread may step it.
#pragma once

#include "runtime/node/bindings/binding.h"

typedef struct {
    bool compresses;
    const int32_t *settings; // Pairs of a parameter and its value. For zlib, see deflate.c.
    size_t setting_count;    // Of numbers.
    ByteSpan dictionary;     // It outlives the stream.
    int64_t pledged_size;    // Negative if unknown.
    bool is_single;          // Whether to stop after one gzip member or zstd frame.
} CodecOptions;

typedef struct {
    ByteSpan input; // A step moves both spans past what it used.
    ByteSpan output;
    int flush;
    bool has_ended; // Kept from one step to the next.

    const char *message; // Set by a failure.
    const char *code;    // NULL where lib/ names it by its number.
    int number;
} CodecStep;

typedef struct {
    void *(*open)(const CodecOptions *options); // NULL if a setting is refused.
    // Works until the output is full, the input is used up and flushed, or the data ends.
    void (*step)(void *stream, const CodecOptions *options, CodecStep *step);
    void (*close)(void *stream, const CodecOptions *options);
    int finish;                                    // The kind of flush that ends the data.
    void (*put_constants)(Vm *vm, Object *target); // Under the library's own names.
} CodecKind;

extern const CodecKind deflate_codec, brotli_codec, zstd_codec;

bool deflate_change_level(void *stream, int level, int strategy); // Just after a flush.

#define PUT_CONSTANT(name) result_put(vm, target, #name, value_from_int(name))
