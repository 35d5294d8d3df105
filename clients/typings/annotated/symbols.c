// symbols.c: the scopes of a file's type names, and the way from a name through imports to its declarations.
#include "clients/typings/annotated/type_files.h"
#include "runtime/base/pairing.h"

enum { STEP_LIMIT = 4096, DEPTH_LIMIT = 64 };

typedef struct {
    uint32_t start;
    uint32_t end;
} Span;

typedef struct Binding {
    const TypeNode *node;
    Span scope; // An inner one starts later than the one around it.
    struct Binding *next;
} Binding;

typedef struct {
    Span span;
    size_t outer;
} Block;

typedef struct {
    TypeFiles *files;
    TypeFile *file;
    const void *stack_limit;
    VECTOR(Block) blocks; // By start. The first is the whole file.
    size_t block;
} Indexer;

static uint64_t annotation_key(AnnotationKind kind, uint32_t start)
{
    return (start + 1ULL) << 8 | kind;
}

const Annotation *type_file_annotation(const TypeFile *file, AnnotationKind kind, uint32_t start)
{
    const HashEntry *entry = hash_map_find(&file->annotations, annotation_key(kind, start));
    return entry ? entry->pointer : NULL;
}

static void bind(Indexer *indexer, const TypeNode *node, Span scope)
{
    HashEntry *entry = hash_map_insert(&indexer->file->bindings, key_mix(0, node->name->hash));
    entry->pointer = arena_copy(&indexer->files->arena, &(Binding){node, scope, entry->pointer}, sizeof(Binding));
}

static void bind_parameters(Indexer *indexer, const TypeNode *owner, uint32_t end)
{
    for (uint32_t index = 0; index < owner->type_parameters.count; index++)
        bind(indexer, owner->type_parameters.items[index], (Span){owner->start + 1, end});
}

static void visit(Node *node, void *context)
{
    Indexer *indexer = context;
    if (stack_is_exhausted(indexer->stack_limit))
        return;
    size_t outer = indexer->block;
    Span span = {node->start, node->end};
    bool is_function = node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION;
    if (node->kind == NODE_CLASS)
        hash_map_insert(&indexer->file->classes, node->end + 1ULL)->pointer = node;
    if (is_function) {
        const FunctionRecord *record = node->function.record;
        const Annotation *generic =
            type_file_annotation(indexer->file, ANNOTATION_TYPE_PARAMETERS, record->parameters_start);
        // A cast at the end of an arrow's expression lies past the function, as JavaScript sees it.
        span = (Span){record->body_start, record->end};
        Text outline = indexer->file->parsed->syntax->source;
        while (record->has_expression_body && span.end < outline.length && text_at(outline, span.end) <= ' ')
            span.end++;
        if (generic)
            bind_parameters(indexer, generic->type, span.end);
        span.end = record->end;
    }
    if (is_function || node->kind == NODE_BLOCK) {
        indexer->block = indexer->blocks.count;
        span.start = MAXIMUM(span.start, VECTOR_LAST(&indexer->blocks).span.start);
        VECTOR_PUSH(&indexer->blocks, (Block){span, outer});
    }
    ast_visit_children(node, visit, indexer);
    indexer->block = outer;
}

static Span block_around(const Indexer *indexer, uint32_t position)
{
    const Block *blocks = indexer->blocks.items;
    size_t low = 0;
    for (size_t high = indexer->blocks.count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(blocks[middle].span.start <= position ? &low : &high) = middle;
    }
    while (low && blocks[low].span.end <= position)
        low = blocks[low].outer;
    return blocks[low].span;
}

static void bind_declaration(Indexer *indexer, const TypeNode *node, Span container)
{
    Span block = block_around(indexer, node->start);
    if (node->name && node->kind != TYPE_NODE_EXPORTED)
        bind(indexer, node, block.start > container.start ? block : container);
    bind_parameters(indexer, node, node->end);
    for (uint32_t index = 0; node->kind == TYPE_NODE_NAMESPACE && index < node->items.count; index++)
        bind_declaration(indexer, node->items.items[index], (Span){node->start + 1, node->end});
}

void type_file_index(TypeFiles *files, TypeFile *file)
{
    Indexer indexer = {files, file, parsed_file_stack_limit()};
    Span whole = {0, UINT32_MAX};
    VECTOR_PUSH(&indexer.blocks, (Block){whole});
    VECTOR_FOR_EACH (annotation, &file->parsed->types.annotations) {
        HashEntry *entry =
            hash_map_insert(&file->annotations, annotation_key(annotation->kind, annotation->subject_start));
        entry->pointer = entry->pointer ?: annotation;
    }
    if (file->parsed->syntax) {
        NODE_LIST_FOR_EACH (statement, file->parsed->tree.root->body)
            visit(statement, &indexer);
    }
    VECTOR_FOR_EACH (declaration, &file->parsed->types.declarations)
        bind_declaration(&indexer, *declaration, whole);
    VECTOR_FREE(&indexer.blocks);
}

// Modules may export each other in a circle, so a search is bounded.
typedef struct {
    TypeFiles *files;
    unsigned steps;
    unsigned depth;
    HashMap passed; // The modules whose `export *` was followed, each with the name that was sought.
} Search;

static Symbol follow(Search *search, TypeFile *file, const TypeNode *reference);

static Symbol find_named(Search *search, TypeFile *file, const Name *name, uint32_t position)
{
    const HashEntry *entry = hash_map_find(&file->bindings, key_mix(0, name->hash));
    Symbol symbol = {file};
    uint32_t innermost = 0;
    for (const Binding *binding = entry ? entry->pointer : NULL; binding; binding = binding->next) {
        Span scope = binding->scope;
        if (position < scope.start || position >= scope.end || scope.start < innermost ||
            !name_equals(binding->node->name, name))
            continue;
        if (scope.start > innermost)
            symbol.nodes.count = 0;
        innermost = scope.start;
        LIST_PUSH(&search->files->arena, &symbol.nodes, binding->node);
    }
    if (!symbol.nodes.count)
        return (Symbol){.is_global = true};
    const TypeNode *first = symbol.nodes.items[0];
    if (symbol.nodes.count > 1 || first->kind != TYPE_NODE_IMPORTED)
        return symbol;
    symbol = follow(search, file, first->type);
    symbol.is_global = false;
    return symbol;
}

static Symbol find_member(Search *search, Symbol owner, const Name *name);

static Symbol find_among(Search *search, TypeFile *file, TypeNodeList nodes, const Name *name, bool needs_export)
{
    Symbol symbol = {file};
    for (uint32_t index = 0; index < nodes.count; index++) {
        const TypeNode *node = nodes.items[index];
        bool is_named = node->is_default ? name_is(name, "default") : node->name && name_equals(node->name, name);
        if (node->kind == TYPE_NODE_EXPORTED && node->name && name_equals(node->name, name))
            return follow(search, file, node->type);
        if (is_named && node->kind == TYPE_NODE_IMPORTED && node->is_exported)
            return follow(search, file, node->type);
        if (is_named && node->kind != TYPE_NODE_IMPORTED && (node->is_exported || !needs_export))
            LIST_PUSH(&search->files->arena, &symbol.nodes, node);
    }
    return symbol.nodes.count ? symbol : (Symbol){0};
}

static Symbol find_export(Search *search, TypeFile *file, const Name *name)
{
    const TypeScript *types = &file->parsed->types;
    TypeNodeList all = {types->declarations.items, (uint32_t)types->declarations.count};
    Symbol symbol = find_among(search, file, all, name, true);
    if (symbol.file || hash_map_insert(&search->passed, key_mix((uintptr_t)file, name->hash))->number++)
        return symbol;
    bool lists_exports = false;
    for (uint32_t index = 0; !symbol.file && index < all.count; index++) {
        const TypeNode *node = all.items[index];
        if (node->kind != TYPE_NODE_EXPORTED)
            continue;
        lists_exports = true;
        if (node->name ? name_is(node->name, "=") : !name_is(name, "default")) {
            Symbol whole = follow(search, file, node->type);
            symbol = name_is(name, "default") ? whole : find_member(search, whole, name);
        }
    }
    // A .d.ts that lists no exports exports all that it declares.
    return symbol.file || lists_exports || file->parsed->syntax ? symbol : find_among(search, file, all, name, false);
}

static Symbol find_member(Search *search, Symbol owner, const Name *name)
{
    if (!owner.file || search->depth >= DEPTH_LIMIT || ++search->steps > STEP_LIMIT)
        return (Symbol){0};
    search->depth++;
    Symbol symbol = owner.nodes.count ? (Symbol){0} : find_export(search, owner.file, name);
    VECTOR_FOR_EACH (node, &owner.nodes) {
        if (!symbol.file && ((*node)->kind == TYPE_NODE_NAMESPACE || (*node)->kind == TYPE_NODE_ENUM))
            symbol = find_among(search, owner.file, (*node)->items, name, false);
    }
    search->depth--;
    symbol.is_global = false;
    return symbol;
}

static Symbol follow(Search *search, TypeFile *file, const TypeNode *reference)
{
    if (search->depth >= DEPTH_LIMIT || ++search->steps > STEP_LIMIT)
        return (Symbol){0};
    if (reference->kind == TYPE_NODE_IMPORT)
        return (Symbol){type_file_imported(search->files, file, reference->name)};
    search->depth++;
    Symbol symbol = reference->key ? find_member(search, follow(search, file, reference->key), reference->name)
                                   : find_named(search, file, reference->name, reference->start);
    search->depth--;
    return symbol;
}

static void end_search(Search *search)
{
    hash_map_free(&search->passed);
}

Symbol symbol_named(TypeFiles *files, TypeFile *file, const Name *name, uint32_t position)
{
    CLEANUP(end_search) Search search = {files};
    return find_named(&search, file, name, position);
}

Symbol symbol_of(TypeFiles *files, TypeFile *file, const TypeNode *reference)
{
    CLEANUP(end_search) Search search = {files};
    return follow(&search, file, reference);
}

Symbol symbol_member(TypeFiles *files, Symbol owner, const Name *name)
{
    CLEANUP(end_search) Search search = {files};
    return find_member(&search, owner, name);
}
