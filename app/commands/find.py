"""Finding candidates online: ``search``, ``snowball`` and ``update``."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

import click

from ..terminal import (
    Session,
    emit_json,
    is_interactive,
    json_option,
    paragraph,
    pass_session,
    progress_bar,
    say,
    table,
    tell,
)

if TYPE_CHECKING:
    from ...corpus.corpus import Corpus
    from ...corpus.edits.screening import Intake
    from ...corpus.sources.planning import Plan

_SHOWN = 15
_at = click.option(
    "--at", multiple=True, metavar="SERVICE", help="openalex, arxiv or semantic-scholar. May be repeated."
)


def _fetching(command: Callable[..., None]) -> Callable[..., None]:
    for option in (
        json_option,
        click.option("-y", "--yes", is_flag=True, help="Fetch without asking first."),
        click.option("--dry-run", is_flag=True, help="Show the counts and the cost, and fetch nothing."),
    ):
        command = option(command)
    return pass_session(command)


@click.command()
@click.argument("words", metavar="QUERY", nargs=-1)
@_at
@click.option("--since", metavar="DATE", help="Published on or after this date: 2025, 2025-06 or 2025-06-30.")
@click.option("--until", metavar="DATE", help="Published on or before this date.")
@click.option("--limit", type=int, default=2000, show_default=True, help="The most records from each service.")
@click.option("--include", is_flag=True, help="Take them all in unscreened, and draw topics. By default, at OpenAlex.")
@click.option("--log", is_flag=True, help="List the searches made so far.")
@click.option("--drop", metavar="ID", help="Leave this saved search out of updates.")
@_fetching
def search(
    session: Session,
    words: tuple[str, ...],
    at: tuple[str, ...],
    since: str | None,
    until: str | None,
    limit: int,
    include: bool,
    log: bool,
    drop: str | None,
    **how: bool,
) -> None:
    """Find candidates by a query at OpenAlex, arXiv and Semantic Scholar, and save the search.

    QUERY has words, "phrases in quotes", AND, OR, NOT, brackets, and * for any ending. Put all of it in single
    quotes. The counts and the cost come first. If a search is cut short, run it again: it goes on from there.
    """
    from ...corpus.edits.screening import drop_search
    from ...corpus.sources.planning import plan_search

    if bool(words) + log + bool(drop) != 1:
        raise click.UsageError("Give a QUERY, or --log, or --drop ID.")
    if log:
        _show_log(session.open(), how["as_json"])
    elif drop:
        with session.editing() as editor:
            editor.save(drop_search(editor.corpus, drop), f"drop search {drop}")
        say(f"Updates now pass over search {drop}, at every service. It stays in the log.")
    else:
        # Among several arguments, the shell has taken the quotes off a phrase.
        query = " ".join(f'"{each}"' if words[1:] and " " in each and '"' not in each else each for each in words)
        corpus = _opened(session, how)
        plan = plan_search(corpus, query, at=at, since=since, until=until, limit=limit, include=include)
        _carry_out(session, corpus, plan, **how)


@click.command()
@click.option(
    "--way",
    type=click.Choice(["citing", "cited", "both"]),
    default="both",
    show_default=True,
    help="Works that cite the corpus, or that it cites.",
)
@click.option(
    "--pair", nargs=2, metavar="A B", help="Test a finding: look for works that cite, or match, both categories."
)
@_at
@click.option("--since", metavar="DATE", help="Only citing works published on or after this date.")
@click.option(
    "--top", type=click.IntRange(1), default=100, show_default=True, help="The most candidates from each search."
)
@click.option("--limit", type=int, default=10_000, show_default=True, help="The most works to rank in each search.")
@_fetching
def snowball(
    session: Session,
    way: Literal["citing", "cited", "both"],
    pair: tuple[str, str] | None,
    at: tuple[str, ...],
    since: str | None,
    top: int,
    limit: int,
    **how: bool,
) -> None:
    """Find candidates among the works that cite the corpus, or that it cites, the most specific to it first.

    It asks OpenAlex, and Semantic Scholar too for preprints. With --pair, what comes back is stored as a check of
    that pair's finding.
    """
    from ...corpus.sources.planning import plan_pair_test, plan_snowball

    if pair and (at or since or way != "both"):
        raise click.UsageError("--pair goes without --way, --at and --since.")
    corpus = _opened(session, how)
    if pair:
        plan = plan_pair_test(corpus, *pair, limit=limit, top=top)
    else:
        plan = plan_snowball(corpus, way=way, at=at, since=since, limit=limit, top=top)
    _carry_out(session, corpus, plan, **how)


@click.command()
@click.option(
    "--overlap",
    type=click.IntRange(0),
    metavar="DAYS",
    help="How long before its last date a search begins. Default: 90; 14 at arXiv.",
)
@click.option("--limit", type=int, help="The most records for each search. Default: its own limit, or 2,000.")
@_fetching
def update(session: Session, overlap: int | None, limit: int | None, **how: bool) -> None:
    """Run the saved searches again from their last date, and go on with any that were cut short.

    It never asks, so it suits a scheduled job. The exit code is 1 if a search was cut short.
    """
    from ...corpus.sources.planning import plan_update

    corpus = _opened(session, how)
    plan = plan_update(corpus, overlap=overlap, limit=limit)
    if not plan.searches and not how["as_json"]:
        why = " Updates pass over a search whose end date is past, or that was dropped." if corpus.searches else ""
        say(f"There is no saved search to run.{why} Make one with `{session.command} search QUERY`.")
    elif (intake := _carry_out(session, corpus, plan, **how | {"yes": True})) and not all(
        each.complete for each in intake.searches
    ):
        raise SystemExit(1)


def _opened(session: Session, how: dict[str, bool]) -> "Corpus":
    from ...corpus.storage.store import writable

    if not how["dry_run"]:
        writable(session.folder)
    return session.open()


def _carry_out(
    session: Session, corpus: "Corpus", plan: "Plan", *, dry_run: bool, yes: bool, as_json: bool
) -> "Intake | None":
    from ...analysis.new_field import take_in
    from ...corpus.sources.searching import estimate, run_searches

    with progress_bar() as progress:
        plan = estimate(corpus, plan, progress=progress)
    _show_plan(plan, err=as_json)
    if dry_run or not (yes or not is_interactive() or click.confirm("Fetch them?", default=True, err=True)):
        if as_json:
            emit_json({"searches": plan.searches, "costs": plan.costs, "candidates": []})
        say("Nothing was fetched.", err=as_json)
        return None
    with progress_bar() as progress:
        found = run_searches(corpus, plan, progress=progress)
    with session.editing() as editor:
        intake = take_in(editor.corpus, found)
        editor.save(intake.corpus, intake.description)
    tell(intake.notices)
    for credit in found.credits:
        say(f"note: {credit}", err=True)
    _show_intake(session, intake, plan, as_json=as_json)
    if found.interrupted:
        raise click.Abort
    if intake.searches and all(each.was_cut_off for each in intake.searches):
        raise SystemExit(1)
    return intake


def _show_plan(plan: "Plan", *, err: bool) -> None:
    from ...analysis.wording.review import plan_cost, plan_rows

    for service, asked, count, cost in plan_rows(plan):
        say(f"{service} counts {count}; {cost}.\n  {asked}", err=err)
    if cost := plan_cost(plan):
        say(cost, err=err)
    tell(plan.notices)


def _show_intake(session: Session, intake: "Intake", plan: "Plan", *, as_json: bool) -> None:
    from ...analysis.evidence.outside_check import outside_check
    from ...corpus.edits.screening import candidates_named
    from ...corpus.edits.screening_records import waiting
    from ...corpus.text import counted, cut
    from .screen import candidate_record

    corpus, pair = intake.corpus, next((each.pair for each in intake.searches), ())
    new = sorted(candidates_named(corpus, intake.new), key=lambda each: -(each.specificity or 0))
    check = outside_check(corpus, *pair) if pair else None
    if as_json:
        candidates = [candidate_record(corpus, each, each.specificity) for each in new]
        result = {"check": {"passed": check.passed, "detail": check.detail}} if check else {}
        emit_json({"searches": intake.searches, "costs": plan.costs, "candidates": candidates, **result})
        return
    say(f"\n{intake.summary}")
    if ranked := [each for each in new[:_SHOWN] if each.why]:
        table(("Id", "Title", "Why"), ((each.paper.id, cut(each.paper.title, 60), each.why) for each in ranked))
    if check:
        paragraph(check.detail)
    if corpus.papers and any(each.unscreened for each in intake.searches):
        categories = counted(len(corpus.field.categories), "category", "categories")
        paragraph(f"The field has {counted(len(corpus.papers), 'paper')} in {categories}.")
        say(f"Next: `{session.command} findings` says what is true of it.")
    elif count := len(waiting(corpus)):
        say(f"Next: `{session.command} screen` lists the {count:,} waiting, and the app shows them one at a time.")


def _show_log(corpus: "Corpus", as_json: bool) -> None:
    from ...analysis.views.prisma import search_log

    log = search_log(corpus)
    if as_json:
        emit_json(log)
        return
    for row in log:
        say(f"{row.id}  {row.date}  {row.service}: {', '.join(filter(None, (row.asked, row.dates)))}")
        if row.sent:
            paragraph(f"Sent as: {row.sent}", 2)
        counts = f"{row.fetched:,} fetched" if row.total is None else f"{row.fetched:,} of {row.total:,} fetched"
        paragraph(f"{counts}, {row.new:,} new. {row.status}", 2)
    if not log:
        say("No search is on record.")
