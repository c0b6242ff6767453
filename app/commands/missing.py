"""What the corpus lacks: ``litgap missing`` and ``litgap unread``."""

from typing import Literal

import click

from ...analysis.evidence.missing import ASKED_ONLINE, Work, missing_works, with_world_counts
from ...analysis.evidence.unread import unread_lists
from ...analysis.study import Study
from ...analysis.views.overview import census
from ...corpus.text import counted, cut
from ..terminal import emit_json, json_option, paragraph, table
from .options import pass_dated_study, pass_study

_top_option = click.option("--top", type=click.IntRange(1), default=20, show_default=True, help="How many to list.")


@click.command()
@_top_option
@click.option(
    "--by",
    type=click.Choice(["specificity", "count"]),
    default="specificity",
    show_default=True,
    help="How specific a work is to the corpus, or how many papers cite it.",
)
@click.option("--online", is_flag=True, help="Judge specificity by how often OpenAlex finds each work cited in all.")
@json_option
@pass_dated_study
def missing(study: Study, top: int, by: Literal["specificity", "count"], online: bool, as_json: bool) -> None:
    """List much-cited works that are not in the corpus, each once however it is spelled.

    A work that all kinds of papers cite comes after one that is cited by papers on one subject.
    """
    works = missing_works(study, max(top, ASKED_ONLINE) if online else top, by="count" if online else by)
    if online:
        works = with_world_counts(study, works)
        works = tuple(sorted(works, key=lambda work: -len(work.cited_by)) if by == "count" else works)[:top]
    if as_json:
        emit_json(
            [
                {
                    "title": work.entry.title,
                    "name": work.name,
                    "authors": work.entry.authors,
                    "year": work.entry.year,
                    "doi": work.entry.doi,
                    "arxiv": work.entry.arxiv,
                    "identifier": work.identifier,
                    "count": len(work.cited_by),
                    "specificity": work.specificity,
                    "cited_in_all": work.cited_in_all,
                    "turned_away": work.turned_away,
                    "cited_by": [paper.id for paper in work.cited_by],
                }
                for work in works
            ]
        )
    elif works:
        rows = [(_cited(work), work.identifier, work.entry.year, _named(work)) for work in works]
        table(("Cited by", "Add with", "Year", "Work"), rows)
        lists = counted(census(study).lists_read, "reference list")
        order = "the most cited first" if by == "count" else "the most specific to the corpus first"
        if any(work.name == work.entry.openalex for work in works):
            order += " (--online gets the titles)"
        paragraph(f"Counted over {lists}, {order}. Add one with `litgap add ID --category …`.")
    else:
        paragraph(f"No outside work is cited by two or more papers ({census(study).line}).")


def _named(work: Work) -> str:
    return f"{cut(work.name, 60)} ({work.turned_away} before)" if work.turned_away else cut(work.name, 80)


def _cited(work: Work) -> str:
    return f"{len(work.cited_by):,}" + ("" if work.cited_in_all is None else f" of {work.cited_in_all:,}")


@click.command()
@_top_option
@json_option
@pass_study
def unread(study: Study, top: int, as_json: bool) -> None:
    """Rank the missing and partial reference lists by the open gaps that each would settle."""
    lists = unread_lists(study)
    if as_json:
        emit_json(
            [
                {
                    "id": each.paper.id,
                    "title": each.paper.title,
                    "reference_status": each.reference_status,
                    "settles": [(pair.a, pair.b) for pair in each.settles],
                    "gaps": [(pair.a, pair.b) for pair in each.gaps],
                    "chances": each.chances,
                }
                for each in lists[:top]
            ]
        )
    elif lists:
        rows = [
            (
                each.paper.id,
                cut(each.paper.title, 50),
                each.reference_status,
                len(each.settles),
                len(each.gaps),
                each.chances,
            )
            for each in lists[:top]
        ]
        table(("Paper", "Title", "List", "Settles alone", "Bears on", "Chances"), rows)
        shown = f"These are the first {top:,} of {len(lists):,}. " if len(lists) > top else ""
        shown += "With --as-of, a list from a later version counts as missing. " if study.as_of else ""
        paragraph(f"{shown}Add a paper's PDF with `litgap add FILE`, or try `litgap fetch`.")
    else:
        paragraph("Every paper has a complete reference list." if study.corpus.papers else "There are no papers.")
