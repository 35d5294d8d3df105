// claim.c: gathers the values that one written type must allow, and says how often it did not.
#include "clients/typings/annotated/claim.h"

#include <inttypes.h>

#include "clients/typings/evidence/evidence.h"

static bool is_thenable(TypeTable *table, const Type *member)
{
    const char *then = type_table_name(table, "then");
    for (const TypeClass *class = member->kind == TYPE_INSTANCE ? member->class : NULL; class; class = class->base) {
        if (strcmp(class->name, "Promise") == 0 ||
            (class->members ? type_find_field(class->members, then) != NULL : class->place.script))
            return true;
    }
    return member->kind == TYPE_OBJECT && type_find_field(member, then);
}

// What a thenable gives is not known.
static const Type *once_awaited(TypeTable *table, const Type *type)
{
    const Type *known = NULL;
    type = type_awaited(table, type);
    for (uint32_t index = 0; index < type_member_count(type); index++) {
        if (!is_thenable(table, type_member(type, index)))
            known = type_join(table, known, type_member(type, index));
    }
    return known;
}

static const Type *as_claimed(const Claim *claim, const Type *seen)
{
    TypeTable *table = CHECKER_TYPES(claim->checker);
    seen = claim->is_awaited ? once_awaited(table, seen) : seen;
    return type_without(table, seen, claim->allows_undefined ? KIND_BIT(TYPE_UNDEFINED) : 0);
}

static Judgement add(Claim *claim, const Type *seen)
{
    Judgement verdict = judge(claim->checker, claim->stated, as_claimed(claim, seen), claim->forgives_missing);
    claim->has_seen |= seen != NULL;
    claim->found.met_unresolved |= verdict.met_unresolved;
    claim->found.reason = claim->found.reason ?: verdict.reason;
    claim->found.misfits = type_join(CHECKER_TYPES(claim->checker), claim->found.misfits, verdict.misfits);
    return verdict;
}

void claim_see(Claim *claim, const Type *seen)
{
    add(claim, seen);
}

static HintJudgement *hint_of(const Claim *claim, const ProfileSite *site)
{
    HashEntry *entry = hash_map_insert(&claim->checker->hints, (uintptr_t)site);
    return entry->pointer = entry->pointer ?: ARENA_NEW(CHECKER_ARENA(claim->checker), HintJudgement);
}

static void count_misses(Claim *claim, const ProfileSite *site, const Type *misfits)
{
    VECTOR_FOR_EACH (observed, &site->observed) {
        const Type *type = as_claimed(claim, observed->type);
        uint32_t missing = 0;
        for (uint32_t index = 0; index < type_member_count(type); index++)
            missing += type_has_like(misfits, type_member(type, index));
        claim->misses += missing ? observed->count : 0;
        claim->misses_are_bound |=
            missing && (missing < type_member_count(type) || observed->type->kind == TYPE_PROMISE);
    }
}

// `believed` is what calls that returned are known to have brought to the site.
static void add_site(Claim *claim, const ProfileSite *site, const Type *believed)
{
    const Type *all = profile_site_type(claim->checker->project->profile, site);
    bool had_reason = claim->found.reason;
    Judgement verdict = add(claim, believed);
    claim->may_be_later |= !had_reason && verdict.is_inside && site->kind == PROFILE_SITE_ASSIGNMENT;
    claim->hits += profile_site_count(site);
    if (verdict.misfits) {
        count_misses(claim, site, verdict.misfits);
        claim->misses_are_bound |= verdict.is_sampled;
        if (!claim->leaves_hints)
            LIST_PUSH(CHECKER_ARENA(claim->checker), &claim->contradicting, site);
        return;
    }
    if (claim->leaves_hints || claim->is_assertion)
        return;
    if (believed != all)
        verdict = judge(claim->checker, claim->stated, as_claimed(claim, all), false);
    HintJudgement *hint = hint_of(claim, site);
    if (hint->verdict == HINT_ADDS && !verdict.says_more && !verdict.misfits)
        hint->verdict = HINT_REPEATS;
}

// A site samples an object again when it dies, by when it may hold other things. A whole call is sampled as it
// happens. So what does not fit inside a value is believed only as far as `at_the_time` has it.
static const Type *as_at_the_time(Claim *claim, const Type *at_site, const Type *at_the_time)
{
    TypeTable *table = CHECKER_TYPES(claim->checker);
    const Type *believed = NULL;
    for (uint32_t index = 0; index < type_member_count(at_site); index++) {
        const Type *member = type_member(at_site, index);
        if (!judge(claim->checker, claim->stated, as_claimed(claim, member), claim->forgives_missing).is_inside) {
            believed = type_join(table, believed, member);
            continue;
        }
        for (uint32_t at = 0; at < type_member_count(at_the_time); at++) {
            const Type *then = type_member(at_the_time, at);
            if (type_compare_identity(then, member) == 0)
                believed = type_join(table, believed, then);
        }
    }
    return believed;
}

static const Type *as_returned(Claim *claim, const ProfileFunction *function, const Type *at_site)
{
    const Type *results = NULL;
    VECTOR_FOR_EACH (sample, &function->samples)
        results = type_join(CHECKER_TYPES(claim->checker), results, sample->result);
    return as_at_the_time(claim, at_site, results);
}

static uint64_t count_of_sites(const ProfileFunction *function, ProfileSiteKind kind)
{
    uint64_t count = 0;
    VECTOR_FOR_EACH (site, &function->sites)
        count += site->kind == kind ? profile_site_count(site) : 0;
    return count;
}

// Only some calls are sampled, but the counts of sites are exact. A generator that is dropped early never returns.
static bool never_threw(const ProfileFunction *function, uint64_t calls)
{
    VECTOR_FOR_EACH (sample, &function->samples) {
        if (sample->threw)
            return false;
    }
    return function->generator ? !count_of_sites(function, PROFILE_SITE_THROW)
                               : count_of_sites(function, PROFILE_SITE_RETURN) >= calls;
}

// Whether it was an argument of a call that threw, and there of none that returned.
static bool was_refused(TypeTable *table, const ProfileFunction *function, const Type *member)
{
    VECTOR_FOR_EACH (failed, &function->samples) {
        for (uint32_t index = 0; failed->threw && index < failed->arguments->part_count; index++) {
            bool is_refused = type_has_like(sample_argument(table, failed, index), member);
            VECTOR_FOR_EACH (sample, &function->samples)
                is_refused &= sample->threw || !type_has_like(sample_argument(table, sample, index), member);
            if (is_refused)
                return true;
        }
    }
    return false;
}

void claim_see_site(Claim *claim, const ProfileFunction *function, const ProfileSite *site)
{
    if (!site)
        return;
    TypeTable *table = CHECKER_TYPES(claim->checker);
    const Type *all = profile_site_type(claim->checker->project->profile, site);
    bool always_threw = function && profile_function_is_written(function) && !function->generator &&
                        function->samples.count && !count_of_sites(function, PROFILE_SITE_RETURN);
    const Type *believed = NULL;
    for (uint32_t index = 0; !always_threw && index < type_member_count(all); index++) {
        if (!function || !was_refused(table, function, type_member(all, index)))
            believed = type_join(table, believed, type_member(all, index));
    }
    add_site(claim, site,
             function && site->kind == PROFILE_SITE_RETURN ? as_returned(claim, function, believed) : believed);
}

static const Type *rest_of(TypeTable *table, const ProfileSample *sample, uint32_t index)
{
    const Type *arguments = sample->arguments;
    Type list = {.kind = TYPE_ARRAY};
    for (uint32_t at = index; at < arguments->part_count; at++)
        list.element = type_join(table, list.element, arguments->parts[at].type);
    return type_intern(table, &list);
}

void claim_see_argument(Claim *claim, const ProfileFunction *function, uint32_t index, bool is_rest, bool as_passed)
{
    TypeTable *table = CHECKER_TYPES(claim->checker);
    const ProfileSite *own = NULL;
    VECTOR_FOR_EACH (site, &function->sites) {
        if (site->kind == PROFILE_SITE_PARAMETER && site->argument == index && site->rest == is_rest &&
            !site->destructured)
            own = site;
    }
    const Type *returned = NULL;
    VECTOR_FOR_EACH (sample, &function->samples) {
        if (!sample->threw && !(function->generator && count_of_sites(function, PROFILE_SITE_THROW)))
            returned = type_join(table, returned, (is_rest ? rest_of : sample_argument)(table, sample, index));
    }
    if (claim->ignores_contents)
        returned = as_at_the_time(claim, returned, NULL);
    if (own && !(as_passed && own->defaulted) && never_threw(function, profile_site_count(own))) {
        add_site(claim, own, as_at_the_time(claim, profile_site_type(claim->checker->project->profile, own), returned));
        return;
    }
    // The site's counts include the calls that threw.
    claim->misses_are_bound = true;
    if (own)
        add_site(claim, own, returned);
    else
        add(claim, returned);
}

static void add_outputs(Claim *claim, const ProfileFunction *function, ProfileSiteKind kind, const Stated *stated)
{
    claim->stated = function->async ? stated_awaited(&claim->checker->resolver, stated) : stated;
    VECTOR_FOR_EACH (site, &function->sites) {
        const Type *seen = site->kind == kind ? profile_site_type(claim->checker->project->profile, site) : NULL;
        if (seen && function->async)
            seen = type_awaited(CHECKER_TYPES(claim->checker), seen);
        if (site->kind == kind)
            add_site(claim, site, function->generator ? seen : as_returned(claim, function, seen));
    }
}

void claim_see_result(Claim *claim, const ProfileFunction *function)
{
    const Stated *written = claim->stated;
    claim->is_awaited = function->async;
    if (!function->generator) {
        // An async function gives a promise, whatever it returns.
        if (function->async && function->invocations &&
            !judge_may_fit(claim->checker, written, type_of_kind(CHECKER_TYPES(claim->checker), TYPE_PROMISE))) {
            claim->is_awaited = false;
            add(claim, type_of_kind(CHECKER_TYPES(claim->checker), TYPE_PROMISE));
            return;
        }
        add_outputs(claim, function, PROFILE_SITE_RETURN, written);
        return;
    }
    const StatedObject *object =
        written->objects.count == 1 && !written->allows_anything ? written->objects.items[0] : NULL;
    if (!object || !object->is_iterable) {
        add_outputs(claim, function, PROFILE_SITE_YIELD, written->is_any ? written : &stated_unresolved);
        return;
    }
    add_outputs(claim, function, PROFILE_SITE_RETURN, lazy_force(&claim->checker->resolver, object->returned));
    add_outputs(claim, function, PROFILE_SITE_YIELD, lazy_force(&claim->checker->resolver, object->element));
}

static const char *how_often(const Claim *claim)
{
    if (!claim->misses)
        return "in a sample";
    if (claim->misses_are_bound && claim->misses == claim->hits && claim->hits > 1)
        return checker_format(claim->checker, "some of %" PRIu64 " times", claim->hits);
    return checker_format(claim->checker, "%s%" PRIu64 " of %" PRIu64 " time%s",
                          claim->misses_are_bound && claim->misses > 1 ? "up to " : "", claim->misses, claim->hits,
                          claim->hits == 1 ? "" : "s");
}

void claim_close(Claim *claim)
{
    Checker *checker = claim->checker;
    CheckCounts *counts = &checker->annotated;
    if (!claim->has_seen) {
        counts->unseen++;
        return;
    }
    bool is_unresolved = claim->stated->is_unresolved && claim->stated->allows_anything;
    counts->judged++;
    counts->unresolved += is_unresolved;
    counts->partly_unresolved += !is_unresolved && claim->found.met_unresolved;
    if (!claim->found.misfits)
        return;
    counts->disagreeing++;
    const char *reason = claim->found.reason;
    const char *message = checker_format(checker, "%s, but was %s (%s%s%s)", claim->statement,
                                         checker_type_text(checker, claim->found.misfits), reason ?: "",
                                         !reason               ? ""
                                         : claim->may_be_later ? ", then or later; "
                                                               : "; ",
                                         how_often(claim));
    checker_report(checker, claim->file->name, &claim->file->lines, claim->file->text, claim->position, message);
    VECTOR_FOR_EACH (site, &claim->contradicting)
        *hint_of(claim, *site) = (HintJudgement){HINT_CONTRADICTS, message};
}
