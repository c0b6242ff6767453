"""The lower layers name commands in their remedies. The app names its own controls instead."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ...corpus.errors import LitgapError, Notice
from . import markup

_INSTEAD = {
    "run `litgap undo`": "do not add it as it is",
    "run `litgap fetch`": "use “Look up online” under Add › Reference lists",
    "`litgap fetch`": "“Look up online”, under Add › Reference lists,",
    "`litgap edit`": "“Edit” on the Papers page",
    "`litgap missing`": "The Add page",
    "`litgap suggest` can": "Suggestions, under “Papers without one”, can",
    " `litgap papers` lists the ids.": "",
    "Add some with `litgap add FILE`": "Add some on the Add page",
    "with `litgap add FILE --to PAPER`": "under Add › Reference lists",
    "with `litgap categorise --from keywords` or `litgap categorise --from clusters`": "from keywords or from text",
    "with `litgap categorise --from clusters`": "(“Clusters of similar text”)",
    "--to takes one": "Give one",
    "Add it without --to": "Add it under Add › Papers",
    "Say which paper it belongs to, with --to PAPER": "Add it on its own, and say which paper it belongs to",
    "with --category-column": "under “Column that holds the categories”",
    "Lower --min-papers": "Lower “Fewest papers in one”",
    "(--min-papers)": "(“Fewest papers in one”)",
    "(--max)": "(“Most categories”)",
    "(--index-terms)": "(“Use index terms too”)",
    "replace the categories (--replace)": "tick “Start afresh”",
    ", or list them under `synonyms` in field.yaml and categorise again": " in the editor",
    "root causes in field.yaml": "root causes on the Categories page",
}
_COMMANDS = re.compile("|".join(map(re.escape, _INSTEAD)))


def reworded(text: str) -> str:
    return _COMMANDS.sub(lambda found: _INSTEAD[found[0]], text)


def tell(troubles: Iterable[Notice | LitgapError]) -> None:
    """Every one, errors first. Many of one kind fold away, so that they do not hide the rest."""
    kinds: dict[tuple[int, str], list[Notice]] = {}
    for each in troubles:
        finding = each if isinstance(each, Notice) else Notice("", each.place, each.message, each.remedy, "error")
        kind = (("error", "warning", "note").index(finding.severity), finding.check)
        kinds.setdefault(kind, []).append(replace(finding, remedy=reworded(finding.remedy)))
    markup.show("frame.notices", kinds=[kinds[kind] for kind in sorted(kinds)])
