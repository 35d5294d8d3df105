// references.c: finds the strings in a source that name a renamed file.
#include "clients/typings/emitters/spelling.h"
#include "clients/typings/emitters/typescript/renames.h"
#include "clients/typings/source/uses.h"
#include "runtime/base/pairing.h"
#include "runtime/base/paths.h"

// The functions whose first argument is relative to the calling file: the loader's, and those of mocking libraries.
static const char loading_functions[] = "require URL proxyquire rewire esmock";
static const char loading_methods[] = "mock doMock unmock doUnmock requireActual requireMock importActual importMock "
                                      "unstable_mockModule mockRequire mockImport module";

typedef struct {
    Edits *edits;
    const Renames *renames;
    const char *path;
    Text text;
    Positions *doubts;
    const void *stack_limit;
    const Node *specifier; // Of the call that is being visited.
    Arena arena;
} Finder;

static void edit_specifier(Finder *finder, uint32_t start, const Name *value)
{
    const char *specifier = name_to_string(&finder->arena, value);
    size_t dots = strspn(specifier, ".");
    if (!dots || dots > 2 || (specifier[dots] && specifier[dots] != '/'))
        return;
    // In a URL, a query may follow, and characters may be escaped.
    size_t length = strlen(specifier);
    CLEANUP(memory_release) char *written = memory_copy_string(specifier);
    char *respelt = renames_respell(finder->renames, finder->path, written);
    if (!respelt && strpbrk(specifier, "%?#")) {
        length = strcspn(specifier, "?#");
        free(written);
        written = url_decode(specifier, length);
        respelt = renames_respell(finder->renames, finder->path, written);
    }
    if (!respelt)
        return;
    // Only its end changes, so whatever escapes it has are kept.
    uint32_t end = start + 1;
    while (end < finder->text.length && text_at(finder->text, end) != text_at(finder->text, start))
        end += text_at(finder->text, end) == '\\' ? 2 : 1;
    end -= (uint32_t)strlen(specifier + length);
    size_t shared = 0;
    while (written[shared] && written[shared] == respelt[shared])
        shared++;
    edits_add(finder->edits, end - (uint32_t)strlen(written + shared), end, respelt + shared);
    free(respelt);
}

static bool loads_module(Finder *finder, const Node *call)
{
    const Node *callee = call->call.callee;
    if (node_is_named(callee, "URL")) {
        const Node *base = call->call.arguments.count == 2 ? call->call.arguments.items[1] : NULL;
        return base && base->kind == NODE_MEMBER && base->member.object->kind == NODE_IMPORT_META;
    }
    if (callee->kind == NODE_IDENTIFIER)
        return is_among(name_to_string(&finder->arena, callee->reference.name), loading_functions);
    if (callee->kind != NODE_MEMBER)
        return false;
    if (name_is(callee->member.name, "resolve"))
        return node_is_named(callee->member.object, "require") || callee->member.object->kind == NODE_IMPORT_META;
    return is_among(name_to_string(&finder->arena, callee->member.name), loading_methods);
}

static const Name *constant_string(const Node *node)
{
    if (node->kind == NODE_TEMPLATE && !node->template_literal.expressions.count)
        return node->template_literal.strings.items[0]->template_string.cooked;
    return node->kind == NODE_STRING ? node->string : NULL;
}

static void note_doubt(Finder *finder, const Node *node, const Name *value)
{
    const char *text = name_to_string(&finder->arena, value);
    if (hash_map_find(&finder->renames->names, key_mix_string(0, strrchr(text, '/') ? strrchr(text, '/') + 1 : text)))
        VECTOR_PUSH(finder->doubts, node->start);
}

static void visit(Node *node, void *context)
{
    Finder *finder = context;
    if (stack_is_exhausted(finder->stack_limit))
        return;
    if (node == finder->specifier && constant_string(node)) {
        edit_specifier(finder, node->start, constant_string(node));
        return;
    }
    if (node->kind == NODE_STRING || node->kind == NODE_TEMPLATE_STRING)
        note_doubt(finder, node, node->kind == NODE_STRING ? node->string : node->template_string.cooked);
    const Node *outer = finder->specifier;
    if (node->kind == NODE_IMPORT_CALL)
        finder->specifier = node->binary.left;
    else if ((node->kind == NODE_CALL || node->kind == NODE_NEW) && node->call.arguments.count &&
             loads_module(finder, node))
        finder->specifier = node->call.arguments.items[0];
    ast_visit_children(node, visit, finder);
    finder->specifier = outer;
}

void renames_edit_source(Edits *edits, const Renames *renames, const char *path, const ParsedFile *file,
                         Positions *doubts)
{
    Finder finder = {edits, renames, path, file->syntax->source, doubts, parsed_file_stack_limit()};
    VECTOR_FOR_EACH (request, &file->syntax->module.requests)
        edit_specifier(&finder, request->position, request->specifier);
    NODE_LIST_FOR_EACH (statement, file->tree.root->body)
        visit(statement, &finder);
    arena_free(&finder.arena);
}
