"""What ``field.yaml`` holds: how a field sorts its papers, and what has been said about it."""

from typing import Annotated, Literal

import msgspec

from .errors import BadValueError, Remedy

FORMAT = 1
MOST_CATEGORIES = 1000  # every two are compared, so time and memory grow with the square

AffinityKind = Literal["root-causes", "text", "references"]
Weight = Annotated[float, msgspec.Meta(ge=0, le=1000)]
Share = Annotated[float, msgspec.Meta(ge=0, le=1)]
Id = Annotated[str, msgspec.Meta(min_length=1)]


class _Part(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class _Named(_Part, frozen=True):
    id: Id
    name: str = ""
    description: str | None = None

    @property
    def title(self) -> str:
        return self.name or self.id


class RootCause(_Named, frozen=True):
    description_by: str | None = None  # who wrote it, where that is not the field's ``descriptions_by``


class Stage(_Named, frozen=True):
    description_by: str | None = None


class Category(_Named, frozen=True):
    short_name: str | None = None
    stage: str | None = None
    role: str | None = None
    root_causes: dict[str, Weight] = {}
    terms: tuple[str, ...] = ()  # the keyword spellings that it was made from
    query: str | None = None  # the papers that match it belong, unless a person coded them
    applied_query: str | None = None  # the query as it was last applied, so that a change to it shows
    source: str | None = None  # what made it: keywords, clusters or topics
    checksum: str | None = None  # of its name and description as litgap made them, so that a change by hand shows
    split_from: str | None = None  # the category whose papers it was given; the two are no gap
    former_names: tuple[str, ...] = ()  # its own and those of categories merged into it, which a sheet may still use
    description_by: str | None = None

    @property
    def label(self) -> str:
        return self.short_name or self.title


class FacetValue(_Part, frozen=True):
    name: Id
    group: str | None = None
    query: str | None = None  # the papers that match it have this value, unless a person coded them
    aliases: tuple[str, ...] = ()  # earlier names, which a sheet may still use


class Facet(_Named, frozen=True):
    """Another way to sort papers than by category. Its values are in order."""

    values: tuple[FacetValue, ...] = ()


class Credit(_Part, frozen=True):
    """The work that chose and sorted the papers. ``papers`` are the ids of the ones that it covered."""

    title: str | None = None
    authors: tuple[str, ...] = ()
    date: str | None = None
    url: str | None = None
    licence: str | None = None
    note: str | None = None
    papers: tuple[str, ...] = ()
    categories: tuple[str, ...] | None = None  # the ids of those that are still that work's; absent means all


class Scoring(_Part, frozen=True):
    """How pairs are scored. An absent affinity or threshold takes the default that suits the field."""

    affinity: AffinityKind | None = None
    threshold: Share | None = None
    stage_bonus: Share = 0.15
    weights: dict[str, Weight] = {}  # a factor on each root cause; 1 where absent
    min_checked: Annotated[int, msgspec.Meta(ge=0)] = 4
    min_expected: Annotated[float, msgspec.Meta(ge=0)] = 3.0


class Claim(_Part, frozen=True):
    """A published statement, to be tested against the citations.

    ``silence``: no paper of ``citing`` cites one of ``cited`` (nor the reverse, when the direction is ``both``),
    or none does so with the given relation. ``ranking``: ``pairs`` are among the ``top`` highest affinities.
    ``other``: citations cannot tell.
    """

    id: Id
    title: str = ""
    says: str | None = None
    where: str | None = None
    kind: Literal["silence", "ranking", "other"] = "silence"
    citing: tuple[str, ...] = ()
    cited: tuple[str, ...] = ()
    direction: Literal["both", "one-way"] = "both"
    relation: str | None = None
    weaker: str | None = None  # a softer wording by the same author, such as "almost never"
    pairs: tuple[tuple[str, str], ...] = ()
    top: Annotated[int, msgspec.Meta(ge=1)] | None = None
    headline: bool = True  # shown on the first screen
    caveat: str | None = None
    settled_by: str | None = None


class Incident(_Part, frozen=True):
    id: Id
    product: str | None = None
    description: str | None = None
    published: str | None = None
    cvss: Annotated[float, msgspec.Meta(ge=0, le=10)] | None = None
    cwe: tuple[str, ...] = ()
    fixed_in: str | None = None
    category: str | None = None


class Advice(_Part, frozen=True):
    id: Id
    text: str
    why: str | None = None
    claims: tuple[str, ...] = ()
    root_causes: tuple[str, ...] = ()
    incidents: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()  # where to read more


class GapNote(_Part, frozen=True):
    """A person's note on a pair. On a dismissed gap, the note is the reason."""

    a: str
    b: str
    note: str
    dismissed: bool = False


class Field(_Part, frozen=True):
    name: Id
    description: str | None = None
    scope: str | None = None  # how the papers were chosen
    caveat: str | None = None  # said wherever the field is shown
    edition: str | None = None  # the bundled edition that it is, or began as
    credit: Credit | None = None
    descriptions_by: str | None = None  # who or what wrote the descriptions and advice
    rewritten: tuple[str, ...] = ()  # which of ``description`` and ``scope`` its owner has rewritten
    root_causes: tuple[RootCause, ...] = ()
    stages: tuple[Stage, ...] = ()
    categories: tuple[Category, ...] = ()
    facets: tuple[Facet, ...] = ()
    synonyms: dict[str, tuple[str, ...]] = {}  # a keyword, and others that mean the same
    ignored_keywords: tuple[str, ...] = ()  # never made into categories
    scoring: Scoring = Scoring()
    claims: tuple[Claim, ...] = ()
    incidents: tuple[Incident, ...] = ()
    advice: tuple[Advice, ...] = ()
    gap_notes: tuple[GapNote, ...] = ()


def require_few_categories(field: Field, has: str = "has") -> None:
    if (count := len(field.categories)) > MOST_CATEGORIES:
        message = f"The field {has} {count:,} categories, and the limit is {MOST_CATEGORIES:,}"
        remedy = "Check that they come from the column that you meant, or make fewer and larger ones."
        raise BadValueError("", message, Remedy(remedy, "categorise --replace"))
