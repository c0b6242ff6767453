"""Screening: one candidate at a time, the likeliest first."""

from collections import Counter
from dataclasses import dataclass, field

import streamlit as st

from ....analysis.categories.suggest import Suggestion
from ....analysis.gaps.changes import what_changed
from ....analysis.screening import likely_categories, rank_candidates
from ....analysis.study import Study
from ....analysis.views.papers import links_of
from ....analysis.wording.review import why_found
from ....corpus.edits.screening import decide
from ....corpus.edits.screening_records import last_decisions, waiting
from ....corpus.screening import Candidate
from ....corpus.text import counted, cut
from .. import address, fields, markup, shell
from ..escape import escape
from ..widgets import changing

_USUAL_REASONS = ("off topic", "wrong kind of study", "duplicate")
_REASON_KEYS = "E456"


@dataclass
class _Sitting:
    """One tab's place in the queue. A step of ``trail`` is an id, and the fingerprint that its decision left."""

    began: Study
    current: str | None = None
    skipped: list[str] = field(default_factory=list)
    trail: list[tuple[str, str | None]] = field(default_factory=list)  # None for a skip
    reasons: list[str] = field(default_factory=list)  # fixed, so that a key keeps its meaning


def warm(study: Study) -> None:
    rank_candidates(study.corpus)


def page() -> None:
    corpus, queue = shell.corpus(), {each.paper.id: each for each in waiting(shell.corpus())}
    sitting: _Sitting = st.session_state.setdefault(f"sitting-{fields.shown().folder}", _Sitting(shell.study()))
    decisions = last_decisions(corpus).values()
    markup.show("screen.heading", waiting=len(queue), tally=Counter(each.decision for each in decisions))
    if not sitting.reasons:
        used = Counter(each.reason for each in decisions if each.decision == "excluded" and each.reason)
        sitting.reasons = list(dict.fromkeys((*(reason for reason, _ in used.most_common()), *_USUAL_REASONS)))
    candidate = _current(sitting, queue)
    if candidate and shell.editable():
        _ask(sitting, candidate)
    elif not candidate:
        text = "No candidate is waiting. Search for more, or hand over a file on the Add page to screen it first."
        markup.show("parts.nothing", text=text, page="find", action="Find papers")
        _undo(sitting)
    _changes(sitting)


def _current(sitting: _Sitting, queue: dict[str, Candidate]) -> Candidate | None:
    """It stays until it is decided or skipped, whatever changes elsewhere. One whose decision is undone comes back."""
    while sitting.trail and sitting.trail[-1][1] and sitting.trail[-1][0] in queue:
        sitting.current = sitting.trail.pop()[0]
    if asked := address.get("candidate"):
        sitting.current = asked
        address.put(candidate=None)
    if queue and sitting.current not in queue:
        skipped = dict.fromkeys(name for name in sitting.skipped if name in queue)
        with st.spinner("Ranking the candidates…"):
            ranked = (each.candidate.paper.id for each in rank_candidates(shell.corpus()))
        sitting.current = next((name for name in ranked if name not in skipped), None) or next(iter(skipped))
    return queue.get(sitting.current or "")


def _ask(sitting: _Sitting, candidate: Candidate) -> None:
    """Each button's key holds the candidate's id, so that a second press cannot judge one that was never seen."""
    corpus, paper = shell.corpus(), candidate.paper
    given = (paper.id, corpus.fingerprint)
    suggestions = changing.cached("likely", given, lambda: likely_categories(corpus, candidate))
    left, right = st.columns((3, 2), gap="medium")
    with left, shell.opened(paper.id if sitting.trail else None):
        why = why_found(candidate, {each.id: each for each in corpus.searches})
        markup.show("screen.card", paper=paper, why=why, links=links_of(paper), skipped=paper.id in sitting.skipped)
    with right:
        with st.container(horizontal=True):
            if st.button("Include", f"include-{paper.id}", type="primary", shortcut="I"):
                _decide(sitting, candidate)
            if st.button("Skip", f"skip-{paper.id}", shortcut="S"):
                sitting.skipped = [*(name for name in sitting.skipped if name != paper.id), paper.id]
                sitting.trail.append((paper.id, None))
                sitting.current = None
                st.rerun()
            _undo(sitting)
        _include_in(sitting, candidate, suggestions)
        _exclude(sitting, candidate)


def _include_in(sitting: _Sitting, candidate: Candidate, suggestions: tuple[Suggestion, ...]) -> None:
    if suggestions:
        markup.show("screen.label", text="Include in a suggested category")
    for key, each in enumerate(suggestions, 1):
        label = escape(cut(shell.corpus().category(each.category).title, 60))
        if st.button(label, f"in-{each.category}-{candidate.paper.id}", escape(each.why), shortcut=str(key)):
            _decide(sitting, candidate, category=each.category)


def _exclude(sitting: _Sitting, candidate: Candidate) -> None:
    markup.show("screen.label", text="Exclude as")
    with st.container(horizontal=True):
        for key, reason in zip(_REASON_KEYS, sitting.reasons, strict=False):
            if st.button(escape(cut(reason, 40)), f"out-{key}-{candidate.paper.id}", shortcut=key):
                _decide(sitting, candidate, reason=reason)
    other = st.selectbox(
        "Another reason",
        sitting.reasons[len(_REASON_KEYS) :],
        None,
        key=f"other-{candidate.paper.id}-{len(sitting.trail)}",
        placeholder="Type it, and press Enter",
        accept_new_options=True,
    )
    if other and other.strip():
        if other not in sitting.reasons:
            sitting.reasons.append(other)
        _decide(sitting, candidate, reason=other)


def _decide(sitting: _Sitting, candidate: Candidate, *, reason: str | None = None, category: str | None = None) -> None:
    paper, include = candidate.paper, reason is None
    if shell.save(
        lambda corpus: decide(
            corpus, [paper.id], include=include, reason=reason, categories=[category] if category else []
        ),
        f"{'include' if include else 'exclude'} {paper.label}",
        quiet=True,  # at this pace, the messages would pile up over the buttons
    ):
        sitting.trail.append((paper.id, shell.corpus().fingerprint))
        st.rerun()


def _undo(sitting: _Sitting) -> None:
    """Only this sitting's own last step: a change from elsewhere is for the frame's Undo."""
    name, fingerprint = sitting.trail[-1] if sitting.trail else (None, "")
    can_undo = name and fingerprint in (None, shell.corpus().fingerprint)
    if st.button("Take back", f"back-{len(sitting.trail)}", shortcut="U", disabled=not can_undo):
        if fingerprint:
            shell.undo()
        sitting.current = sitting.trail.pop()[0]
        sitting.skipped = [each for each in sitting.skipped if each != name]
        st.rerun()


def _changes(sitting: _Sitting) -> None:
    study, before = shell.study(), sitting.began.corpus
    new = [paper for paper in study.corpus.papers if paper.id not in before.positions]
    if new and st.button(
        f"What has changed with the {counted(len(new), 'new paper')}?", "what-changed", type="tertiary"
    ):
        with shell.opened(study.corpus.fingerprint), st.spinner("Comparing the map with what it was…"):
            markup.show("add.what_changed", changes=what_changed(sitting.began, study), has_map=bool(study.categories))
            unread = sum(study.corpus.reference_status(paper.id) == "missing" for paper in new)
            markup.show("screen.unread", count=unread)
