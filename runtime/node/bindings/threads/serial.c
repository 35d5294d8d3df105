// native:serial: the state behind v8.Serializer and v8.Deserializer. Each function takes that state first.
#include "runtime/node/bindings/binding.h"
#include "runtime/node/serial/deserializer.h"
#include "runtime/node/serial/serializer.h"

typedef struct {
    Object object;
    Serializer serializer;
} Writer;

typedef struct {
    Object object;
    Deserializer deserializer;
    ArrayBuffer *copy; // Of the bytes, which a delegate could else detach in the middle of a value.
} Reader;

static void trace_writer(Vm *vm, void *cell)
{
    trace_value(vm, ((Writer *)cell)->serializer.delegate);
    value_list_trace(vm, &((Writer *)cell)->serializer.kept);
}

static void finalize_writer(Vm *vm, void *cell)
{
    serializer_free(&((Writer *)cell)->serializer);
}

static void trace_reader(Vm *vm, void *cell)
{
    const Reader *reader = cell;
    trace_cell(vm, reader->copy);
    trace_cell(vm, reader->deserializer.transfers);
    trace_value(vm, reader->deserializer.delegate);
    value_list_trace(vm, &reader->deserializer.objects);
}

static const ObjectClass writer_class = {"Serializer", sizeof(Writer),
                                         .hooks = {.trace = trace_writer, .finalize = finalize_writer}};
static const ObjectClass reader_class = {"Deserializer", sizeof(Reader), .hooks = {.trace = trace_reader}};

static Value first_argument_of(Vm *vm, const Call *call, const ObjectClass *class)
{
    return value_as_instance(call_argument(call, 0), class) ? call->arguments[0]
                                                            : throw_type_error(vm, "Illegal invocation");
}

#define SERIALIZER(vm, call) (&((Writer *)value_as_cell(TRY(first_argument_of(vm, call, &writer_class))))->serializer)
#define DESERIALIZER(vm, call) \
    (&((Reader *)value_as_cell(TRY(first_argument_of(vm, call, &reader_class))))->deserializer)

// newWriter(delegate)
static Value serial_new_writer(Vm *vm, const Call *call)
{
    Writer *writer = object_new_of_class(vm, &writer_class, NULL);
    writer->serializer = (Serializer){vm, call_argument(call, 0), writer};
    return value_from_cell(writer);
}

static Value serial_write_header(Vm *vm, const Call *call)
{
    serializer_write_header(SERIALIZER(vm, call));
    return VALUE_UNDEFINED;
}

static Value serial_write_value(Vm *vm, const Call *call)
{
    TRY(serializer_write_value(SERIALIZER(vm, call), call_argument(call, 1)));
    return VALUE_TRUE;
}

// writeVarint(writer, high, low)
static Value serial_write_varint(Vm *vm, const Call *call)
{
    uint64_t number = (uint64_t)argument_integer(call, 1) << 32 | (uint32_t)argument_integer(call, 2);
    serializer_write_varint(SERIALIZER(vm, call), number);
    return VALUE_UNDEFINED;
}

static Value serial_write_bytes(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 1);
    return serializer_write_bytes(SERIALIZER(vm, call), bytes.data, bytes.size);
}

// addTransfer(writer, id, arrayBuffer)
static Value serial_add_transfer(Vm *vm, const Call *call)
{
    serializer_add_transfer(SERIALIZER(vm, call), call_argument(call, 2), (uint32_t)argument_integer(call, 1));
    return VALUE_UNDEFINED;
}

static Value serial_delegate_views(Vm *vm, const Call *call)
{
    SERIALIZER(vm, call)->views_are_host_objects = call_argument(call, 1) == VALUE_TRUE;
    return VALUE_UNDEFINED;
}

// Gives what has been written, as an ArrayBuffer.
static Value serial_release(Vm *vm, const Call *call)
{
    Buffer *bytes = &SERIALIZER(vm, call)->bytes;
    Value buffer = TRY(array_buffer_new(vm, bytes->bytes, bytes->size));
    buffer_free(bytes);
    return buffer;
}

// newReader(delegate, bytes, transfersById)
static Value serial_new_reader(Vm *vm, const Call *call)
{
    ByteSpan bytes = argument_bytes(call, 1);
    ArrayBuffer *copy = value_as_cell(TRY(array_buffer_new(vm, bytes.data, bytes.size)));
    Reader *reader = object_new_of_class(vm, &reader_class, NULL);
    Value transfers = call_argument(call, 2);
    reader->copy = copy;
    reader->deserializer = (Deserializer){vm,
                                          copy->data,
                                          bytes.size,
                                          call_argument(call, 0),
                                          .transfers = value_is_object(transfers) ? value_as_object(transfers) : NULL,
                                          .owner = reader};
    return value_from_cell(reader);
}

static Value serial_read_header(Vm *vm, const Call *call)
{
    return deserializer_read_header(DESERIALIZER(vm, call));
}

static Value serial_read_value(Vm *vm, const Call *call)
{
    return deserializer_read_value(DESERIALIZER(vm, call));
}

static Value serial_version(Vm *vm, const Call *call)
{
    return value_from_integer(DESERIALIZER(vm, call)->version);
}

// [high, low], or undefined at the end.
static Value serial_read_varint(Vm *vm, const Call *call)
{
    uint64_t number = 0;
    if (!deserializer_read_varint(DESERIALIZER(vm, call), &number))
        return VALUE_UNDEFINED;
    return ARRAY_OF(vm, value_from_integer((int64_t)(number >> 32)), value_from_integer((uint32_t)number));
}

// skipBytes(reader, size) gives the offset where they start, or undefined if there are not so many.
static Value serial_skip_bytes(Vm *vm, const Call *call)
{
    Deserializer *reader = DESERIALIZER(vm, call);
    const uint8_t *bytes = deserializer_read_bytes(reader, (uint64_t)argument_integer(call, 1));
    return bytes ? value_from_integer(bytes - reader->bytes) : VALUE_UNDEFINED;
}

void serial_binding(Vm *vm, Object *exports)
{
    static const Builtin functions[] = {
        BUILTIN_METHOD("newWriter", serial_new_writer, 1),
        BUILTIN_METHOD("writeHeader", serial_write_header, 1),
        BUILTIN_METHOD("writeValue", serial_write_value, 2),
        BUILTIN_METHOD("writeVarint", serial_write_varint, 3),
        BUILTIN_METHOD("writeBytes", serial_write_bytes, 2),
        BUILTIN_METHOD("addTransfer", serial_add_transfer, 3),
        BUILTIN_METHOD("delegateViews", serial_delegate_views, 2),
        BUILTIN_METHOD("release", serial_release, 1),
        BUILTIN_METHOD("newReader", serial_new_reader, 3),
        BUILTIN_METHOD("readHeader", serial_read_header, 1),
        BUILTIN_METHOD("readValue", serial_read_value, 1),
        BUILTIN_METHOD("version", serial_version, 1),
        BUILTIN_METHOD("readVarint", serial_read_varint, 1),
        BUILTIN_METHOD("skipBytes", serial_skip_bytes, 2),
        BUILTIN_END,
    };
    builtins_install(vm, exports, functions);
}
