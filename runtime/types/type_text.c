#include "runtime/types/type_text.h"

#include <ctype.h>

#include "runtime/base/lossless.h"
#include "runtime/base/unicode.h"
#include "runtime/types/builtin_text.h"
#include "runtime/types/type_fold.h"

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

static void print_type(Printer *printer, const Type *type, int depth);

static void print(Printer *printer, const char *text)
{
    buffer_append_string(printer->out, text);
}

static bool is_over(const Printer *printer)
{
    return printer->out->size > printer->end;
}

static bool is_identifier(const char *name)
{
    const char *at = name;
    while (isalnum((uint8_t)*at) || *at == '_' || *at == '$')
        at++;
    return !*at && *name && !isdigit((uint8_t)*name);
}

void type_text_append_quoted(Buffer *out, const char *string)
{
    CLEANUP(text_free) Text text = lossless_decode(string);
    buffer_append_byte(out, '"');
    for (uint32_t index = 0; index < text.length; index++) {
        uint16_t unit = text_at(text, index);
        if (unit == '"' || unit == '\\' || (unit == '/' && index && text_at(text, index - 1) == '*'))
            buffer_format(out, "\\%c", unit);
        else if (unit == '\n')
            buffer_append_string(out, "\\n");
        else if ((unit >= ' ' && unit < 0x7F) ||
                 (unit > 0x7F && unicode_is_identifier_continue(unit) && (unit | 1) != 0x200D))
            buffer_append_text(out, text_slice(text, index, index + 1));
        else
            buffer_format(out, "\\u%04x", unit);
    }
    buffer_append_byte(out, '"');
}

void type_text_append_key(Buffer *out, const char *key)
{
    if (is_identifier(key))
        buffer_append_string(out, key);
    else
        type_text_append_quoted(out, key);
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

// TypeScript wants an index signature to cover the named fields too. `object` does so without repeating them.
static void print_index_type(Printer *printer, FoldedType folded, int depth)
{
    TypeTable *table = &printer->profile->types;
    const Type *object = folded.type;
    const Type *type = object->element;
    bool is_unknown = object->truncated;
    bool needs_object = false;
    if (folded.required->part_count < object->part_count)
        type = type_join(table, type, type_of_kind(table, TYPE_UNDEFINED));
    const Type *values = type_join_values(table, object);
    for (uint32_t index = 0; index < type_member_count(values); index++) {
        const Type *member = type_member(values, index);
        if (member->kind == TYPE_ACCESSOR)
            is_unknown = true;
        else if (member->kind < TYPE_INSTANCE || member->kind >= TYPE_NULL)
            type = type_join(table, type, member);
        else
            needs_object |= !has_member(type, member);
    }
    bool is_signature = !is_unknown && needs_object && type && type->kind == TYPE_FUNCTION;
    print(printer, is_signature ? "(" : "");
    print_type(printer, is_unknown ? NULL : type, depth);
    print(printer, is_signature ? ")" : "");
    print(printer, needs_object && !is_unknown ? " | object" : "");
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

// Returns whether what it printed needs parentheses before `[]`.
static bool print_union(Printer *printer, const Type *type, int depth);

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
    Buffer *out = printer->out;
    size_t start = out->size;
    print(printer, "(");
    if (print_union(printer, array->element, depth)) {
        print(printer, ")");
    } else {
        out->size--;
        memmove(out->bytes + start, out->bytes + start + 1, out->size - start);
    }
    print(printer, "[]");
}

static const Type *without_kind(TypeTable *table, const Type *type, TypeKind kind)
{
    const Type *rest = NULL;
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (type_member(type, index)->kind != kind)
            rest = type_join(table, rest, type_member(type, index));
    }
    return rest;
}

// Undefined is the last member of a union.
static bool has_undefined(const Type *type)
{
    return type && type_member(type, type_member_count(type) - 1)->kind == TYPE_UNDEFINED;
}

static const Type *sampled_argument(TypeTable *table, const ProfileFunction *function, uint32_t argument)
{
    const Type *type = NULL;
    VECTOR_FOR_EACH (sample, &function->samples) {
        const Type *given = argument < sample->arguments->part_count ? sample->arguments->parts[argument].type
                                                                     : type_of_kind(table, TYPE_UNDEFINED);
        type = type_join(table, type, given);
    }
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
        if (!has_undefined(parameter->type) && (parameter->site->destructured || !parameter->site->defaulted))
            break;
        parameter->optional = true;
        parameter->type = without_kind(&profile->types, parameter->type, TYPE_UNDEFINED) ?: parameter->type;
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

static const Type *awaited(TypeTable *table, const Type *type)
{
    const Type *result = without_kind(table, type, TYPE_PROMISE);
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (type_member(type, index)->kind == TYPE_PROMISE)
            result = type_join(table, result, type_member(type, index)->element);
    }
    return result;
}

static void print_result(Printer *printer, const ProfileFunction *function, int depth)
{
    Profile *profile = printer->profile;
    const Type *result = profile_sites_type(profile, function, PROFILE_SITE_RETURN);
    if (function->async)
        result = awaited(&profile->types, result);
    if (function->generator) {
        print(printer, function->async ? "AsyncGenerator<" : "Generator<");
        const Type *yielded = profile_sites_type(profile, function, PROFILE_SITE_YIELD);
        print_type(printer, function->async ? awaited(&profile->types, yielded) : yielded, depth);
        print(printer, ", ");
    } else if (function->async) {
        print(printer, "Promise<");
    }
    if (result && result->kind == TYPE_UNDEFINED)
        print(printer, "void");
    else
        print_type(printer, result, depth);
    print(printer, function->generator || function->async ? ">" : "");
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

// See builtin_instance_text.
static void print_builtin(Printer *printer, const char *text, const Type *type, int depth)
{
    for (const char *at = text; *at; at++) {
        if (*at != '%') {
            buffer_append_byte(printer->out, *at);
            continue;
        }
        const Type *argument = tolower(*++at) == 'k' ? type->key : type->element;
        if (!argument && isupper(*at))
            print(printer, "object");
        else
            print_type(printer, argument, depth);
    }
}

static void print_class(Printer *printer, const Type *type, int depth)
{
    const TypeClass *class = type->class;
    while (class && !*class->name)
        class = class->base;
    const char *builtin = class && type->kind == TYPE_INSTANCE ? builtin_instance_text(printer->profile, class) : NULL;
    const ProfileFunction *generator = observed_generator(printer, type, depth);
    if (!class || !printer->detail.classes)
        print(printer, type->kind == TYPE_CONSTRUCTOR ? "Function" : "object");
    else if (builtin)
        print_builtin(printer, builtin, type, depth);
    else if (generator)
        print_result(printer, generator, depth - 1);
    else
        buffer_format(printer->out, "%s%s", type->kind == TYPE_CONSTRUCTOR ? "typeof " : "", class->name);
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
    } else {
        print_generic(printer, type->kind == TYPE_SET ? "Set<" : "Promise<", type->element, depth);
    }
}

static void print_accessor(Printer *printer, const Type *accessor, int depth)
{
    const ProfileFunction *getter = accessor->getter ? observed_function(printer, accessor->getter, depth) : NULL;
    if (getter)
        print_result(printer, getter, depth - 1);
    else
        print(printer, "unknown");
}

static void print_member(Printer *printer, FoldedType member, int depth)
{
    const Type *type = member.type;
    switch (type->kind) {
    case TYPE_INSTANCE:
    case TYPE_CONSTRUCTOR:
        print_class(printer, type, depth);
        break;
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
        print(printer, "Function");
        break;
    case TYPE_ACCESSOR:
        print_accessor(printer, type, depth);
        break;
    default:
        print(printer, type_kind_names[type->kind]);
    }
}

typedef struct {
    size_t start;
    size_t size;
    bool is_signature;
} PrintedMember;

typedef VECTOR(PrintedMember) PrintedMembers;

static PrintedMember print_alone(Printer *printer, FoldedType member, int depth)
{
    Buffer *out = printer->out;
    const ProfileFunction *function = observed_function(printer, member.type, depth);
    size_t start = out->size;
    if (function)
        print_signature(printer, function, MINIMUM(depth - 1, 1));
    else
        print_member(printer, member, depth);
    return (PrintedMember){start, out->size - start, function != NULL};
}

static bool needs_parentheses(const Buffer *out, PrintedMember text)
{
    return text.is_signature ||
           (text.size > strlen("typeof ") && !memcmp(out->bytes + text.start, "typeof ", strlen("typeof ")));
}

// Prints a member into the printer's buffer, unless an earlier one reads the same.
static void print_distinct(Printer *printer, FoldedType member, int depth, PrintedMembers *printed)
{
    Buffer *out = printer->out;
    PrintedMember text = print_alone(printer, member, depth);
    size_t start = text.start;
    VECTOR_FOR_EACH (earlier, printed) {
        if (earlier->size == text.size && !memcmp(out->bytes + earlier->start, out->bytes + start, text.size)) {
            out->size = start;
            return;
        }
    }
    VECTOR_PUSH(printed, text);
}

// Puts bars between the members, and parentheses around signatures.
static void separate_members(Buffer *out, const PrintedMembers *printed)
{
    size_t start = printed->items[0].start;
    CLEANUP(memory_release) char *texts = memory_copy(out->bytes + start, out->size - start);
    out->size = start;
    VECTOR_FOR_EACH (member, printed) {
        buffer_append_string(out, member == printed->items ? "" : " | ");
        buffer_append(out, "(", member->is_signature);
        buffer_append(out, texts + member->start - start, member->size);
        buffer_append(out, ")", member->is_signature);
    }
}

static bool print_union(Printer *printer, const Type *type, int depth)
{
    if (!type || is_over(printer)) {
        print(printer, "unknown");
        return false;
    }
    if (type->kind != TYPE_UNION && type->kind != TYPE_RECORD)
        return needs_parentheses(printer->out, print_alone(printer, (FoldedType){type, type}, depth));
    PrintedMembers printed = {0};
    for (const FoldedType *member = type_fold(&printer->profile->types, type); member->type && !is_over(printer);
         member++)
        print_distinct(printer, *member, depth, &printed);
    if (printed.count > 1)
        separate_members(printer->out, &printed);
    bool is_compound = printed.count > 1 || (printed.count && needs_parentheses(printer->out, printed.items[0]));
    VECTOR_FREE(&printed);
    return is_compound;
}

static void print_type(Printer *printer, const Type *type, int depth)
{
    print_union(printer, type, depth);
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
