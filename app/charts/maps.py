"""The three maps."""

from collections.abc import Collection, Sequence

from ...analysis.study import Study
from ...analysis.views.drawing import Map
from ...analysis.views.maps import map_of_field, map_of_root_causes
from ...analysis.views.paper_map import map_of_papers
from ...analysis.wording.findings import GRADES
from .chart import PRINT, Chart, Style
from .legend import Key
from .marks import DASHES, SHAPES, SOLID, WEIGHTS
from .network import drawn

_LISTS = {"partial": "List cut short", "missing": "No reference list"}


def field_map(
    study: Study,
    style: Style = PRINT,
    *,
    whole: Study | None = None,
    selected: Collection[str] = (),
    only: Collection[str] | None = None,
    thin: bool | None = None,
) -> Chart:
    """Categories, with citations as solid lines and the pairs that fall short as broken ones."""
    shown = map_of_field(study, whole, selected=selected, only=only, thin=thin)
    palette, kinds = style.palette, {line.kind for line in shown.lines}
    keys = [
        Key("Category, by papers", stroke=palette.muted, shape="circle"),
        Key("Citations, by number", stroke=palette.link, dash=SOLID, weight=2.5),
        *(
            Key(GRADES[grade], stroke=palette.gap, dash=dash, weight=WEIGHTS[grade])
            for grade, dash in DASHES.items()
            if grade in kinds
        ),
    ]
    return drawn(shown, style, keys)


def paper_map(
    study: Study,
    style: Style = PRINT,
    *,
    whole: Study | None = None,
    categories: Sequence[str] = (),
    selected: Collection[str] = (),
    only: Collection[str] | None = None,
) -> Chart:
    """Papers and their citations. A paper without a complete reference list has a hollow shape."""
    shown = map_of_papers(study, whole, categories=categories, selected=selected, only=only)
    return drawn(shown, style, _paper_keys(shown, style))


def root_cause_map(
    study: Study,
    style: Style = PRINT,
    *,
    whole: Study | None = None,
    selected: Collection[str] = (),
    only: Collection[str] | None = None,
    cause: str | None = None,
) -> Chart:
    """Categories around their root causes."""
    palette = style.palette
    keys = [
        Key("Root cause", palette.muted, shape="square"),
        Key("Category, by papers", stroke=palette.muted, shape="circle"),
        Key("Addresses, by weight", stroke=palette.link, dash=SOLID, weight=2.5),
    ]
    return drawn(map_of_root_causes(study, whole, selected=selected, only=only, cause=cause), style, keys)


def _paper_keys(shown: Map, style: Style) -> list[Key]:
    palette, statuses = style.palette, {node.references for node in shown.nodes}
    return [
        Key("Paper, by times cited", palette.muted, shape="circle"),
        *(Key(text, stroke=palette.muted, shape=SHAPES[each]) for each, text in _LISTS.items() if each in statuses),
        Key("Cites", palette.link, palette.link, shape="M-1,0H0.3V-0.4L1.1,0L0.3,0.4V0Z", weight=1),
    ]
