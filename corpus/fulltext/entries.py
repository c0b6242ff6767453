"""One free-text reference, read into the facts that it gives."""

import re

from ..dates import MONTH
from ..model import Entry
from .links import MARK, find_links
from .names import Byline, find_byline
from .noise import BREAK, clean

LONGEST = 30_000  # characters read of one reference; some name a thousand authors

_LABEL = re.compile(r"(?:[-*•>] )?(?:\[[^\[\]]{1,60}\] ?|\(\d{1,3}\) |\d{1,3}[.)] )?")
_YEAR = r"(?:1[5-9]|20)\d\d"
_DATE = rf"(?:\d\d? )?(?:{MONTH} (?:\d\d?,? )?)?{_YEAR}[a-z]?"
_ACCESSED = re.compile(
    r"[(\[]?\b(?i:(?:last )?(?:accessed|retrieved|visited|cited))(?: on| at)?:? ?"
    rf"(?:{_YEAR}(?:-\d\d-\d\d| {MONTH} \d\d?)|\d\d?[/.-]\w{{1,9}}[/.-]{_YEAR}|{_DATE})[)\]]?(?:,? from)?"
    r"|\[(?:Online|Link|Internet)\]|\bRetrieved from|\b(?i:is[bs]n):? ?[\dX-]{8,17}"
)
_ANY_YEAR = re.compile(rf"(?<![\w/:–-])(?<!\d\.)(?<!pp\. )({_YEAR})[a-z]?(?![\w/]|\.\d| ?[–-] ?\d{{3}})")
_ROUND_YEAR = re.compile(rf"\((?:{MONTH} )?({_YEAR})[a-z]?\)")
_YEAR_ALONE = re.compile(rf"\(?({_YEAR})[a-z]?\)?\. ")
_MORE_NAMES = re.compile(r"([^,\"“\x00]{2,40}), (?=[\"“][^\"“”]{10,400},[\"”])")
_QUOTED = re.compile(
    r"[\"“„](.{2,600}?)(?:(?<!\.\.)[,.] ?[\"”“]|[\"”“] ?(?:[,.]|$|(?=\x00|[Ii]n\b|\())|(?<=[?!])[\"”](?!:))"
    r"|[‘'](.{2,600}?)(?:[,.][’']|[’'][,.])"
)
_VENUE = (
    r"(?:[Ii]n:? (?:Proc|Advances|Findings|\d|the \d)|In:? [A-Z]|(?i:arxiv)|CoRR\b|Proc(?:\.|eedings)|Advances in|"
    r"(?:The )?Journal |IEEE |ACM |Trans(?:\.|actions)|Tech(?:\.|nical) [Rr]ep|Preprint|Note:|(?:bio|med)Rxiv)"
)
_PUBLISHER = r"(?:Press|Publish(?:ers|ing)|Springer(?:-Verlag)?|Wiley|Elsevier|Routledge|Addison-Wesley|Sage)"
_IS_VENUE = re.compile(rf"{_VENUE}|{_DATE}\W*(?:$|\x00)|\W*(?:$|\x00)")
_TITLE_END = re.compile(
    r"(?<!\bvs)(?<!\bv)(?<!\be\.g)(?<!\bi\.e)(?<!\bU\.S)(?<!\b[DM]r)(?<!\bSt)(?<!\b[Nn]o)(?<!\.\.)(?<!a\.k\.a)"
    r" ?\.(?: |$|(?=In |Tech|\(|\x00))"
    rf"|\x00|, [Ii]n:|, in (?=Proc)|,? \(?(?i:arxiv)(?: preprint|:)"
    rf"|\[[A-Z]{{1,2}}(?:/ ?OL)?\](?=\.|//)|(?:[,;] | \()(?=(?:[A-Z]\w+ ){{0,3}}{_PUBLISHER}[,:;)])"
    rf"|(?<=[?!]) (?={_VENUE}|{_DATE}\b|[A-Z][^?!:]{{2,80}}?[ ,;]\d+ ?[(:,;])"
)
_TRAILING_DATE = re.compile(rf"(?: ?, ?{_DATE}| \({_DATE}\)|, {MONTH.lower()} {_YEAR})[ ,]*$")
_JOURNAL = r"(?P<venue>[^\W\d_][^,;\d\x00\"“”]{1,90}?)"
_PAGE = r"(?:pp?\.? ?|pages? )?(?P<page>[A-Za-z]?\d{1,7})\b"
_SOURCES = (
    re.compile(
        rf"{_JOURNAL}[.,]? {_YEAR}(?:[^;,]{{0,8}};|,) ?(?P<volume>\d{{1,4}}) ?(?:\([^()]{{1,12}}\))? ?[:,] ?{_PAGE}"
    ),
    re.compile(
        rf"{_JOURNAL} ?,? (?:[Vv]ol\. ?)?(?!{_YEAR})"
        rf"(?P<volume>\d{{1,4}})(?: ?\([^()]{{1,12}}\)|, (?:no\. )?\d{{1,3}}(?=, | \())?"
        rf"(?: \({_DATE}\)[,:]?| ?[,:]) ?(?!{_YEAR}(?![–\d-])){_PAGE}"
    ),
)
_ABBREVIATED = re.compile(r"(?:[A-Z][A-Za-z]{0,11}\.? ?){1,6}")
_JOURNAL_IN_FULL = re.compile(r"(?:(?:[A-Z][a-z]++|of|the|and|in|&) ?){3,7}")
_AFTER_COMMA = re.compile(rf", (?={_VENUE}|\(?{_DATE}\)?(?:[.,]|$)|pp?\. |[Vv]ol\. )")


def parse_entry(text: str) -> Entry:
    """The authors, title, year, source and identifiers of a reference in any common style.

    What cannot be told is left out. The reference itself is kept in ``text``, so nothing is lost.
    """
    text = " ".join(clean(text).replace(BREAK, "").split())
    label = _LABEL.match(text)
    links = find_links(text[label.end() if label else 0 : LONGEST])
    prose = _ACCESSED.sub(MARK, links.prose)
    byline = _byline(prose)
    title, rest = _title(prose[byline.end :] if byline else prose, byline)
    source = _source(rest)
    return Entry(
        authors=byline.authors if byline else (),
        title=title,
        year=(byline and byline.year) or _year(rest),
        venue=source["venue"].strip(" .") if source else None,
        volume=source["volume"] if source else None,
        page=source["page"] if source else None,
        doi=links.dois[0] if links.dois else None,
        arxiv=links.arxiv,
        pmid=links.pmid,
        other_dois=links.dois[1:],
        url=links.url,
        text=text or None,
    )


def _byline(prose: str) -> Byline | None:
    if undersigned := _YEAR_ALONE.match(prose):
        return Byline((), int(undersigned[1]), undersigned.end(), people=False, dated=True)
    byline = _up_to_quote(prose, find_byline(prose))
    # A lone name that no title follows is the title.
    if byline and not byline.people and not byline.dated and _IS_VENUE.match(prose, byline.end):
        return None
    return byline


def _up_to_quote(prose: str, byline: Byline | None) -> Byline | None:
    """Where a quoted title is near, the last few words before it are authors too, whatever their form."""
    end = byline.end if byline else 0
    more = _MORE_NAMES.match(prose, end) if not byline or byline.comma else None
    if not more:
        return byline
    return Byline((*(byline.authors if byline else ()), more[1]), None, more.end(), people=True)


def _title(text: str, byline: Byline | None) -> tuple[str | None, str]:
    """The title with which a text begins, and what follows it."""
    text = text.lstrip(" .,:")[:3000]
    if quoted := _QUOTED.match(text):
        return _tidied(quoted[1] or quoted[2]), text[quoted.end() :]
    source = _source(text)
    if byline and source and _is_journal(source["venue"], byline):
        return None, text
    stop = _TITLE_END.search(text)
    end = stop.start() if stop else len(text)
    if byline and byline.comma:
        end = _before_source(text, end)
    dated = _TRAILING_DATE.search(text[:end])
    end = dated.start() if dated else end
    return _tidied(text[:end]), text[end:]


def _is_journal(words: str, byline: Byline) -> bool:
    """Physics and chemistry give no titles: the journal follows the authors."""
    if ". " not in words:
        is_named = len(words.split()) <= 2 or (not byline.dated and _JOURNAL_IN_FULL.fullmatch(words))
        return byline.people and (byline.comma or bool(is_named))
    return bool(_ABBREVIATED.fullmatch(words)) and len(words.partition(". ")[0].split()) == 1


def _before_source(text: str, end: int) -> int:
    """Where a title stops when only a comma parts it from its source."""
    for comma in re.finditer(", ", text[: end + 2]):
        if _AFTER_COMMA.match(text, comma.start()) or _source(text[comma.end() :]):
            return comma.start()
    return end


def _source(text: str) -> re.Match[str] | None:
    text = text.lstrip(" .,")[:200].removeprefix("In: ")
    return None if text.startswith(("In ", "in ")) else _SOURCES[0].match(text) or _SOURCES[1].match(text)


def _tidied(title: str) -> str | None:
    title = re.sub(r" (?=[,:;] )", "", re.sub(r"\{ ?| ?\}|\x00", "", title)).strip(" ,.;:").rstrip(" (")
    return title if any(character.isalpha() for character in title) else None


def _year(text: str) -> int | None:
    years = _ROUND_YEAR.findall(text) or _ANY_YEAR.findall(text.partition(MARK)[0]) or _ANY_YEAR.findall(text)[:1]
    return int(years[-1]) if years else None
