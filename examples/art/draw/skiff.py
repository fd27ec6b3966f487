"""A spaceship in 36 headings. It is a relief that turns while the light stays where it is."""

from dataclasses import dataclass
from math import cos, sin, tau

import numpy as np
from pixels import Canvas, Colours, Field, Mask, Plane, in_rows, ramp, rounded, sheet

SIZE = 64
HEADINGS = 36
SAMPLES = 3  # along each side of a pixel

INK, BLACK, WHITE = ramp("211831 000000 ffffff")
IVORY = ramp("635a84 9c94ad d6c6bd f7e7ce fffff7")
CORAL = ramp("632142 a5314a de524a f78452 ffbd7b")
STEEL = ramp("292942 424263 5a6b8c 8494ad bdced6")
GLASS = ramp("18315a 185a84 2194ad 5ad6d6 efffff")
GOLD = ramp("8c4a39 c67b39 efad42 ffd66b fff7b5")
FLAME = ramp("3973de 42adf7 9cefff ffffff")


@dataclass
class Panel:
    """A piece of the ship, seen from above."""

    shape: Mask
    colours: Colours
    height: Field


def dome(offset: Field) -> Field:
    """The height of a unit sphere at a distance from its axis."""
    return np.sqrt(np.clip(1 - offset**2, 0, 1))


def panels(ship: Plane) -> list[Panel]:
    """The right half, lowest piece first. The nose is at negative y."""
    x, y = ship.x, ship.y
    wing = ship.polygon(rounded([(2, -8), (12, -1), (25, 7), (25, 18), (14, 12), (2, 14)]))
    wing_height = 2 - 0.22 * x + 2.2 * dome((y - 0.42 * x - 2) / 10)
    fin = ship.polygon([(2, -19), (10, -12), (10, -9.5), (2, -11)])
    girth = np.interp(y, [-28, -25, -19, -10, 0, 9, 17, 19], [0.4, 2.4, 4.6, 6.6, 7, 6, 3.6, 2])
    hull = (x < girth) & (y > -28) & (y < 19)
    hull_height = 3 + girth * dome(x / girth) * 0.9
    pod = ship.stroke([(11, 2), (11, 15)], 3.6) & (y < 15)
    pod_height = 3 + 3.4 * dome(
        ship.distance(11, 2, 3.7, 3.7) * (y < 2) + (x - 11) / 3.7 * (y >= 2)
    )
    canopy = ship.distance(0, -7, 4, 8)
    return [
        Panel(ship.stroke([(22.5, 1), (22.5, 12)], 1.05), IVORY, dome((x - 22.5) / 1.3) - 2),
        Panel(fin, CORAL, 3 - 0.25 * x),
        Panel(wing, CORAL, wing_height),
        Panel(wing & (x > 17.5) & (x < 20.5), IVORY, wing_height),
        Panel(ship.box(8.2, 14, 13.8, 18.5), STEEL, 2 + 3 * dome((x - 11) / 3)),
        Panel(pod, IVORY, pod_height),
        Panel(pod & (y < 2.5), STEEL, pod_height),
        Panel(pod & (y > 9) & (y < 12), GOLD, pod_height),
        Panel(hull, IVORY, hull_height),
        Panel(hull & (y < -20), CORAL, hull_height),
        Panel(ship.ellipse(0, -7, 5, 9.2), STEEL, hull_height),
        Panel(canopy < 1, GLASS, 8 + 4.5 * dome(canopy)),
        Panel(ship.ellipse(0, 13.5, 1.7, 9), CORAL, 10 + 2 * dome(x / 1.8)),
    ]


def heading(angle: float) -> Canvas:
    """The ship turned clockwise from straight up."""
    fine = Canvas(SIZE * SAMPLES, SIZE * SAMPLES)
    x, y = fine.x / SAMPLES - SIZE / 2, fine.y / SAMPLES - SIZE / 2
    ship = Plane(abs(x * cos(angle) + y * sin(angle)), y * cos(angle) - x * sin(angle))
    centres = np.s_[SAMPLES // 2 :: SAMPLES, SAMPLES // 2 :: SAMPLES]

    tile = Canvas(SIZE, SIZE)
    relief = np.zeros((SIZE, SIZE))
    pieces = panels(ship)
    for panel in pieces:
        relief[panel.shape[centres]] = panel.height[centres][panel.shape[centres]]
    shadow = np.roll(relief, (1, 1), (0, 1)) > relief + 2.2
    shadow |= np.roll(relief, (2, 2), (0, 1)) > relief + 3.6
    for panel in pieces:
        down, right = np.gradient(panel.height, 1 / SAMPLES)
        light = (0.5 * right + 0.55 * down + 0.67) / np.sqrt(right**2 + down**2 + 1)
        level = np.interp(light[centres], [-0.2, 0.2, 0.52, 0.76, 0.96], [0.9, 1, 2, 3, 4])
        level += 0.5 * (panel.colours is IVORY)
        tile.shade(panel.shape[centres], panel.colours, level - shadow)
    tile.outline(INK)
    # The canopy's glint stays at its top left however the ship turns.
    glint = tile.ellipse(30.6 + 7.5 * sin(angle), 30.2 - 7.5 * cos(angle), 1.2, 1.2)
    tile.fill(glint, GLASS[-1])

    exhaust = ship.distance(11, 19, 3, 9.5)[centres]
    behind = (exhaust < 1) & (ship.y[centres] > 19)
    tile.shade(behind, FLAME, (1 - exhaust) * 5.5)
    return tile


def draw() -> Canvas:
    return sheet(in_rows([heading(tau * n / HEADINGS) for n in range(HEADINGS)], 6))


def on_black(art: Canvas) -> Canvas:
    """A `PICT` has no transparency, so the picture gets a backdrop."""
    picture = Canvas(art.width, art.height)
    picture.pixels = np.where(art.painted[..., None], art.pixels, BLACK)
    return picture


def mask(art: Canvas) -> Canvas:
    """White where the ship shows."""
    picture = on_black(art)
    picture.fill(art.painted, WHITE)
    return picture
