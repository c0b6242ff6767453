"""``litgap matrix`` and ``litgap facet``."""

from pathlib import Path
from typing import Any

import click

from ...analysis.categories.facets import axis_of, facet_titles
from ...analysis.study import Study
from ...analysis.views.matrix import UNCODED, EvidenceMatrix, default_axes, evidence_matrix
from ...analysis.wording import matrix as wording
from ...analysis.wording.labels import amount
from ...corpus.corpus import Corpus
from ...corpus.edits import facets as coding
from ...corpus.edits import facets_values as edits
from ...corpus.edits.facets_names import find_facet
from ...corpus.text import counted, cut
from ..terminal import Session, emit_json, heading, json_option, paragraph, pass_session, say, table, warn
from .options import pass_dated_study

_WIDEST_GRID = 12  # columns; a wider matrix is listed by its fullest cells


def _filters(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, list[str]]:
    only: dict[str, list[str]] = {}
    for each in given:
        name, _, values = each.partition("=")
        if not name.strip() or not values.strip("; "):
            raise click.BadParameter(f"'{each}' is not FACET=VALUE.")
        only.setdefault(name.strip(), []).extend(filter(str.strip, values.split(";")))
    return only


@click.command()
@click.argument("rows", required=False)
@click.argument("columns", required=False)
@click.option(
    "--only", multiple=True, metavar="FACET=VALUE", callback=_filters, help="Keep these papers. May be repeated."
)
@click.option("--grouped", is_flag=True, help="Count each group of values as one.")
@click.option("--colour", "--color", metavar="FACET", help="Colour a chart's bubbles by a third facet.")
@click.option("--top", type=click.IntRange(0), default=10, show_default=True, help="How many cells to list.")
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), metavar="FILE", help="Write .xlsx, .csv, .svg or .png."
)
@json_option
@pass_dated_study
def matrix(
    study: Study, rows: str | None, columns: str | None, top: int, output: Path | None, as_json: bool, **options: Any
) -> None:
    """Count the papers by two facets, and rank the empty and sparse cells.

    A facet is one of the field's own, or category, year, keyword, root-causes or stage.
    """
    axes = (rows, columns) if rows and columns else None if rows else default_axes(study)
    if not axes:
        known = f"This field has: {', '.join(facet_titles(study)) or 'none'}."
        raise click.UsageError(f"Name two facets. {known} `litgap add FILE --facet-column NAME` reads another.")
    found, caveat = evidence_matrix(study, *axes, **options), study.corpus.field.caveat
    if output:
        from ..matrix_files import matrix_file
        from ..saving import save_output

        save_output(output, made := matrix_file(study, found, output))
        for warning in made.warnings:
            warn(warning)
        say(f"Wrote {wording.matrix_title(found)} to {output}.", err=as_json)
    if as_json:
        emit_json(wording.matrix_record(found) | {"caveat": caveat})
    elif not output:
        _show(found, top)


def _show(found: EvidenceMatrix, top: int) -> None:
    paragraph(" ".join((wording.matrix_summary(found), *wording.matrix_notes(found))))
    if not found.coded or not found.cells:
        return
    titles = [found.rows.facet.title, found.columns.facet.title]
    if len(found.columns.values) <= _WIDEST_GRID:
        heading(wording.matrix_title(found))
        rows, columns = ([*side.values, *[UNCODED] * bool(side.uncoded)] for side in (found.rows, found.columns))
        counts = {(cell.row, cell.column): len(cell.papers) for cell in (*found.cells, *found.apart)}
        lines = ([cut(row.label, 40), *(counts.get((row, each)) or "." for each in columns)] for row in rows)
        table(["", *(cut(each.label, 16) for each in columns)], lines)
    elif top:
        heading("The fullest cells")
        fullest = sorted((cell for cell in found.cells if cell.papers), key=lambda cell: -len(cell.papers))[:top]
        table([*titles, "Papers"], ([cell.row.label, cell.column.label, len(cell.papers)] for cell in fullest))
    if shown := found.sparse[:top]:
        heading(f"Empty and sparse cells: {len(shown):,} of {len(found.sparse):,}, by expected papers")
        ranked = (
            [each.row.label, each.column.label, len(each.papers), amount(each.expected), each.grade] for each in shown
        )
        table([*titles, "Papers", "Expected", "Grade"], ranked)
        say()
        paragraph(f"{wording.grade_meanings(shown)} {wording.matrix_method(found)}")


@click.command()
@click.argument("name", required=False)
@click.argument("values", nargs=-1)
@click.option("--add", is_flag=True, help="Make the facet, or give it these values.")
@click.option("--query", metavar="QUERY", help="Give the value to the uncoded papers that match. '' ends that.")
@click.option("--rename", metavar="NEW", help="Rename the value, or with none the facet.")
@click.option("--merge", is_flag=True, help="Merge the values into the first.")
@click.option("--group", metavar="GROUP", help="Put the values under one heading. '' takes them out.")
@click.option("--order", is_flag=True, help="Put the values first, in this order.")
@click.option("--remove", is_flag=True, help="Remove the values, or with none the facet.")
@json_option
@pass_session
def facet(session: Session, /, name: str | None, values: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """List the facets, show one's values, or change them.

    \b
    litgap facet design trial --query 'randomi* OR placebo'
    litgap facet outcome tumour tumours --merge
    """
    given = {key: value for key, value in options.items() if value not in (None, False)}
    if len(given) > 1 or (given and not name) or (values and not given):
        raise click.UsageError("Give a facet, its values, and one of the options that change them.")
    if not (name and given):
        _list(Study.of(session.open()), name, as_json)
        return
    [(action, text)] = given.items()
    with session.editing() as editor:
        before = editor.corpus
        after = editor.save(_changed(before, name, values, action, text), f"change the facet {name}")
    said = "There was nothing to change." if after is before else f"Saved. `{session.command} undo` takes it back."
    say(said, err=as_json)
    name = text if action == "rename" and not values else name
    _list(Study.of(after), name if find_facet(after.field, name) else None, as_json)


def _changed(corpus: Corpus, name: str, values: tuple[str, ...], action: str, text: str) -> Corpus:
    match action, values:
        case "add", _:
            return coding.add_facet(corpus, name, values)
        case "query", [value]:
            return coding.set_value_query(corpus, name, value, text)
        case "rename", []:
            return edits.rename_facet(corpus, name, text)
        case "rename", [value]:
            return edits.rename_value(corpus, name, value, text)
        case "merge", _:
            return edits.merge_values(corpus, name, values)
        case "group", [_, *_]:
            return edits.group_values(corpus, name, values, text)
        case "order", [_, *_]:
            return edits.order_values(corpus, name, values)
        case "remove", _:
            return edits.remove_values(corpus, name, values) if values else edits.remove_facet(corpus, name)
    raise click.UsageError(f"--{action} takes {'one value' if action in ('query', 'rename') else 'some values'}.")


def _list(study: Study, name: str | None, as_json: bool) -> None:
    records = [wording.facet_record(study, axis_of(study, each)) for each in ([name] if name else facet_titles(study))]
    if as_json:
        emit_json(records[0] if name else records)
    elif name:
        shown = records[0]
        counts = f"{counted(shown['coded'], 'paper')} coded, {shown['uncoded']:,} uncoded."
        paragraph(f"{shown['title']}: {counts} {shown['description'] or ''}")
        keys = [
            key
            for key in ("value", "papers", "group", "query")
            if key == "papers" or any(each[key] for each in shown["values"])
        ]
        table([key.capitalize() for key in keys], ([each[key] for key in keys] for each in shown["values"]))
    else:
        lines = ([each["id"], each["title"], len(each["values"]), each["coded"], each["uncoded"]] for each in records)
        table(["Facet", "Name", "Values", "Coded papers", "Uncoded"], lines)
