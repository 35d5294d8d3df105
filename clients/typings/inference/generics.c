// generics.c: finds type parameters in a function's whole calls.
//
// A position is a parameter or the result, or up to two steps inside it. An input position becomes a type parameter if
// a position of the result held its type in every call, and those types differed from call to call.
#include "clients/typings/evidence/evidence.h"
#include "clients/typings/inference/signature.h"

enum { RESULT = UINT32_MAX, POSITION_LIMIT = 64, FAMILIES_TO_BE_SURE = 3 };

typedef enum {
    STEP_NONE,
    STEP_ELEMENT,
    STEP_KEY,
    STEP_ITEM,
    STEP_FIELD,
    STEP_CALLBACK_RESULT,
    STEP_CALLBACK_ARGUMENT,
} Step;

typedef struct Position {
    struct Position *outer; // NULL for a parameter or the result itself.
    Step step;
    uint32_t index;  // A Box, an item of a tuple, or a callback's argument.
    const char *key; // A field's.
    Form *form;
    Structure *structure; // That has the field.
    uint32_t root;        // A parameter, or RESULT.
    bool is_taken;
} Position;

typedef struct {
    Inference *inference;
    Signature *signature;
    Callee callee;
    Position positions[2 * POSITION_LIMIT]; // Outer ones first. The second half is kept for the result.
    size_t count;
} Search;

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `position`.
#define FOR_EACH_POSITION(position, search) \
    for (Position *position = (search)->positions; (position) < (search)->positions + (search)->count; (position)++)

static void add_position(Search *search, Position position)
{
    position.root = position.outer ? position.outer->root : position.root;
    if (search->count < (position.root == RESULT ? COUNT_OF(search->positions) : POSITION_LIMIT))
        search->positions[search->count++] = position;
}

static void add_callback_positions(Search *search, Position *outer)
{
    // Its own copy, since a type parameter may be written into it.
    Signature *callback = outer->form->signature = signature_of_callbacks(search->inference, outer->form);
    add_position(search, (Position){outer, STEP_CALLBACK_RESULT, .form = callback->result});
    for (uint32_t index = 0; index < callback->parameters.count; index++)
        add_position(search,
                     (Position){outer, STEP_CALLBACK_ARGUMENT, index, .form = callback->parameters.items[index].form});
}

static void add_inner_positions(Search *search, Position *outer)
{
    Form *form = outer->form;
    for (uint32_t index = 0; index < form->tuple.count; index++)
        add_position(search, (Position){outer, STEP_ITEM, index, .form = form->tuple.items[index]});
    for (Box box = 0; box < BOX_COUNT; box++) {
        if (form->elements[box])
            add_position(search, (Position){outer, STEP_ELEMENT, box, .form = form->elements[box]});
    }
    if (form->key)
        add_position(search, (Position){outer, STEP_KEY, BOX_MAP, .form = form->key});
    Structure *structure = form->structures.count == 1 ? form->structures.items[0] : NULL;
    for (size_t index = 0;
         structure && !structure->needs_name && index < MINIMUM(structure->fields.count, POSITION_LIMIT); index++) {
        const Field *field = structure->fields.items[index];
        add_position(search, (Position){outer, STEP_FIELD, .key = field->name, field->form, structure});
    }
    if (outer->root != RESULT && !outer->outer && form->callees.count && form->level == 1)
        add_callback_positions(search, outer);
}

// Two steps are for containers, as in `T[][]` and `Promise<T[]>`.
static void add_positions(Search *search, uint32_t root, Form *form)
{
    size_t first = search->count;
    add_position(search, (Position){.form = form, .root = root});
    for (size_t index = first; index < search->count; index++) {
        Position *position = &search->positions[index];
        bool is_contained = position->step != STEP_FIELD && position->step != STEP_KEY;
        if (!position->outer || (is_contained && !position->outer->outer))
            add_inner_positions(search, position);
    }
}

static const Type *item_of(const Type *array, uint32_t index)
{
    if (array->kind != TYPE_ARRAY)
        return NULL;
    return index < array->part_count ? array->parts[index].type : array->element;
}

static const Type *step_into(const Search *search, const Position *position, const Type *member)
{
    const Project *project = search->inference->project;
    if (position->step == STEP_ITEM)
        return item_of(member, position->index);
    if (position->step == STEP_ELEMENT && position->index == BOX_RECORD && member->kind == TYPE_OBJECT)
        return type_join_values(inference_types(search->inference), member);
    if (position->step == STEP_ELEMENT || position->step == STEP_KEY) {
        if (box_of_kind(member->kind) != position->index)
            return NULL;
        return position->step == STEP_KEY ? member->key : member->element;
    }
    if (position->step == STEP_FIELD) {
        const TypePart *field = member->kind == TYPE_OBJECT ? type_find_field(member, position->key) : NULL;
        return field ? field->type : NULL;
    }
    const ProfileFunction *callback =
        member->kind == TYPE_FUNCTION ? project_callee(project, member->place).recorded : NULL;
    if (position->step == STEP_CALLBACK_ARGUMENT)
        return evidence_of_argument(project->profile, callback, position->index);
    return evidence_of_call(project->profile, callback,
                            evidence_of_output(project->profile, callback, PROFILE_SITE_RETURN));
}

static const Type *type_at(const Search *search, const Position *position, const ProfileSample *sample)
{
    TypeTable *table = inference_types(search->inference);
    const Type *type = NULL;
    if (position->outer) {
        const Type *outer = type_at(search, position->outer, sample);
        for (uint32_t index = 0; index < type_member_count(outer); index++)
            type = type_join(table, type, step_into(search, position, type_member(outer, index)));
        return type;
    }
    if (position->root == RESULT && search->callee.recorded->generator)
        return evidence_of_output(search->inference->project->profile, search->callee.recorded, PROFILE_SITE_YIELD);
    if (position->root == RESULT)
        return evidence_of_call(search->inference->project->profile, search->callee.recorded, sample->result);
    if (!search->signature->parameters.items[position->root].is_rest)
        return sample_argument(table, sample, position->root);
    for (uint32_t index = position->root; index < sample->arguments->part_count; index++)
        type = type_join(table, type, sample->arguments->parts[index].type);
    return type;
}

static bool covers(const Type *source, const Type *type)
{
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        const Type *member = type_member(type, index);
        if (!(KIND_BIT(member->kind) & NULLISH_KINDS) && !type_has_like(source, member))
            return false;
    }
    return true;
}

typedef struct {
    size_t families; // How many unlike types it had. Zero if it did not follow.
    uint32_t extra;  // Null or undefined that came from elsewhere.
} Following;

static bool is_given_to_callback(const Position *position)
{
    return position && (position->step == STEP_CALLBACK_ARGUMENT || is_given_to_callback(position->outer));
}

static Following follow(const Search *search, const Position *source, const Position *position)
{
    CLEANUP(hash_map_free) HashMap families = {0};
    Following following = {0};
    // What a generator yielded is known only for all its calls together.
    bool is_yield = position->root == RESULT && search->callee.recorded->generator;
    const Type *all_given = NULL;
    const Type *type = NULL;
    VECTOR_FOR_EACH (sample, &search->callee.recorded->samples) {
        if (sample->threw)
            continue;
        const Type *given = type_at(search, source, sample);
        type = type_at(search, position, sample);
        // One callback may serve calls of several types, and then it has seen them all.
        if (!covers(given, type) && !((is_yield || is_given_to_callback(position)) && covers(type, given)))
            return (Following){0};
        all_given = is_yield ? type_join(inference_types(search->inference), all_given, given) : NULL;
        following.extra |= kinds_of(type) & ~kinds_of(given) & NULLISH_KINDS;
        if (type_family(type) && type_family(given))
            hash_map_insert(&families, type_family(given));
    }
    following.families = !is_yield || covers(all_given, type) ? families.count : 0;
    return following;
}

static bool lies_within(const Position *position, const Position *outer)
{
    while (position && position != outer)
        position = position->outer;
    return position;
}

static void substitute(Search *search, Position *position, const char *variable, uint32_t extra)
{
    if (position->root != RESULT && !position->outer && search->signature->parameters.items[position->root].is_optional)
        extra &= ~KIND_BIT(TYPE_UNDEFINED);
    FOR_EACH_POSITION(other, search)
    {
        // An array is written by its items or by its element, not both.
        bool is_rival = other->outer == position->outer && other->step != position->step &&
                        (other->step == STEP_ITEM || position->step == STEP_ITEM);
        other->is_taken |= lies_within(other, position) || lies_within(position, other) || is_rival;
    }
    if (position->step == STEP_ELEMENT)
        position->outer->form->tuple.count = 0;
    *position->form = *form_of_word(search->inference, (Word){variable});
    position->form->kinds = extra;
    if (position->structure)
        position->structure->has_variable = true;
}

static bool is_input(const Position *position)
{
    return position->root != RESULT && !is_given_to_callback(position);
}

static bool result_follows(Search *search, const Position *source)
{
    // `x + x` gives back the type that it got, for strings and numbers alone.
    size_t needed = search->callee.source->computes ? FAMILIES_TO_BE_SURE : 2;
    FOR_EACH_POSITION(position, search)
    {
        if (position->root == RESULT && !position->is_taken && follow(search, source, position).families >= needed)
            return true;
    }
    return false;
}

// As in `map`: what the result follows is another type parameter, and this one only reaches a callback.
static bool callback_follows(Search *search, const Position *source)
{
    FOR_EACH_POSITION(position, search)
    {
        if (position->step == STEP_CALLBACK_ARGUMENT && !position->is_taken && position->root != source->root &&
            follow(search, source, position).families >= 2)
            return true;
    }
    return false;
}

static void bind_variable(Search *search, Position *source, const char *variable)
{
    LIST_PUSH(&search->inference->arena, &search->signature->variables, variable);
    substitute(search, source, variable, 0);
    FOR_EACH_POSITION(position, search)
    {
        Following following = position->is_taken ? (Following){0} : follow(search, source, position);
        if (following.families >= 2)
            substitute(search, position, variable, following.extra);
    }
}

bool signature_generalize(Inference *inference, Signature *signature, Callee callee)
{
    static const char *const variables[] = {"T", "U", "V", "W"};
    if (callee.recorded->samples.count < 2 || callee.recorded->generator != callee.source->tree->record->is_generator)
        return false;
    Search search = {inference, signature, callee};
    for (uint32_t index = 0; index < signature->parameters.count; index++)
        add_positions(&search, index, signature->parameters.items[index].form);
    // A generator's result is the word `Generator<Y, R, N>`.
    add_positions(&search, RESULT,
                  callee.recorded->generator ? signature->result->words.items->arguments.items[0] : signature->result);
    FOR_EACH_POSITION(source, &search)
    {
        if (is_input(source) && !source->is_taken && signature->variables.count < COUNT_OF(variables) &&
            (result_follows(&search, source) || callback_follows(&search, source)))
            bind_variable(&search, source, variables[signature->variables.count]);
    }
    return signature->variables.count;
}
