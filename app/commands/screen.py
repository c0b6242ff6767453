"""``litgap screen``."""

from typing import TYPE_CHECKING

import click

from ...corpus.text import counted, cut
from ..terminal import Session, emit_json, heading, json_option, paragraph, pass_session, say, table

if TYPE_CHECKING:
    from ...corpus.corpus import Corpus
    from ...corpus.screening import Candidate

_SHOWN = 20


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--include", is_flag=True, help="Add these candidates to the corpus.")
@click.option("--exclude", "reason", metavar="REASON", help="Exclude them. PRISMA counts exclusions by their reason.")
@click.option(
    "-c", "--category", "categories", multiple=True, help="With --include, a category for them. May be repeated."
)
@click.option("--by", metavar="NAME", help="Who decides. Default: your login name.")
@click.option("--top", type=click.IntRange(1), help="How many to list. Default: 20, or all with --json.")
@click.option("--prisma", is_flag=True, help="Give the PRISMA 2020 counts.")
@json_option
@pass_session
def screen(
    session: Session,
    ids: tuple[str, ...],
    include: bool,
    reason: str | None,
    categories: tuple[str, ...],
    by: str | None,
    top: int | None,
    prisma: bool,
    as_json: bool,
) -> None:
    """List the waiting candidates, the likeliest first, or decide on some.

    ID is a candidate's id, DOI or arXiv id. Without a decision, it shows those candidates in full. The order learns
    from each decision, and `litgap undo` takes one back.
    """
    deciding = include + (reason is not None)
    if deciding > 1 or (deciding and not ids) or (categories and not include) or (prisma and ids):
        raise click.UsageError("To decide, give IDs with --include (and any --category) or with --exclude REASON.")
    if prisma:
        _show_prisma(session.open(), as_json)
    elif deciding:
        _decide(session, ids, reason, categories, by, as_json)
    elif ids:
        _show_candidates(session.open(), ids, as_json)
    else:
        _show_waiting(session, top, as_json)


def candidate_record(corpus: "Corpus", candidate: "Candidate", score: float | None) -> dict[str, object]:
    from ...analysis.wording.review import why_found

    paper = candidate.paper
    why = why_found(candidate, {each.id: each for each in corpus.searches})
    facts = {name: getattr(paper, name) for name in ("id", "title", "doi", "arxiv", "openalex", "year")}
    return facts | {"score": score, "why": why}


def _show_waiting(session: Session, top: int | None, as_json: bool) -> None:
    from ...analysis.screening import rank_candidates

    corpus = session.open()
    ranked = rank_candidates(corpus)
    if as_json:
        emit_json([candidate_record(corpus, each.candidate, each.score) for each in ranked[:top]])
    elif ranked:
        papers = [(each.score, each.candidate.paper) for each in ranked[: top or _SHOWN]]
        table(("Score", "Id", "Year", "Title"), ((f"{s:.2f}", p.id, p.year, cut(p.title, 80)) for s, p in papers))
        decide = f"`{session.command} screen ID... --include` or `--exclude REASON`"
        paragraph(f"Waiting: {counted(len(ranked), 'candidate')}. Decide with {decide}.")
    else:
        say("No candidate is waiting. `search`, `snowball` and `add --to-screen` bring some.")


def _show_candidates(corpus: "Corpus", ids: tuple[str, ...], as_json: bool) -> None:
    from ...analysis.screening import likely_categories
    from ...analysis.wording.review import decision_sentence
    from ...corpus.edits.screening import candidates_named
    from ...corpus.edits.screening_records import last_decisions

    records, decided = [], last_decisions(corpus)
    for candidate in candidates_named(corpus, ids):
        paper, suggestions = candidate.paper, likely_categories(corpus, candidate)
        record = candidate_record(corpus, candidate, None)
        records.append(
            record | {"abstract": paper.abstract, "suggestions": suggestions, "decision": decided.get(paper.id)}
        )
        if not as_json:
            heading(f"{paper.title or paper.id} ({paper.label})")
            for text in (paper.abstract or "No abstract is known.", str(record["why"])):
                paragraph(text)
            for each in suggestions:
                paragraph(f"Suggested: {each.category}. {each.why}", bullet=True)
            paragraph(decision_sentence(decided.get(paper.id)))
    if as_json:
        emit_json(records)


def _decide(
    session: Session,
    ids: tuple[str, ...],
    reason: str | None,
    categories: tuple[str, ...],
    by: str | None,
    as_json: bool,
) -> None:
    from ...corpus.edits.screening import decide
    from ...corpus.edits.screening_records import waiting
    from .changing import show_changes

    include = reason is None
    with session.editing() as editor:
        before = editor.corpus
        after = decide(before, ids, include=include, reason=reason, categories=categories, by=by)
        made = after.decisions[len(before.decisions) :]
        what = made[0].candidate if len(made) == 1 else counted(len(made), "candidate")
        after = editor.save(after, f"{'include' if include else 'exclude'} {what}")
    if as_json:
        emit_json(made)
        return
    done = f"{'Included' if include else 'Excluded'} {what}." if made else "That was decided already."
    say(f"{done} Still waiting: {len(waiting(after)):,}.")
    new = [paper for paper in after.papers if paper.id not in before.positions]
    if unread := sum(after.reference_status(paper.id) == "missing" for paper in new):
        say(f"Without a reference list: {unread:,}. `{session.command} fetch` looks for them.")
    if after.field.categories and (loose := sum(not paper.categories for paper in new)):
        say(f"Without a category: {loose:,}. `{session.command} suggest` proposes some.")
    if new:
        show_changes(before, after)


def _show_prisma(corpus: "Corpus", as_json: bool) -> None:
    from ...analysis.views.prisma import prisma_counts

    prisma = prisma_counts(corpus)
    if as_json:
        emit_json(prisma)
    elif prisma:
        table(("PRISMA 2020", "Count"), ((label, f"{count:,}") for label, count in prisma.rows))
        paragraph(" ".join(prisma.sentences))
    else:
        say("No search is on record.")
