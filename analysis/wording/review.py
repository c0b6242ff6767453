"""Sentences about searching and screening."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from ...corpus.screening import Candidate, Decision, Search
from ...corpus.text import counted, cut, listed, sentences

if TYPE_CHECKING:
    from ...corpus.sources.planning import Plan
    from ..evidence.outside_check import OutsideCheck
    from ..views.prisma import Flow, Prisma

NO_REASON = "no reason given"
ONE_STAGE = (
    "Each record has one decision here, so the PRISMA 2020 boxes for retrieving and assessing full reports are not "
    "recorded."
)
Box = tuple[tuple[str, int], ...]  # a heading with its count, and then its parts


def why_found(candidate: Candidate, searches: Mapping[str, Search]) -> str:
    services: dict[str, dict[str, None]] = {}
    for search in (searches[name] for name in candidate.found_by if name in searches):
        if search.kind == "file":
            services[f"From {search.query}"] = {}
        elif search.sent:
            services.setdefault(f"Matches {cut(search.query, 120)}", {})[search.service] = None
    found = (f"{how}{f', at {listed(list(at))}' if at else ''}." for how, at in services.items())
    return sentences(candidate.why and f"{candidate.why}.", *found)


def why_suggested(terms: Sequence[str], *, by_query: bool) -> str:
    return "It matches the category's query." if by_query else f"It shares {listed([f'“{each}”' for each in terms])}."


def decision_sentence(decision: Decision | None) -> str:
    if decision is None:
        return "Waiting."
    facts = (decision.by and f" by {decision.by}", decision.date and f" on {decision.date}")
    said = f"{decision.decision.capitalize()}{''.join(filter(None, facts))}"
    return sentences(f"{said}: {decision.reason}." if decision.reason else f"{said}.", decision.note)


def source_of(search: Search) -> str:
    if search.kind in ("citing", "cited", "cites-both"):
        return f"Citation searching at {search.service}"
    return "Files" if search.service == "File" else search.service


def dates_of(search: Search) -> str:
    return " ".join(f"{word} {day}" for word, day in (("from", search.since), ("to", search.until)) if day)


def status_of(search: Search) -> str:
    state = "Complete." if search.complete else f"Not complete. {search.stopped or 'It was cut short'}."
    return sentences(state, search.lacks and f"{search.lacks}.", "No longer updated." if search.dropped else None)


def plan_rows(plan: "Plan") -> list[tuple[str, str, str, str]]:
    """For each search: the service, what it is asked, how many it counts, and the cost."""
    rows = []
    for search in plan.searches:
        asked = ", ".join(filter(None, (search.sent or search.query, dates_of(search))))
        if (cost := plan.costs.get(search.id)) is None:
            rows.append((search.service, asked, "unknown", "it did not answer"))
            continue
        is_bound = not search.sent and search.total and (search.kind != "cited" or not cost.credits)
        count = f"{'up to ' if is_bound else ''}{search.total or 0:,}"
        count += f" (the first {search.limit:,})" if search.limit and (search.total or 0) > search.limit else ""
        price = counted(cost.credits, "credit") if cost.credits else "free"
        rows.append((search.service, asked, count, f"{counted(cost.requests, 'request')}, {price}"))
    return rows


def plan_cost(plan: "Plan") -> str:
    credits, left = sum(cost.credits for cost in plan.costs.values()), plan.credits_left
    if not credits:
        return ""
    spent = f"That takes {credits:,} of OpenAlex's free daily credits"
    if left is None:
        return f"{spent}: it gives 1,000 without a key, and 10,000 with one."
    short = " It will stop when they are spent, and can go on after midnight UTC." if credits > left else ""
    return f"{spent}, and {left:,} are left today.{short}"


def scope_of(search: Search) -> str:
    """How the papers of a field that began as a query were chosen."""
    dates = f", published {dates_of(search)}" if dates_of(search) else ""
    began = f"The field began on {search.date} with the papers found by {search.query}{dates}, unscreened."
    return began if search.complete else f"{began} That first search was not complete: the search log has its counts."


def outside_detail(check: "OutsideCheck") -> str:
    services = listed(list(dict.fromkeys(each.service for each in check.searches)))
    counts = {
        "cites-both": f"{counted(check.citing_both, 'outside work')} found to cite both sides",
        "matches-both": f"{counted(check.matching_both, 'unscreened work')} found to match the words of both sides",
    }
    answered = [kind for kind in counts if any(s.kind == kind and (s.complete or s.fetched) for s in check.searches)]
    if not answered:
        return f"The search at {services} on {check.date} was cut short, so nothing is known yet."
    found = (counts[kind] for kind in answered)
    if check.passed is False:
        meaning = "Outside this corpus, the two are often read together."
    elif check.citing_both or check.matching_both:
        meaning = "Screen them: any that belong may narrow the gap." if check.waiting else ""
    else:
        meaning = "" if check.passed or not check.is_whole else "That is too few for an absence to tell."
    return sentences(
        f"At {services} on {check.date}: {', and '.join(found)}.",
        f"The less cited side is cited by {counted(check.citers, 'work')}." if check.citers or check.is_whole else None,
        meaning,
        None if check.is_whole else "The search was not whole, so there may be more.",
    )


def flow_boxes(flow: "Flow") -> list[tuple[Box, Box]]:
    """The rows of the flow diagram: a box of the flow, and the one beside it for the records that leave there."""
    before = {"Duplicate records": flow.duplicates, "Ranked too low by automation": flow.passed_over}
    before["Not screened yet"] = flow.waiting
    unscreened = (("Others, taken in unscreened", flow.unscreened),) if flow.unscreened else ()
    return [
        (
            (("Records identified", flow.identified), *flow.sources.items()),
            (("Records removed before screening", sum(before.values())), *(each for each in before.items() if each[1])),
        ),
        (
            (("Records screened", flow.screened), *unscreened),
            (("Records excluded", flow.excluded), *flow.reasons.items()),
        ),
        ((("Records included", flow.included + flow.removed),), (("Removed afterwards", flow.removed),)),
    ]


def last_box(prisma: "Prisma") -> Box:
    parts = {"From these searches": prisma.total.included, "Less those merged as one paper": prisma.merged}
    parts["From an earlier version, or added directly"] = prisma.direct
    return (("Papers in the review", prisma.papers), *(each for each in parts.items() if each[1]))


def prisma_rows(prisma: "Prisma") -> tuple[tuple[str, int], ...]:
    """A part's label begins with a dash."""
    boxes = [*(box for row in flow_boxes(prisma.total) for box in row), last_box(prisma)]
    return tuple((f"– {label}" if at else label, count) for box in boxes for at, (label, count) in enumerate(box))


def prisma_summary(prisma: "Prisma") -> str:
    """The counts as a review's results would open."""
    flow = prisma.total
    aside = {"duplicates": flow.duplicates, "ranked too low by automation": flow.passed_over}
    aside["not screened yet"] = flow.waiting
    fates = {"screened": flow.screened, "taken in unscreened": flow.unscreened, "excluded": flow.excluded}
    fates |= {"included": flow.included + flow.removed, "removed afterwards": flow.removed}
    before, after = ("; ".join(f"{what}, {n:,}" for what, n in each.items() if n) for each in (aside, fates))
    return sentences(
        f"The searches identified {counted(flow.identified, 'record')}.",
        before and f"Set aside before screening: {before}.",
        after and f"Of the rest: {after}.",
        f"The review holds {counted(prisma.papers, 'paper')}.",
    )


def prisma_notes(prisma: "Prisma") -> tuple[str, ...]:
    cut_short = f"Not complete, so its counts are too low: search {listed(prisma.incomplete)}."
    return (ONE_STAGE, cut_short) if prisma.incomplete else (ONE_STAGE,)
