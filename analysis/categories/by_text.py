"""Categories made of topics or clusters."""

from collections.abc import Sequence

import numpy as np

from ...corpus.corpus import Corpus
from ...corpus.edits.categories import new_id
from ...corpus.edits.category_sources import CLUSTERS, TOPICS, made_from, sources_of
from ...corpus.errors import BadValueError
from ...corpus.field import Category
from ...corpus.progress import Progress, unwatched
from ..affinity.text import text_of
from ..arrays import Integers
from ..study import Study
from ..wording import categories as wording
from .deriving import Categorised, assigned, outcome, starting_point, worked_on
from .phrases import group_names, say_the_same, typical_phrases
from .topics import FEWEST_PAPERS, draw_clusters, draw_topics, groups_of, usable_papers

_DRAW = {TOPICS: draw_topics, CLUSTERS: draw_clusters}


def from_text(
    corpus: Corpus,
    source: str,
    *,
    most: int | None = None,
    min_papers: int | None = None,
    replace: bool = False,
    progress: Progress = unwatched,
) -> Categorised:
    """Put each paper in one of at most ``most`` topics or clusters.

    Earlier derived categories are derived afresh. Once a person has worked on one from this source, they all stay
    and new papers join the nearest, unless ``replace``.
    """
    start, study = starting_point(corpus, most, min_papers, replace), Study.of(corpus)
    progress("Reading the papers' text", 0, 3)
    if (usable := len(usable_papers(study))) < FEWEST_PAPERS:
        message = f"{source.capitalize()} need {FEWEST_PAPERS} papers that share words with others"
        raise BadValueError("", f"{message}, and this corpus has {usable}", "Add papers, with their abstracts.")
    own, earlier = worked_on(start), _made_before(start, source)
    if stay := any(category in own for category in earlier):
        staying = [*own, *(each for each in earlier if each not in own)]
        after = assigned(start, staying, (), _nearest(study, earlier), source, {})
    else:
        progress(f"Drawing {source}", 1, 3)
        labels = _DRAW[source](study, most, min_papers)
        progress(f"Naming the {source}", 2, 3)
        made = _named(study, groups_of(labels), own, source)
        after = assigned(start, own, made, [(made[each].id,) if each >= 0 else () for each in labels], source, {})
    bare = sum(not (paper.abstract or paper.summary) for paper in corpus.papers)
    return outcome(corpus, after, source, wording.text_notes(source, len(corpus.papers), usable, bare, stay), replace)


def _named(study: Study, groups: Sequence[Integers], own: Sequence[Category], source: str) -> list[Category]:
    phrases = typical_phrases(study, groups)
    leading = [*(each[0] for each in phrases), *(category.label for category in own)]
    made: list[Category] = []
    for typical, name in zip(phrases, group_names(phrases, (category.title for category in own)), strict=True):
        description = wording.text_description([name, *(each for each in typical if each not in name.split(", "))])
        is_unique = sum(say_the_same(typical[0], other) for other in leading) == 1
        short_name = typical[0] if is_unique and name.startswith(f"{typical[0]}, ") else None
        made.append(
            made_from(source, Category(new_id(short_name or name, (*own, *made)), name, description, short_name))
        )
    return made


def _made_before(corpus: Corpus, source: str) -> list[Category]:
    """With any category that holds a paper that only this source has placed, as after a merge."""
    placed = {id for paper in corpus.papers if sources_of(paper) == (source,) for id in paper.categories}
    return [each for each in corpus.field.categories if each.id in placed or each.source == source]


def _nearest(study: Study, categories: Sequence[Category]) -> list[tuple[str, ...]]:
    """For each paper that is in none of these categories, the one whose text is most like its own."""
    from sklearn.preprocessing import normalize

    text, inside = text_of(study).matrix, study.membership[:, [study.columns[each.id] for each in categories]]
    found: list[tuple[str, ...]] = [()] * len(study.corpus.papers)
    rows = np.flatnonzero(np.diff(inside.indptr) == 0)
    for row, likeness in zip(rows, (text[rows] @ normalize(inside.T @ text).T).toarray(), strict=True):
        if likeness.max() > 0:
            found[row] = (categories[likeness.argmax()].id,)
    return found
