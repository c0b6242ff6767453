"""Finding a facet or a value by what a person wrote, and noticing a second spelling of one."""

from msgspec.structs import replace
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..errors import BadValueError, Notice, Remedy, UnknownNameError
from ..field import Facet, FacetValue, Field
from ..keywords import keyword_key, long_and_short
from ..text import cut, did_you_mean, tidy, title_key, words

NONE = "(none)"  # in a cell or a form: coded, and no value applies
MOST_VALUES, LONGEST_VALUE = 1000, 300
_SYMBOL = 3  # in so few letters, case can be the whole difference: Co and CO
_TYPO = 5  # in a shorter word, one letter usually is the whole difference: DDD and DDE


def find_facet(field: Field, name: str) -> Facet | None:
    """The facet with this id or name. Case and punctuation count only where they tell two apart."""
    exact = (each for each in field.facets if name in (each.id, each.title))
    close = (each for each in field.facets if title_key(name) in {title_key(each.id), title_key(each.title)} - {""})
    return next(exact, None) or next(close, None)


def facet_called(field: Field, name: str) -> Facet:
    if found := find_facet(field, name):
        return found
    ids = [each.id for each in field.facets]
    remedy = did_you_mean(name, ids) + f"Use one of: {', '.join(ids)}."
    raise UnknownNameError(
        "", f"There is no facet '{name}'", remedy if ids else Remedy("Make one first.", "add --facet-column", "facet")
    )


class ValueNames:
    """A facet's values, by each of their names. It grows as new ones are taken in."""

    def __init__(self, facet: Facet) -> None:
        self._facet, self._values = facet, dict[str, FacetValue]()
        self._exact, self._folded, self._keys = dict[str, str](), dict[str, str](), dict[str, str]()
        self._spelled: dict[str, str] = {}
        self.notices: list[Notice] = []
        for value in facet.values:
            self._know(value)

    @property
    def facet(self) -> Facet:
        return replace(self._facet, values=tuple(self._values.values()))

    def find(self, text: str) -> FacetValue | None:
        name = self._exact.get(text := tidy(text)) or self._folded.get(text.casefold())
        return self._values[name] if name else None

    def value(self, text: str) -> FacetValue:
        if found := self.find(text):
            return found
        shown = "; ".join(list(self._values)[:20]) + ("; …" if len(self._values) > 20 else "")
        remedy = did_you_mean(text, self._values) + (f"Use one of: {shown}." if shown else "Give it a value first.")
        raise UnknownNameError("", f"{self._facet.title} has no value '{text}'", remedy)

    def take(self, text: str, place: str = "") -> str:
        """The name of the value that this text stands for, which is new if need be."""
        text = checked_value(text, place)
        if text in self._exact:
            return self._exact[text]
        if len(text) > _SYMBOL and (name := self._folded.get(text.casefold())):
            message = f"The {self._facet.title} '{text}' was read as '{name}', which differs only in letter case"
            self.notices.append(Notice("near-duplicate", place, message, "If they are two values, name them apart."))
            return name
        if len(self._values) >= MOST_VALUES:
            message = f"{self._facet.title} would have more than the limit of {MOST_VALUES:,} values"
            raise BadValueError(place, message, "Check that this is the column that you meant.")
        if name := self._resembling(text):
            message = f"The {self._facet.title} '{text}' is nearly the same as '{name}', and was kept apart"
            remedy = Remedy("If they are one value, merge them.", "facet --merge")
            self.notices.append(Notice("near-duplicate", place, message, remedy))
        self._know(FacetValue(text))
        return text

    def _know(self, value: FacetValue) -> None:
        self._values[value.name] = value
        self._exact[value.name] = self._spelled[" ".join(words(value.name))] = value.name
        for text in (value.name, *value.aliases):
            self._exact.setdefault(text, value.name)
            self._folded.setdefault(text.casefold(), value.name)
        self._keys |= dict.fromkeys(_keys(value.name), value.name)

    def _resembling(self, text: str) -> str | None:
        """A value that differs in spelling, number, punctuation or abbreviation, or by one slip in a long word."""
        if name := next(filter(None, map(self._keys.get, _keys(text))), None):
            return name
        own = words(text)
        for other, _, _ in process.extract(" ".join(own), list(self._spelled), scorer=OSA.distance, score_cutoff=1):
            differing = set(own) ^ set(other.split())
            if all(map(str.isalpha, differing)) and max(map(len, differing), default=0) >= _TYPO:
                return self._spelled[other]
        return None


def _keys(text: str) -> list[str]:
    """Signs stay in the key of a value with digits, since "<5" is not ">5", nor "1.5" "15"."""
    if any(map(str.isdigit, text)):
        return ["".join(text.casefold().replace("–", "-").split())]
    return [key for key in (keyword_key(text), title_key(long_and_short(text)[1] or "")) if key]


def checked_value(text: str, place: str = "") -> str:
    text = tidy(text)
    if not text or ";" in text:
        raise BadValueError(place, f"'{text}' cannot name a value", "Give a name, without a semicolon.")
    if text.casefold() == NONE:
        raise BadValueError(place, f"'{NONE}' stands for no value", "Choose another name.")
    if len(text) > LONGEST_VALUE:
        message = f"The value '{cut(text, 40)}' is longer than the limit of {LONGEST_VALUE} characters"
        raise BadValueError(place, message, "Shorten it, or check that this is the column that you meant.")
    return text
