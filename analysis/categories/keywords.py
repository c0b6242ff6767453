"""A first set of categories from the papers' keywords."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import msgspec

from ...corpus.corpus import Corpus
from ...corpus.edits.categories import merge_categories, new_id
from ...corpus.edits.category_sources import KEYWORDS, made_from
from ...corpus.errors import BadValueError, Remedy
from ...corpus.field import Category
from ...corpus.keywords import Folding, keyword_key, long_and_short
from ...corpus.model import Paper
from ...corpus.text import counted, tidy
from ..wording import categories as wording
from .deriving import Categorised, assigned, folding_of, outcome, starting_point, worked_on

MOST, MIN_PAPERS = 150, 8
_ENOUGH_CATEGORIES = 20  # a small corpus lowers the minimum until it has this many
_NEARLY_ALL = 0.8
_BY_TEXT = "categorise --from topics"
# Medical databases put these on a paper to say what kind of study it is, not what it is about.
_CHECK_TAGS = frozenset(
    keyword_key(tag)
    for tag in re.split(
        r",\s+",
        """article, review, letter, note, editorial, conference paper, priority journal, human, nonhuman, animal, male,
        female, infant, child, adolescent, young adult, adult, middle aged, aged, very elderly, controlled study,
        clinical article, major clinical study, human tissue, human cell, human experiment, animal tissue, animal cell,
        animal experiment, animal model, unclassified drug, procedures""",
    )
)


def subject_terms(paper: Paper) -> list[str]:
    return [term for term in paper.index_terms if keyword_key(term) not in _CHECK_TAGS]


@dataclass(frozen=True)
class _Keywords:
    """The keys of each paper, and the spellings of each key with the commonest first."""

    folding: Folding
    of_papers: list[frozenset[str]]
    sizes: Counter[str]
    spellings: Mapping[str, list[str]]
    chosen_names: Mapping[str, str]

    @classmethod
    def of(cls, corpus: Corpus, index_terms: bool) -> "_Keywords":
        folding = folding_of(corpus)
        written = [(*paper.keywords, *(subject_terms(paper) if index_terms else ())) for paper in corpus.papers]
        uses = Counter(tidy(keyword) for keywords in written for keyword in keywords)
        spellings = defaultdict(list)
        for spelling in sorted(uses, key=lambda spelling: (-uses[spelling], spelling)):
            spellings[folding.key(spelling)].append(spelling)
        of_papers = [folding.keys(keywords) for keywords in written]
        heads = {folding.key(name): name for name in corpus.field.synonyms if folding.key(name) == keyword_key(name)}
        return cls(folding, of_papers, Counter(key for keys in of_papers for key in keys), dict(spellings), heads)

    def name(self, key: str) -> str:
        """The head of a person's synonyms, else the commonest spelling that is neither abbreviated nor shouted."""
        if key in self.chosen_names:
            return self.chosen_names[key]
        full = [long_and_short(each)[0] for each in self.spellings[key] if keyword_key(each) == key]
        name = next((each for each in full if len(each) <= 5 or not each.isupper()), None)
        if name is None:
            return full[0].lower() if full else self.spellings[key][0]
        # Some journals give every keyword a capital; one author who did not shows that it is no proper name.
        return name.lower() if name.lower() in full and name in (name.capitalize(), name.title()) else name

    def terms(self, keys: Iterable[str], earlier: Iterable[str] = ()) -> tuple[str, ...]:
        terms: dict[str, str] = {}
        for term in (*earlier, *(each for key in sorted(keys) for each in self.spellings.get(key, ()))):
            terms.setdefault(term.casefold(), term)
        return tuple(terms.values())


def from_keywords(
    corpus: Corpus,
    *,
    most: int | None = None,
    min_papers: int | None = None,
    index_terms: bool = False,
    replace: bool = False,
) -> Categorised:
    """Make a category of each of the ``most`` largest keywords that have at least ``min_papers``, ties by name.

    Earlier derived categories are derived afresh. A person's work is kept, unless ``replace``.
    """
    start = starting_point(corpus, most, min_papers, replace)
    authors = sum(bool(paper.keywords) for paper in corpus.papers)
    if not (either := sum(bool(paper.keywords or paper.index_terms) for paper in corpus.papers)):
        remedy = Remedy("Export the papers with their keywords and add them again, or group them by text.", _BY_TEXT)
        raise BadValueError("", "No paper has keywords or index terms", remedy)
    with_terms = index_terms or authors < either / 4
    keywords = _Keywords.of(corpus, with_terms)
    start = _with_synonyms_merged(start, keywords.folding)
    own = worked_on(start)
    keys, choice = _largest(start, own, keywords, most or MOST, min_papers)
    after = _with_categories(start, own, keywords, keys)
    reach = wording.keyword_reach(len(corpus.papers), authors, either, asked=index_terms, used=with_terms)
    return outcome(corpus, after, KEYWORDS, [*reach, *choice], replace)


def _with_synonyms_merged(corpus: Corpus, folding: Folding) -> Corpus:
    """Categories that the synonyms now make one are merged, so that their notes and codings carry over."""
    alike = defaultdict(list)
    for category in corpus.field.categories:
        if keys := folding.keys(category.terms):
            alike[keys].append(category)
    groups = [group for group in alike.values() if len(group) > 1]
    own = worked_on(corpus) if groups else ()
    for group in groups:
        if any(category in own for category in group):
            corpus = merge_categories(corpus, [each.id for each in sorted(group, key=lambda each: each not in own)])
    return corpus


def _largest(
    corpus: Corpus, own: Sequence[Category], keywords: _Keywords, most: int, asked: int | None
) -> tuple[list[str], list[str]]:
    """The keys to make categories of, and notes on what was left out."""
    sizes, folding, searched = keywords.sizes, keywords.folding, _search_terms(keywords)
    ignored = folding.keys(corpus.field.ignored_keywords) | searched
    ranked = sorted(sizes.keys() - ignored, key=lambda key: (-sizes[key], keywords.name(key).casefold(), key))
    least = asked or _minimum([sizes[key] for key in ranked], min(most, _ENOUGH_CATEGORIES))
    if not (large := [key for key in ranked if sizes[key] >= least]):
        largest = f": the largest has {sizes[ranked[0]]}" if ranked else ""
        remedy = Remedy("Lower the minimum, add papers, or group them by text.", "categorise --min-papers", _BY_TEXT)
        raise BadValueError("", f"No usable keyword has {counted(least, 'paper')}{largest}", remedy)
    owned = folding.keys(term for category in own for term in category.terms)
    named = folding.keys(category.title for category in own) - owned
    notes = wording.keywords_left_out(
        ignored=[each for each in corpus.field.ignored_keywords if sizes[folding.key(each)]],
        searched={keywords.name(key): sizes[key] for key in sorted(searched)},
        taken=[keywords.name(key) for key in large[:most] if key in named],
    )
    notes += wording.keyword_limits(len(large), most, least, usual=asked or MIN_PAPERS)
    return [key for key in large[:most] if key not in owned and key not in named], notes


def _minimum(sizes: Sequence[int], enough: int) -> int:
    """The highest minimum, from 8 down to 3, that gives enough categories; 2 if that gives no pair of them."""
    least = max(3, min(MIN_PAPERS, sizes[:enough][-1] if sizes else 0))
    least = 2 if sum(size >= least for size in sizes) < 2 else least
    return min(MIN_PAPERS, min((size for size in sizes if size >= least), default=least))


def _search_terms(keywords: _Keywords) -> set[str]:
    """A keyword of nearly every paper shares papers with all others, and hides the map behind one hub."""
    papers = sum(map(bool, keywords.of_papers))
    common = {key for key, size in keywords.sizes.items() if size >= _NEARLY_ALL * papers}
    enough = papers >= 30 and sum(size >= 3 for size in keywords.sizes.values()) >= len(common) + 2
    return common if enough else set()


def _with_categories(corpus: Corpus, own: Sequence[Category], keywords: _Keywords, keys: Sequence[str]) -> Corpus:
    folding = keywords.folding
    replaceable = [each for each in corpus.field.categories if each.terms and each not in own]
    earlier = {folding.key(each.terms[0]): each for each in reversed(replaceable)}
    # An earlier category keeps its id and name when another spelling overtakes it, unless a synonym names it.
    steady = {key: earlier[key] for key in keys if key in earlier and key not in keywords.chosen_names}
    derived: list[Category] = []
    for key in keys:
        name = steady[key].name if key in steady else keywords.name(key)
        id = steady[key].id if key in steady else new_id(name, (*own, *steady.values(), *derived))
        category = Category(id, name, wording.keyword_description(name), terms=keywords.terms([key], [name]))
        derived.append(made_from(KEYWORDS, category))
    own = [msgspec.structs.replace(each, terms=keywords.terms(folding.keys(each.terms), each.terms)) for each in own]
    owners = defaultdict(list)
    for category in (*own, *derived):
        for key in folding.keys(category.terms):
            owners[key].append(category.id)
    found = [sorted({id for key in keys for id in owners.get(key, ())}) for keys in keywords.of_papers]
    successors = {each.id: tuple(owners.get(folding.key(each.terms[0]), ())) for each in replaceable}
    return assigned(corpus, own, derived, found, KEYWORDS, successors)
