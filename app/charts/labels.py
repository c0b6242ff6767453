"""Placing a map's labels so that none touches another, or a node, at any zoom.

Zooming moves nodes apart and leaves text its size. So each label gets a side of its node, and the least zoom from
which that side stays clear. A wider container only moves nodes further apart, which the same bound covers.
Points and sizes are complex numbers, in pixels.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...analysis.arrays import Flags, Floats, Integers
from ...kg.layout import Points

# Below, above, right and left of the node, and then its corners.
_SIDES = np.array([1j, -1j, 1, -1, 1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j])
_PREFERENCE = np.array([0, 0.1, 0.2, 0.25, 0.5, 0.5, 0.55, 0.55])
_AIR = 2.5
_FEW, _MOST_LINES_TO_AVOID = 45, 160
NEVER = 99.0


class Spot(NamedTuple):
    """For want of room, a label may take the place of a node of lower rank, which then waits for a closer zoom."""

    centre: complex
    radius: float
    label: complex  # its width and height
    rank: int = 0


class Placing(NamedTuple):
    offset: complex  # from the centre of the node to that of the label
    zoom: float
    node_zoom: float


@dataclass(frozen=True, eq=False)
class _Options:
    """For each label and side: where it would be, the least zoom that the nodes allow, and how bad a place it is."""

    centres: Points
    halves: Points
    offsets: Points
    least: Floats
    clutter: Floats


@lru_cache(maxsize=64)
def placed(spots: tuple[Spot, ...], lines: tuple[tuple[int, int, float], ...], sheet: complex) -> tuple[Placing, ...]:
    """A placing for each spot. Earlier ones choose first, and keep off lines (two ends and a weight) if they can."""
    centres, radii, labels, ranks = (np.array(column) for column in zip(*spots, strict=True))
    halves, each = labels / 2, np.arange(len(spots))
    offsets = _offsets(radii, halves)
    boxes = centres[:, None] + offsets
    on_nodes = _clear_from(centres, offsets, halves, centres, np.zeros_like(centres), radii * (1 + 1j))
    on_nodes[each, :, each] = 0
    displacing = ranks[:, None, None] > ranks
    least = np.where(_inside(boxes, halves[:, None], sheet), (on_nodes * ~displacing).max(axis=2), NEVER)
    clutter = _PREFERENCE + _crossings(boxes, halves, centres, lines) + 4 * _rivals(boxes, halves, centres, radii)
    clutter += (on_nodes * displacing > 1) @ (50.0 * 10**ranks)
    sides, zooms = _best_of_tries(_Options(centres, halves, offsets, least, clutter))
    covering = on_nodes[each, sides]
    node_zooms = (covering * (covering > zooms[:, None])).max(axis=0)
    columns = (offsets[each, sides], _rounded_up(np.maximum(zooms, node_zooms)), _rounded_up(node_zooms))
    return tuple(map(Placing, *(column.tolist() for column in columns)))


def _rounded_up(zooms: Floats) -> Floats:
    return np.minimum(np.ceil(zooms * 100) / 100, NEVER)


def _best_of_tries(options: _Options) -> tuple[Integers, Floats]:
    order, tries = np.arange(len(options.centres)), []
    for _ in range(4 if len(order) <= _FEW else 1):
        sides, zooms = _in_turn(options, order)
        tries.append((sides, zooms))
        if zooms.max() <= 1:
            break
        order = order[np.argsort(zooms[order] <= 1, kind="stable")]  # those left without room choose first
    return min(tries, key=lambda each: (each[1][0] > 1, (each[1] > 1).sum()))


def _in_turn(options: _Options, order: Integers) -> tuple[Integers, Floats]:
    """Give each label the side that shows it soonest, and among those the least cluttered."""
    centres, offsets, halves = options.centres[order], options.offsets[order], options.halves[order]
    chosen, sides, zooms = np.zeros_like(centres), np.zeros_like(order), np.zeros(len(order))
    for turn, spot in enumerate(order):
        one = slice(turn, turn + 1)
        needed = _clear_from(centres[one], offsets[one], halves[one], centres[:turn], chosen[:turn], halves[:turn])[0]
        # A label that is hidden until the two are apart is no obstacle.
        zoom = np.maximum(options.least[spot], (needed * (needed > zooms[:turn])).max(axis=1, initial=0))
        side = np.lexsort((options.clutter[spot], np.maximum(zoom, 1)))[0]
        chosen[turn], sides[turn], zooms[turn] = offsets[turn, side], side, zoom[side]
    return sides[order.argsort()], zooms[order.argsort()]


def _offsets(radii: Floats, halves: Points) -> Points:
    reach = (radii[:, None] + _AIR) * np.where(_SIDES.real * _SIDES.imag, 0.72, 1) + 1
    x, y = _SIDES.real * (reach + halves.real[:, None]), _SIDES.imag * (reach + halves.imag[:, None])
    offsets: Points = (x + 1j * y).round()
    return offsets


def _clear_from(
    centres: Points, offsets: Points, halves: Points, others: Points, their_offsets: Points, their_halves: Points
) -> Floats:
    """For each label, side and obstacle, the zoom beyond which the two boxes never meet."""
    apart, shift = centres[:, None, None] - others, offsets[:, :, None] - their_offsets
    room = halves[:, None, None] + their_halves + _AIR * (2 + 1j)
    zooms = [_parted(part(apart), part(shift), part(room)) for part in (np.real, np.imag)]
    clear: Floats = np.minimum(*zooms)
    return clear


def _parted(apart: Floats, shift: Floats, room: Floats) -> Floats:
    """The zoom beyond which ``|zoom * apart + shift|`` stays above ``room``."""
    level = np.abs(apart) < 1e-6
    zoom = (room - np.sign(apart) * shift) / np.where(level, 1, np.abs(apart))
    return np.where(level, NEVER * (np.abs(shift) < room), zoom)


def _inside(boxes: Points, halves: Points, sheet: complex) -> Flags:
    low, high = boxes - halves, sheet - boxes - halves
    return np.minimum(np.minimum(low.real, low.imag), np.minimum(high.real, high.imag)) >= 1


def _rivals(boxes: Points, halves: Points, centres: Points, radii: Floats) -> Integers:
    """The nodes so near each box that its text could be taken for their name."""
    away, half, near = boxes[:, :, None] - centres, halves[:, None, None], radii + 4 * _AIR
    rivals: Integers = ((np.abs(away.real) < half.real + near) & (np.abs(away.imag) < half.imag + near)).sum(axis=2)
    return rivals


def _crossings(boxes: Points, halves: Points, centres: Points, lines: tuple[tuple[int, int, float], ...]) -> Floats:
    """The weight of the lines that pass through each box."""
    heaviest = sorted(lines, key=lambda line: -line[2])[: _MOST_LINES_TO_AVOID if len(centres) <= _FEW else 30]
    ends = np.array([line[:2] for line in heaviest], dtype=np.int64).reshape(-1, 2)
    start, end = centres[ends[:, 0]], centres[ends[:, 1]]
    away, along, half = boxes[:, :, None] - (start + end) / 2, (end - start) / 2, halves[:, None, None]
    crossed = (
        (np.abs(away.real) < half.real + np.abs(along.real))
        & (np.abs(away.imag) < half.imag + np.abs(along.imag))
        & (np.abs((away * along.conj()).imag) < half.real * np.abs(along.imag) + half.imag * np.abs(along.real))
    )
    weights: Floats = crossed @ np.array([line[2] for line in heaviest])
    return weights
