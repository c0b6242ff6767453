"""How far each gap's rank moves under other weights, and with papers left out."""

from itertools import count

from ...analysis.stats.robustness import GapRobustness, Spread, check_robustness
from ...analysis.study import Study
from ...analysis.wording.maps import dated, pair_facts, pair_name
from ...corpus.text import sentences
from .chart import PRINT, Chart, Pick, Row, Spec, Style, chart_of, clickable, layer, nothing, target
from .legend import Key, legend_of
from .lettering import shortened, width_of

_TITLE = "Each gap's range of ranks"
_MOST_GAPS, _TOP, _STEP, _RIGHT = 15, 40, 34, 54


def rank_chart(study: Study, style: Style = PRINT) -> Chart:
    """The top gaps, each with its rank, its ranges, and the share of trials in which it stays a gap."""
    every = check_robustness(study).gaps
    gaps = every[:_MOST_GAPS]
    if not gaps:
        return nothing(_TITLE, "There is no gap to rank.", style)
    ranges = [each for row, gap in enumerate(gaps) for each in _ranges(gap, row, style)]
    worst = max(2, len(gaps), *(each["worst"] for each in ranges))
    every_nth = next(step * 10**power for power in count() for step in (1, 2, 5) if 8 * step * 10**power >= worst)
    foot = _TOP + _STEP * len(gaps)
    legend = legend_of(style, _keys(gaps[0], style), top=str(foot))
    lefts = [round(min(0.42 * width, 260)) for width in style.widths]
    data = {
        "gaps": [_gap(study, gap, row, style) for row, gap in enumerate(gaps)],
        "ranges": ranges,
        "names": [each for fit, left in enumerate(lefts) for each in _names(study, gaps, fit, left - 20)],
        "ticks": [{"rank": rank} for rank in sorted({1, *range(every_nth, worst + 1, every_nth)})],
        "heads": [{"text": "Rank", "end": False}, {"text": "Still a gap", "end": True}],
        "keys": legend.rows,
    }
    caption = sentences(
        dated(study),
        "A short bar means that the rank hardly moves. Percentages are of the trials in which the pair stays a gap.",
        f"The first {len(gaps)} of {len(every):,} gaps are shown." if len(gaps) < len(every) else None,
    )
    signals = {"left": style.by_width(lefts), "per_rank": f"(width - left - {_RIGHT}) / {worst - 1}"}
    layers = [*_layers(style, foot), *legend.layers]
    return chart_of(_TITLE, caption, style, foot + max(legend.heights), layers, data, **signals)


def _middle(row: int) -> float:
    return _TOP + (row + 0.5) * _STEP


def _gap(study: Study, gap: GapRobustness, row: int, style: Style) -> Row:
    pair = gap.pair
    aim = target(style, Pick("pair", pair.a, pair.b), pair_name(study, pair), pair_facts(pair))
    return {"y": _middle(row), "rank": pair.rank, "odd": row % 2, **aim}


def _ranges(gap: GapRobustness, row: int, style: Style) -> list[Row]:
    """Weights go above the middle of the row and papers below, with a thinner bar."""
    if gap.weights is None:
        return [_range(gap.papers, _middle(row), style.palette.muted, 3)]
    return [
        _range(gap.weights, _middle(row) - 6, style.palette.accent, 6),
        _range(gap.papers, _middle(row) + 6, style.palette.muted, 3),
    ]


def _range(spread: Spread, y: float, colour: str, weight: int) -> Row:
    stays = f"{spread.stays * 100 // spread.trials}%"  # rounded down, so that 100% means every trial
    return {
        "y": y,
        "best": spread.best or 0,
        "worst": spread.worst or 0,
        "stays": stays,
        "colour": colour,
        "weight": weight,
    }


def _names(study: Study, gaps: tuple[GapRobustness, ...], fit: int, room: int) -> list[Row]:
    rows = []
    for row, gap in enumerate(gaps):
        pair = gap.pair
        a, b = (study.categories[study.columns[each]].label for each in (pair.a, pair.b))
        status = "thin, " * pair.thin + pair.status.replace("-", " ")
        counts = f"{status}, {pair.checked:,} of {pair.possible:,} · {pair.a_papers:,} and {pair.b_papers:,} papers"
        second = shortened(b, 11.5, room / 2)
        name = f"{shortened(a, 11.5, room - 30 - width_of(second, 11.5))} and {second}"
        rows.append({"fit": fit, "y": _middle(row) - 6, "text": name, "minor": False})
        rows.append({"fit": fit, "y": _middle(row) + 8, "text": shortened(counts, 9.5, room), "minor": True})
    return rows


def _keys(gap: GapRobustness, style: Style) -> list[Key]:
    palette = style.palette
    return [
        Key("Rank as coded", stroke=palette.gap, shape="M0,-1V1", weight=2.5),
        *([Key("Under other weights", stroke=palette.accent, dash="1,0", weight=6)] if gap.weights else []),
        Key("With papers left out", stroke=palette.muted, dash="1,0", weight=3),
    ]


def _layers(style: Style, foot: int) -> list[Spec]:
    palette, at = style.palette, "=left + (datum.{} - 1) * per_rank".format
    band = {"x": 0, "x2": "=width", "y": f"=datum.y - {_STEP / 2}", "y2": f"=datum.y + {_STEP / 2}"}
    bar = {"x": f"{at('best')} - 3", "x2": f"{at('worst')} + 3", "y": "=datum.y", "y2": "=datum.y"}
    tick, small = {"x": at("rank"), "x2": at("rank")}, {"fontSize": 10.5, "fill": palette.muted}
    name = {"fontSize": "=datum.minor ? 9.5 : 11.5", "fill": f"=datum.minor ? '{palette.muted}' : '{palette.ink}'"}
    head = {"x": "=datum.end ? width - 4 : left - 3", "align": "=datum.end ? 'right' : 'left'", "text": "=datum.text"}
    stays = {"text": "=datum.stays", "align": "right", "fontSize": 10.5, "fill": "=datum.colour"}
    return [
        clickable(
            layer("gaps", "rect", fill=f"=datum.odd ? 'transparent' : '{palette.ramp[0]}'", **band), style, first=True
        ),
        layer("ticks", "rule", y=_TOP, y2=foot, stroke=palette.rule, **tick),
        layer("ticks", "text", x=at("rank"), y=_TOP - 9, text="=datum.rank", **small),
        layer("heads", "text", y=_TOP - 26, **head, **small),
        layer("ranges", "rule", "datum.best", stroke="=datum.colour", strokeWidth="=datum.weight", **bar),
        layer("gaps", "rule", y="=datum.y - 12", y2="=datum.y + 12", stroke=palette.gap, strokeWidth=2.5, **tick),
        layer("ranges", "text", x="=width - 6", y="=datum.y", **stays),
        layer("names", "text", "datum.fit == fit", x=6, y="=datum.y", text="=datum.text", align="left", **name),
    ]
