"""Where to draw the nodes of a graph. The same graph always gets the same places.

Points are complex numbers on a sheet of ``WIDTH`` by ``HEIGHT`` pixels until the last step, so that the distances
here are those that a reader sees.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import shortest_path

Floats: TypeAlias = NDArray[np.float64]
Points: TypeAlias = NDArray[np.complex128]
Ends: TypeAlias = NDArray[np.int64]

WIDTH, HEIGHT = 720, 470
SEED = 0
_NEIGHBOURS = 5
_MOST_TO_UNTANGLE = (45, 160)  # nodes and lines
_CLEARANCE = 34  # between a line and the centre of a node that it passes


def lay_out(closeness: Floats, drawn: Floats, rooms: Points | None = None) -> Floats:
    """An x and a y from 0 to 1 for each node, given two symmetric matrices.

    ``closeness`` says how near each two nodes should be: 0 for strangers, 1 or more for neighbours.
    ``drawn`` is above 0 where a line will join
    them, and says how much it matters that the line is short and clear. On a crowded sheet, each node keeps
    the width and height that ``rooms`` gives it to itself.

    Stress majorisation (Gansner, Koren and North, 2004) on each node's nearest neighbours gives the shape, which is
    then evened out to make room for labels. A small graph is also untangled, by a seeded search.
    """
    size = len(closeness)
    if size < 3:
        return np.array([[[0.5, 0.5]] * 2, [[0.25, 0.5], [0.75, 0.5]]][size == 2])[:size]
    random = np.random.default_rng(SEED)
    points = _spread(_stressed(_distances(closeness), random))
    ends = np.argwhere(np.triu(drawn, 1))
    if size <= _MOST_TO_UNTANGLE[0] and len(ends) <= _MOST_TO_UNTANGLE[1]:
        points = _untangled(points, closeness, ends, drawn[ends[:, 0], ends[:, 1]], random)
    elif rooms is not None and size <= 400:
        points = _made_room(points, rooms)
    margin = max(0, 8 - size) * 0.04
    return (margin + (1 - 2 * margin) * np.column_stack([_unit(points.real), _unit(points.imag)])).round(4)


def extended(places: Floats, closeness: Floats) -> Floats:
    """The same places, with one found for each node whose row is NaN: near its like, and clear of the others."""
    points = (places[:, 0] * WIDTH + 1j * places[:, 1] * HEIGHT).astype(np.complex128)
    grid = _on_sheet((np.linspace(0, WIDTH, 49) + 1j * np.linspace(0, HEIGHT, 33)[:, None]).ravel())
    for node in np.flatnonzero(np.isnan(points)):
        placed = ~np.isnan(points)
        points[node] = grid[np.argmin(_spacing_cost(grid, points[placed], closeness[node, placed]))]
    return np.column_stack([points.real / WIDTH, points.imag / HEIGHT]).round(4)


def nearest(closeness: Floats, count: int) -> NDArray[np.bool_]:
    """The pairs in which one is among the other's ``count`` closest."""
    others = closeness - np.diag(closeness.diagonal())
    chosen = np.zeros(closeness.shape, dtype=np.bool_)
    np.put_along_axis(chosen, np.argsort(-others, axis=1, kind="stable")[:, :count], True, axis=1)
    return (chosen | chosen.T) & (others > 0)


def _distances(closeness: Floats) -> Floats:
    paths: Floats = shortest_path(nearest(closeness, _NEIGHBOURS) * (1.6 - np.minimum(closeness, 1)), directed=False)
    reached = np.isfinite(paths)
    return np.where(reached, paths, max(paths[reached].max(), 1))


def _stressed(distances: Floats, random: np.random.Generator) -> Points:
    size = len(distances)
    # Noise parts nodes that are exactly alike, and equal eigenvalues, whose vectors differ from machine to machine.
    noise = random.uniform(0.99, 1.01, (size, size))
    squares = distances**2 * (noise + noise.T) / 2
    values, vectors = np.linalg.eigh(squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares)
    axes = vectors[:, -2:] * np.sqrt(np.abs(values[-2:]) / 2)
    axes *= np.where((axes**3).sum(0) < 0, -1, 1)
    points: Points = axes[:, 1] + 1j * axes[:, 0]
    weights = np.divide(1, distances**2, out=np.zeros_like(distances), where=distances > 0)
    for _ in range(80 if size <= 400 else 15):
        apart = points[:, None] - points
        wanted = points + distances * apart / np.maximum(np.abs(apart), 1e-9)
        points = (points + 3 * (weights * wanted).sum(1) / weights.sum(1)) / 4
    return points


def _spread(points: Points) -> Points:
    """Fill the sheet, and push apart the nodes that crowd each other."""
    x, y = (0.4 * _unit(axis) + 0.6 * _unit(axis.argsort().argsort()) for axis in (points.real, points.imag))
    points = (x * WIDTH + 1j * y * HEIGHT).astype(np.complex128)
    room = 0.85 * _room(len(points))
    for _ in range(40 if len(points) <= 400 else 8):
        apart = points[:, None] - points
        length = np.maximum(np.abs(apart), 1e-9)
        points = _on_sheet(points + 0.3 * (apart / length * np.maximum(room - length, 0)).sum(1))
    return points


def _made_room(points: Points, rooms: Points) -> Points:
    """Push overlapping boxes apart. The smaller gives way."""
    needed, areas = (rooms[:, None] + rooms) / 2, rooms.real * rooms.imag
    yielding = areas / (areas[:, None] + areas)
    for _ in range(120):
        apart = points[:, None] - points
        x, y = apart.real / needed.real, apart.imag / needed.imag
        overlap = np.maximum(1 - np.maximum(np.abs(x), np.abs(y)), 0) * yielding
        points = _on_sheet(points + 22 * (overlap * (x + 1j * y) / np.maximum(np.hypot(x, y), 1e-9)).sum(1))
    return points


def _untangled(points: Points, closeness: Floats, ends: Ends, weights: Floats, random: np.random.Generator) -> Points:
    """Annealing: move one node at a time to a good place among many, which are first far off and last close by."""
    points = points.copy()
    sweeps = int(np.clip(700 // len(points), 16, 40))
    for reach, heat in zip(np.geomspace(300, 14, sweeps), np.linspace(1, 0, sweeps) ** 2, strict=True):
        for node in range(len(points)):
            tried = _on_sheet(points[node] + reach * (random.normal(size=48) + 1j * random.normal(size=48)))
            tried[0] = points[node]
            cost = _spacing_cost(tried, np.delete(points, node), np.delete(closeness[node], node))
            cost += _tangle_cost(tried, node, points, ends, weights) - 2 * heat * random.gumbel(size=len(tried))
            points[node] = tried[np.argmin(cost)]
    return points


def _spacing_cost(tried: Points, others: Points, closeness: Floats) -> Floats:
    room = _room(len(others) + 1)
    apart = (tried[:, None] - others) / room
    squared = (0.85 * apart.real) ** 2 + (1.15 * apart.imag) ** 2  # labels are wider than they are high
    cost: Floats = (1.6 / (squared + 0.01) ** 1.5 + 0.35 * closeness * np.abs(apart)).sum(1)
    return cost


def _tangle_cost(tried: Points, node: int, points: Points, ends: Ends, weights: Floats) -> Floats:
    """Long lines, crossings, and lines that run over a node and so seem to end at it."""
    own = (ends == node).any(1)
    partners = ends[own].sum(1) - node
    far, start, end = points[partners], points[ends[~own, 0]], points[ends[~own, 1]]
    here, there = tried[:, None, None], far[:, None]
    crossed = (_side(here, there, start) * _side(here, there, end) < -1e-6) & (
        _side(start, end, here) * _side(start, end, there) < -1e-6
    )
    bystander = (np.arange(len(points)) != node) & (np.arange(len(points)) != partners[:, None])
    over_others = (_grazing(points, here, there) * bystander).sum(2)
    length = np.abs(tried[:, None] - far) / _room(len(points))
    of_own = 0.3 * length + 0.45 * (crossed @ weights[~own]) + 7 * over_others
    cost: Floats = of_own @ weights[own] + 7 * _grazing(tried[:, None], start, end) @ weights[~own]
    return cost


def _side(start: Points, end: Points, point: Points) -> Floats:
    return ((point - start) * (end - start).conj()).imag


def _grazing(point: Points, start: Points, end: Points) -> Floats:
    """From 1 for a point on the line to 0 for one that is clear of it."""
    line, offset = end - start, point - start
    along = np.clip((offset * line.conj()).real / np.maximum(line.real**2 + line.imag**2, 1e-9), 0, 1)
    return np.maximum(1 - np.abs(offset - along * line) / _CLEARANCE, 0)


def _room(nodes: int) -> float:
    return float(np.sqrt(WIDTH * HEIGHT / nodes))


def _on_sheet(points: Points) -> Points:
    """Drawn in to a rounded outline: nodes that line up along a straight edge look related."""
    centre = complex(WIDTH, HEIGHT) / 2
    away = points - centre
    beyond = (np.abs(away.real / centre.real) ** 3.2 + np.abs(away.imag / centre.imag) ** 3.2) ** (1 / 3.2)
    inside: Points = centre + away / np.maximum(beyond, 1)
    return inside


def _unit(values: Floats | NDArray[np.intp]) -> Floats:
    extent = np.ptp(values)
    return np.asarray((values - values.min()) / extent if extent > 1e-9 else np.full(len(values), 0.5), np.float64)
