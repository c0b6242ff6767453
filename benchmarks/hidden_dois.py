"""How often a link made without a DOI is right: ``python -m benchmarks.hidden_dois FILE...``.

Each reference that has a DOI is resolved again with its identifiers hidden. The link is right if it goes to the
paper that holds the DOI, and wrong if it goes to a paper that holds another. If that paper has no DOI and none
holds the hidden one, the link cannot be judged; the strict figure counts it as wrong.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from litgap.corpus.corpus import Corpus
from litgap.corpus.edits.adding import add_readings
from litgap.corpus.field import Field
from litgap.corpus.identity.versions import values_of
from litgap.corpus.model import Entry
from litgap.corpus.readers.recognise import read_file
from litgap.kg.matching import Resolver

_DOI = re.compile(r"\S*10\.[0-9]{4,9}/\S+")


@dataclass(frozen=True)
class Score:
    known: int = 0  # references whose DOI a paper of the corpus holds
    right: int = 0
    wrong: int = 0
    unjudged: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(self.right + self.wrong, 1)

    @property
    def strict_precision(self) -> float:
        return self.right / max(self.right + self.wrong + self.unjudged, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.known, 1)


def hidden(entry: Entry) -> Entry:
    text = entry.text and _DOI.sub("", entry.text)
    return replace(entry, doi=None, other_dois=(), arxiv=None, openalex=None, pmid=None, url=None, text=text)


def judgements(corpus: Corpus) -> Iterator[str]:
    """The name of a Score's count, for each thing to count."""
    resolver, held = Resolver(corpus.papers), [values_of(paper, "doi") for paper in corpus.papers]
    every = set().union(*held)
    for references in corpus.lists:
        for entry in (each for each in references.entries if each.doi):
            dois, links = {entry.doi, *entry.other_dois}, resolver.matches(hidden(entry))
            if dois & every:
                yield "known"
            if links:
                own = held[links[0][0]]
                yield "right" if dois & own else "wrong" if own or dois & every else "unjudged"


def counts_of(*files: Path) -> Counter[str]:
    return Counter(judgements(add_readings(Corpus(Field("Hidden DOIs")), map(read_file, files)).corpus))


def main(names: list[str]) -> None:
    rows = {Path(name).name: counts_of(Path(name)) for name in names}
    rows["All"] = sum(rows.values(), Counter())
    print("| File | DOI in the corpus | Right | Wrong | Not judged | Precision | Strict | Recall |")
    print("|---" * 8 + "|")
    for name, counts in rows.items():
        if counts:
            score = Score(**counts)
            numbers = (f"{each:,}" for each in (score.known, score.right, score.wrong, score.unjudged))
            shares = (f"{each:.1%}" for each in (score.precision, score.strict_precision, score.recall))
            print(f"| {' | '.join((name, *numbers, *shares))} |")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit("Name the exports to measure: each is made into a corpus of its own."))
