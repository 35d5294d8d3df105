// ECMA-402 19 Segmenter Objects
#include <unicode/ubrk.h>

#include "runtime/builtins/intl/service.h"

// Its break iterator reads `units`, and is only ever asked about a position: so iterators can share it.
typedef struct {
    Service service;
    String *input;
    const UChar *units;
    bool has_words;
} Segments;

typedef struct {
    Object object;
    Segments *segments;
    int32_t position;
} SegmentIterator;

static void segments_trace(Vm *vm, void *cell)
{
    Segments *segments = cell;
    trace_cell(vm, segments->input);
    if (segments->units)
        heap_mark_interior(vm_heap(vm), segments->units);
}

static void segment_iterator_trace(Vm *vm, void *cell)
{
    trace_cell(vm, ((SegmentIterator *)cell)->segments);
}

static const ObjectClass segmenter_class = SERVICE_CLASS("Intl.Segmenter");
static const ObjectClass segments_class = {"Segments", sizeof(Segments),
                                           .hooks = {.trace = segments_trace, .finalize = service_finalize}};
static const ObjectClass segment_iterator_class = {"%SegmentIterator%", sizeof(SegmentIterator),
                                                   .hooks = {.trace = segment_iterator_trace}};

static Value segmenter_construct(Vm *vm, const Call *call)
{
    static const Choice granularities[] = {
        {"grapheme", .code = UBRK_CHARACTER}, {"word", .code = UBRK_WORD}, {"sentence", .code = UBRK_SENTENCE}, {NULL}};
    TRY(builtin_require_new(vm, call));
    Options options;
    TRY(options_open(&options, vm, "Segmenter", call_argument(call, 0), call_argument(call, 1), KEYWORDS(NULL)));
    int type = option_resolve(&options, "granularity", granularities, "grapheme")->code;
    Value service = TRY(service_new(vm, &segmenter_class, call->new_target, INTRINSIC_SEGMENTER_PROTOTYPE, &options));
    UErrorCode status = U_ZERO_ERROR;
    SERVICE_OWN(vm, value_as_cell(service), 0, ubrk_open(type, options.locale.id, NULL, 0, &status), ubrk_close);
    TRY(icu_check(vm, status));
    return service;
}

static Value segmenter_segment(Vm *vm, const Call *call)
{
    Service *segmenter = THIS_SERVICE(vm, call, &segmenter_class);
    String *input = value_as_string(TRY(convert_to_string(vm, call_argument(call, 0))));
    Segments *segments =
        value_as_cell(TRY(service_new(vm, &segments_class, VALUE_UNDEFINED, INTRINSIC_SEGMENTS_PROTOTYPE, NULL)));
    segments->input = input;
    segments->units = icu_text(vm, string_text(vm, input));
    segments->has_words =
        value_strictly_equals(vm, object_peek_own(segmenter->resolved, KEY(vm, "granularity")), LITERAL(vm, "word"));
    UErrorCode status = U_ZERO_ERROR;
    UBreakIterator *breaks = ubrk_clone(segmenter->icu[0].handle, &status);
    TRY(icu_check(vm, status));
    SERVICE_OWN(vm, &segments->service, 0, breaks, ubrk_close);
    ubrk_setText(breaks, segments->units, (int32_t)string_length(input), &status);
    return value_from_cell(segments);
}

// 19.7.1 CreateSegmentDataObject, for the segment that starts at `*position`, which moves to its end.
static Value take_segment(Vm *vm, const Segments *segments, int32_t *position)
{
    UBreakIterator *breaks = segments->service.icu[0].handle;
    int32_t start = *position;
    *position = ubrk_following(breaks, start);
    Object *data = object_new(vm);
    object_put(vm, data, KEY(vm, "segment"), value_from_cell(string_slice(vm, segments->input, start, *position)),
               ATTRIBUTES_DEFAULT);
    object_put(vm, data, KEY(vm, "index"), value_from_int(start), ATTRIBUTES_DEFAULT);
    object_put(vm, data, KEY(vm, "input"), value_from_cell(segments->input), ATTRIBUTES_DEFAULT);
    if (segments->has_words)
        object_put(vm, data, KEY(vm, "isWordLike"), value_from_bool(ubrk_getRuleStatus(breaks) >= UBRK_WORD_NONE_LIMIT),
                   ATTRIBUTES_DEFAULT);
    return value_from_cell(data);
}

static Value segments_containing(Vm *vm, const Call *call)
{
    Segments *segments = value_as_cell(TRY(builtin_receiver(vm, call, &segments_class)));
    double index = value_as_number(TRY(convert_to_integer_or_infinity(vm, call_argument(call, 0))));
    if (index < 0 || index >= string_length(segments->input))
        return VALUE_UNDEFINED;
    UBreakIterator *breaks = segments->service.icu[0].handle;
    int32_t start = ubrk_preceding(breaks, ubrk_following(breaks, (int32_t)index));
    return take_segment(vm, segments, &start);
}

static Value segments_iterate(Vm *vm, const Call *call)
{
    Segments *segments = value_as_cell(TRY(builtin_receiver(vm, call, &segments_class)));
    SegmentIterator *iterator =
        object_new_of_class(vm, &segment_iterator_class, vm_intrinsic(vm, INTRINSIC_SEGMENT_ITERATOR_PROTOTYPE));
    iterator->segments = segments;
    return value_from_cell(iterator);
}

static Value segment_iterator_next(Vm *vm, const Call *call)
{
    SegmentIterator *iterator = value_as_cell(TRY(builtin_receiver(vm, call, &segment_iterator_class)));
    bool is_done = (uint32_t)iterator->position >= string_length(iterator->segments->input);
    return iterator_result_from_step(vm,
                                     is_done ? VALUE_EMPTY : take_segment(vm, iterator->segments, &iterator->position));
}

static Value segmenter_resolved_options(Vm *vm, const Call *call)
{
    return service_resolved_options(vm, THIS_SERVICE(vm, call, &segmenter_class));
}

static const Builtin segmenter_methods[] = {
    BUILTIN_METHOD("resolvedOptions", segmenter_resolved_options, 0),
    BUILTIN_METHOD("segment", segmenter_segment, 1),
    BUILTIN_TO_STRING_TAG("Intl.Segmenter"),
    BUILTIN_END,
};

static const Builtin segments_methods[] = {
    BUILTIN_METHOD("containing", segments_containing, 1),
    BUILTIN_METHOD(SYMBOL_ITERATOR, segments_iterate, 0),
    BUILTIN_END,
};

static const Builtin segment_iterator_methods[] = {
    BUILTIN_METHOD("next", segment_iterator_next, 0),
    BUILTIN_TO_STRING_TAG("Segmenter String Iterator"),
    BUILTIN_END,
};

void segmenter_install(Vm *vm, Object *intl)
{
    static const BuiltinClass class = SERVICE_CONSTRUCTOR("Segmenter", segmenter, INTRINSIC_SEGMENTER);
    service_install(vm, intl, &class);
    builtin_prototype_install(vm, INTRINSIC_SEGMENTS_PROTOTYPE, INTRINSIC_OBJECT_PROTOTYPE, segments_methods);
    builtin_prototype_install(vm, INTRINSIC_SEGMENT_ITERATOR_PROTOTYPE, INTRINSIC_ITERATOR_PROTOTYPE,
                              segment_iterator_methods);
}
