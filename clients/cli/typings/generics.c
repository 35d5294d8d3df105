// generics.c: finds type parameters in a function's whole calls.
//
// A position is a parameter or the result, or one step inside it. An input position becomes a type parameter if a
// position of the result held its type in every call, and those types differed from call to call.
#include "clients/cli/typings/evidence.h"
#include "clients/cli/typings/signature.h"

enum { RESULT = UINT32_MAX, POSITION_LIMIT = 64, FAMILIES_TO_BE_SURE = 3 };

typedef enum { STEP_NONE, STEP_ELEMENT, STEP_KEY, STEP_FIELD, STEP_CALLBACK_RESULT, STEP_CALLBACK_ARGUMENT } Step;

typedef struct {
    uint32_t root; // A parameter, or RESULT.
    Step step;
    uint32_t index;  // A Box, or a callback's argument.
    const char *key; // A field's.
    Form *form;
    Structure *structure; // That has the field.
    bool is_taken;
} Position;

typedef struct {
    Inference *inference;
    Signature *signature;
    Callee callee;
    ARENA_LIST(Position) positions;
} Search;

static void add_position(Search *search, Position position)
{
    if (search->positions.count < POSITION_LIMIT || position.root == RESULT)
        LIST_PUSH(&search->inference->arena, &search->positions, position);
}

static void add_callback_positions(Search *search, uint32_t root, Form *form)
{
    // Its own copy, since a type parameter may be written into it.
    Signature *callback = form->signature = signature_of_callbacks(search->inference, form);
    add_position(search, (Position){root, STEP_CALLBACK_RESULT, .form = callback->result});
    for (uint32_t index = 0; index < callback->parameters.count; index++)
        add_position(search,
                     (Position){root, STEP_CALLBACK_ARGUMENT, index, .form = callback->parameters.items[index].form});
}

static void add_positions(Search *search, uint32_t root, Form *form)
{
    add_position(search, (Position){root, STEP_NONE, .form = form});
    for (Box box = 0; box < BOX_COUNT; box++) {
        if (form->elements[box])
            add_position(search, (Position){root, STEP_ELEMENT, box, .form = form->elements[box]});
    }
    if (form->key)
        add_position(search, (Position){root, STEP_KEY, BOX_MAP, .form = form->key});
    Structure *structure = form->structures.count == 1 ? form->structures.items[0] : NULL;
    for (size_t index = 0;
         structure && !structure->needs_name && index < MINIMUM(structure->fields.count, POSITION_LIMIT); index++) {
        const Field *field = structure->fields.items[index];
        add_position(search, (Position){root, STEP_FIELD, .key = field->name, field->form, structure});
    }
    if (root != RESULT && form->callees.count && form->level == 1)
        add_callback_positions(search, root, form);
}

static const Type *step_into(const Search *search, const Position *position, const Type *member)
{
    const Project *project = search->inference->project;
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
    const Type *root = NULL;
    if (position->root == RESULT)
        root = evidence_of_call(search->inference->project->profile, search->callee.recorded, sample->result);
    else if (!search->signature->parameters.items[position->root].is_rest)
        root = sample_argument(table, sample, position->root);
    else
        for (uint32_t index = position->root; index < sample->arguments->part_count; index++)
            root = type_join(table, root, sample->arguments->parts[index].type);
    if (position->step == STEP_NONE)
        return root;
    const Type *inner = NULL;
    for (uint32_t index = 0; index < type_member_count(root); index++)
        inner = type_join(table, inner, step_into(search, position, type_member(root, index)));
    return inner;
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

static Following follow(const Search *search, const Position *source, const Position *position)
{
    CLEANUP(hash_map_free) HashMap families = {0};
    Following following = {0};
    VECTOR_FOR_EACH (sample, &search->callee.recorded->samples) {
        if (sample->threw)
            continue;
        const Type *given = type_at(search, source, sample);
        const Type *type = type_at(search, position, sample);
        // One callback may serve calls of several types, and then it has seen them all.
        if (!covers(given, type) && !(position->step == STEP_CALLBACK_ARGUMENT && covers(type, given)))
            return (Following){0};
        following.extra |= kinds_of(type) & ~kinds_of(given) & NULLISH_KINDS;
        if (type_family(type) && type_family(given))
            hash_map_insert(&families, type_family(given));
    }
    following.families = families.count;
    return following;
}

static void substitute(Search *search, Position *position, const char *variable, uint32_t extra)
{
    if (position->root != RESULT && position->step == STEP_NONE &&
        search->signature->parameters.items[position->root].is_optional)
        extra &= ~KIND_BIT(TYPE_UNDEFINED);
    VECTOR_FOR_EACH (other, &search->positions) {
        other->is_taken |= other->root == position->root && (other->step == STEP_NONE || position->step == STEP_NONE);
        if (other->root == position->root && other->step == STEP_NONE && position->step == STEP_ELEMENT)
            other->form->tuple.count = 0;
    }
    *position->form = *form_of_word(search->inference, (Word){variable});
    position->form->kinds = extra;
    position->is_taken = true;
    if (position->structure)
        position->structure->has_variable = true;
}

static bool is_input(const Position *position)
{
    return position->root != RESULT && position->step != STEP_CALLBACK_ARGUMENT;
}

static bool result_follows(const Search *search, const Position *source)
{
    // `x + x` gives back the type that it got, for strings and numbers alone.
    size_t needed = search->callee.source->computes ? FAMILIES_TO_BE_SURE : 2;
    VECTOR_FOR_EACH (position, &search->positions) {
        if (position->root == RESULT && !position->is_taken && follow(search, source, position).families >= needed)
            return true;
    }
    return false;
}

// As in `map`: what the result follows is another type parameter, and this one only reaches a callback.
static bool callback_follows(const Search *search, const Position *source)
{
    VECTOR_FOR_EACH (position, &search->positions) {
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
    VECTOR_FOR_EACH (position, &search->positions) {
        Following following = position->is_taken ? (Following){0} : follow(search, source, position);
        if (following.families >= 2)
            substitute(search, position, variable, following.extra);
    }
}

bool signature_generalize(Inference *inference, Signature *signature, Callee callee)
{
    static const char *const variables[] = {"T", "U", "V", "W"};
    if (callee.recorded->samples.count < 2)
        return false;
    Search search = {inference, signature, callee};
    for (uint32_t index = 0; index < signature->parameters.count; index++)
        add_positions(&search, index, signature->parameters.items[index].form);
    add_positions(&search, RESULT, signature->result);
    VECTOR_FOR_EACH (source, &search.positions) {
        if (is_input(source) && !source->is_taken && signature->variables.count < COUNT_OF(variables) &&
            (result_follows(&search, source) || callback_follows(&search, source)))
            bind_variable(&search, source, variables[signature->variables.count]);
    }
    return signature->variables.count;
}
