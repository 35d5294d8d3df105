// interface_names.c: which structures become interfaces, and what they are called.
#include "clients/typings/emitters/printer.h"
#include "clients/typings/emitters/spelling.h"
#include "runtime/base/pairing.h"

enum { SHORT_WORD = 2, SHORT_KEYS = 12, NAMESAKE_LIMIT = 16 };

Hint result_hint(Printer *printer, const char *function)
{
    function += strspn(function, "_");
    static const char *const makers[] = {"create", "make", "build", "get",  "find",
                                         "to",     "new",  "load",  "read", "parse"};
    for (size_t index = 0; index < COUNT_OF(makers); index++) {
        size_t length = strlen(makers[index]);
        if (strncmp(function, makers[index], length) == 0 && function[length] >= 'A' && function[length] <= 'Z')
            return (Hint){function + length, function, .is_result = true};
    }
    return (Hint){inference_format(&printer->inference, "%sResult", function), .is_weak = true, .is_result = true};
}

static const char *without_sigils(const char *word)
{
    return word + strspn(word, "_$#");
}

bool is_vague_word(const char *word)
{
    word = without_sigils(word);
    return strlen(word) <= SHORT_WORD ||
           is_among(word, "arg args arg1 arg2 arg3 obj object val value input other current Item");
}

// The word of its hint; or for a vague one, what its keys or its owner say.
static const char *word_for(Inference *inference, const StructureUse *use)
{
    const Structure *structure = use->structure;
    const char *word = without_sigils(use->hint.word);
    Field *const *fields = structure->fields.items;
    // A list is not called after its link.
    if (structure->is_recursive &&
        structure_find(inference, structure, type_table_name(inference_types(inference), word)))
        return "node";
    // What several functions return is not called after the first of them.
    bool is_vague = is_vague_word(word);
    if (structure->fields.count == 2 &&
        (is_vague || (use->hint.is_weak && use->has_many_owners && !structure->is_recursive))) {
        const char *keys =
            inference_format(inference, "%s %s", without_sigils(fields[0]->name), without_sigils(fields[1]->name));
        if (strlen(keys) <= SHORT_KEYS || !use->hint.owner)
            return keys;
    }
    if (!is_vague || !use->hint.owner)
        return word;
    return inference_format(inference, "%s %s", without_sigils(use->hint.owner),
                            strlen(word) <= 1 || strncmp(word, "arg", strlen("arg")) == 0 ? "argument" : word);
}

const char *printer_name_structure(Printer *printer, const StructureUse *use)
{
    Inference *inference = &printer->inference;
    const char *name = type_name_from(&inference->arena, use->structure->name ?: word_for(inference, use));
    // One letter could be hidden by a type parameter.
    bool is_free = !printer_is_taken(printer, name) && !global_origin(name).kind && name[1];
    if (!is_free && use->hint.owner && !use->structure->name) {
        const char *owner = type_name_from(&inference->arena, without_sigils(use->hint.owner));
        if (strcmp(owner, name) == 0)
            name = inference_format(inference, "%sData", name);
        else if (!strstr(name, owner))
            name = inference_format(inference, "%s%s", owner, name);
    }
    return printer_take_name(printer,
                             global_origin(name).kind || !name[1] ? inference_format(inference, "%sData", name) : name);
}

bool structure_deserves_name(const StructureUse *use)
{
    return !structure_is_small(use->structure) || (use->uses > 1 && use->structure->fields.count > 1);
}

// A tree's nodes are one type wherever they are seen. Other namesakes must require the same keys, and so must
// a result, unless it is small enough to be spelt out there.
static void merge_into(Printer *printer, StructureUse *narrow, StructureUse *wide)
{
    bool loses_keys = wide->structure->required_count != narrow->structure->required_count;
    bool may_lose_keys = wide->structure->is_recursive && (!narrow->is_result || structure_is_small(narrow->structure));
    if (narrow->wider || wide->wider || (loses_keys && !may_lose_keys) ||
        !structure_fits(&printer->inference, narrow->structure, wide->structure))
        return;
    narrow->wider = wide;
    wide->uses += narrow->uses;
}

// Of two interfaces that would have one name, one goes if the other covers it.
void printer_begin_final_pass(Printer *printer)
{
    typedef ARENA_LIST(StructureUse *) Namesakes;
    Arena *arena = &printer->inference.arena;
    CLEANUP(hash_map_free) HashMap by_word = {0};
    VECTOR_FOR_EACH (use, &printer->met) {
        if (!structure_deserves_name(*use) || (*use)->hint.is_weak || (*use)->structure->name)
            continue;
        HashEntry *entry = hash_map_insert(&by_word, key_mix_string(0, without_sigils((*use)->hint.word)));
        Namesakes *namesakes = entry->pointer = entry->pointer ?: ARENA_NEW(arena, Namesakes);
        VECTOR_FOR_EACH (namesake, namesakes) {
            merge_into(printer, *use, *namesake);
            merge_into(printer, *namesake, *use);
        }
        if (!(*use)->wider && namesakes->count < NAMESAKE_LIMIT)
            LIST_PUSH(arena, namesakes, *use);
    }
    printer->is_final = true;
}
