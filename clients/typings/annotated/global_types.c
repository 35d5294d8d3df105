// global_types.c: the names that a file uses without declaring them.
#include "clients/typings/annotated/stated.h"

#define ARRAYS KIND_BIT(TYPE_ARRAY)

static const struct {
    const char *name;
    uint32_t kinds;
    bool is_bound;
} primitives[] = {
    {"string", KIND_BIT(TYPE_STRING)},
    {"number", KIND_BIT(TYPE_NUMBER)},
    {"bigint", KIND_BIT(TYPE_BIGINT)},
    {"boolean", KIND_BIT(TYPE_BOOLEAN)},
    {"true", KIND_BIT(TYPE_BOOLEAN), true},
    {"false", KIND_BIT(TYPE_BOOLEAN), true},
    {"symbol", KIND_BIT(TYPE_SYMBOL)},
    {"null", KIND_BIT(TYPE_NULL)},
    {"undefined", KIND_BIT(TYPE_UNDEFINED)},
    {"PropertyKey", KIND_BIT(TYPE_STRING) | KIND_BIT(TYPE_NUMBER) | KIND_BIT(TYPE_SYMBOL)},
    {"never", 0},
};

// TypeScript goes by members, so each type is known by a few that whatever passes for it must have.
typedef struct {
    const char *names;
    const char *members;
    uint32_t containers;
    bool is_iterable;
} LibraryType;

static const LibraryType interfaces[] = {
    {"Array ReadonlyArray", "length map concat slice", ARRAYS},
    {"ArrayLike", "length", ARRAYS},
    {"RegExpMatchArray RegExpExecArray TemplateStringsArray", "length map concat slice", ARRAYS},
    {"Map ReadonlyMap", "get has size forEach", KIND_BIT(TYPE_MAP)},
    {"Set", "add has size forEach", KIND_BIT(TYPE_SET)},
    {"ReadonlySet", "has size forEach", KIND_BIT(TYPE_SET)},
    {"Promise", "then catch finally", KIND_BIT(TYPE_PROMISE)},
    {"PromiseLike", "then", KIND_BIT(TYPE_PROMISE)},
    {"Iterable", "[Symbol.iterator]", ARRAYS | KIND_BIT(TYPE_SET), true},
    {"AsyncIterable", "[Symbol.asyncIterator]", 0, true},
    {"Iterator IterableIterator IteratorObject Generator AsyncIterator AsyncIterableIterator AsyncGenerator "
     "ArrayIterator MapIterator SetIterator",
     "next", 0, true},
    {"WeakMap", "get set has delete"},
    {"WeakSet", "add has delete"},
    {"String", "charAt"},
    {"Number", "toFixed"},
    {"Error TypeError RangeError SyntaxError ReferenceError EvalError URIError AggregateError", "name message"},
    {"ArrayBuffer SharedArrayBuffer ArrayBufferLike ArrayBufferView BufferSource", "byteLength"},
};

// No instance of one of these passes for another.
static const LibraryType classes[] = {
    {"Date", "getTime toISOString"},
    {"RegExp", "exec test source"},
    {"WeakRef", "deref"},
    {"DataView", "getUint8 byteLength"},
    {"Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array "
     "BigInt64Array BigUint64Array Buffer",
     "byteLength subarray"},
    {"URL", "href pathname searchParams"},
    {"URLSearchParams", "append getAll sort"},
    {"Headers", "append get has"},
    {"FormData", "append getAll"},
    {"Request", "url method headers"},
    {"Response", "status ok headers"},
    {"Blob File", "size type arrayBuffer"},
    {"ReadableStream", "getReader"},
    {"WritableStream", "getWriter"},
    {"AbortSignal", "aborted"},
    {"AbortController", "abort signal"},
};

static const LibraryType *find_row(const LibraryType *rows, size_t count, const char *name)
{
    size_t length = strlen(name);
    for (const LibraryType *row = rows; length && row < rows + count; row++) {
        for (const char *at = row->names; (at = strstr(at, name)); at++) {
            if ((at == row->names || at[-1] == ' ') && (!at[length] || at[length] == ' '))
                return row;
        }
    }
    return NULL;
}

bool class_name_is_global(const char *name)
{
    return find_row(classes, COUNT_OF(classes), name);
}

static const Stated *of_library(Resolver *resolver, const LibraryType *row, const char *name,
                                LazyType *const *arguments)
{
    TypeTable *table = &resolver->files.project->profile->types;
    bool has_key = row->containers == KIND_BIT(TYPE_MAP);
    StatedObject object = {.class_name = type_table_name(table, name),
                           .containers = row->containers,
                           .key = has_key ? arguments[0] : NULL,
                           .element = arguments[has_key],
                           .returned = row->is_iterable ? arguments[1] : NULL,
                           .is_iterable = row->is_iterable,
                           .is_builtin = true,
                           .has_more_keys = true};
    char *members = arena_copy_string(RESOLVER_ARENA(resolver), row->members);
    for (const char *member; (member = strsep(&members, " "));)
        LIST_PUSH(RESOLVER_ARENA(resolver), &object.fields,
                  (StatedField){type_table_name(table, member), .is_builtin = true});
    return stated_of_object(resolver, &object);
}

static const Stated *of_keyword(Resolver *resolver, const char *name)
{
    static const Stated stated_void = {.is_void = true};
    if (strcmp(name, "any") == 0)
        return &stated_any;
    if (strcmp(name, "unknown") == 0)
        return &stated_unknown;
    if (strcmp(name, "void") == 0)
        return &stated_void;
    if (strcmp(name, "this") == 0)
        return stated_as_bound(resolver, of_keyword(resolver, "Object"));
    StatedObject object = {.refuses_primitives = strcmp(name, "object") == 0,
                           .is_callable = strcmp(name, "Function") == 0,
                           .has_more_keys = true};
    bool is_known = object.refuses_primitives || object.is_callable || strcmp(name, "Object") == 0;
    return is_known ? stated_of_object(resolver, &object) : NULL;
}

const Stated *stated_global(Resolver *resolver, const char *name, LazyType *const *arguments)
{
    for (size_t index = 0; index < COUNT_OF(primitives); index++) {
        uint32_t kinds = primitives[index].kinds;
        if (strcmp(name, primitives[index].name) == 0)
            return stated_copy(resolver, &(Stated){kinds, kinds, .is_bound = primitives[index].is_bound});
    }
    const LibraryType *row =
        find_row(interfaces, COUNT_OF(interfaces), name) ?: find_row(classes, COUNT_OF(classes), name);
    return row ? of_library(resolver, row, name, arguments) : of_keyword(resolver, name);
}
