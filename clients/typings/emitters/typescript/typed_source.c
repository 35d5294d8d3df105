// typed_source.c: finds what may get a type, runs the two passes, and writes the top of the file.
#include "clients/typings/emitters/comment_layout.h"
#include "clients/typings/emitters/typescript/typist.h"

typedef struct {
    Typist *typist;
    const void *stack_limit;
    const Use *outer;
} Walk;

static bool is_function(const Node *node)
{
    return (node->kind == NODE_FUNCTION || node->kind == NODE_FUNCTION_DECLARATION) && node->function.tree;
}

static void collect_subjects(Node *node, void *context)
{
    const Walk *walk = context;
    Typist *typist = walk->typist;
    if (stack_is_exhausted(walk->stack_limit))
        return;
    Use use = {node, walk->outer, walk->outer ? walk->outer->function : typist->file->functions};
    if (is_function(node))
        use.function = &typist->file->functions[node->function.record->index];
    Walk inner = {typist, walk->stack_limit, arena_copy(typist_arena(typist), &use, sizeof use)};
    if (is_function(node) || node->kind == NODE_CLASS || node->kind == NODE_DECLARATION || node->is_parenthesized)
        LIST_PUSH(typist_arena(typist), &typist->subjects, inner.outer);
    if (node->kind == NODE_MEMBER)
        hash_map_insert(&typist->member_names, (uintptr_t)node->member.name);
    else if (node->kind == NODE_PROPERTY && !node->property.is_computed)
        hash_map_insert(&typist->member_names, (uintptr_t)node->property.key->string);
    ast_visit_children(node, collect_subjects, &inner);
}

static void index_annotations(Typist *typist)
{
    VECTOR_FOR_EACH (annotation, &typist->file->parsed.types.annotations) {
        if (annotation->kind == ANNOTATION_BINDING)
            hash_map_insert(&typist->annotations, annotation->subject_start + 1ULL)->pointer = annotation;
        else if (annotation->kind == ANNOTATION_CAST || annotation->kind == ANNOTATION_RESULT)
            hash_map_insert(&typist->typed_places, annotation->subject_start + 1ULL)->pointer = annotation;
    }
}

// That of the first indented line that is no part of a block comment.
static const char *find_indent(Typist *typist)
{
    for (uint32_t at = 0; at < typist->file->text.length; at++) {
        if (typist_unit_at(typist, at) != '\n')
            continue;
        if (typist_unit_at(typist, at + 1) == '\t')
            return "\t";
        int width = 0;
        while (typist_unit_at(typist, at + 1 + width) == ' ')
            width++;
        if (width > 1 && typist_unit_at(typist, at + 1 + width) > '*')
            return width == 4 ? "    " : "  ";
    }
    return "  ";
}

static void run_pass(Typist *typist, Edits *edits)
{
    typist->edits = edits;
    VECTOR_FOR_EACH (subject, &typist->subjects) {
        const Node *node = (*subject)->node;
        typist->printer.position = node->start;
        if (is_function(node))
            type_function(typist, *subject);
        else if (typist->renames && node->kind == NODE_CLASS)
            type_class(typist, *subject);
        else if (typist->renames && node->kind == NODE_DECLARATION)
            type_variables(typist, *subject);
        if (typist->renames && node->is_parenthesized)
            type_cast(typist, node);
    }
}

// A directive, an import, or a declaration that starts with a `require`.
static bool is_preamble(const Node *statement)
{
    if (statement->kind != NODE_DECLARATION)
        return statement->kind == NODE_IMPORT ||
               (statement->kind == NODE_EXPRESSION_STATEMENT && statement->operand->kind == NODE_STRING);
    const Node *value = statement->declaration.declarators.items[0]->assignment.value;
    while (value && !required_specifier(value))
        value = ast_chain_operand(value);
    return value;
}

// Puts what was printed after the file's preamble, or else before its first code.
static void insert_heading(Typist *typist, Edits *edits)
{
    const SourceFile *file = typist->file;
    while (typist->text.size && typist->text.bytes[typist->text.size - 1] == '\n')
        typist->text.size--;
    if (!typist->text.size || !file->text.length)
        return;
    const char *heading = typist_take(typist);
    const Node *last = NULL;
    NODE_LIST_FOR_EACH (statement, file->parsed.tree.root->body) {
        if (!is_preamble(statement))
            break;
        last = statement;
    }
    uint32_t position = last ? last->end : layout_above_comments(file, typist_skip_trivia(typist, 0));
    if (!last) {
        bool ends_in_comment = position == file->text.length && !layout_starts_line(file, position);
        print(&typist->printer, "%s%s\n\n", ends_in_comment ? "\n" : "", heading);
    } else {
        uint32_t next = typist_skip_trivia(typist, position);
        // A comment at the end of the line stays there.
        uint32_t line_end = position;
        while (line_end < next && !unit_is_line_terminator(typist_unit_at(typist, line_end)))
            line_end++;
        bool ends_line = (line_end < next || next == file->text.length) &&
                         text_find(text_slice(file->text, position, line_end), text_from_ascii("/*"), 0) < 0;
        position = ends_line ? line_end : position;
        bool joins_imports = last->kind == NODE_IMPORT && typist->imports.size;
        print(&typist->printer, "%s%s%s", joins_imports ? "\n" : "\n\n", heading, ends_line ? "" : "\n");
    }
    edits_add(edits, position, position, typist_take_lines(typist, last ? last->start : position));
}

static void write_heading(Typist *typist, Edits *edits)
{
    Printer *printer = &typist->printer;
    printer->position = 0;
    for (size_t index = 0; index < printer->declarations.count; index++)
        print_interface(printer, printer->declarations.items[index], typist->renames);
    // The interfaces come last, but may add imports.
    const char *interfaces = typist_take(typist);
    print(printer, "%s%s", buffer_string(&typist->imports), typist->imports.size ? "\n" : "");
    if (typist->renames)
        print_type_exports(typist);
    print(printer, "%s%s", buffer_string(&typist->definitions), interfaces);
    insert_heading(typist, edits);
}

static void write_types(Typist *typist, Edits *edits, Project *project, Module *module)
{
    Printer *printer = &typist->printer;
    *printer = (Printer){.inference = {project, module, .is_for_comments = true, .ignores_comments = true},
                         .out = &typist->text,
                         .print_imported = print_imported_class};
    typist->file = module->source;
    typist->indent = find_indent(typist);
    printer_take_names_of_file(printer);
    index_annotations(typist);
    Walk walk = {typist, parsed_file_stack_limit()};
    NODE_LIST_FOR_EACH (statement, typist->file->parsed.tree.root->body)
        collect_subjects(statement, &walk);
    typist->signatures = ARENA_NEW_ARRAY(typist_arena(typist), Signature *, typist->file->syntax->functions.count);
    VECTOR_FOR_EACH (subject, &typist->subjects) {
        if (is_function((*subject)->node))
            typist->signatures[(*subject)->node->function.record->index] = infer_own_signature(typist, *subject);
    }

    CLEANUP(edits_free) Edits trial = {0};
    CLEANUP(edits_free) Edits body = {0};
    run_pass(typist, &trial);
    printer_begin_final_pass(printer);
    run_pass(typist, &body);
    if (typist->renames)
        rewrite_comments(typist);
    write_heading(typist, edits);
    VECTOR_FOR_EACH (edit, &body)
        edits_add(edits, edit->start, edit->end, edit->text);

    buffer_free(&typist->text);
    buffer_free(&typist->imports);
    buffer_free(&typist->definitions);
    hash_map_free(&typist->annotations);
    hash_map_free(&typist->typed_places);
    hash_map_free(&typist->member_names);
    hash_map_free(&typist->remainders);
    printer_free(printer);
}

void typed_source_complete(Edits *edits, Project *project, Module *module, bool replaces_any)
{
    write_types(&(Typist){.replaces_any = replaces_any}, edits, project, module);
}

void typed_source_migrate(Edits *edits, Project *project, Module *module, const Renames *renames, Overruled *overruled)
{
    write_types(&(Typist){.renames = renames, .overruled = overruled}, edits, project, module);
}
