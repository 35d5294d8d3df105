// native:zlib: zlib's streams, one step at a time.
#include <zlib.h>

#include "runtime/node/bindings/binding.h"

typedef struct {
    Object object;
    z_stream stream;
    bool compresses;
} Codec;

// Ending a stream that has ended, or never began, does nothing.
static void finalize_codec(Vm *vm, void *cell)
{
    Codec *codec = cell;
    (codec->compresses ? deflateEnd : inflateEnd)(&codec->stream);
}

static const ObjectClass codec_class = {
    .name = "ZlibCodec", .size = sizeof(Codec), .hooks = {.finalize = finalize_codec}};

// open(compresses, windowBits, level, memoryLevel, strategy) gives undefined for bad parameters.
static Value zlib_open(Vm *vm, const Call *call)
{
    Codec *codec = object_new_of_class(vm, &codec_class, NULL);
    codec->compresses = call_argument(call, 0) == VALUE_TRUE;
    int window_bits = (int)argument_integer(call, 1);
    int status = codec->compresses
                     ? deflateInit2(&codec->stream, (int)argument_integer(call, 2), Z_DEFLATED, window_bits,
                                    (int)argument_integer(call, 3), (int)argument_integer(call, 4))
                     : inflateInit2(&codec->stream, window_bits);
    return status == Z_OK ? value_from_cell(codec) : VALUE_UNDEFINED;
}

// step(codec, input, output, flush) gives [status, bytes read, bytes written, message].
static Value zlib_step(Vm *vm, const Call *call)
{
    Codec *codec = value_as_instance(call_argument(call, 0), &codec_class);
    if (!codec)
        return ARRAY_OF(vm, value_from_int(Z_STREAM_ERROR));
    ByteSpan input = bytes_slice(argument_bytes(call, 1), 0, INT32_MAX);
    ByteSpan output = bytes_slice(argument_bytes(call, 2), 0, INT32_MAX);
    z_stream *stream = &codec->stream;
    stream->next_in = input.data;
    stream->avail_in = (uInt)input.size;
    stream->next_out = output.data;
    stream->avail_out = (uInt)output.size;
    int status = (codec->compresses ? deflate : inflate)(stream, (int)argument_integer(call, 3));
    return ARRAY_OF(vm, value_from_int(status), value_from_integer(stream->next_in - input.data),
                    value_from_integer(stream->next_out - output.data), value_from_utf8(vm, stream->msg));
}

enum { CODEC_RESET, CODEC_CLOSE, CODEC_SET_DICTIONARY };

// reset(codec), close(codec) and setDictionary(codec, bytes) give a status.
static Value zlib_control(Vm *vm, const Call *call)
{
    Codec *codec = value_as_instance(call_argument(call, 0), &codec_class);
    if (!codec)
        return value_from_int(Z_STREAM_ERROR);
    if (call_variant(call) == CODEC_RESET)
        return value_from_int((codec->compresses ? deflateReset : inflateReset)(&codec->stream));
    if (call_variant(call) == CODEC_CLOSE) {
        finalize_codec(vm, codec);
        return value_from_int(Z_OK);
    }
    ByteSpan bytes = argument_bytes(call, 1);
    return value_from_int((codec->compresses ? deflateSetDictionary : inflateSetDictionary)(&codec->stream, bytes.data,
                                                                                            (uInt)bytes.size));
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
        BUILTIN_METHOD("open", zlib_open, 5),
        BUILTIN_METHOD("step", zlib_step, 4),
        BUILTIN_METHOD("reset", zlib_control, 1, .variant = CODEC_RESET),
        BUILTIN_METHOD("close", zlib_control, 1, .variant = CODEC_CLOSE),
        BUILTIN_METHOD("setDictionary", zlib_control, 2, .variant = CODEC_SET_DICTIONARY),
        BUILTIN_METHOD("crc32", zlib_crc32, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
