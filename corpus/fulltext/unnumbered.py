"""Author-year lists, in which only the layout or the wording shows where an entry begins."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from .names import Byline
from .numbered import Split
from .shapes import DATED, LONGEST_ENTRY, flat, is_finished, is_heading, is_reference, is_signed, opening, trimmed

Span = tuple[int, int]

_LULL = 700  # characters without a reference, after which the list has ended or been interrupted
_INTERRUPTION = 12_000  # the most that tables and figures take up in the middle of a list
_MOST_TRIES = 300  # places in a row that turn out not to begin an entry
_USUAL_LENGTH = 300  # pieces that are longer on average may each hold several entries

_LAYOUTS = (
    re.compile(r"(?m)^ {0,3}(?:[-*•+]|1\.) +"),  # bullets, or Markdown's automatic numbers
    re.compile(r"(?m)^(?=\S)"),  # a hanging indent, or one entry a line
    re.compile(r"(?m)^ ++(?=\S)"),  # an indented first line
    re.compile(r"\n *+\n\s*+"),  # blank lines
)
_BOUNDARY = re.compile(
    r"(?:(?<=[.)\]])\s*+|(?<=\S) *+\n\s*+|(?<=[\w/]) (?=\d{0,3} ?[A-Z]))(?:> )?"
    r"(?:\d{1,3}(?:\s++|(?=[A-Z][a-z]+ [A-Z])))?(?=[^\W\d]|[—_])"
)
_PUBLISHER = re.compile(
    r"\b(?:Press|Association|Associates|Springer|IEEE|ACM|PMLR|Elsevier|Wiley|USENIX|Publish\w+|Society|OpenReview|"
    r"Journal|Conference|Proceedings|Transactions|Symposium|USA|UK|NY)\b"
)
_BARE_END = re.compile(r"(?:(?:://|\b10\. ?\d{4,9}/)\S+|\d{4}|\d[–-]\s*\d+)$")
_EDITED = re.compile(r"\b[Ee]d(?:s|itors?)?\b\W*$")


def split_unlabelled(text: str) -> Split | None:
    """The list with which a text begins, cut by its layout, or failing that by its wording."""
    laid_out = _best(_listed(text, [match.span() for match in layout.finditer(text)]) for layout in _LAYOUTS)
    worded = _best(_listed(text, list(_cuts(text, year_first, sure=False))) for year_first in (False, True))
    best = laid_out if laid_out and (not worded or _is_convincing(laid_out, worded)) else worded
    if not best:
        return None
    # The layout shows nothing where a column or a page ends.
    return Split(tuple(piece for entry in best.entries for piece in _parted(entry)), (), best.end, best.skipped)


def _best(splits: Iterable[Split | None]) -> Split | None:
    rated = [(_merit(split), split) for split in splits if split]
    merit, best = max(rated, key=lambda pair: pair[0], default=(0, None))
    return best if merit > 0 else None


def _merit(split: Split) -> float:
    """Many entries count only if most are whole: the halves of a reference can each pass for one."""
    return len(split.entries) * _quality(split) ** 3


def _quality(split: Split) -> float:
    return sum(map(_worth, split.entries)) / len(split.entries)


def _is_convincing(laid_out: Split, worded: Split) -> bool:
    single = len(laid_out.entries) >= min(0.7 * len(worded.entries), laid_out.end / _USUAL_LENGTH)
    sound = single and laid_out.end >= 0.9 * worded.end and _quality(laid_out) >= 0.7
    return sound or _merit(laid_out) >= _merit(worded)


def _worth(entry: str) -> float:
    if is_reference(entry):
        return 1 if is_finished(entry) or entry.rstrip().endswith(".") else 0.5
    return 0.25 if entry.rstrip().endswith(".") and opening(flat(entry[:LONGEST_ENTRY])) else -0.5


def _parted(entry: str) -> list[str]:
    first = opening(flat(entry[:LONGEST_ENTRY]))
    pieces = [entry[slice(*span)] for span in _between(entry, list(_cuts(entry, bool(first and first.dated), True)))]
    return pieces if all(map(is_signed, pieces[1:])) else [entry]


def _between(text: str, cuts: list[Span]) -> list[Span]:
    spans = ((start, end) for (_, start), (end, _) in pairwise([(0, 0), *cuts, (len(text), 0)]))
    return [(start, end) for start, end in spans if text[start:end].strip()]


def _listed(text: str, cuts: list[Span]) -> Split | None:
    """The pieces between the cuts, for as long as they are references."""
    runs = _runs(text, _between(text, cuts))
    if not runs or runs[0][0][0] > _LULL:
        return None
    entries: list[str] = []
    skipped, reached = [], 0
    for run in runs:
        skipped.append(text[reached : run[0][0]])
        entries += [text[start:end] for start, end in run[:-1]] + [trimmed(text[slice(*run[-1])])]
        reached = run[-1][0] + len(entries[-1])
    return Split(tuple(entries), (), reached, "".join(skipped))


def _runs(text: str, spans: list[Span]) -> list[list[Span]]:
    """Stretches of references. An odd entry counts when it stands among them."""
    runs: list[list[Span]] = [[]]
    waiting: list[Span] = []
    reached = 0
    for start, end in spans:
        if start - reached > _INTERRUPTION:
            break
        piece = text[start:end]
        undated = not waiting and not is_heading(text, start) and _names_people(piece)
        if not (undated or is_reference(piece)):
            waiting.append((start, end))
            continue
        if waiting and (start - waiting[0][0] > _LULL or any(is_heading(text, at) for at, _ in waiting)):
            runs.append([])
        else:
            runs[-1] += [span for span in waiting if runs[-1] or "." in text[slice(*span)]]
        runs[-1].append((start, end))
        waiting, reached = [], end
    return [run for index, run in enumerate(runs) if run and (index == 0 or _resumes(text, run))]


def _names_people(piece: str) -> bool:
    byline = opening(flat(piece[:LONGEST_ENTRY]) + ".")
    return bool(byline and byline.people and byline.authors)


def _resumes(text: str, run: list[Span]) -> bool:
    people = sum(_names_people(text[start:end]) for start, end in run)
    return people * 2 >= len(run) and (people >= 2 or is_finished(trimmed(text[slice(*run[0])])[:600]))


def _cuts(text: str, year_first: bool, sure: bool) -> Iterator[Span]:
    """Places where one reference has ended and the names of the next begin."""
    first = opening(flat(text[:LONGEST_ENTRY]))
    start, hold, tries = 0, max(first.end if first else 0, 15), 0
    for boundary in _BOUNDARY.finditer(text):
        end, at = boundary.span()
        if at - start > _INTERRUPTION * 2 or tries > _MOST_TRIES:
            return
        if at < hold or not _may_end(text[max(start, end - 300) : end], boundary[0]):
            continue
        tries += 1
        byline, rest = _next_byline(text, at)
        if byline and _starts_entry(flat(text[max(start, end - LONGEST_ENTRY) : end]), byline, rest, year_first, sure):
            yield end, at
            start, hold, tries = at, at + max(byline.end, 15), 0


def _may_end(before: str, gap: str) -> bool:
    if before.endswith((".", ")", "]")):
        return bool(gap) or before.endswith(" .") or before[-2:-1].isdigit()
    return ("\n" in gap and before[-1:].isalnum()) or bool(_BARE_END.search(" ".join(before.rsplit(None, 2)[-2:])))


def _next_byline(text: str, at: int) -> tuple[Byline | None, str]:
    """The authors at a place, unless they are editors or a publisher, and the words after them."""
    ahead = text[at : at + 700]
    line = flat(text[at : at + LONGEST_ENTRY] if ahead.count(",", 0, 300) >= 10 else ahead)
    byline = opening(line)
    if not byline or _PUBLISHER.search(" ".join(byline.authors[:2])):
        return None, ""
    editors = not byline.dated and _EDITED.search(line[max(0, byline.end - 15) : byline.end])
    return (None, "") if editors else (byline, line[byline.end :])


def _starts_entry(before: str, byline: Byline, rest: str, year_first: bool, sure: bool) -> bool:
    current = opening(before)
    if re.search(r"\b(?:In:?|by|[A-Z]\.)$", before[-5:]) or len(before) - (current.end if current else 0) < 4:
        return False
    dated = bool(DATED.search(before))
    if byline.people and (byline.dated or not year_first):
        if sure:
            return is_finished(before) and (byline.dated or len(byline.authors) > 1)
        return dated or (len(byline.authors) > 1 and before.endswith("."))
    # One bare name could be a publisher or a place, so more must speak for it.
    following = opening(re.sub(r"^\d{1,3} ?(?=[A-Z])", "", rest))  # without a page number
    if sure or not dated or byline.dated != year_first or len(rest) < 4 or (following and following.people):
        return False
    return byline.dated or bool(DATED.search(rest, 0, 400))
