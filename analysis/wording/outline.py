"""A field's growth in words, and what a file that travels alone rests on."""

from importlib.metadata import version

from ...corpus.text import counted, sentences
from ..study import Study
from ..views.editions import papers_since
from ..views.outline import Span, outline
from .method import settings_in_force


def span_name(span: Span) -> str:
    return span.first if span.first == span.last else f"{span.first}–{span.last}"


def growth_sentence(study: Study) -> str:
    found = outline(study)
    if not found.dated:
        return "No paper has a date."
    if not found.spans:
        return f"The dated papers are all from {found.dated.first}."
    earlier, later = found.spans
    return (
        f"The papers date from {found.dated.first} to {found.dated.last}: {later.papers:,} from {span_name(later)}, "
        f"against {earlier.papers:,} from {span_name(earlier)}."
    )


def papers_sentence(before: Study, after: Study) -> str:
    found = papers_since(before, after)
    counts = ((len(found.added), "added"), (len(found.removed), "removed"))
    moves = [f"{counted(count, 'paper was', 'papers were')} {verb}" for count, verb in counts if count]
    sizes = [
        f"{counted(len(each.corpus.papers), 'paper')} and {counted(len(each.citations), 'citation')}"
        for each in (before, after)
    ]
    start = " and ".join(moves) or "No paper was added or removed"
    return f"{start}." if sizes[0] == sizes[1] else f"{start}: the corpus went from {sizes[0]} to {sizes[1]}."


def comparison_caveats(before: Study, after: Study) -> list[str]:
    """What differs between two editions besides their papers."""
    then, now, said = dict(settings_in_force(before)), dict(settings_in_force(after)), []
    if changed := [f"{name}: {value}" for name, value in then.items() if now.get(name) != value]:
        said.append(f"The earlier edition has other settings, which alone can change a finding ({'; '.join(changed)}).")
    gone, new = before.columns.keys() - after.columns.keys(), after.columns.keys() - before.columns.keys()
    if gone:
        said.append(f"{counted(len(gone), 'category is', 'categories are')} gone, whose findings cannot be compared.")
    if new:
        said.append(f"{counted(len(new), 'category is', 'categories are')} new, so any finding there counts as new.")
    if after.scoring != after.corpus.field.scoring:
        said.append("Claims, and the pairs that no citation joined, go by each edition's stored settings.")
    return said


def basis(study: Study) -> str:
    """The papers, date and settings behind a chart or a graph, and the field's caveat."""
    corpus = study.corpus
    newest = max((paper.first_date or "" for paper in corpus.papers), default="")
    when = f", as of {study.as_of}" if study.as_of else f", the newest from {newest}" if newest else ""
    return sentences(
        f"{corpus.field.name}: {counted(len(corpus.papers), 'paper')}{when}.",
        corpus.field.caveat,
        *(f"{name}: {value}." for name, value in settings_in_force(study) if name != "As of"),
        f"litgap {version('litgap')}, corpus {corpus.fingerprint}.",
    )
