"""What a reference looks like from outside: enough to tell one from prose, and to see where it stops."""

import re

from ..dates import MONTH
from .names import Byline, find_byline
from .noise import BREAK

LONGEST_ENTRY = 12_000  # characters looked at

DATED = re.compile(r"(?<![\d.])(?:1[6-9]|20)\d\d(?!\d|\.\d)|https?:|www\.|\b(?i:arxiv|doi)\b|\bn\. ?d\.|\b[Ii]n press")
# What references have, and prose seldom does.
TELLTALE = re.compile(
    r"arXiv(?: preprint|: ?\d{4})|\b10\.\d{4,9}/|\b[Ii]n:? Proc|\b(?:pp\.|pages) \d+[–-]|"
    r"\d(?:\(\d{1,4}\)[:,] ?|: ?)\d+[–-]\d+\."
)
_HEADING = re.compile(
    r"#{1,6} |(?:[A-Z\d]{1,2}\.? )?(?i:appendi(?:x|ces)|acknowledge?ments?|supplement(?:ary|al)|supporting information|"
    r"(?:neurips )?(?:paper )?checklist|author contributions|competing interests|figure legends|about the authors?|"
    r"author biograph(?:y|ies)|publisher.s note)\b|(?:Table|TABLE|Figure|Fig\.) [A-Z]?\d+[:.] |Received \d"
)
_LETTERED = r"A\.? [A-Z][^.,\n]{3,80}\n"
_APPENDIX = re.compile(_LETTERED)
_RUN_IN = re.compile(rf"(?:(?<=[.\d] )|(?<=\n))(?:{_LETTERED}|(?:Table|Figure) \d+[.:] |Appendix\b|APPENDIX)")
_GOES_ON = re.compile(
    r"[a-z\d(/\"“]|In:? |URL|DOI|IS[BS]N|PMID|Accessed|Retrieved|Available|\[Online|Proc|Preprint|CoRR|ArXiv"
)
_STOPPED = re.compile(
    r"(?:[.)\]]|://\S+|10\. ?\d{4,9}/\S+|\d{4}\.\d{4,5}\S*|\d[–-] ?\d+|[ ,](?:19|20)\d\d)(?: ?\d{1,3})?$"
)
_CUT_OFF = re.compile(r"(?:[,:;(“–-]|\b(?:and|In|in|of|the|URL|doi|pp\.|vol\.|et al\.|(?<!-)[A-Z]\.))$")
_NOT_A_NAME = re.compile(
    r"(?:In|URL|DOI|IS[BS]N|Accessed|Retrieved|Available|Last|Proc|Proceedings|Preprint|Ed|Edited|See|Note|Technical|"
    r"Table|Figure|Fig|Appendix|Section|CoRR|ArXiv|Vol|Version|We|This|Blog|Online|by)\b"
    rf"|{MONTH} \d"
)
_UNSIGNED = re.compile(r"[\"“][^\"“”]{2,300}[\"”]|[A-Z][^.\n]{2,250}\. ")
_LINKED_TITLE = re.compile(r"[A-Z][^.]{15,250} https?://(?:dx\.)?(?:doi|arxiv)\.org/\S+")  # a Markdown link


def flat(text: str) -> str:
    return " ".join((re.sub(rf"{BREAK}\s*", "", text) if BREAK in text else text).split())


def opening(line: str) -> Byline | None:
    """The authors of a reference that starts a line."""
    return None if _NOT_A_NAME.match(line) else find_byline(line)


def is_heading(text: str, at: int) -> bool:
    """Whether a section that follows reference lists, or a caption, starts here."""
    return bool(_HEADING.match(text, at) or _APPENDIX.match(text, at))


def is_signed(text: str) -> bool:
    """Whether a text begins with authors, and has a date or an address."""
    line = flat(text[:LONGEST_ENTRY])
    byline = opening(line)
    if not byline or byline.dated:
        return bool(byline)
    return bool(DATED.search(line, byline.end, byline.end + 500)) and (byline.people or len(line) < 700)


def is_reference(text: str) -> bool:
    """Signed, or a title and where to find it."""
    if is_signed(text):
        return True
    line = flat(text[:1000])
    if _LINKED_TITLE.fullmatch(line) and not _NOT_A_NAME.match(line):
        return True
    title = _UNSIGNED.match(line) if len(line) < 700 and not _NOT_A_NAME.match(line) else None
    if not title:
        return False
    source = line[title.end() :]
    return bool(DATED.search(source) if line[0] in '"“' else "://" in source or TELLTALE.search(source))


def is_finished(text: str) -> bool:
    """Whether a text has all that a reference needs, and stops as one does."""
    line = flat(text)
    if not _STOPPED.search(line[-300:]) or _CUT_OFF.search(line[-10:]):
        return False
    byline = find_byline(line)
    if byline and byline.dated:
        return len(line) - byline.end > 3
    return bool(DATED.search(line) or TELLTALE.search(line))


def trimmed(text: str) -> str:
    """The last reference of a list, without the text that follows the list."""
    text = text[:LONGEST_ENTRY]
    headings = list(_RUN_IN.finditer(text + "\n"))[:5]
    text = text[: next((heading.start() for heading in headings if is_finished(text[: heading.start()])), None)]
    for gap in list(re.finditer(r"\n\s*", text))[:150]:
        before, after = text[: gap.start()], gap.end()
        if _HEADING.match(text, after) or (gap[0].count("\n") > 1 and _APPENDIX.match(text, after)):
            return before
        indented = gap[0].endswith(" ") and gap[0].count("\n") == 1
        if not indented and not _GOES_ON.match(text, after) and is_finished(before):
            return before
    return text
