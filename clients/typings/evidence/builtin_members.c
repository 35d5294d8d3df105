#include "clients/typings/evidence/builtin_members.h"

#include "clients/typings/emitters/spelling.h"

typedef struct {
    const char *classes;
    const char *includes; // The classes whose members it has too. They are not always its bases at run time.
    const char *members;
    const char *statics;
} BuiltinClass;

// A row comes after those that it includes. tests/cli/declare_classes.test.mjs holds the rows against TypeScript.
static const BuiltinClass builtin_classes[] = {
    {"Error", "", "cause message name stack", "captureStackTrace prepareStackTrace stackTraceLimit"},
    {"AggregateError", "Error", "errors", ""},
    {"Date", "",
     "[Symbol.toPrimitive] getDate getDay getFullYear getHours getMilliseconds getMinutes getMonth getSeconds "
     "getTime getTimezoneOffset getUTCDate getUTCDay getUTCFullYear getUTCHours getUTCMilliseconds getUTCMinutes "
     "getUTCMonth getUTCSeconds setDate setFullYear setHours setMilliseconds setMinutes setMonth setSeconds "
     "setTime setUTCDate setUTCFullYear setUTCHours setUTCMilliseconds setUTCMinutes setUTCMonth setUTCSeconds "
     "toDateString toISOString toJSON toLocaleDateString toLocaleString toLocaleTimeString toString toTimeString "
     "toUTCString valueOf",
     "UTC now parse"},
    {"RegExp", "",
     "[Symbol.matchAll] [Symbol.match] [Symbol.replace] [Symbol.search] [Symbol.split] compile dotAll exec flags "
     "global hasIndices ignoreCase lastIndex multiline source sticky test unicode",
     "$& $' $+ $1 $2 $3 $4 $5 $6 $7 $8 $9 $_ $` [Symbol.species] input lastMatch lastParen leftContext rightContext"},
    {"String", "",
     "[Symbol.iterator] anchor at big blink bold charAt charCodeAt codePointAt concat endsWith fixed fontcolor "
     "fontsize includes indexOf italics lastIndexOf length link localeCompare match matchAll normalize padEnd "
     "padStart repeat replace replaceAll search slice small split startsWith strike sub substr substring sup "
     "toLocaleLowerCase toLocaleUpperCase toLowerCase toString toUpperCase trim trimEnd trimLeft trimRight "
     "trimStart valueOf",
     "fromCharCode fromCodePoint raw"},
    {"Number", "", "toExponential toFixed toLocaleString toPrecision toString valueOf",
     "EPSILON MAX_SAFE_INTEGER MAX_VALUE MIN_SAFE_INTEGER MIN_VALUE NEGATIVE_INFINITY NaN POSITIVE_INFINITY "
     "isFinite isInteger isNaN isSafeInteger parseFloat parseInt"},
    {"Boolean", "", "valueOf", ""},
    {"Function", "", "[Symbol.hasInstance] apply arguments bind call caller length name toString", ""},
    {"ArrayBuffer", "", "[Symbol.toStringTag] byteLength slice", "[Symbol.species] isView"},
    {"Promise", "", "[Symbol.toStringTag] catch finally then",
     "[Symbol.species] all allSettled any race reject resolve"},
    {"WeakMap", "", "[Symbol.toStringTag] delete get has set", ""},
    {"Map", "WeakMap", "[Symbol.iterator] clear entries forEach keys size values", "[Symbol.species]"},
    {"WeakSet", "", "[Symbol.toStringTag] add delete has", ""},
    {"Set", "WeakSet", "[Symbol.iterator] clear entries forEach keys size values", "[Symbol.species]"},
    {"Array", "",
     "[Symbol.iterator] [Symbol.unscopables] at concat copyWithin entries every fill filter find findIndex "
     "findLast findLastIndex flat flatMap forEach includes indexOf join keys lastIndexOf length map pop push "
     "reduce reduceRight reverse shift slice some sort splice toLocaleString toReversed toSorted toSpliced "
     "toString unshift values with",
     "[Symbol.species] from isArray of"},
    {"Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array "
     "Float64Array BigInt64Array BigUint64Array",
     "Array", "BYTES_PER_ELEMENT [Symbol.toStringTag] buffer byteLength byteOffset set subarray valueOf",
     "BYTES_PER_ELEMENT"},
    {"Buffer", "Uint8Array",
     "compare copy equals readBigInt64BE readBigInt64LE readBigUInt64BE readBigUInt64LE readBigUint64BE "
     "readBigUint64LE readDoubleBE readDoubleLE readFloatBE readFloatLE readInt16BE readInt16LE readInt32BE "
     "readInt32LE readInt8 readIntBE readIntLE readUInt16BE readUInt16LE readUInt32BE readUInt32LE readUInt8 "
     "readUIntBE readUIntLE readUint16BE readUint16LE readUint32BE readUint32LE readUint8 readUintBE readUintLE "
     "swap16 swap32 swap64 toJSON write writeBigInt64BE writeBigInt64LE writeBigUInt64BE writeBigUInt64LE "
     "writeBigUint64BE writeBigUint64LE writeDoubleBE writeDoubleLE writeFloatBE writeFloatLE writeInt16BE "
     "writeInt16LE writeInt32BE writeInt32LE writeInt8 writeIntBE writeIntLE writeUInt16BE writeUInt16LE "
     "writeUInt32BE writeUInt32LE writeUInt8 writeUIntBE writeUIntLE writeUint16BE writeUint16LE writeUint32BE "
     "writeUint32LE writeUint8 writeUintBE writeUintLE",
     "alloc allocUnsafe allocUnsafeSlow byteLength compare concat copyBytesFrom isBuffer isEncoding poolSize"},
    {"Event", "",
     "bubbles cancelBubble cancelable composed composedPath currentTarget defaultPrevented eventPhase initEvent "
     "isTrusted preventDefault returnValue srcElement stopImmediatePropagation stopPropagation target timeStamp "
     "type",
     ""},
    {"EventTarget", "", "addEventListener dispatchEvent removeEventListener", ""},
    {"AbortController", "", "abort signal", ""},
    {"URL", "",
     "hash host hostname href origin password pathname port protocol search searchParams toJSON toString username",
     "canParse createObjectURL parse revokeObjectURL"},
    {"URLSearchParams", "",
     "[Symbol.iterator] append delete entries forEach get getAll has keys set size sort toString values", ""},
    {"StringDecoder", "", "end write", ""},
    {"AssertionError", "Error", "actual code expected generatedMessage operator", ""},
    {"AsyncResource", "", "asyncId bind emitDestroy runInAsyncScope triggerAsyncId", "bind"},
    {"AsyncLocalStorage", "", "disable enterWith exit getStore name run withScope", "bind snapshot"},
    {"EventEmitter", "",
     "addListener emit eventNames getMaxListeners listenerCount listeners off on once prependListener "
     "prependOnceListener rawListeners removeAllListeners removeListener setMaxListeners",
     "EventEmitter EventEmitterAsyncResource "
     "addAbortListener captureRejectionSymbol captureRejections defaultMaxListeners errorMonitor getEventListeners "
     "getMaxListeners listenerCount on once setMaxListeners"},
    {"Stream", "EventEmitter", "compose pipe",
     "Duplex PassThrough Readable Stream Transform Writable addAbortSignal compose destroy duplexPair finished "
     "getDefaultHighWaterMark isDisturbed isErrored isReadable isWritable pipeline promises setDefaultHighWaterMark"},
    {"Readable", "Stream",
     "[Symbol.asyncDispose] [Symbol.asyncIterator] _construct _destroy _read asIndexedPairs closed destroy "
     "destroyed drop errored every filter find flatMap forEach isPaused iterator map pause push read readable "
     "readableAborted readableDidRead readableEncoding readableEnded readableFlowing readableHighWaterMark "
     "readableLength readableObjectMode reduce resume setEncoding some take toArray unpipe unshift wrap",
     "from fromWeb isDisturbed toWeb"},
    {"Writable", "Stream",
     "[Symbol.asyncDispose] _construct _destroy _final _write _writev closed cork destroy destroyed end errored "
     "setDefaultEncoding uncork writable writableAborted writableCorked writableEnded writableFinished "
     "writableHighWaterMark writableLength writableNeedDrain writableObjectMode write",
     "fromWeb toWeb"},
    {"Duplex", "Readable Writable", "allowHalfOpen", ""},
    {"Transform", "Duplex", "_flush _transform", ""},
    {"ReadStream", "Readable", "bytesRead close path pending", ""},
    {"WriteStream", "Writable", "bytesWritten close path pending", ""},
    {"Socket", "Duplex",
     "address autoSelectFamilyAttemptedAddresses bufferSize bytesRead bytesWritten connect connecting destroySoon "
     "getTypeOfService localAddress localFamily localPort pending readyState ref remoteAddress remoteFamily "
     "remotePort resetAndDestroy server setKeepAlive setNoDelay setTimeout setTypeOfService timeout unref",
     ""},
    {"Server", "EventEmitter",
     "[Symbol.asyncDispose] address close closeAllConnections closeIdleConnections connections getConnections "
     "headersTimeout keepAliveTimeout keepAliveTimeoutBuffer listen listening maxConnections maxHeadersCount "
     "maxRequestsPerSocket ref requestTimeout setTimeout timeout unref",
     ""},
    {"Agent", "EventEmitter",
     "createConnection destroy freeSockets getName keepSocketAlive maxFreeSockets maxSockets maxTotalSockets "
     "requests reuseSocket sockets",
     ""},
    {"IncomingMessage", "Readable",
     "aborted complete connection headers headersDistinct httpVersion httpVersionMajor httpVersionMinor method "
     "rawHeaders rawTrailers setTimeout signal socket statusCode statusMessage trailers trailersDistinct url",
     ""},
    {"OutgoingMessage", "Writable",
     "addTrailers appendHeader chunkedEncoding connection finished flushHeaders getHeader getHeaderNames "
     "getHeaders hasHeader headersSent removeHeader req sendDate setHeader setHeaders setTimeout shouldKeepAlive "
     "socket useChunkedEncodingByDefault",
     ""},
    {"ServerResponse", "OutgoingMessage",
     "assignSocket detachSocket statusCode statusMessage strictContentLength writeContinue writeEarlyHints "
     "writeHead writeInformation writeProcessing",
     ""},
    {"ClientRequest", "OutgoingMessage",
     "abort aborted getRawHeaderNames host maxHeadersCount method onSocket path protocol reusedSocket setNoDelay "
     "setSocketKeepAlive",
     ""},
};

static bool is_included(const BuiltinClass *earlier, const BuiltinClass *row)
{
    return is_among(earlier->classes, row->includes) || is_among(row->includes, earlier->classes);
}

static bool row_has_member(const BuiltinClass *row, const char *name, bool is_static)
{
    if (is_among(name, is_static ? row->statics : row->members))
        return true;
    for (const BuiltinClass *earlier = builtin_classes; *row->includes && earlier < row; earlier++) {
        if (is_included(earlier, row) && row_has_member(earlier, name, is_static))
            return true;
    }
    return false;
}

bool builtin_has_member(const char *class, const char *name, bool is_static)
{
    for (size_t index = 0; index < COUNT_OF(builtin_classes); index++) {
        if (is_among(class, builtin_classes[index].classes))
            return row_has_member(&builtin_classes[index], name, is_static);
    }
    return false;
}

// These give `unknown` in the base, so an override says more. It fits unless it needs more arguments.
static bool fits_lookup(const char *class, const ClassMember *member)
{
    bool is_get = strcmp(class, "Map") == 0 && strcmp(member->name, "get") == 0;
    bool is_take = strcmp(class, "Array") == 0 && is_among(member->name, "pop shift");
    const Signature *signature = member->signature;
    if (!(is_get || is_take) || !signature || signature->next || member->is_static)
        return false;
    size_t required = 0;
    VECTOR_FOR_EACH (parameter, &signature->parameters)
        required += !parameter->is_optional && !parameter->is_rest;
    return required <= is_get;
}

bool member_is_left_to_builtin(const Project *project, const TypeClass *class, const ClassMember *member)
{
    for (; class; class = class->base) {
        if (!module_is_recorded(project_module_at(project, class->place)) &&
            builtin_has_member(class->name, member->name, member->is_static))
            return !fits_lookup(class->name, member);
    }
    return false;
}
