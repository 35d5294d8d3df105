// zlib's formats. The settings are windowBits as zlib takes it, level, memLevel and strategy.
#include <zlib.h>

#include "runtime/node/bindings/compression/codec.h"

enum { GZIP_FIRST_BYTE = 0x1F };

typedef struct {
    z_stream stream;
    bool has_begun;
    bool is_gzip;
} Deflation;

static void *open_deflate(const CodecOptions *options)
{
    Deflation *state = options->setting_count == 4 ? calloc(1, sizeof *state) : NULL;
    if (!state)
        return NULL;
    const int32_t *settings = options->settings;
    int status = options->compresses
                     ? deflateInit2(&state->stream, settings[1], Z_DEFLATED, settings[0], settings[2], settings[3])
                     : inflateInit2(&state->stream, settings[0]);
    if (status != Z_OK) {
        free(state);
        return NULL;
    }
    // gzip has no dictionaries, and data in zlib's own wrapper asks for its dictionary later.
    ByteSpan dictionary = options->dictionary;
    if (dictionary.size > 0 && settings[0] <= (options->compresses ? MAX_WBITS : -1))
        (options->compresses ? deflateSetDictionary : inflateSetDictionary)(&state->stream, dictionary.data,
                                                                            (uInt)dictionary.size);
    return state;
}

static void close_deflate(void *stream, const CodecOptions *options)
{
    (options->compresses ? deflateEnd : inflateEnd)(&((Deflation *)stream)->stream);
    free(stream);
}

static int call_zlib(z_stream *stream, bool compresses, CodecStep *step)
{
    stream->next_in = step->input.data;
    stream->avail_in = (uInt)MINIMUM(step->input.size, (size_t)INT32_MAX);
    stream->next_out = step->output.data;
    stream->avail_out = (uInt)step->output.size;
    int status =
        (compresses ? deflate : inflate)(stream, stream->avail_in < step->input.size ? Z_NO_FLUSH : step->flush);
    step->input = (ByteSpan){stream->next_in, step->input.size - (size_t)(stream->next_in - step->input.data)};
    step->output = (ByteSpan){stream->next_out, stream->avail_out};
    return status;
}

static void step_deflate(void *opaque, const CodecOptions *options, CodecStep *step)
{
    Deflation *state = opaque;
    z_stream *stream = &state->stream;
    if (!state->has_begun && step->input.size > 0) {
        state->has_begun = true;
        state->is_gzip =
            !options->compresses && options->settings[0] > MAX_WBITS && step->input.data[0] == GZIP_FIRST_BYTE;
    }
    while (step->output.size > 0) {
        if (step->has_ended) {
            // Another gzip member may follow. Zeros are padding.
            if (!state->is_gzip || options->is_single || step->input.size == 0 || step->input.data[0] == 0)
                return;
            inflateReset(stream);
        }
        int status = call_zlib(stream, options->compresses, step);
        step->has_ended = status == Z_STREAM_END;
        step->number = status;
        ByteSpan dictionary = options->dictionary;
        if (status == Z_NEED_DICT) {
            if (dictionary.size > 0 && inflateSetDictionary(stream, dictionary.data, (uInt)dictionary.size) == Z_OK)
                continue;
            step->message = dictionary.size > 0 ? "Bad dictionary" : "Missing dictionary";
        } else if (status < 0 && status != Z_BUF_ERROR) {
            step->message = stream->msg ? stream->msg : "zlib error";
        }
        if (step->message || step->input.size == 0 || status == Z_BUF_ERROR)
            return;
    }
}

bool deflate_change_level(void *opaque, int level, int strategy)
{
    // All was flushed, so zlib has nothing to write, but it wants somewhere that it could.
    static uint8_t nowhere;
    z_stream *stream = &((Deflation *)opaque)->stream;
    stream->next_in = stream->next_out = &nowhere;
    stream->avail_in = stream->avail_out = 0;
    return deflateParams(stream, level, strategy) == Z_OK;
}

static void put_deflate_constants(Vm *vm, Object *target)
{
    PUT_CONSTANT(Z_NO_FLUSH);
    PUT_CONSTANT(Z_PARTIAL_FLUSH);
    PUT_CONSTANT(Z_SYNC_FLUSH);
    PUT_CONSTANT(Z_FULL_FLUSH);
    PUT_CONSTANT(Z_FINISH);
    PUT_CONSTANT(Z_BLOCK);
    PUT_CONSTANT(Z_OK);
    PUT_CONSTANT(Z_STREAM_END);
    PUT_CONSTANT(Z_NEED_DICT);
    PUT_CONSTANT(Z_ERRNO);
    PUT_CONSTANT(Z_STREAM_ERROR);
    PUT_CONSTANT(Z_DATA_ERROR);
    PUT_CONSTANT(Z_MEM_ERROR);
    PUT_CONSTANT(Z_BUF_ERROR);
    PUT_CONSTANT(Z_VERSION_ERROR);
    PUT_CONSTANT(Z_NO_COMPRESSION);
    PUT_CONSTANT(Z_BEST_SPEED);
    PUT_CONSTANT(Z_BEST_COMPRESSION);
    PUT_CONSTANT(Z_DEFAULT_COMPRESSION);
    PUT_CONSTANT(Z_FILTERED);
    PUT_CONSTANT(Z_HUFFMAN_ONLY);
    PUT_CONSTANT(Z_RLE);
    PUT_CONSTANT(Z_FIXED);
    PUT_CONSTANT(Z_DEFAULT_STRATEGY);
    PUT_CONSTANT(ZLIB_VERNUM);
}

const CodecKind deflate_codec = {open_deflate, step_deflate, close_deflate, Z_FINISH, put_deflate_constants};
