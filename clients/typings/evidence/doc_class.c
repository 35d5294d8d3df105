// doc_class.c: which recorded class a name in a JSDoc type means.
#include "clients/typings/evidence/class_origin.h"
#include "clients/typings/evidence/doc_signature.h"

// Another package's class of that name is only a namesake, unless the file has a variable for it.
static bool may_be_meant(const Module *module, const Module *home, const char *name)
{
    const Name *own = source_name(module->source, name);
    return modules_share_package(module, home) || strncmp(home->script->url, "node:", strlen("node:")) == 0 ||
           scope_find(module->source->parsed.tree.root->body_scope, own->text, own->hash);
}

// The class of that name in this file, or else the only one that the program defines.
static TypeClass *find_class(DocScope scope, const char *name, bool is_imported)
{
    const Project *project = scope.inference->project;
    Classes classes = project_classes_named(project, name);
    TypeClass *found = NULL;
    size_t count = 0;
    VECTOR_FOR_EACH (class, &classes) {
        const Module *home = project_module_at(project, (*class)->place);
        if (home == scope.module && !is_imported)
            return *class;
        if (home && !global_origin(name).kind && class_can_be_named(scope.inference, *class) &&
            (is_imported || may_be_meant(scope.module, home, name))) {
            found = *class;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

TypeClass *doc_class_named(DocScope scope, const char *name)
{
    return *name ? find_class(scope, name, false) : NULL;
}

TypeClass *doc_class_imported(DocScope scope, const char *specifier, const char *name)
{
    const Module *home = project_resolve(scope.inference->project, scope.module, specifier);
    const Type *exported = home ? home->script->exports : NULL;
    if (home && *name)
        exported = module_export_type(home, type_table_name(inference_types(scope.inference), name));
    if (exported && exported->kind == TYPE_CONSTRUCTOR)
        return exported->class;
    // A module that did not run, such as a file of types, may still name a class that did.
    return *name ? find_class(scope, name, true) : NULL;
}
