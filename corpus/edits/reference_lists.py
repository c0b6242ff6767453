"""A person's word on a paper's reference lists, and when a list needs it. Lists are numbered from 1."""

from collections.abc import Collection, Iterable
from statistics import median

from msgspec.structs import replace

from ..corpus import Corpus
from ..errors import BadValueError, Remedy
from ..identity.uniting import list_digest
from ..model import Paper, ReferenceList
from ..text import counted

FEWEST_ENTRIES = 10
_SAMPLE = 200


def fewest_entries(corpus: Corpus) -> int:
    """A pasted or extracted list is suspiciously short below ten entries, or a quarter of the field's median."""
    complete = [each for each in corpus.lists if each.status == "complete"]
    sizes = [len(each.entries) for each in complete[:: len(complete) // _SAMPLE + 1]]
    return max(FEWEST_ENTRIES, int(median(sizes) / 4) if len(sizes) >= 10 else 0)


def mark_lists(corpus: Corpus, paper: str, numbers: Collection[int] = (), *, whole: bool) -> Corpus:
    """Say that these lists, or all of the paper's, are whole or partial. No import changes that."""
    chosen = chosen_lists(corpus, corpus.paper(paper), numbers)
    return corpus.replace(lists=(marked(each, whole=whole) if each in chosen else each for each in corpus.lists))


def marked(references: ReferenceList, *, whole: bool) -> ReferenceList:
    return replace(references, status="complete" if whole else "partial", marked_by_person=True)


def remove_lists(corpus: Corpus, paper: str, numbers: Collection[int] = ()) -> Corpus:
    """Remove these lists, or all of the paper's. Only giving it to the paper by name brings one back."""
    old = corpus.paper(paper)
    chosen = chosen_lists(corpus, old, numbers)
    return corpus.replace(
        papers=(rejecting(each, chosen) if each is old else each for each in corpus.papers),
        lists=(each for each in corpus.lists if each not in chosen),
    )


def rejecting(paper: Paper, removed: Iterable[ReferenceList], given: Iterable[ReferenceList] = ()) -> Paper:
    """The paper, remembering the lists that a person removed and has not given to it again."""
    digests, wanted = dict.fromkeys((*paper.removed_lists, *map(list_digest, removed))), set(map(list_digest, given))
    return replace(paper, removed_lists=tuple(each for each in digests if each not in wanted))


def chosen_lists(corpus: Corpus, paper: Paper, numbers: Collection[int]) -> list[ReferenceList]:
    """The paper's lists with these numbers, or all. It must have them."""
    lists = corpus.lists_of(paper.id)
    if not lists:
        raise BadValueError("", f"{paper.id} has no reference list", Remedy("Give it one.", "add --to"))
    if wrong := [number for number in numbers if not 1 <= number <= len(lists)]:
        message = f"{paper.id} has {counted(len(lists), 'reference list')}, and so no list {wrong[0]}"
        raise BadValueError("", message, Remedy("Look its number up.", "references"))
    return [each for number, each in enumerate(lists, 1) if number in numbers or not numbers]
