// Zstandard.
#include <zstd.h>
#include <zstd_errors.h>

#include "runtime/node/bindings/compression/codec.h"

static void close_zstd(void *stream, const CodecOptions *options)
{
    if (options->compresses)
        ZSTD_freeCCtx(stream);
    else
        ZSTD_freeDCtx(stream);
}

static bool configure(void *stream, const CodecOptions *options)
{
    bool compresses = options->compresses;
    for (size_t index = 0; index + 1 < options->setting_count; index += 2) {
        int32_t name = options->settings[index];
        int32_t value = options->settings[index + 1];
        if (ZSTD_isError(compresses ? ZSTD_CCtx_setParameter(stream, (ZSTD_cParameter)name, value)
                                    : ZSTD_DCtx_setParameter(stream, (ZSTD_dParameter)name, value)))
            return false;
    }
    if (compresses && options->pledged_size >= 0)
        ZSTD_CCtx_setPledgedSrcSize(stream, (uint64_t)options->pledged_size);
    ByteSpan dictionary = options->dictionary;
    return !ZSTD_isError(compresses ? ZSTD_CCtx_loadDictionary(stream, dictionary.data, dictionary.size)
                                    : ZSTD_DCtx_loadDictionary(stream, dictionary.data, dictionary.size));
}

static void *open_zstd(const CodecOptions *options)
{
    void *stream = options->compresses ? (void *)ZSTD_createCCtx() : (void *)ZSTD_createDCtx();
    if (!stream || configure(stream, options))
        return stream;
    close_zstd(stream, options);
    return NULL;
}

// By the first byte of its magic number: that of a frame of data, or of one to skip.
static bool may_begin_frame(uint8_t byte)
{
    return byte == (ZSTD_MAGICNUMBER & 0xFF) || (byte & 0xF0) == (ZSTD_MAGIC_SKIPPABLE_START & 0xF0);
}

static void step_zstd(void *stream, const CodecOptions *options, CodecStep *step)
{
    bool compresses = options->compresses;
    while (step->output.size > 0) {
        if (step->has_ended &&
            (step->input.size == 0 || options->is_single || (!compresses && !may_begin_frame(step->input.data[0]))))
            return;
        ZSTD_inBuffer input = {step->input.data, step->input.size, 0};
        ZSTD_outBuffer output = {step->output.data, step->output.size, 0};
        size_t left = compresses ? ZSTD_compressStream2(stream, &output, &input, (ZSTD_EndDirective)step->flush)
                                 : ZSTD_decompressStream(stream, &output, &input);
        if (ZSTD_isError(left)) {
            step->message = ZSTD_getErrorName(left);
            step->number = (int)ZSTD_getErrorCode(left);
            return;
        }
        step->input = (ByteSpan){step->input.data + input.pos, input.size - input.pos};
        step->output = (ByteSpan){step->output.data + output.pos, output.size - output.pos};
        step->has_ended = left == 0 && (!compresses || step->flush == ZSTD_e_end);
        if (step->input.size == 0 && (!compresses || step->flush == ZSTD_e_continue || left == 0))
            return;
    }
}

static void put_zstd_constants(Vm *vm, Object *target)
{
    PUT_CONSTANT(ZSTD_e_continue);
    PUT_CONSTANT(ZSTD_e_flush);
    PUT_CONSTANT(ZSTD_e_end);
    PUT_CONSTANT(ZSTD_fast);
    PUT_CONSTANT(ZSTD_dfast);
    PUT_CONSTANT(ZSTD_greedy);
    PUT_CONSTANT(ZSTD_lazy);
    PUT_CONSTANT(ZSTD_lazy2);
    PUT_CONSTANT(ZSTD_btlazy2);
    PUT_CONSTANT(ZSTD_btopt);
    PUT_CONSTANT(ZSTD_btultra);
    PUT_CONSTANT(ZSTD_btultra2);
    PUT_CONSTANT(ZSTD_c_compressionLevel);
    PUT_CONSTANT(ZSTD_c_windowLog);
    PUT_CONSTANT(ZSTD_c_hashLog);
    PUT_CONSTANT(ZSTD_c_chainLog);
    PUT_CONSTANT(ZSTD_c_searchLog);
    PUT_CONSTANT(ZSTD_c_minMatch);
    PUT_CONSTANT(ZSTD_c_targetLength);
    PUT_CONSTANT(ZSTD_c_strategy);
    PUT_CONSTANT(ZSTD_c_enableLongDistanceMatching);
    PUT_CONSTANT(ZSTD_c_ldmHashLog);
    PUT_CONSTANT(ZSTD_c_ldmMinMatch);
    PUT_CONSTANT(ZSTD_c_ldmBucketSizeLog);
    PUT_CONSTANT(ZSTD_c_ldmHashRateLog);
    PUT_CONSTANT(ZSTD_c_contentSizeFlag);
    PUT_CONSTANT(ZSTD_c_checksumFlag);
    PUT_CONSTANT(ZSTD_c_dictIDFlag);
    PUT_CONSTANT(ZSTD_c_nbWorkers);
    PUT_CONSTANT(ZSTD_c_jobSize);
    PUT_CONSTANT(ZSTD_c_overlapLog);
    PUT_CONSTANT(ZSTD_d_windowLogMax);
    PUT_CONSTANT(ZSTD_CLEVEL_DEFAULT);
    PUT_CONSTANT(ZSTD_error_no_error);
    PUT_CONSTANT(ZSTD_error_GENERIC);
    PUT_CONSTANT(ZSTD_error_prefix_unknown);
    PUT_CONSTANT(ZSTD_error_version_unsupported);
    PUT_CONSTANT(ZSTD_error_frameParameter_unsupported);
    PUT_CONSTANT(ZSTD_error_frameParameter_windowTooLarge);
    PUT_CONSTANT(ZSTD_error_corruption_detected);
    PUT_CONSTANT(ZSTD_error_checksum_wrong);
    PUT_CONSTANT(ZSTD_error_literals_headerWrong);
    PUT_CONSTANT(ZSTD_error_dictionary_corrupted);
    PUT_CONSTANT(ZSTD_error_dictionary_wrong);
    PUT_CONSTANT(ZSTD_error_dictionaryCreation_failed);
    PUT_CONSTANT(ZSTD_error_parameter_unsupported);
    PUT_CONSTANT(ZSTD_error_parameter_combination_unsupported);
    PUT_CONSTANT(ZSTD_error_parameter_outOfBound);
    PUT_CONSTANT(ZSTD_error_tableLog_tooLarge);
    PUT_CONSTANT(ZSTD_error_maxSymbolValue_tooLarge);
    PUT_CONSTANT(ZSTD_error_maxSymbolValue_tooSmall);
    PUT_CONSTANT(ZSTD_error_stabilityCondition_notRespected);
    PUT_CONSTANT(ZSTD_error_stage_wrong);
    PUT_CONSTANT(ZSTD_error_init_missing);
    PUT_CONSTANT(ZSTD_error_memory_allocation);
    PUT_CONSTANT(ZSTD_error_workSpace_tooSmall);
    PUT_CONSTANT(ZSTD_error_dstSize_tooSmall);
    PUT_CONSTANT(ZSTD_error_srcSize_wrong);
    PUT_CONSTANT(ZSTD_error_dstBuffer_null);
    PUT_CONSTANT(ZSTD_error_noForwardProgress_destFull);
    PUT_CONSTANT(ZSTD_error_noForwardProgress_inputEmpty);
}

const CodecKind zstd_codec = {open_zstd, step_zstd, close_zstd, ZSTD_e_end, put_zstd_constants};
