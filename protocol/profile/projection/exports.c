// exports.c: an original's exports, read from its syntax and tied to its recorded functions and sites.
//
// A runner with a loader of its own never shows us a module's exports, and a compiler hides them behind getters. What
// our own loader did see is kept, since it knows more.
#include "protocol/profile/projection/internal.h"
#include "runtime/base/paths.h"

enum { DEEPEST_VALUE = 24 };

typedef VECTOR(TypePart) Fields;

typedef struct {
    Profile *profile;
    const ExportSource *sources;
    bool *is_begun;  // For each script. One that is met again, in a cycle, gives what it has so far.
    HashMap by_url;  // From an interned URL to a script's number.
    HashMap classes; // From a place to the class whose constructor is there.
    int depth;
} Exports;

typedef struct {
    Exports *all;
    uint32_t number; // Of its script, from 1.
    const Syntax *syntax;
    HashMap declarations; // From a top-level Variable to the Node that gives its value, or its ImportEntry.
    HashMap properties;   // From such a Variable to the Fields that are assigned to it.
    HashMap sites;        // From an offset, plus one, to the top-level assignment site there.
    HashMap values;       // From a Variable to its Type, once that has been asked for.
} ModuleReader;

static const Type *type_of_value(ModuleReader *module, const Node *node, const Type *seen);
static const Type *exports_of(Exports *all, uint32_t number);

static TypeTable *table_of(const ModuleReader *module)
{
    return &module->all->profile->types;
}

static const char *intern_name(const ModuleReader *module, const Name *name)
{
    CLEANUP(buffer_free) Buffer bytes = {0};
    lossless_append(&bytes, name->text);
    return type_table_name(table_of(module), buffer_string(&bytes));
}

static void *find(const HashMap *map, uint64_t key)
{
    const HashEntry *entry = key ? hash_map_find(map, key) : NULL;
    return entry ? entry->pointer : NULL;
}

static uint64_t place_key(Place place)
{
    return (uint64_t)place.script << 32 | place.offset;
}

static const Type *field_of(const Type *type, const char *name)
{
    if (type && type->kind == TYPE_CONSTRUCTOR)
        type = type->class->statics;
    bool has_fields = type && (type->kind == TYPE_OBJECT || type->kind == TYPE_FUNCTION);
    const TypePart *field = has_fields ? type_find_field(type, name) : NULL;
    return field ? field->type : NULL;
}

static void add_field(Fields *fields, const char *name, const Type *type)
{
    if (type)
        VECTOR_PUSH(fields, (TypePart){name, type, (uint32_t)fields->count});
}

static void add_fields_of(Fields *fields, const Type *object, const char *left_out)
{
    if (!object || (object->kind != TYPE_OBJECT && object->kind != TYPE_FUNCTION))
        return;
    CLEANUP(memory_release) TypePart *parts = type_fields_in_order(object);
    for (uint32_t index = 0; index < object->part_count; index++)
        add_field(fields, parts[index].name, parts[index].name == left_out ? NULL : parts[index].type);
}

// `like` with these fields, of which a later one replaces an earlier of its name. Frees them.
static const Type *with_fields(TypeTable *table, Type like, Fields *fields, bool is_namespace)
{
    CLEANUP(hash_map_free) HashMap places = {0};
    uint32_t count = 0;
    VECTOR_FOR_EACH (field, fields) {
        HashEntry *entry = hash_map_insert(&places, (uintptr_t)field->name);
        entry->number = entry->number ?: ++count;
        fields->items[entry->number - 1] = (TypePart){field->name, field->type, (uint32_t)entry->number - 1};
    }
    if (count)
        type_sort_fields(fields->items, count);
    for (uint32_t index = 0; is_namespace && index < count; index++)
        fields->items[index].position = index;
    like.parts = fields->items;
    like.part_count = count;
    const Type *type = type_intern(table, &like);
    VECTOR_FREE(fields);
    return type;
}

static const Type *with_properties(ModuleReader *module, const Type *type, Fields *properties)
{
    if (!type || !properties->count ||
        (type->kind != TYPE_CONSTRUCTOR && type->kind != TYPE_OBJECT && type->kind != TYPE_FUNCTION))
        return type;
    bool is_class = type->kind == TYPE_CONSTRUCTOR;
    Fields fields = {0};
    add_fields_of(&fields, is_class ? NULL : type, NULL);
    VECTOR_FOR_EACH (property, properties)
        add_field(&fields, property->name, property->type);
    const Type *extended = with_fields(table_of(module), is_class ? (Type){TYPE_OBJECT} : *type, &fields, false);
    if (is_class)
        type->class->statics = type_join_fields(table_of(module), type->class->statics, extended);
    return is_class ? type : extended;
}

static const Type *imported_exports(ModuleReader *module, const Name *specifier)
{
    static const char *const endings[] = {"",     ".js",  ".ts",   ".tsx",      ".jsx",      ".mjs",      ".cjs",
                                          ".mts", ".cts", ".json", "/index.js", "/index.ts", "/index.tsx"};
    const char *request = intern_name(module, specifier);
    CLEANUP(memory_release) char *importer = path_from_url(module->all->profile->scripts.items[module->number - 1].url);
    if (*request != '.' || !importer)
        return NULL;
    CLEANUP(memory_release) char *folder = path_resolve(importer, "..");
    CLEANUP(memory_release) char *path = path_resolve(folder, request);
    CLEANUP(memory_release) char *url = path_to_url(path);
    // TypeScript's "./a.js" means a.ts.
    size_t lengths[] = {strlen(url), file_name_is_code(url) ? (size_t)(strrchr(url, '.') - url) : strlen(url)};
    for (size_t index = 0; index < 2 * COUNT_OF(endings); index++) {
        CLEANUP(buffer_free) Buffer whole = {0};
        buffer_format(&whole, "%.*s%s", (int)lengths[index / COUNT_OF(endings)], url,
                      endings[index % COUNT_OF(endings)]);
        const char *candidate = type_table_name(table_of(module), buffer_string(&whole));
        const HashEntry *entry = hash_map_find(&module->all->by_url, (uintptr_t)candidate);
        if (entry)
            return exports_of(module->all, (uint32_t)entry->number);
    }
    return NULL;
}

static const Type *type_of_import(ModuleReader *module, uint32_t request, const Name *name)
{
    const Type *exports = imported_exports(module, module->syntax->module.requests.items[request].specifier);
    if (!name)
        return exports;
    const Type *field = field_of(exports, intern_name(module, name));
    return !field && name_is(name, "default") ? exports : field;
}

static const Type *seen_at(const ModuleReader *module, const Node *target)
{
    const ProfileSite *site = find(&module->sites, target->start + 1ULL);
    return site ? profile_site_type(module->all->profile, site) : NULL;
}

static const Type *type_of_function(ModuleReader *module, const FunctionRecord *record)
{
    Place place = {module->number, record->text_start};
    TypeClass *class = find(&module->all->classes, place_key(place));
    if (class)
        return type_intern(table_of(module), &(Type){TYPE_CONSTRUCTOR, .class = class});
    return type_intern(table_of(module),
                       &(Type){TYPE_FUNCTION, .name = function_name_in(table_of(module), record), .place = place});
}

static const char *key_of(const ModuleReader *module, const Node *member)
{
    bool is_named = (member->kind == NODE_PROPERTY || member->kind == NODE_CLASS_MEMBER) && member->property.key &&
                    !member->property.is_computed && member->property.key->kind == NODE_STRING;
    return is_named ? intern_name(module, member->property.key->string) : NULL;
}

// One that no site has seen is known by its methods alone.
static const Type *type_of_class(ModuleReader *module, const Node *node)
{
    TypeTable *table = table_of(module);
    const FunctionRecord *constructor = node->class_literal.constructor->function.record;
    Place place = {module->number, constructor->text_start};
    if (!find(&module->all->classes, place_key(place))) {
        const Type *base =
            node->class_literal.heritage ? type_of_value(module, node->class_literal.heritage, NULL) : NULL;
        bool has_base =
            base && base->kind == TYPE_CONSTRUCTOR && type_class_depth(base->class) < TYPE_CLASS_DEPTH_LIMIT - 1;
        TypeClass *class =
            type_table_class(table, function_name_in(table, constructor), place, has_base ? base->class : NULL);
        hash_map_insert(&module->all->classes, place_key(place))->pointer = class;
        Fields methods[2] = {0};
        NODE_LIST_FOR_EACH (member, node->class_literal.members) {
            if (member->property.kind == MEMBER_METHOD && key_of(module, member))
                add_field(&methods[member->property.is_static], key_of(module, member),
                          type_of_value(module, member->property.value, NULL));
        }
        class->members = with_fields(table, (Type){TYPE_OBJECT}, &methods[0], true);
        class->statics = with_fields(table, (Type){TYPE_OBJECT}, &methods[1], true);
    }
    return type_of_function(module, constructor);
}

static const Type *type_of_object(ModuleReader *module, const Node *node, const Type *seen)
{
    Fields fields = {0};
    add_fields_of(&fields, seen, NULL);
    NODE_LIST_FOR_EACH (member, node->list) {
        const char *key = key_of(module, member);
        if (member->kind == NODE_SPREAD)
            add_fields_of(&fields, type_of_value(module, member->operand, NULL), NULL);
        else if (key && member->property.kind <= MEMBER_METHOD)
            add_field(&fields, key, type_of_value(module, member->property.value, field_of(seen, key)));
    }
    return with_fields(table_of(module), (Type){TYPE_OBJECT}, &fields, false);
}

static const Type *type_of_variable(ModuleReader *module, const Variable *variable)
{
    const void *declaration = find(&module->declarations, (uintptr_t)variable);
    if (!declaration || hash_map_find(&module->values, (uintptr_t)variable))
        return find(&module->values, (uintptr_t)variable);
    hash_map_insert(&module->values, (uintptr_t)variable);
    const Node *node = declaration;
    const Type *type = NULL;
    if (variable->kind == VARIABLE_IMPORT)
        type = type_of_import(module, ((const ImportEntry *)declaration)->request,
                              ((const ImportEntry *)declaration)->import_name);
    else if (node->kind == NODE_IDENTIFIER)
        type = seen_at(module, node);
    else if (node->kind == NODE_FUNCTION_DECLARATION)
        type = type_of_function(module, node->function.record);
    else
        type = type_of_value(module, node->assignment.value, seen_at(module, node->assignment.target));
    hash_map_insert(&module->values, (uintptr_t)variable)->pointer = (void *)type;

    Fields properties = {0};
    const NodeList *assignments = find(&module->properties, (uintptr_t)variable);
    for (uint32_t index = 0; assignments && index < assignments->count; index++) {
        const Node *target = assignments->items[index]->assignment.target;
        add_field(&properties, intern_name(module, target->member.name),
                  type_of_value(module, assignments->items[index], NULL));
    }
    type = with_properties(module, type, &properties);
    VECTOR_FREE(&properties);
    return hash_map_insert(&module->values, (uintptr_t)variable)->pointer = (void *)type;
}

static bool is_global(const Node *node, const char *name)
{
    return node->kind == NODE_IDENTIFIER && name_is(node->reference.name, name) && !node->reference.variable;
}

static const Type *evaluate(ModuleReader *module, const Node *node, const Type *seen)
{
    switch (node->kind) {
    case NODE_FUNCTION:
        return type_of_function(module, node->function.record);
    case NODE_CLASS:
        return type_of_class(module, node);
    case NODE_IDENTIFIER:
        return type_of_variable(module, node->reference.variable);
    case NODE_OBJECT:
        return seen && seen->kind != TYPE_OBJECT ? seen : type_of_object(module, node, seen);
    case NODE_ASSIGN:
        return type_of_value(module, node->assignment.value, seen ?: seen_at(module, node->assignment.target));
    case NODE_MEMBER:
        return field_of(type_of_value(module, node->member.object, NULL), intern_name(module, node->member.name));
    case NODE_CALL:
        if (is_global(node->call.callee, "require") && node->call.arguments.count == 1 &&
            node->call.arguments.items[0]->kind == NODE_STRING)
            return imported_exports(module, node->call.arguments.items[0]->string);
        return NULL;
    case NODE_STRING:
    case NODE_TEMPLATE:
        return type_of_kind(table_of(module), TYPE_STRING);
    case NODE_NUMBER:
        return type_of_kind(table_of(module), TYPE_NUMBER);
    case NODE_TRUE:
    case NODE_FALSE:
        return type_of_kind(table_of(module), TYPE_BOOLEAN);
    default:
        return NULL;
    }
}

// `seen` is what a site says of the value, for where the syntax says nothing.
static const Type *type_of_value(ModuleReader *module, const Node *node, const Type *seen)
{
    if (!node || module->all->depth == DEEPEST_VALUE)
        return seen;
    module->all->depth++;
    const Type *type = evaluate(module, node, seen);
    module->all->depth--;
    return type && type->depth < TYPE_DEPTH_LIMIT / 2 ? type : seen;
}

static void note_pattern_binding(Node *binding, void *context)
{
    ModuleReader *module = context;
    if (binding->reference.variable)
        hash_map_insert(&module->declarations, (uintptr_t)binding->reference.variable)->pointer = binding;
}

static void note_declaration(ModuleReader *module, const Node *binding, Node *declaration)
{
    if (binding->kind != NODE_IDENTIFIER)
        ast_visit_bindings(declaration, note_pattern_binding, module);
    else if (binding->reference.variable)
        hash_map_insert(&module->declarations, (uintptr_t)binding->reference.variable)->pointer = declaration;
}

static Node *assignment_in(const Node *statement)
{
    Node *node = statement->kind == NODE_EXPRESSION_STATEMENT ? statement->operand : NULL;
    return node && node->kind == NODE_ASSIGN && node->operation == OPERATOR_NONE ? node : NULL;
}

static void note_property(ModuleReader *module, Node *assignment)
{
    const Node *target = assignment->assignment.target;
    const Node *object = target->kind == NODE_MEMBER ? target->member.object : NULL;
    if (!object || object->kind != NODE_IDENTIFIER || !object->reference.variable ||
        name_is(target->member.name, "prototype"))
        return;
    HashEntry *entry = hash_map_insert(&module->properties, (uintptr_t)object->reference.variable);
    NodeList *list = entry->pointer = entry->pointer ?: NEW(NodeList);
    list->items = memory_resize(list->items, (list->count + 1) * sizeof(Node *));
    list->items[list->count++] = assignment;
}

static void index_module(ModuleReader *module, const ProfileScript *script, NodeList statements)
{
    VECTOR_FOR_EACH (site, &script->functions.items[0].sites)
        hash_map_insert(&module->sites, site->offset + 1ULL)->pointer = site;
    VECTOR_FOR_EACH (import, &module->syntax->module.imports) {
        if (import->variable)
            hash_map_insert(&module->declarations, (uintptr_t)import->variable)->pointer = import;
    }
    NODE_LIST_FOR_EACH (statement, statements) {
        Node *node = statement->kind == NODE_EXPORT && statement->operand ? statement->operand : statement;
        if (node->kind == NODE_FUNCTION_DECLARATION)
            note_declaration(module, node->function.binding, node);
        else if (node->kind == NODE_CLASS_DECLARATION)
            note_declaration(module, node->assignment.target, node);
        else if (assignment_in(node))
            note_property(module, assignment_in(node));
        for (uint32_t index = 0; node->kind == NODE_DECLARATION && index < node->declaration.declarators.count; index++)
            note_declaration(module, node->declaration.declarators.items[index]->assignment.target,
                             node->declaration.declarators.items[index]);
    }
}

static const Type *read_namespace(ModuleReader *module, const Type *seen)
{
    const char *default_name = type_table_name(table_of(module), "default");
    Fields fields = {0};
    VECTOR_FOR_EACH (entry, &module->syntax->module.exports) {
        if (entry->kind == EXPORT_STAR)
            add_fields_of(&fields, type_of_import(module, entry->request, NULL), default_name);
    }
    VECTOR_FOR_EACH (entry, &module->syntax->module.exports) {
        const char *name = entry->export_name ? intern_name(module, entry->export_name) : NULL;
        const Type *type = name && seen && seen->kind == TYPE_OBJECT ? field_of(seen, name) : NULL;
        if (!name)
            continue;
        if (!type || type->kind == TYPE_ACCESSOR)
            type = entry->kind == EXPORT_LOCAL ? type_of_variable(module, entry->variable)
                                               : type_of_import(module, entry->request, entry->import_name);
        add_field(&fields, name,
                  type || name != default_name ? type : module->all->sources[module->number - 1].default_export);
    }
    return with_fields(table_of(module), (Type){TYPE_OBJECT}, &fields, true);
}

static bool is_module_exports(const Node *node)
{
    return node->kind == NODE_MEMBER && name_is(node->member.name, "exports") &&
           is_global(node->member.object, "module");
}

static const Type *read_commonjs(ModuleReader *module, NodeList statements)
{
    const Type *whole = type_intern(table_of(module), &(Type){TYPE_OBJECT});
    Fields properties = {0};
    NODE_LIST_FOR_EACH (statement, statements) {
        const Node *link = assignment_in(statement);
        if (statement->kind == NODE_DECLARATION)
            link = statement->declaration.declarators.items[0]->assignment.value;
        for (; link && link->kind == NODE_ASSIGN; link = link->assignment.value) {
            const Node *target = link->assignment.target;
            if (is_module_exports(target))
                whole = type_of_value(module, link, NULL);
            else if (target->kind == NODE_MEMBER &&
                     (is_module_exports(target->member.object) || is_global(target->member.object, "exports")))
                add_field(&properties, intern_name(module, target->member.name), type_of_value(module, link, NULL));
        }
    }
    whole = with_properties(module, whole, &properties);
    VECTOR_FREE(&properties);
    return whole;
}

static const Type *exports_of(Exports *all, uint32_t number)
{
    ProfileScript *script = &all->profile->scripts.items[number - 1];
    const Original *original = all->sources[number - 1].original;
    bool is_module = script->kind == PROFILE_SCRIPT_MODULE;
    if (!original || all->is_begun[number - 1] || (script->exports && !is_module) || all->depth == DEEPEST_VALUE)
        return script->exports;
    all->is_begun[number - 1] = true;
    all->depth++;
    ModuleReader module = {all, number, original->parsed.syntax};
    NodeList statements = original->parsed.tree.root->body;
    index_module(&module, script, statements);
    script->exports = is_module ? read_namespace(&module, script->exports) : read_commonjs(&module, statements);
    all->depth--;
    HASH_MAP_FOR_EACH (entry, &module.properties) {
        free(((NodeList *)entry->pointer)->items);
        free(entry->pointer);
    }
    hash_map_free(&module.declarations);
    hash_map_free(&module.properties);
    hash_map_free(&module.sites);
    hash_map_free(&module.values);
    return script->exports;
}

void exports_complete(Profile *profile, const ExportSource *sources)
{
    CLEANUP(memory_release) bool *is_begun = NEW_ARRAY(bool, profile->scripts.count);
    Exports all = {profile, sources, is_begun};
    for (size_t index = 0; index < profile->scripts.count; index++) {
        if (profile->scripts.items[index].functions.count)
            hash_map_insert(&all.by_url, (uintptr_t)profile->scripts.items[index].url)->number = index + 1;
    }
    HASH_MAP_FOR_EACH (entry, &profile->types.classes) {
        TypeClass *class = entry->pointer;
        HashEntry *known = class->place.script ? hash_map_insert(&all.classes, place_key(class->place)) : NULL;
        if (known && (!known->pointer || type_class_compare(class, known->pointer) < 0))
            known->pointer = class;
    }
    for (uint32_t number = 1; number <= profile->scripts.count; number++)
        exports_of(&all, number);
    hash_map_free(&all.by_url);
    hash_map_free(&all.classes);
}
