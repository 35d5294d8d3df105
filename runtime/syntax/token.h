// token.h: the kinds of token, in one table with their text and what they mean as an operator.
//
// The order matters: the tests below, and those of the parser, compare kinds by range.
#pragma once

#include "runtime/syntax/ast.h"

// How tightly a binary operator binds. Zero for any other token.
typedef enum {
    PRECEDENCE_NONE,
    PRECEDENCE_COALESCE,
    PRECEDENCE_OR,
    PRECEDENCE_AND,
    PRECEDENCE_BIT_OR,
    PRECEDENCE_BIT_XOR,
    PRECEDENCE_BIT_AND,
    PRECEDENCE_EQUALITY,
    PRECEDENCE_RELATION,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_EXPONENT,
} Precedence;

// T(kind, text) is a plain token, and O(kind, text, operator, precedence) a binary or assignment operator.
// clang-format off
#define TOKENS(T, O) \
    /* Words come first, so that a new Name, all zero, is an identifier. */ \
    T(IDENTIFIER, "") \
    /* Identifiers that mean something in a few places. */ \
    T(AS, "as") T(ASSERT, "assert") T(ASYNC, "async") T(FROM, "from") T(GET, "get") T(META, "meta") \
    T(OF, "of") T(SET, "set") T(TARGET, "target") T(USING, "using") \
    /* Identifiers with rules of their own. */ \
    T(EVAL, "eval") T(ARGUMENTS, "arguments") T(AWAIT, "await") \
    /* Reserved in strict code. */ \
    T(YIELD, "yield") T(LET, "let") T(STATIC, "static") T(IMPLEMENTS, "implements") \
    T(INTERFACE, "interface") T(PACKAGE, "package") T(PRIVATE, "private") T(PROTECTED, "protected") \
    T(PUBLIC, "public") \
    /* Always reserved. */ \
    T(BREAK, "break") T(CASE, "case") T(CATCH, "catch") T(CLASS, "class") T(CONST, "const") \
    T(CONTINUE, "continue") T(DEBUGGER, "debugger") T(DEFAULT, "default") T(DELETE, "delete") T(DO, "do") \
    T(ELSE, "else") T(ENUM, "enum") T(EXPORT, "export") T(EXTENDS, "extends") T(FALSE, "false") \
    T(FINALLY, "finally") T(FOR, "for") T(FUNCTION, "function") T(IF, "if") T(IMPORT, "import") \
    O(IN, "in", IN, RELATION) O(INSTANCEOF, "instanceof", INSTANCEOF, RELATION) \
    T(NEW, "new") T(NULL, "null") T(RETURN, "return") T(SUPER, "super") T(SWITCH, "switch") T(THIS, "this") \
    T(THROW, "throw") T(TRUE, "true") T(TRY, "try") T(TYPEOF, "typeof") T(VAR, "var") T(VOID, "void") \
    T(WHILE, "while") T(WITH, "with") \
    /* The other tokens that can be a key. */ \
    T(PRIVATE_NAME, "") T(STRING, "") T(NUMBER, "") T(BIGINT, "") T(LEFT_BRACKET, "[") \
    /* A piece of a template that ends in "${", and one that ends in a backtick. */ \
    T(TEMPLATE_PART, "") T(TEMPLATE_END, "") \
    T(REGEXP, "") T(END, "") \
    T(RIGHT_BRACKET, "]") T(LEFT_PAREN, "(") T(RIGHT_PAREN, ")") T(LEFT_BRACE, "{") T(RIGHT_BRACE, "}") \
    T(DOT, ".") T(ELLIPSIS, "...") T(SEMICOLON, ";") T(COMMA, ",") T(COLON, ":") T(QUESTION, "?") \
    T(QUESTION_DOT, "?.") T(ARROW, "=>") T(AT, "@") T(NOT, "!") T(TILDE, "~") T(INCREMENT, "++") T(DECREMENT, "--") \
    O(EQUAL, "==", EQUAL, EQUALITY) O(STRICT_EQUAL, "===", STRICT_EQUAL, EQUALITY) \
    O(NOT_EQUAL, "!=", NOT_EQUAL, EQUALITY) O(STRICT_NOT_EQUAL, "!==", STRICT_NOT_EQUAL, EQUALITY) \
    O(LESS, "<", LESS, RELATION) O(LESS_EQUAL, "<=", LESS_EQUAL, RELATION) \
    O(GREATER, ">", GREATER, RELATION) O(GREATER_EQUAL, ">=", GREATER_EQUAL, RELATION) \
    O(ASSIGN, "=", NONE, NONE) \
    /* Each of the rest is followed by its compound assignment. */ \
    O(PLUS, "+", ADD, SUM) O(PLUS_ASSIGN, "+=", ADD, NONE) \
    O(MINUS, "-", SUBTRACT, SUM) O(MINUS_ASSIGN, "-=", SUBTRACT, NONE) \
    O(STAR, "*", MULTIPLY, PRODUCT) O(STAR_ASSIGN, "*=", MULTIPLY, NONE) \
    O(SLASH, "/", DIVIDE, PRODUCT) O(SLASH_ASSIGN, "/=", DIVIDE, NONE) \
    O(PERCENT, "%", REMAINDER, PRODUCT) O(PERCENT_ASSIGN, "%=", REMAINDER, NONE) \
    O(EXPONENT, "**", EXPONENT, EXPONENT) O(EXPONENT_ASSIGN, "**=", EXPONENT, NONE) \
    O(BIT_AND, "&", BIT_AND, BIT_AND) O(BIT_AND_ASSIGN, "&=", BIT_AND, NONE) \
    O(BIT_OR, "|", BIT_OR, BIT_OR) O(BIT_OR_ASSIGN, "|=", BIT_OR, NONE) \
    O(BIT_XOR, "^", BIT_XOR, BIT_XOR) O(BIT_XOR_ASSIGN, "^=", BIT_XOR, NONE) \
    O(SHIFT_LEFT, "<<", SHIFT_LEFT, SHIFT) O(SHIFT_LEFT_ASSIGN, "<<=", SHIFT_LEFT, NONE) \
    O(SHIFT_RIGHT, ">>", SHIFT_RIGHT, SHIFT) O(SHIFT_RIGHT_ASSIGN, ">>=", SHIFT_RIGHT, NONE) \
    O(SHIFT_UNSIGNED, ">>>", SHIFT_RIGHT_UNSIGNED, SHIFT) \
    O(SHIFT_UNSIGNED_ASSIGN, ">>>=", SHIFT_RIGHT_UNSIGNED, NONE) \
    O(AND, "&&", AND, AND) O(AND_ASSIGN, "&&=", AND, NONE) \
    O(OR, "||", OR, OR) O(OR_ASSIGN, "||=", OR, NONE) \
    O(COALESCE, "??", COALESCE, COALESCE) O(COALESCE_ASSIGN, "?\?=", COALESCE, NONE)
// clang-format on

#define AS_TOKEN_KIND(kind, ...) TOKEN_##kind,
typedef enum { TOKENS(AS_TOKEN_KIND, AS_TOKEN_KIND) TOKEN_KIND_COUNT } TokenKind;
#undef AS_TOKEN_KIND

typedef struct {
    const char *text; // Empty where it varies.
    Operator operation;
    Precedence precedence;
} TokenInfo;

extern const TokenInfo token_info[TOKEN_KIND_COUNT];

typedef struct {
    TokenKind kind; // A word with an escape in it is an IDENTIFIER, whatever it spells.
    bool follows_newline;
    uint32_t start;
    uint32_t end;
    union {
        Name *name; // Of a word or a PRIVATE_NAME.
        // Why a STRING or NUMBER is an error in strict code, or a template piece without a tag. Or NULL.
        const char *restriction;
    };
} Token;

static inline bool token_is_word(TokenKind kind)
{
    return kind <= TOKEN_WITH;
}

// An identifier in at least some code.
static inline bool token_is_identifier(TokenKind kind)
{
    return kind <= TOKEN_PUBLIC;
}

static inline bool token_is_reserved_when_strict(TokenKind kind)
{
    return kind >= TOKEN_YIELD && kind <= TOKEN_PUBLIC;
}

#define MESSAGE_STRICT_RESERVED_WORD "Unexpected strict mode reserved word"

// Why strict code may neither declare nor assign this name, or NULL.
static inline const char *strict_binding_problem(const Name *name)
{
    if (name->token == TOKEN_EVAL || name->token == TOKEN_ARGUMENTS)
        return "Unexpected eval or arguments in strict mode";
    return token_is_reserved_when_strict(name->token) ? MESSAGE_STRICT_RESERVED_WORD : NULL;
}

static inline bool token_starts_key(TokenKind kind)
{
    return kind <= TOKEN_LEFT_BRACKET;
}

static inline bool token_is_template(TokenKind kind)
{
    return kind == TOKEN_TEMPLATE_PART || kind == TOKEN_TEMPLATE_END;
}

static inline bool token_is_assignment(TokenKind kind)
{
    return kind >= TOKEN_ASSIGN && token_info[kind].precedence == PRECEDENCE_NONE;
}
