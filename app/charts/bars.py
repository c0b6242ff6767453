"""Papers counted on a grid: by stage and root cause, and over time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ...analysis.study import Study
from ...analysis.views.drawing import MOST_GROUPS, NO_GROUP
from ...analysis.views.root_causes import Period, growth, stage_coverage
from ...analysis.wording.maps import dated
from ...corpus.text import counted, sentences
from .chart import PRINT, Chart, Pick, Row, Spec, Style, chart_of, clickable, layer, nothing, target
from .lettering import two_lines, width_of

_SIZE = 12
_MOST_SERIES = 12
_BARS = 150


@dataclass(frozen=True)
class _Series:
    """One row of a grid."""

    name: str
    colour: str
    pick: Pick
    counts: list[int]
    notes: Sequence[str] = ()


def stage_chart(study: Study, style: Style = PRINT) -> Chart:
    """The papers at each stage that respond to each root cause."""
    title, cells = "Coverage by stage", stage_coverage(study)
    if not study.corpus.field.stages or not any(cell.papers for cell in cells):
        return nothing(title, "No paper is in a category with a stage.", style)
    stages = [stage.title if stage else "No stage" for stage in {each.stage: 0 for each in cells}]
    series = []
    for number, cause in enumerate({each.root_cause: 0 for each in cells}):
        own = [cell for cell in cells if cell.root_cause == cause]
        colour = style.palette.group(number if cause and number < MOST_GROUPS else NO_GROUP)
        notes = [", ".join(category.label for category in cell.categories[:8]) for cell in own]
        name, pick = (cause.title, Pick("root-cause", cause.id)) if cause else ("No root cause", Pick("", ""))
        series.append(_Series(name, colour, pick, [cell.papers for cell in own], notes))
    top, step = 36, 54 if len(series) <= 8 else 34
    texts, lefts = _row_names(series, style, top, step)
    for fit, (width, left) in enumerate(zip(style.widths, lefts, strict=True)):
        for column, name in enumerate(stages):
            lines = two_lines(name, 11, (width - left - 8) / len(stages) - 4)
            texts += [_text(fit, line, column + 0.5, top - 12 - 13 * up, 11) for up, line in enumerate(reversed(lines))]
    caption = sentences(
        dated(study),
        "Papers at each stage, by the root causes of their category. A paper counts under each of its root causes.",
        "A blank cell has no paper in this corpus.",
    )
    data = {"cells": _cells(series, stages, style, top, step), "texts": texts}
    layers = _grid_layers(style, step, numbered=True)
    return chart_of(title, caption, style, top + step * len(series) + 4, layers, data, **_signals(style, lefts, stages))


def growth_chart(study: Study, style: Style = PRINT) -> Chart:
    """New papers in each period, and beneath them those of each root cause or large category."""
    title, periods = "The field over time", growth(study)
    if not periods:
        return nothing(title, "No paper has a date.", style)
    names, step, top = [period.name for period in periods], 30, _BARS + 50
    series, about = _growth_series(study, periods, style)
    texts, lefts = _row_names(series, style, top, step)
    for fit, (width, left) in enumerate(zip(style.widths, lefts, strict=True)):
        room = (width - left - 8) / len(names)
        every = math.ceil((width_of(names[0], 10.5) + 10) / room)
        # A name that is wider than its column would run off the sheet at the right.
        last = len(names) - (width_of(names[0], 10.5) / 2 - 8) / room - 0.5
        texts.append(_text(fit, "New papers", 0, _BARS + 12, _SIZE, "right"))
        texts += [_text(fit, names[n], n + 0.5, top - 16, 10.5) for n in range(0, len(names), every) if n <= last]
    undated = len(study.corpus.papers) - periods[-1].so_far
    caption = sentences(
        dated(study),
        "Papers by the date on which they were first public.",
        about,
        f"Left out for want of a date: {counted(undated, 'paper')}." if undated else None,
    )
    data = {"cells": _cells(series, names, style, top, step), "texts": texts, "bars": _bars(periods, style)}
    layers = [*_grid_layers(style, step, numbered=False), *_bar_layers(style)]
    return chart_of(title, caption, style, top + step * len(series) + 4, layers, data, **_signals(style, lefts, names))


def _growth_series(study: Study, periods: Sequence[Period], style: Style) -> tuple[list[_Series], str | None]:
    causes, palette = study.corpus.field.root_causes, style.palette
    if causes:
        series = [
            _Series(
                cause.title,
                palette.group(number if number < MOST_GROUPS else NO_GROUP),
                Pick("root-cause", cause.id),
                [period.by_root_cause.get(cause.id, 0) for period in periods],
            )
            for number, cause in enumerate(causes)
        ]
        return series, "Circles, by area, count a paper under each of its root causes."
    series = [
        _Series(each.label, palette.accent, Pick("category", each.id), [p.by_category.get(each.id, 0) for p in periods])
        for each in study.categories
    ]
    largest = sorted(series, key=lambda each: -sum(each.counts))[:_MOST_SERIES]
    which = (
        f"the {len(largest)} largest of {len(series):,} categories" if len(largest) < len(series) else "each category"
    )
    return largest, f"Circles, by area, count the papers of {which}." if series else None


def _text(fit: int, text: str, column: float, y: float, size: float, align: str = "center") -> Row:
    return {"fit": fit, "text": text, "column": column, "y": y, "size": size, "align": align}


def _row_names(series: Sequence[_Series], style: Style, top: int, step: int) -> tuple[list[Row], list[int]]:
    """The names, and the room that they take at each width."""
    rows, lefts = [], []
    for fit, width in enumerate(style.widths):
        names = [two_lines(each.name, _SIZE, min(0.26 * width, 220)) for each in series]
        lefts.append(round(max([70, *(width_of(line, _SIZE) for lines in names for line in lines)])) + 14)
        for row, lines in enumerate(names):
            y = top + (row + 0.5) * step - 6.5 * (len(lines) - 1)
            rows += [_text(fit, line, 0, y + 13 * number, _SIZE, "right") for number, line in enumerate(lines)]
    return rows, lefts


def _cells(series: Sequence[_Series], columns: Sequence[str], style: Style, top: int, step: int) -> list[Row]:
    most = max([1, *(count for each in series for count in each.counts)])
    return [
        {
            "column": column,
            "y": top + (row + 0.5) * step,
            "count": count,
            "colour": each.colour,
            "r": round(math.sqrt(count / most), 3),
            **target(style, each.pick, f"{each.name}, {columns[column]}", _facts(each, column)),
        }
        for row, each in enumerate(series)
        for column, count in enumerate(each.counts)
    ]


def _facts(series: _Series, column: int) -> str:
    return " · ".join(filter(None, [counted(series.counts[column], "paper"), *series.notes[column : column + 1]]))


def _bars(periods: Sequence[Period], style: Style) -> list[Row]:
    most = max(period.papers for period in periods)
    return [
        {
            "column": column,
            "y": round(_BARS + 20 - _BARS * period.papers / most, 1),
            "count": period.papers,
            **target(style, Pick("", ""), period.name, f"{counted(period.papers, 'paper')} · {period.so_far:,} so far"),
        }
        for column, period in enumerate(periods)
    ]


def _signals(style: Style, lefts: Sequence[int], columns: Sequence[str]) -> dict[str, str]:
    return {"left": style.by_width(lefts), "cell": f"(width - left - 8) / {len(columns)}"}


def _grid_layers(style: Style, step: int, *, numbered: bool) -> list[Spec]:
    palette, middle = style.palette, "=left + (datum.column + 0.5) * cell"
    box = {"x": "=left + datum.column * cell", "x2": "=left + (datum.column + 1) * cell - min(1.5, cell / 12)"}
    box |= {"y": f"=datum.y - {step / 2 - 0.75}", "y2": f"=datum.y + {step / 2 - 0.75}"}
    radius = f"datum.r * min({step / 2 - 3}, cell * {0.3 if numbered else 0.55})"
    circle = {"size": f"=pow(2 * {radius}, 2)", "fill": "=datum.colour", "strokeWidth": 0}
    words = {"text": "=datum.text", "fontSize": "=datum.size", "align": "=datum.align", "fill": palette.ink}
    number = {"text": "=datum.count", "align": "left", "fontSize": _SIZE, "fill": palette.ink}
    x = f"{middle} - 6" if numbered else middle
    return [
        clickable(layer("cells", "rect", fill=palette.ramp[0], cornerRadius=2, **box), style, first=True),
        layer("cells", "point", "datum.count", x=x, y="=datum.y", **circle),
        *([layer("cells", "text", "datum.count", x=f"{x} + {radius} + 4", y="=datum.y", **number)] * numbered),
        layer("texts", "text", "datum.fit == fit", x="=left + (datum.column * cell || -8)", y="=datum.y", **words),
    ]


def _bar_layers(style: Style) -> list[Spec]:
    palette, half = style.palette, "min(cell * 0.4, 24)"
    middle = "=left + (datum.column + 0.5) * cell"
    bar = {"x": f"{middle} - {half}", "x2": f"{middle} + {half}", "y": "=datum.y", "y2": _BARS + 20}
    fits = "datum.count && cell > 2 + 5.6 * length('' + datum.count)"
    return [
        clickable(layer("bars", "rect", fill=palette.link, **bar), style),
        layer("bars", "text", fits, x=middle, y="=datum.y - 8", text="=datum.count", fontSize=10, fill=palette.muted),
    ]
