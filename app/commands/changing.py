"""What the commands that change papers print afterwards."""

from ...corpus.corpus import Corpus
from ..terminal import heading, paragraph, progress_bar


def show_changes(before: Corpus, after: Corpus, title: str = "What changed on the map") -> None:
    sentences = _sentences(before, after)
    heading(title)
    for sentence in sentences:
        paragraph(sentence, bullet=True)


def _sentences(before: Corpus, after: Corpus) -> tuple[str, ...]:
    if not after.field.categories:  # a first import has no gaps yet, and need not wait for scipy to load
        from ...analysis.gaps.citation_changes import NOTHING_CHANGED, citation_changes
        from ...kg.resolver import resolve

        return citation_changes(resolve(before), resolve(after)).sentences or (NOTHING_CHANGED,)
    from ...analysis.gaps.changes import what_changed
    from ...analysis.study import Study

    with progress_bar() as progress:
        return what_changed(Study.of(before), Study.of(after), progress=progress).sentences
