#include "runtime/syntax/known_names.h"

#include "runtime/syntax/token.h"

static Name *plain(NameTable *table, const char *text)
{
    return name_intern(table, text_from_ascii(text));
}

static Name *implicit(NameTable *table, const char *text)
{
    Name *name = plain(table, text);
    name->is_implicit = true;
    return name;
}

KnownNames *known_names_create(NameTable *table)
{
    for (TokenKind kind = TOKEN_IDENTIFIER + 1; token_is_word(kind); kind++)
        plain(table, token_info[kind].text)->token = kind;

    KnownNames *names = ARENA_NEW(&table->arena, KnownNames);
    *names = (KnownNames){
        .empty = plain(table, ""),
        .constructor = plain(table, "constructor"),
        .private_constructor = plain(table, "#constructor"),
        .prototype = plain(table, "prototype"),
        .proto = plain(table, "__proto__"),
        .length = plain(table, "length"),
        .apply = plain(table, "apply"),
        .default_word = plain(table, "default"),
        .default_binding = plain(table, "*default*"),
        .instance_initializer = plain(table, "<instance_members_initializer>"),
        .static_initializer = plain(table, "<static_initializer>"),
        .hidden = plain(table, ".hidden"),
        .arguments = implicit(table, "arguments"),
        .this_value = implicit(table, "this"),
        .new_target = implicit(table, "new.target"),
        .active_function = implicit(table, ".function"),
        .home_object = implicit(table, ".home"),
    };
    return names;
}
