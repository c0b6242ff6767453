"""Keywords reduced to what their spellings have in common.

Only spelling is folded. "Cluster" and "clustering" stay apart, since no rule can tell when two words mean the same:
that is what a field's ``synonyms`` are for.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from .field import Category
from .text import SMALL_WORDS, tidy, title_key, words

_BRACKETED = re.compile(r"(.+?)\s*[(\[]([^()\[\]]+)[)\]]")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b", re.IGNORECASE)
# C, C++ and C# are three keywords, and so are CD4 and CD4+; "focus+context" is "focus and context".
_SIGNS = ((re.compile(r"&|(?<=\w\w)\+(?=[^\W\d]{2})| \+ "), " and "), (re.compile(r"\+"), "plus"))
_SHARP = re.compile(r"(?<=\w)#")
_ONE_SPELLING = tuple(
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=[iy])z(?=e|ing|a[tb])", "s"),
        (r"(colo|behavio|tumo|neighbo|labo|flavo|odo|vapo|humo|hono|harbo|favo|rumo|armo|[vr]igo)ur", r"\1r"),
        (r"(cent|met|fib|lit|theat|calib|tit)re(s?)$", r"\1er\2"),
        (r"centred$", "centered"),
        (r"(model|label|signal|travel|counsel|tunnel|channel|fuel|cancel|level)l(?=ing|e[dr]|or)", r"\1"),
        (r"ae(?=m|di|sth|tio|c[aeio]|o|sar)", "e"),
        (r"oe(?=str|dem|soph|t[au]|lia|a$)", "e"),
        (r"(defen|offen|licen)c(?=e)", r"\1s"),
        (r"(?<=[ai]log)ue(?=s?$)|(?<=program)me(?=s?$)|(?<=^ag)e(?=ing)|(?<=judg)e(?=ment)", ""),
        (r"sulph", "sulf"),
        (r"^grey", "gray"),
        (r"^mould", "mold"),
        (r"^artefact", "artifact"),
        (r"^aluminium", "aluminum"),
    )
)
_NOT_PLURAL = frozenset(words("aids news sars mers pcos mems lens bias alias atlas canvas pancreas chaos arts"))
_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    children:child women:woman men:man mice:mouse teeth:tooth feet:foot leaves:leaf lives:life calves:calf wolves:wolf
    matrices:matrix vertices:vertex indices:index vortices:vortex cortices:cortex simplices:simplex helices:helix
    criteria:criterion phenomena:phenomenon automata:automaton polyhedra:polyhedron tetrahedra:tetrahedron
    spectra:spectrum curricula:curriculum bacteria:bacterium corpora:corpus genera:genus schemata:schema axes:axis
    stimuli:stimulus nuclei:nucleus fungi:fungus loci:locus foci:focus larvae:larva papillae:papilla algae:alga
    formulae:formula menus:menu gpus:gpu cpus:cpu apis:api guis:gui wikis:wiki emojis:emoji taxa:taxon
    """.split()  # noqa: SIM905
)
# An abbreviation that is also one of these would be found in most titles.
_EVERYDAY_WORDS = SMALL_WORDS | set(words("are as be can do if is it no or us we who"))


def singular(word: str, known: Container[str] | None = None) -> str:
    """An English plural's singular that is among ``known``; with nothing known, the word without its s.

    >>> singular("studies", {"study"}), singular("news", {"study"}), singular("maps"), singular("virus")
    ('study', 'news', 'map', 'virus')
    """
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return word
    if known is None:
        return word if word.endswith(("us", "is")) else word[:-1]
    other = word[:-3] + "y" if word.endswith("ies") else word[:-2] * word.endswith(("sses", "xes", "ches", "shes"))
    return next((form for form in (word[:-1], other) if form in known), word)


@lru_cache(maxsize=200_000)
def _fold_word(word: str) -> str:
    word = _IRREGULAR.get(word, word)
    for pattern, replacement in _ONE_SPELLING:
        word = pattern.sub(replacement, word)
    if len(word) <= 3 or word in _NOT_PLURAL:
        return word
    if word.endswith("sis") and len(word) > 5:
        return word[:-2]
    word = singular(word)
    # Nothing tells "boxes" from "caches", or "studies" from "movies", so the singular loses its ending too.
    if word.endswith(("se", "xe", "ze", "che", "she", "oe", "ie")):
        return word[:-1]
    return word[:-1] + "i" if word.endswith("y") and len(word) > 3 else word


def keyword_words(text: str) -> tuple[str, ...]:
    """The words of a text, each reduced to a form that its other spellings and its plural share."""
    text = _SHARP.sub("sharp", _POSSESSIVE.sub("", text))
    for pattern, replacement in _SIGNS:
        text = pattern.sub(replacement, text)
    return tuple(map(_fold_word, words(text)))


# In any field, these name a topic only beside another word.
VAGUE_WORDS = frozenset(
    keyword_words(
        """analysis application approach assessment data development evaluation factor framework inference level method
        model modelling performance problem process research study system technique type work"""
    )
)


def long_and_short(keyword: str) -> tuple[str, str | None]:
    """A keyword without the abbreviation that stands before or in its brackets, and that abbreviation.

    >>> long_and_short("Augmented reality (AR)"), long_and_short("Mercury (planet)")
    (('Augmented reality', 'AR'), ('Mercury (planet)', None))
    """
    keyword = tidy(keyword)
    if len(keyword) < 300 and (match := _BRACKETED.fullmatch(keyword)):
        for long, short in (match.groups(), match.groups()[::-1]):
            if _abbreviates(short, long):
                return long.strip(), short.strip()
    return keyword, None


def _abbreviates(short: str, long: str) -> bool:
    """Whether the letters of a short word stand in order in the long form, from its first letter."""
    letters, whole = title_key(short.strip().removesuffix("s")), title_key(long)
    if " " in short.strip() or not 2 <= len(letters) <= min(8, len(whole) // 2) or letters[0] != whole[0]:
        return False
    rest = iter(whole)
    return all(letter in rest for letter in letters)


@lru_cache(maxsize=200_000)
def keyword_key(keyword: str) -> str:
    """What every spelling of a keyword shares. It is for comparing, not for showing.

    >>> keyword_key("Colour-Maps") == keyword_key("colormap")
    True
    """
    return "".join(keyword_words(long_and_short(keyword)[0]))


@dataclass(frozen=True)
class Folding:
    """The keys of one corpus's keywords, with its abbreviations and a person's synonyms followed."""

    same_as: Mapping[str, str]

    @classmethod
    def of(cls, keywords: Iterable[str], synonyms: Mapping[str, Iterable[str]]) -> "Folding":
        """An abbreviation joins its long form only when the keywords give it no other, and no synonym names it."""
        meanings = defaultdict(set)
        for keyword in keywords:
            if short := long_and_short(keyword)[1]:
                meanings[keyword_key(short.removesuffix("s"))].add(keyword_key(keyword))
        named = [(keyword_key(other), keyword_key(name)) for name, others in synonyms.items() for other in others]
        spoken_for = {key for key, _ in named}
        learned = [(short, min(longs)) for short, longs in meanings.items() if len(longs) == 1]
        same_as: dict[str, str] = {}
        for key, target in (*sorted(pair for pair in learned if pair[0] not in spoken_for), *named):
            key, target = _follow(same_as, key), _follow(same_as, target)
            if key and target and key != target:
                same_as[key] = target
        return cls({key: _follow(same_as, key) for key in same_as})

    def key(self, keyword: str) -> str:
        key = keyword_key(keyword)
        return self.same_as.get(key, key)

    def keys(self, keywords: Iterable[str]) -> frozenset[str]:
        return frozenset(map(self.key, keywords)) - {""}


def _follow(same_as: Mapping[str, str], key: str) -> str:
    while key in same_as:
        key = same_as[key]
    return key


@dataclass(frozen=True)
class TermFinder:
    """Finds categories' terms in titles, as whole words in any spelling."""

    owners: Mapping[str, set[str]]
    beginnings: frozenset[str]

    @classmethod
    def of(cls, categories: Iterable[Category]) -> "TermFinder":
        owners = defaultdict(set)
        for category in categories:
            for term in category.terms:
                if (key := keyword_key(term)) and key not in _EVERYDAY_WORDS:
                    owners[key].add(category.id)
        return cls(dict(owners), frozenset(key[:end] for key in owners for end in range(1, len(key))))

    def find(self, text: str) -> set[str]:
        """The ids of the categories one of whose terms the text holds."""
        folded, found = keyword_words(text), set[str]()
        for start in range(len(folded)):
            run = ""
            for end in range(start, len(folded)):
                run += folded[end]
                found.update(self.owners.get(run, ()))
                if run not in self.beginnings:
                    break
        # Chinese and Japanese put no spaces between words.
        if max(text, default="") >= "\u3040":
            joined = "".join(folded)
            found.update(id for key, ids in self.owners.items() if key[0] >= "\u3040" and key in joined for id in ids)
        return found
