#include "runtime/types/type_text.h"

#include <ctype.h>

#include "runtime/types/builtin_text.h"
#include "runtime/types/type_fold.h"
#include "runtime/types/type_members.h"

// How much to show. Each is tried in turn, until the text fits.
typedef struct {
    int depth;       // Of objects and signatures.
    uint32_t fields; // For each object.
    bool classes;
} Detail;

static const Detail details[] = {
    {6, UINT32_MAX, true}, {3, UINT32_MAX, true}, {2, UINT32_MAX, true}, {1, UINT32_MAX, true},
    {1, 5, true},          {0, 0, true},          {-1, 0, false},
};

typedef struct {
    Buffer *out;
    Profile *profile;
    Detail detail;
    size_t end; // Printing gives up once the text is past this.
} Printer;

static TypeBinding print_type(Printer *printer, const Type *type, int depth);

static void print(Printer *printer, const char *text)
{
    buffer_append_string(printer->out, text);
}

static bool is_over(const Printer *printer)
{
    return printer->out->size > printer->end;
}

void type_text_append_recursive_name(Buffer *out, const Type *type)
{
    for (uint32_t index = 0, used = 0; index < type->part_count && used < 2; index++) {
        const char *key = type->parts[index].name;
        if (is_identifier(key)) {
            buffer_format(out, "%c%s", toupper((uint8_t)key[0]), key + 1);
            used++;
        }
    }
    buffer_append_string(out, "Node");
}

static void print_generic(Printer *printer, const char *opening, const Type *argument, int depth)
{
    print(printer, opening);
    print_type(printer, argument, depth);
    print(printer, ">");
}

static bool has_member(const Type *type, const Type *wanted)
{
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (type_member(type, index) == wanted)
            return true;
    }
    return false;
}

static bool is_primitive(const Type *type)
{
    return type->kind != TYPE_ACCESSOR && (type->kind < TYPE_INSTANCE || type->kind >= TYPE_NULL);
}

// Whether a field holds an object that is not among the members of `type`. `kinds` are those of all the fields.
static bool has_other_objects(TypeTable *table, const Type *object, const Type *type, uint32_t kinds)
{
    // Joining the fields of a wide object is costly, and their kinds mostly tell.
    if (kinds & ~kinds_of(type))
        return true;
    const Type *values = type_join_values(table, object);
    for (uint32_t index = 0; index < type_member_count(values); index++) {
        if (!is_primitive(type_member(values, index)) && !has_member(type, type_member(values, index)))
            return true;
    }
    return false;
}

// TypeScript wants an index signature to cover the named fields too. `object` does so without repeating them.
static void print_index_type(Printer *printer, FoldedType folded, int depth)
{
    TypeTable *table = &printer->profile->types;
    const Type *object = folded.type;
    const Type *type = object->element;
    uint32_t kinds = kinds_of(type);
    if (folded.required->part_count < object->part_count)
        type = type_join(table, type, type_of_kind(table, TYPE_UNDEFINED));
    for (uint32_t field = 0; field < object->part_count && !object->truncated; field++) {
        const Type *value = object->parts[field].type;
        kinds |= kinds_of(value);
        for (uint32_t index = 0; index < type_member_count(value); index++) {
            if (is_primitive(type_member(value, index)))
                type = type_join(table, type, type_member(value, index));
        }
    }
    bool is_unknown = object->truncated || (kinds & KIND_BIT(TYPE_ACCESSOR));
    bool needs_object = !is_unknown && has_other_objects(table, object, type, kinds);
    UnionText text = {printer->out};
    union_text_next(&text);
    text.last.binding = print_type(printer, is_unknown ? NULL : type, depth);
    if (needs_object) {
        union_text_next(&text);
        print(printer, "object");
    }
    union_text_finish(&text);
}

static void print_object(Printer *printer, FoldedType folded, int depth)
{
    const Type *object = folded.type;
    if (depth <= 0 || (!object->part_count && (object->truncated || !object->element))) {
        print(printer, object->part_count || type_is_open(object) ? "object" : "{}");
        return;
    }
    CLEANUP(memory_release) TypePart *fields = type_fields_in_order(object);
    uint32_t shown = MINIMUM(object->part_count, printer->detail.fields);
    for (uint32_t index = 0; index < shown && !is_over(printer); index++) {
        print(printer, index ? "; " : "{ ");
        type_text_append_key(printer->out, fields[index].name);
        print(printer,
              object == folded.required || type_find_field(folded.required, fields[index].name) ? ": " : "?: ");
        print_type(printer, fields[index].type, depth - 1);
    }
    if (type_is_open(object) && !is_over(printer)) {
        print(printer, shown ? "; [key: string]: " : "{ [key: string]: ");
        print_index_type(printer, folded, depth - 1);
    }
    if (shown < object->part_count)
        buffer_format(printer->out, "; /* %u more */", object->part_count - shown);
    print(printer, " }");
}

static void print_array(Printer *printer, const Type *array, int depth)
{
    if (array->part_count) {
        for (uint32_t index = 0; index < array->part_count; index++) {
            print(printer, index ? ", " : "[");
            print_type(printer, array->parts[index].type, depth);
        }
        print(printer, "]");
        return;
    }
    size_t start = printer->out->size;
    type_text_enclose(printer->out, start, print_type(printer, array->element, depth), BINDS_TIGHTLY);
    print(printer, "[]");
}

static const Type *sampled_argument(TypeTable *table, const ProfileFunction *function, uint32_t argument)
{
    const Type *type = NULL;
    VECTOR_FOR_EACH (sample, &function->samples)
        type = type_join(table, type, sample_argument(table, sample, argument));
    return type;
}

typedef struct {
    const ProfileSite *site;
    const Type *type;
    bool optional;
} Parameter;

typedef VECTOR(Parameter) Parameters;

// One for each argument. A destructured argument has no site of its own, so whole calls give its type.
static void collect_parameters(Profile *profile, const ProfileFunction *function, Parameters *parameters)
{
    VECTOR_FOR_EACH (site, &function->sites) {
        if (site->kind != PROFILE_SITE_PARAMETER)
            continue;
        if (site->destructured && parameters->count && VECTOR_LAST(parameters).site->argument == site->argument)
            continue;
        const Type *type = site->destructured ? sampled_argument(&profile->types, function, site->argument)
                                              : profile_site_type(profile, site);
        VECTOR_PUSH(parameters, (Parameter){site, type});
    }
    for (size_t index = parameters->count; index-- > 0;) {
        Parameter *parameter = &parameters->items[index];
        if (parameter->site->rest)
            continue;
        if (!(kinds_of(parameter->type) & KIND_BIT(TYPE_UNDEFINED)) &&
            (parameter->site->destructured || !parameter->site->defaulted))
            break;
        parameter->optional = true;
        parameter->type = type_without(&profile->types, parameter->type, KIND_BIT(TYPE_UNDEFINED)) ?: parameter->type;
    }
}

static void print_parameters(Printer *printer, const ProfileFunction *function, int depth)
{
    Parameters parameters = {0};
    collect_parameters(printer->profile, function, &parameters);
    print(printer, "(");
    VECTOR_FOR_EACH (parameter, &parameters) {
        const ProfileSite *site = parameter->site;
        print(printer, parameter == parameters.items ? "" : ", ");
        if (site->destructured || !site->name)
            buffer_format(printer->out, "arg%u", site->argument);
        else
            buffer_format(printer->out, "%s%s", site->rest ? "..." : "", site->name);
        print(printer, parameter->optional ? "?: " : ": ");
        print_type(printer, parameter->type, depth);
    }
    print(printer, ")");
    VECTOR_FREE(&parameters);
}

// What a function or a promise gives, where `undefined` alone reads `void`.
static TypeBinding print_outcome(Printer *printer, const Type *type, int depth)
{
    if (!type || type->kind != TYPE_UNDEFINED)
        return print_type(printer, type, depth);
    print(printer, "void");
    return BINDS_TIGHTLY;
}

static TypeBinding print_result(Printer *printer, const ProfileFunction *function, int depth)
{
    Profile *profile = printer->profile;
    const Type *result = profile_sites_type(profile, function, PROFILE_SITE_RETURN);
    if (function->async)
        result = type_awaited(&profile->types, result);
    if (function->generator) {
        print(printer, function->async ? "AsyncGenerator<" : "Generator<");
        const Type *yielded = profile_sites_type(profile, function, PROFILE_SITE_YIELD);
        print_type(printer, function->async ? type_awaited(&profile->types, yielded) : yielded, depth);
        print(printer, ", ");
    } else if (function->async) {
        print(printer, "Promise<");
    }
    TypeBinding binding = print_outcome(printer, result, depth);
    if (!function->generator && !function->async)
        return binding;
    print(printer, ">");
    return BINDS_TIGHTLY;
}

static void print_signature(Printer *printer, const ProfileFunction *function, int depth)
{
    bool constructs = function->kind == PROFILE_FUNCTION_CONSTRUCTOR;
    print(printer, constructs ? "new " : "");
    print_parameters(printer, function, depth);
    print(printer, " => ");
    if (constructs)
        print(printer, *function->name ? function->name : "object");
    else
        print_result(printer, function, depth);
}

// The function whose signature stands for `type` at this depth, or NULL.
static const ProfileFunction *observed_function(const Printer *printer, const Type *type, int depth)
{
    if (type->kind != TYPE_FUNCTION || depth <= 0)
        return NULL;
    const ProfileFunction *function = profile_function_at(printer->profile, type->place);
    return function && function->sites.count ? function : NULL;
}

// A generator's key is the function that made it. With several, it has no type arguments.
static const ProfileFunction *observed_generator(const Printer *printer, const Type *type, int depth)
{
    const ProfileFunction *function = type->key && !type->element ? observed_function(printer, type->key, depth) : NULL;
    return function && function->generator ? function : NULL;
}

static TypeBinding print_builtin(Printer *printer, const BuiltinSpelling *spelling, const Type *instance, int depth)
{
    print(printer, spelling->is_value ? "typeof " : "");
    print(printer, spelling->name);
    unsigned count = builtin_argument_count(spelling);
    for (unsigned index = 0; index < count; index++) {
        const Type *seen = builtin_argument_type(spelling->arguments[index], instance);
        print(printer, index ? ", " : "<");
        if (seen)
            print_type(printer, seen, depth);
        else
            print(printer, spelling->arguments[index]->unseen);
    }
    print(printer, count ? ">" : "");
    return spelling->is_value ? BINDS_AS_UNION : BINDS_TIGHTLY;
}

static TypeBinding print_class(Printer *printer, const Type *type, int depth)
{
    const TypeClass *class = type->class;
    while (class && !*class->name)
        class = class->base;
    if (!class || !printer->detail.classes) {
        print(printer, type->kind == TYPE_CONSTRUCTOR ? "Function" : "object");
        return BINDS_TIGHTLY;
    }
    if (type->kind == TYPE_CONSTRUCTOR) {
        buffer_format(printer->out, "typeof %s", class->name);
        return BINDS_AS_UNION;
    }
    const BuiltinSpelling *builtin = builtin_spelling(printer->profile, class);
    if (builtin)
        return print_builtin(printer, builtin, type, depth);
    const ProfileFunction *generator = observed_generator(printer, type, depth);
    if (generator)
        return print_result(printer, generator, depth - 1);
    print(printer, class->name);
    return BINDS_TIGHTLY;
}

static void print_container(Printer *printer, const Type *type, int depth)
{
    if (depth < 0) {
        print(printer, "object");
    } else if (type->kind == TYPE_ARRAY) {
        print_array(printer, type, depth);
    } else if (type->kind == TYPE_MAP) {
        print(printer, "Map<");
        print_type(printer, type->key, depth);
        print_generic(printer, ", ", type->element, depth);
    } else if (type->kind == TYPE_RECORD) {
        print_generic(printer, "Record<string, ", type->element, depth);
    } else if (type->kind == TYPE_SET) {
        print_generic(printer, "Set<", type->element, depth);
    } else {
        print(printer, "Promise<");
        print_outcome(printer, type->element, depth);
        print(printer, ">");
    }
}

static TypeBinding print_member(Printer *printer, FoldedType member, int depth)
{
    const Type *type = member.type;
    const ProfileFunction *function = NULL;
    switch (type->kind) {
    case TYPE_INSTANCE:
    case TYPE_CONSTRUCTOR:
        return print_class(printer, type, depth);
    case TYPE_OBJECT:
        print_object(printer, member, depth);
        break;
    case TYPE_RECURSIVE:
        type_text_append_recursive_name(printer->out, type);
        break;
    case TYPE_RECORD:
    case TYPE_ARRAY:
    case TYPE_MAP:
    case TYPE_SET:
    case TYPE_PROMISE:
        print_container(printer, type, depth);
        break;
    case TYPE_FUNCTION:
        function = observed_function(printer, type, depth);
        if (function) {
            print_signature(printer, function, MINIMUM(depth - 1, 1));
            return BINDS_AS_FUNCTION;
        }
        print(printer, "Function");
        break;
    case TYPE_ACCESSOR:
        function = type->getter ? observed_function(printer, type->getter, depth) : NULL;
        if (function)
            return print_result(printer, function, depth - 1);
        print(printer, "unknown");
        break;
    default:
        print(printer, type_kind_names[type->kind]);
    }
    return BINDS_TIGHTLY;
}

static TypeBinding print_type(Printer *printer, const Type *type, int depth)
{
    if (!type || is_over(printer)) {
        print(printer, "unknown");
        return BINDS_TIGHTLY;
    }
    if (type->kind != TYPE_UNION)
        return print_member(printer, (FoldedType){type, type}, depth);
    UnionText text = {printer->out};
    for (const FoldedType *member = type_fold(&printer->profile->types, type); member->type; member++) {
        union_text_next(&text);
        if (is_over(printer))
            break;
        text.last.binding = print_member(printer, *member, depth);
    }
    return union_text_finish(&text);
}

// Prints the function's signature if there is a function, and otherwise the type.
static void print_within(Buffer *out, Profile *profile, const ProfileFunction *function, const Type *type, size_t limit)
{
    size_t start = out->size;
    for (size_t index = 0; index < COUNT_OF(details); index++) {
        bool is_last = index + 1 == COUNT_OF(details);
        Printer printer = {out, profile, details[index], is_last ? SIZE_MAX : start + limit};
        out->size = start;
        if (function)
            print_signature(&printer, function, printer.detail.depth);
        else
            print_type(&printer, type, printer.detail.depth);
        if (!is_over(&printer))
            return;
    }
}

void type_text_append(Buffer *out, Profile *profile, const Type *type, size_t limit)
{
    print_within(out, profile, NULL, type, limit);
}

void type_text_append_signature(Buffer *out, Profile *profile, const ProfileFunction *function, size_t limit)
{
    print_within(out, profile, function, NULL, limit);
}
