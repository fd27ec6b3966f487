"""A small pixel-art kit. Shapes are boolean masks, and nothing is ever blended."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Mask = NDArray[np.bool_]
Field = NDArray[np.floating]
Colours = NDArray[np.uint8]
Point = tuple[float, float]


def ramp(codes: str) -> Colours:
    """Opaque colours from hex codes, by convention darkest first."""
    return np.array([[*bytes.fromhex(code), 255] for code in codes.split()], np.uint8)


def legend(letters: str, codes: str) -> dict[str, Colours]:
    """The colour of each letter in a stamp."""
    return dict(zip(letters, ramp(codes), strict=True))


def shift(mask: Mask, dx: int, dy: int) -> Mask:
    """The mask moved right and down."""
    margin = max(abs(dx), abs(dy))
    height, width = mask.shape
    return np.pad(mask, margin)[margin - dy :, margin - dx :][:height, :width]


def grow(mask: Mask) -> Mask:
    """The mask and its four neighbours, which gives outlines without doubled corners."""
    return mask | shift(mask, 1, 0) | shift(mask, -1, 0) | shift(mask, 0, 1) | shift(mask, 0, -1)


def edge(mask: Mask) -> Mask:
    """The outermost pixels inside the mask."""
    return mask & grow(~mask)


def rounded(corners: Sequence[Point]) -> list[Point]:
    """A closed curve made by cutting a polygon's corners. Repeat a corner to keep it sharp."""
    points = list(corners)
    for _ in range(3):
        points = [
            (ax + (bx - ax) * share, ay + (by - ay) * share)
            for (ax, ay), (bx, by) in pairwise([*points, points[0]])
            for share in (0.25, 0.75)
        ]
    return points


class Plane:
    """Makes masks by testing shapes against a grid of points, which may be turned or bent."""

    def __init__(self, x: Field, y: Field) -> None:
        self.x, self.y = x, y

    def box(self, left: float, top: float, right: float, bottom: float) -> Mask:
        return (self.x >= left) & (self.x < right) & (self.y >= top) & (self.y < bottom)

    def distance(self, x: float, y: float, rx: float = 1, ry: float = 1) -> Field:
        """Distance from a point, in units of the two radii."""
        return np.hypot((self.x - x) / rx, (self.y - y) / ry)

    def ellipse(self, x: float, y: float, rx: float, ry: float) -> Mask:
        return self.distance(x, y, rx, ry) <= 1

    def polygon(self, points: Sequence[Point]) -> Mask:
        inside = np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in pairwise([*points, points[0]]):
            if ay != by:
                crossing = ax + (self.y - ay) * (bx - ax) / (by - ay)
                inside ^= ((ay > self.y) != (by > self.y)) & (self.x < crossing)
        return inside

    def stroke(self, points: Sequence[Point], radius: float) -> Mask:
        """A line through the points, with round ends."""
        inside = np.zeros(self.x.shape, bool)
        for (ax, ay), (bx, by) in pairwise(points):
            dx, dy, x, y = bx - ax, by - ay, self.x - ax, self.y - ay
            along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy), 0, 1)
            inside |= np.hypot(x - along * dx, y - along * dy) <= radius
        return inside


class Canvas(Plane):
    """An RGBA picture. `x` and `y` hold the centre of each pixel."""

    def __init__(self, width: int, height: int) -> None:
        super().__init__(*np.meshgrid(np.arange(width) + 0.5, np.arange(height) + 0.5))
        self.width, self.height = width, height
        self.pixels: Colours = np.zeros((height, width, 4), np.uint8)

    @property
    def painted(self) -> Mask:
        return self.pixels[..., 3] > 0

    @property
    def checker(self) -> Mask:
        """Every other pixel, for dithering."""
        return np.equal((self.x + self.y) % 2, 0)

    def fill(self, mask: Mask, colour: Colours) -> None:
        self.pixels[mask] = colour

    def shade(self, mask: Mask, colours: Colours, level: Field) -> None:
        """Paints each pixel with the step of the ramp that `level` gives."""
        self.pixels[mask] = colours[np.clip(level, 0, len(colours) - 1).astype(int)][mask]

    def solid(self, mask: Mask, colours: Colours, depth: int = 2) -> None:
        """A form lit from the top left, in four colours: outline, shadow, body and light."""
        self.fill(grow(mask), colours[0])
        self.fill(mask, colours[2])
        self.fill(mask & ~shift(mask, 1, depth), colours[3])
        self.fill(mask & ~shift(mask, 1 - depth, -depth), colours[1])

    def outline(self, colour: Colours) -> None:
        self.fill(grow(self.painted) & ~self.painted, colour)

    def stamp(self, art: str, colours: dict[str, Colours], left: float, top: float) -> None:
        """Paints rows of letters, separated by white space. A dot paints nothing."""
        for y, row in enumerate(art.split(), round(top)):
            for x, letter in enumerate(row, round(left)):
                if letter != "." and 0 <= x < self.width and 0 <= y < self.height:
                    self.pixels[y, x] = colours[letter]

    def save(self, path: Path, scale: int = 1) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(self.pixels.repeat(scale, 0).repeat(scale, 1)).save(path, optimize=True)


def sheet(rows: Sequence[Sequence[Canvas]]) -> Canvas:
    """Rows of tiles, packed from the top left. The tiles of one row share a size."""
    width = max(len(row) * row[0].width for row in rows)
    packed = Canvas(width, sum(row[0].height for row in rows))
    top = 0
    for row in rows:
        strip = np.hstack([tile.pixels for tile in row])
        packed.pixels[top : top + row[0].height, : strip.shape[1]] = strip
        top += row[0].height
    return packed


def in_rows(tiles: Sequence[Canvas], across: int) -> list[Sequence[Canvas]]:
    return [tiles[start : start + across] for start in range(0, len(tiles), across)]
