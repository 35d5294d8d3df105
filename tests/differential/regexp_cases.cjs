// Seeded random patterns and subjects. Small alphabets make matches, and near misses, likely.
const CHARACTERS = [..."aaaabbbcAB1_ -\n", "é", "É", "k", "s", "ſ", "\u212a", "σ", "ς", "😀", "\ud83d", "\ude00"];
const CLASSES = String.raw`. . \w \W \d \s \S [ab] [^a] [a-c] [^\n] [\s\S] [] [\w-] [^\W1] [é-ſ] [😀a]`.split(" ");
const UNICODE_CLASSES = String.raw`\p{Lu} \P{Ll} \p{sc=Greek} \u{1F600} [^😀] \ud83d \ude00`.split(" ");
const SET_CLASSES = String.raw`[\w--b] [[a-c]&&[b-k]] [\q{ab|abc|c}] [\q{ab|}b] [^[ab]\d]`.split(" ");
const OPENINGS = ["(", "(", "(", "(?:", "(?:", "(?:", "(?=", "(?!", "(?<=", "(?<!"];
const QUANTIFIERS = ["*", "*", "+", "+", "?", "?", "{2}", "{0,2}", "{1,3}", "{2,}", "{0}"];
const FRAGMENTS = String.raw`\ \ ( ) (? (?: (?< (?<n> \k \k<n> > [ [^ ] - ^ $ | * + ? { } {1} {2,1} {1, 0 1 8 a c x u
    \c \u \x \u{ 41 \p{L} \p{ \d \b \1 \2 \0 = ! & && -- \q{ . / _`.split(/\s+/);

function randomSource(seed) {
    let state = seed;
    const below = (limit) => {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return Math.floor((state / 2 ** 32) * limit);
    };
    const pick = (choices) => choices[below(choices.length)];
    const several = (count, make, separator = "") => Array.from({ length: count }, make).join(separator);
    return { below, pick, several };
}

function randomPattern({ below, pick, several }, flags, alphabet) {
    const unicode = /[uv]/.test(flags);
    const classes = [...CLASSES, ...(unicode ? UNICODE_CLASSES : []), ...(flags.includes("v") ? SET_CLASSES : [])];
    const quantified = (atom) => (below(5) < 2 ? atom + pick(QUANTIFIERS) + pick(["", "", "?"]) : atom);
    function term(depth) {
        const kind = below(20);
        if (kind < 7) return quantified(pick(alphabet));
        if (kind < 11) return quantified(pick(classes));
        if (kind < 13) return pick(["^", "$", "$", "\\b", "\\B"]);
        if (kind < 14 && below(2)) return quantified(`(?:\\${1 + below(2)})`);
        if (depth === 0) return several(2, () => pick(alphabet));
        const opening = pick(OPENINGS);
        const group = `${opening}${disjunction(depth - 1)})`;
        return /[=!]/.test(opening) ? group : quantified(group);
    }
    function disjunction(depth) {
        return several(pick([1, 1, 1, 2, 2, 5]), () => several(pick([0, 1, 1, 2, 2, 3]), () => term(depth)), "|");
    }
    return disjunction(1 + below(3));
}

function regexpCases(seed, count) {
    const random = randomSource(seed);
    const { below, pick, several } = random;
    return Array.from({ length: count }, () => {
        const alphabet = CHARACTERS.slice(0, pick([7, 7, 14, CHARACTERS.length]));
        const mode = pick(["", "", "", "u", "v"]);
        // Node 20 does not fold the operands of a v class as the standard says.
        const flags = [..."imsy"].filter((flag) => below(5) === 0 && flag + mode !== "iv").join("") + mode;
        const source = below(6) ? randomPattern(random, flags, alphabet) : several(1 + below(5), () => pick(FRAGMENTS));
        return { source, flags, subjects: Array.from({ length: 4 }, () => several(below(10), () => pick(alphabet))) };
    });
}

module.exports = { regexpCases };
