#include "protocol/json/spans.h"

static bool is_space(char byte)
{
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

// The next byte that is no space, or zero at the end.
static char peek(JsonSpan *rest)
{
    while (rest->start < rest->end && is_space(*rest->start))
        rest->start++;
    return rest->start < rest->end ? *rest->start : '\0';
}

static bool take(JsonSpan *rest, char wanted)
{
    bool found = peek(rest) == wanted;
    rest->start += found;
    return found;
}

// From just after the opening quote to just after the closing one.
static const char *skip_string(const char *at, const char *end)
{
    for (const char *quote; (quote = memchr(at, '"', (size_t)(end - at))); at = quote + 1) {
        const char *escapes = quote;
        while (escapes[-1] == '\\')
            escapes--;
        if ((quote - escapes) % 2 == 0)
            return quote + 1;
    }
    return end;
}

// Takes all that comes before the next separator or closing bracket of this level.
static JsonSpan take_value(JsonSpan *rest)
{
    peek(rest);
    const char *at = rest->start;
    for (size_t depth = 0; at < rest->end;) {
        char byte = *at;
        bool closes = byte == '}' || byte == ']';
        if (depth == 0 && (closes || byte == ',' || byte == ':' || is_space(byte)))
            break;
        depth += byte == '{' || byte == '[';
        depth -= closes;
        at = byte == '"' ? skip_string(at + 1, rest->end) : at + 1;
    }
    JsonSpan value = {rest->start, at};
    rest->start = at;
    return value;
}

static bool take_members(JsonSpan *rest, char opener, JsonMembers *members)
{
    char closer = opener == '{' ? '}' : ']';
    if (take(rest, closer))
        return true;
    do {
        JsonMember member = {0};
        if (opener == '{') {
            member.key = take_value(rest);
            if (!take(rest, ':'))
                return false;
        }
        member.value = take_value(rest);
        if (member.value.start == member.value.end)
            return false;
        VECTOR_PUSH(members, member);
    } while (take(rest, ','));
    return take(rest, closer);
}

SplitOutcome json_split(JsonSpan text, char opener, JsonMembers *members)
{
    if (!take(&text, opener))
        return SPLIT_MALFORMED;
    bool whole = take_members(&text, opener, members);
    peek(&text);
    if (text.start < text.end)
        return SPLIT_MALFORMED;
    return whole ? SPLIT_OK : SPLIT_CUT_SHORT;
}

JsonSpan json_find_span(const JsonMembers *members, const char *key)
{
    size_t size = strlen(key);
    VECTOR_FOR_EACH (member, members) {
        if ((size_t)(member->key.end - member->key.start) == size + 2 && !memcmp(member->key.start + 1, key, size))
            return member->value;
    }
    return (JsonSpan){0};
}

cJSON *json_parse_span(JsonSpan span)
{
    return span.start ? json_parse(span.start, (size_t)(span.end - span.start)) : NULL;
}
