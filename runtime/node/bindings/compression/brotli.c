// Brotli.
#include <brotli/decode.h>
#include <brotli/encode.h>

#include "runtime/node/bindings/compression/codec.h"

static void close_brotli(void *stream, const CodecOptions *options)
{
    if (options->compresses)
        BrotliEncoderDestroyInstance(stream);
    else
        BrotliDecoderDestroyInstance(stream);
}

static void *open_brotli(const CodecOptions *options)
{
    void *stream = options->compresses ? (void *)BrotliEncoderCreateInstance(NULL, NULL, NULL)
                                       : (void *)BrotliDecoderCreateInstance(NULL, NULL, NULL);
    for (size_t index = 0; stream && index + 1 < options->setting_count; index += 2) {
        int32_t name = options->settings[index];
        uint32_t value = (uint32_t)options->settings[index + 1];
        if (options->compresses ? !BrotliEncoderSetParameter(stream, (BrotliEncoderParameter)name, value)
                                : !BrotliDecoderSetParameter(stream, (BrotliDecoderParameter)name, value)) {
            close_brotli(stream, options);
            return NULL;
        }
    }
    return stream;
}

static void step_brotli(void *stream, const CodecOptions *options, CodecStep *step)
{
    ByteSpan *input = &step->input;
    ByteSpan *output = &step->output;
    const uint8_t *next = input->data;
    if (step->has_ended)
        return;
    if (options->compresses) {
        do {
            if (!BrotliEncoderCompressStream(stream, (BrotliEncoderOperation)step->flush, &input->size, &next,
                                             &output->size, &output->data, NULL))
                *step = (CodecStep){*input, *output, .message = "Compression failed",
                                    .code = "ERR_BROTLI_COMPRESSION_FAILED", .number = -1};
        } while (!step->message && output->size > 0 && (input->size > 0 || BrotliEncoderHasMoreOutput(stream)));
        step->has_ended = BrotliEncoderIsFinished(stream);
    } else {
        BrotliDecoderResult result =
            BrotliDecoderDecompressStream(stream, &input->size, &next, &output->size, &output->data, NULL);
        step->has_ended = result == BROTLI_DECODER_RESULT_SUCCESS;
        if (result == BROTLI_DECODER_RESULT_ERROR) {
            step->message = "Decompression failed";
            step->number = BrotliDecoderGetErrorCode(stream);
        }
    }
    input->data = (uint8_t *)next;
}

static void put_brotli_constants(Vm *vm, Object *target)
{
#define PUT_ERROR(prefix, name, code) PUT_CONSTANT(BROTLI_DECODER##prefix##name)
    BROTLI_DECODER_ERROR_CODES_LIST(PUT_ERROR, ;);
#undef PUT_ERROR
    PUT_CONSTANT(BROTLI_OPERATION_PROCESS);
    PUT_CONSTANT(BROTLI_OPERATION_FLUSH);
    PUT_CONSTANT(BROTLI_OPERATION_FINISH);
    PUT_CONSTANT(BROTLI_OPERATION_EMIT_METADATA);
    PUT_CONSTANT(BROTLI_PARAM_MODE);
    PUT_CONSTANT(BROTLI_MODE_GENERIC);
    PUT_CONSTANT(BROTLI_MODE_TEXT);
    PUT_CONSTANT(BROTLI_MODE_FONT);
    PUT_CONSTANT(BROTLI_DEFAULT_MODE);
    PUT_CONSTANT(BROTLI_PARAM_QUALITY);
    PUT_CONSTANT(BROTLI_MIN_QUALITY);
    PUT_CONSTANT(BROTLI_MAX_QUALITY);
    PUT_CONSTANT(BROTLI_DEFAULT_QUALITY);
    PUT_CONSTANT(BROTLI_PARAM_LGWIN);
    PUT_CONSTANT(BROTLI_MIN_WINDOW_BITS);
    PUT_CONSTANT(BROTLI_MAX_WINDOW_BITS);
    PUT_CONSTANT(BROTLI_LARGE_MAX_WINDOW_BITS);
    PUT_CONSTANT(BROTLI_DEFAULT_WINDOW);
    PUT_CONSTANT(BROTLI_PARAM_LGBLOCK);
    PUT_CONSTANT(BROTLI_MIN_INPUT_BLOCK_BITS);
    PUT_CONSTANT(BROTLI_MAX_INPUT_BLOCK_BITS);
    PUT_CONSTANT(BROTLI_PARAM_DISABLE_LITERAL_CONTEXT_MODELING);
    PUT_CONSTANT(BROTLI_PARAM_SIZE_HINT);
    PUT_CONSTANT(BROTLI_PARAM_LARGE_WINDOW);
    PUT_CONSTANT(BROTLI_PARAM_NPOSTFIX);
    PUT_CONSTANT(BROTLI_PARAM_NDIRECT);
    PUT_CONSTANT(BROTLI_DECODER_RESULT_ERROR);
    PUT_CONSTANT(BROTLI_DECODER_RESULT_SUCCESS);
    PUT_CONSTANT(BROTLI_DECODER_RESULT_NEEDS_MORE_INPUT);
    PUT_CONSTANT(BROTLI_DECODER_RESULT_NEEDS_MORE_OUTPUT);
    PUT_CONSTANT(BROTLI_DECODER_PARAM_DISABLE_RING_BUFFER_REALLOCATION);
    PUT_CONSTANT(BROTLI_DECODER_PARAM_LARGE_WINDOW);
}

const CodecKind brotli_codec = {open_brotli, step_brotli, close_brotli, BROTLI_OPERATION_FINISH, put_brotli_constants};
