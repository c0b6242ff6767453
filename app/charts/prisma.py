"""The PRISMA 2020 flow diagram."""

from ...analysis.study import Study
from ...analysis.views.prisma import prisma_counts
from ...analysis.wording.review import Box, flow_boxes, last_box
from ...corpus.text import sentences
from .chart import PRINT, Chart, Row, Style, chart_of, clickable, layer, nothing
from .lettering import wrapped

_SIZE, _LINE, _PAD, _GAP = 12, 16, 8, 26
_MOST_PARTS = 10
_TWO_ARMS = 800  # the least width at which searches by citation get an arm of their own


def prisma_chart(study: Study, style: Style = PRINT) -> Chart:
    title, prisma = "PRISMA 2020 flow diagram", prisma_counts(study.corpus)
    if prisma is None:
        return nothing(title, "No search is on record.", style)
    arms = {"Identification via databases and files": prisma.databases, "Via other methods": prisma.citations}
    if style.width < _TWO_ARMS or not (prisma.databases.sources and prisma.citations.sources):
        arms = {"Identification of studies": prisma.total}
    sheet, step = _Sheet(), (min(style.width, 640 * len(arms)) - 2 + _GAP) / (2 * len(arms))
    width, top = step - _GAP, 24.0
    lefts = [1 + 2 * step * number for number in range(len(arms))]
    sheet.texts += [{"x": x, "y": 10, "text": name, "weight": "bold"} for x, name in zip(lefts, arms, strict=True)]
    for row in zip(*map(flow_boxes, arms.values()), strict=True):
        ends = []
        for x, (main, beside) in zip(lefts, row, strict=True):
            ends.append((x, sheet.box(main, x, top, width), sheet.box(beside, x + step, top, width)))
            sheet.arrow(x + width, top + _LINE, x + step, top + _LINE)
        top = max(max(end[1:]) for end in ends) + _GAP
        for x, bottom, _ in ends:
            sheet.arrow(x + width / 2, bottom, x + width / 2, top)
    height = sheet.box(last_box(prisma), 1, top, 2 * step * len(arms) - _GAP) + 2
    ink, place = style.palette.ink, {"x": "=datum.x", "y": "=datum.y"}
    span = place | {"x2": "=datum.x2", "y2": "=datum.y2"}
    layers = [
        layer("boxes", "rect", **span, fill=style.palette.ramp[0], stroke=style.palette.link),
        layer("arrows", "rule", **span, stroke=ink),
        layer("arrows", "point", x="=datum.tip_x", y="=datum.tip_y", angle="=datum.angle", shape="triangle-up",
              size=55, fill=ink, stroke=None),
        layer("texts", "text", **place, text="=datum.text", fontWeight="=datum.weight", fontSize=_SIZE, align="left",
              fill=ink),
        clickable(layer("blank", "point"), style, first=True),
    ]  # fmt: skip
    data = {"boxes": sheet.boxes, "arrows": sheet.arrows, "texts": sheet.texts, "blank": []}
    return chart_of(title, sentences(*prisma.sentences), style, height, layers, data)


class _Sheet:
    def __init__(self) -> None:
        self.boxes: list[Row] = []
        self.arrows: list[Row] = []
        self.texts: list[Row] = []

    def box(self, box: Box, left: float, top: float, width: float) -> float:
        """Gives its lower edge."""
        if rest := box[_MOST_PARTS:]:
            box = (*box[:_MOST_PARTS], ("Others", sum(count for _, count in rest)))
        y = top + _PAD
        for at, (label, count) in enumerate(box):
            room = (width - 2 * _PAD) * (1 if at else 0.92)  # bold letters are wider
            for line in wrapped(f"{label[:120]} (n={count:,})", _SIZE, room):
                weight = "normal" if at else "bold"
                self.texts.append({"x": left + _PAD, "y": y + _LINE / 2, "text": line, "weight": weight})
                y += _LINE
        self.boxes.append({"x": left, "y": top, "x2": left + width, "y2": y + _PAD})
        return y + _PAD

    def arrow(self, x: float, y: float, x2: float, y2: float) -> None:
        is_down = x == x2
        tip = {"tip_x": x2 - 4 * (not is_down), "tip_y": y2 - 4 * is_down, "angle": 180 if is_down else 90}
        self.arrows.append({"x": x, "y": y, "x2": x2, "y2": y2, **tip})
