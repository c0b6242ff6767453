"""``litgap papers``."""

import click

from ...analysis.study import Study
from ...analysis.views.overview import census
from ...analysis.views.papers import PaperProfile, find_papers, paper_profile, paper_records
from ...corpus.edits.facets import facet_cell, source_of
from ...corpus.field import Field
from ...corpus.text import counted, cut
from ...kg.citations import Citation
from ..terminal import emit_json, heading, json_option, paragraph, say, table
from .options import pass_dated_study


@click.command()
@click.argument("names", metavar="[PAPER]...", nargs=-1)
@click.option("--search", default="", metavar="WORDS", help="Only papers that hold these words.")
@click.option("--category", "categories", multiple=True, metavar="ID", help="Only papers in this category.")
@click.option(
    "--status",
    "statuses",
    multiple=True,
    type=click.Choice(["complete", "partial", "missing"]),
    help="Only papers whose reference list is in this state.",
)
@json_option
@pass_dated_study
def papers(
    study: Study,
    names: tuple[str, ...],
    search: str,
    categories: tuple[str, ...],
    statuses: tuple[str, ...],
    as_json: bool,
) -> None:
    """List the papers, or show all about the ones named by id, DOI, short name or title."""
    found = [study.corpus.paper(name) for name in names] or find_papers(study, search, categories, statuses)
    if as_json:
        emit_json(paper_records(study, found))
    elif names:
        for paper in found:
            _show(paper_profile(study, paper.id), study.corpus.field)
    else:
        rows = [
            (
                row.id,
                row.year,
                cut(row.title, 60),
                cut(", ".join(row.categories), 30),
                row.reference_status,
                row.times_cited,
            )
            for row in paper_records(study, found)
        ]
        if rows:
            table(("Id", "Year", "Title", "Categories", "List", "Cited"), rows)
        counts = census(study)
        shown = f"{len(rows):,} of " if len(rows) < counts.papers else ""
        paragraph(
            f"{shown}{counts.line}. {counts.unknown or ''}" if counts.papers else "No papers yet: `litgap add FILE`."
        )


def _show(profile: PaperProfile, field: Field) -> None:
    paper = profile.paper
    heading(paper.title or paper.id)
    paragraph("; ".join(map(str, paper.authors)) or "Authors unknown")
    paragraph(", ".join(str(fact) for fact in (paper.id, paper.venue, paper.year) if fact))
    if paper.retracted:
        say("RETRACTED")
    facts = [
        *profile.links,
        ("Categories", ", ".join(category.title for category in profile.categories) or "none"),
        ("Categorised by", paper.categorised_by),
        *(
            (f"{each.title} ({by})" if (by := source_of(paper, each.id)) else each.title, facet_cell(paper, each.id))
            for each in field.facets
        ),
        (f"Summary ({paper.summary_by})" if paper.summary_by else "Summary", paper.summary),
        ("Abstract", paper.abstract),
        ("Notes", paper.notes),
        ("Set by you, and safe from imports", ", ".join(paper.set_by_person).replace("_", " ")),
        *(("Reference list", sentence) for sentence in profile.list_sentences),
    ]
    for name, text in facts:
        if text:
            paragraph(f"{name}: {text}")
    if profile.lists or profile.cites:
        heading(f"Cites {counted(len(profile.cites), 'paper')} here")
    for each in profile.cites:
        how = "; ".join(filter(None, (each.how, each.relation, each.relation and each.by)))
        _show_citation(f"{each.cited.id}: {each.cited.title} ({how})", each)
    heading(f"Cited by {counted(len(profile.cited_by), 'paper')} here")
    for each in profile.cited_by:
        _show_citation(f"{each.citing.id}: {each.citing.title}", each)


def _show_citation(text: str, citation: Citation) -> None:
    paragraph(text, bullet=True)
    for mention in dict.fromkeys(citation.mentions):
        paragraph(f"In {mention.section}{f': “{mention.sentence}”' if mention.sentence else ''}", 4)
