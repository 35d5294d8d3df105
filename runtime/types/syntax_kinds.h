// syntax_kinds.h: a profile's kinds of function and of script, beside the parser's.
#pragma once

#include "runtime/syntax/parser.h"
#include "runtime/types/profile_model.h"

static inline ProfileFunctionKind profile_function_kind_of(const FunctionRecord *record)
{
    static const ProfileFunctionKind kinds[] = {
        [FUNCTION_NORMAL] = PROFILE_FUNCTION_PLAIN,  [FUNCTION_ARROW] = PROFILE_FUNCTION_ARROW,
        [FUNCTION_METHOD] = PROFILE_FUNCTION_METHOD, [FUNCTION_GETTER] = PROFILE_FUNCTION_GETTER,
        [FUNCTION_SETTER] = PROFILE_FUNCTION_SETTER,
    };
    if (function_is_top_level(record))
        return PROFILE_FUNCTION_SCRIPT;
    if (function_is_initializer(record))
        return PROFILE_FUNCTION_INITIALIZER;
    return function_is_class_constructor(record) ? PROFILE_FUNCTION_CONSTRUCTOR : kinds[record->kind];
}

static inline ParseGoal profile_script_goal(ProfileScriptKind kind)
{
    static const ParseGoal goals[] = {[PROFILE_SCRIPT_CLASSIC] = GOAL_SCRIPT,
                                      [PROFILE_SCRIPT_COMMONJS] = GOAL_COMMONJS,
                                      [PROFILE_SCRIPT_MODULE] = GOAL_MODULE};
    return goals[kind];
}
