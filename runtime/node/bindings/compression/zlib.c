// native:zlib: steps a codec, at once or on the thread pool.
#include <zlib.h>

#include "runtime/node/bindings/compression/codec.h"
#include "runtime/node/bindings/pool.h"
#include "runtime/node/bindings/results.h"

enum { MOST_SETTINGS = 64, STREAM_BYTES = 256 * 1024 }; // The second is about what a stream of zlib's takes.

static const CodecKind *const kinds[] = {&deflate_codec, &brotli_codec, &zstd_codec};

typedef struct {
    Object object;
    const CodecKind *kind;
    void *stream; // NULL once it is closed.
    CodecOptions options;
    int32_t settings[MOST_SETTINGS];
    uint8_t *held; // A copy of the input, for the thread pool.
    ByteSpan unread;
    bool has_ended;
    bool is_busy;
    bool wants_closing;
} Codec;

static void finalize_codec(Vm *vm, void *cell)
{
    Codec *codec = cell;
    if (codec->stream) {
        codec->kind->close(codec->stream, &codec->options);
        heap_count_external(vm_heap(vm), -STREAM_BYTES);
    }
    free(codec->options.dictionary.data);
    free(codec->held);
    codec->stream = codec->held = codec->options.dictionary.data = NULL;
}

static const ObjectClass codec_class = {.name = "Codec", .size = sizeof(Codec), .hooks = {.finalize = finalize_codec}};

static uint8_t *copy_bytes(ByteSpan bytes)
{
    uint8_t *copy = malloc(bytes.size + 1);
    return copy ? memcpy(copy, bytes.data, bytes.size) : NULL;
}

// open(kind, compresses, Int32Array of settings, dictionary, pledgedSize, isSingle) gives undefined if they are
// refused.
static Value zlib_open(Vm *vm, const Call *call)
{
    Codec *codec = object_new_of_class(vm, &codec_class, NULL);
    codec->kind = kinds[(uint64_t)argument_integer(call, 0) % COUNT_OF(kinds)];
    ByteSpan settings = bytes_slice(argument_bytes(call, 2), 0, sizeof codec->settings);
    ByteSpan dictionary = bytes_slice(argument_bytes(call, 3), 0, INT32_MAX);
    memcpy(codec->settings, settings.data, settings.size);
    codec->options = (CodecOptions){
        .compresses = call_argument(call, 1) == VALUE_TRUE,
        .settings = codec->settings,
        .setting_count = settings.size / sizeof(int32_t),
        .dictionary = {copy_bytes(dictionary), dictionary.size},
        .pledged_size = argument_integer(call, 4),
        .is_single = call_argument(call, 5) == VALUE_TRUE,
    };
    codec->stream = codec->options.dictionary.data ? codec->kind->open(&codec->options) : NULL;
    if (!codec->stream)
        return VALUE_UNDEFINED;
    heap_count_external(vm_heap(vm), STREAM_BYTES);
    return value_from_cell(codec);
}

typedef struct {
    PoolJob job;
    Codec *codec;
    CodecStep step;
    uint8_t output[];
} StepJob;

static void run_step(PoolJob *job)
{
    const Codec *codec = ((StepJob *)job)->codec;
    CodecStep *step = &((StepJob *)job)->step;
    codec->kind->step(codec->stream, &codec->options, step);
    if (!step->message && !step->has_ended && step->output.size > 0 && step->flush == codec->kind->finish)
        *step = (CodecStep){step->input, step->output, .message = "unexpected end of file", .code = "Z_BUF_ERROR",
                            .number = Z_BUF_ERROR};
}

static Value finish_step(Vm *vm, PoolJob *job)
{
    StepJob *own = (StepJob *)job;
    const CodecStep *step = &own->step;
    own->codec->unread = step->input;
    own->codec->has_ended = step->has_ended;
    if (step->message) {
        Object *error = coded_error_new(vm, INTRINSIC_ERROR_PROTOTYPE, NULL, step->message);
        result_put(vm, error, "errno", value_from_int(step->number));
        result_put(vm, error, "code", value_from_utf8(vm, step->code));
        return throw_value(vm, value_from_cell(error));
    }
    Value output = TRY(buffer_from_bytes(vm, own->output, (size_t)(step->output.data - own->output)));
    return ARRAY_OF(vm, output, value_from_integer((int64_t)step->input.size));
}

static void destroy_step(Vm *vm, PoolJob *job)
{
    Codec *codec = ((StepJob *)job)->codec;
    if (codec->is_busy)
        vm_release(vm, value_from_cell(codec));
    codec->is_busy = false;
    if (codec->wants_closing)
        finalize_codec(vm, codec);
    free(job);
}

static Codec *argument_idle_codec(const Call *call)
{
    Codec *codec = value_as_instance(call_argument(call, 0), &codec_class);
    return codec && codec->stream && !codec->is_busy ? codec : NULL;
}

// step(codec, input, flush, mostOutput, callback) gives [output, how many bytes of input are unread]. With a callback,
// an undefined input goes on with the last.
static Value zlib_step(Vm *vm, const Call *call)
{
    Codec *codec = argument_idle_codec(call);
    if (!codec)
        return throw_coded_error(vm, INTRINSIC_ERROR_PROTOTYPE, "ERR_INVALID_STATE", "zlib binding closed or in use");
    bool is_later = value_is_callable(call_argument(call, 4));
    ByteSpan input = argument_bytes(call, 1);
    if (is_later && codec->held && call_argument(call, 1) == VALUE_UNDEFINED) {
        input = codec->unread;
    } else {
        free(codec->held);
        codec->held = is_later ? copy_bytes(input) : NULL;
        input.data = is_later ? codec->held : input.data;
        codec->unread = input;
    }
    size_t size = (size_t)MINIMUM(MAXIMUM(argument_integer(call, 3), 1), INT32_MAX);
    StepJob *job = input.data ? malloc(sizeof *job + size) : NULL;
    if (!job)
        return throw_coded_error(vm, INTRINSIC_ERROR_PROTOTYPE, "Z_MEM_ERROR", "Out of memory");
    job->job = (PoolJob){.run = run_step, .finish = finish_step, .destroy = destroy_step};
    job->codec = codec;
    job->step = (CodecStep){input, {job->output, size}, (int)argument_integer(call, 2), codec->has_ended};
    codec->is_busy = is_later;
    if (is_later)
        vm_retain(vm, value_from_cell(codec));
    return pool_run(vm, &job->job, call_argument(call, 4));
}

static Value zlib_close(Vm *vm, const Call *call)
{
    Codec *codec = value_as_instance(call_argument(call, 0), &codec_class);
    if (codec && codec->is_busy)
        codec->wants_closing = true;
    else if (codec)
        finalize_codec(vm, codec);
    return VALUE_UNDEFINED;
}

// changeLevel(codec, level, strategy) gives whether it could.
static Value zlib_change_level(Vm *vm, const Call *call)
{
    const Codec *codec = argument_idle_codec(call);
    return value_from_bool(
        codec && codec->kind == &deflate_codec && codec->options.compresses &&
        deflate_change_level(codec->stream, (int)argument_integer(call, 1), (int)argument_integer(call, 2)));
}

// crc32(bytes, initial)
static Value zlib_crc32(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 0);
    return value_from_integer((int64_t)crc32_z((uLong)argument_integer(call, 1), bytes.data, bytes.size));
}

void zlib_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("open", zlib_open, 6),   BUILTIN_METHOD("step", zlib_step, 5),
        BUILTIN_METHOD("close", zlib_close, 1), BUILTIN_METHOD("changeLevel", zlib_change_level, 3),
        BUILTIN_METHOD("crc32", zlib_crc32, 2), BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
    Object *constants = object_new(vm);
    for (size_t index = 0; index < COUNT_OF(kinds); index++)
        kinds[index]->put_constants(vm, constants);
    result_put(vm, exports, "constants", value_from_cell(constants));
}
