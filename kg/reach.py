"""Papers that a reference list could cite without our seeing it."""

from collections import Counter
from collections.abc import Iterable

from ..corpus.identity.versions import values_of
from ..corpus.model import Paper, ReferenceList

SCHEME_NAMES = {"doi": "DOI", "openalex": "OpenAlex id", "pmid": "PubMed id"}


def only_scheme(lists: Iterable[ReferenceList]) -> str | None:
    """The kind of identifier that is all that most entries give, if that holds for each of one paper's lists."""
    schemes = set[str | None]()
    for references in lists:
        entries = references.entries
        bare = [entry for entry in entries if not (entry.title or entry.authors or entry.text)]
        counts = Counter(scheme for entry in bare for scheme in SCHEME_NAMES if getattr(entry, scheme))
        schemes.add(next((scheme for scheme in SCHEME_NAMES if 2 * counts[scheme] > len(entries)), None))
    return schemes.pop() if len(schemes) == 1 else None


def out_of_reach(papers: Iterable[Paper], schemes: Iterable[str | None]) -> list[tuple[Paper, str]]:
    """The papers that lack one of these kinds of identifier, each with the name of that kind."""
    wanted = sorted(scheme for scheme in set(schemes) if scheme)
    lacking = ((paper, [scheme for scheme in wanted if not values_of(paper, scheme)]) for paper in papers)
    return [(paper, " or ".join(SCHEME_NAMES[each] for each in missing)) for paper, missing in lacking if missing]
