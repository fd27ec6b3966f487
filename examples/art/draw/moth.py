"""A joker in two layers: a night sky for the face, and a luna moth that floats above it."""

from math import sin, tau

import numpy as np
from card import HEIGHT, WIDTH, backdrop, framed
from pixels import Canvas, Mask, Plane, grow, in_rows, legend, ramp, rounded, sheet, shift

SKY = ramp("1a1840 232258 2f2c70 453a88 66499a 96609f")
MOON = ramp("453a88 e8b878 ffe6a8 fffbe0")
HILLS, PINES, HALO = ramp("3a3378 1a1840 2f2c70")
STARLIGHT = legend("dbw", "7a74c4 ffe6a8 ffffff")
TWINKLE = [
    "..... ..... ..b.. ..... .....",
    "..... ..d.. .dwd. ..d.. .....",
    "..d.. ..b.. dbwbd ..b.. ..d..",
    "..... ..d.. .dbd. ..d.. .....",
]
STARS = [(19, 10), (30, 15), (38, 8), (16, 21), (61, 47), (9, 55), (16, 66), (53, 58), (62, 26)]
DUST = [(25, 7), (23, 19), (35, 21), (8, 44), (14, 50), (57, 52), (44, 25), (62, 8), (35, 76)]
TREES = [(8, 70), (15, 76), (22, 82), (47, 83), (54, 77), (62, 81)]

WING = ramp("1d4a54 58b896 93e0aa c4f5c0 eeffdc")
PLUM = ramp("4a2456 94447e d47ba0")
FUR = ramp("4a2456 d9c9c4 fff6e0 ffffff")
MARKS = legend("#ogw", "4a2456 e09a4e ffd878 ffffff")
FOREWING = [(1, -7), (12, -15), (29, -19), (29, -12), (24, -4), (21, 3), (10, 3), (1, 1)]
HINDWING = [(1, -2), (19, 0), (21, 10), (13, 16), (10, 23), (16, 32), (11, 35), (5, 24), (2, 12)]
FEELER = "oo.... ggo... oggo.. .oggo. ..ogo. ....g. .....g"
# How far the wings are spread in each frame.
BEAT = [1.0, 0.9, 0.66, 0.42, 0.52, 0.76, 0.94]


def night(frame: int) -> Canvas:
    card = backdrop(SKY, -0.004)
    card.fill(card.ellipse(52, 17, 12.5, 12.5) & card.checker, HALO)
    card.fill(card.ellipse(52, 17, 10.5, 10.5), HALO)
    crescent = card.ellipse(52, 17, 8, 8) & ~card.ellipse(48, 14.5, 6.6, 6.6)
    card.solid(crescent, MOON, 1)
    for x, y in DUST:
        card.stamp("d", STARLIGHT, x, y)
    for n, (x, y) in enumerate(STARS):
        card.stamp(TWINKLE[(frame + n) % len(TWINKLE)], STARLIGHT, x - 2, y - 2)
    card.fill(card.y > 81 + 2.5 * np.sin(card.x / 8 + 0.6), HILLS)
    for x, top in TREES:
        down = card.y - top
        card.fill(abs(card.x - x - 0.5) < down * 0.26 + down % 4 * 0.4 - 9 * (down < 0), PINES)
    card.fill(card.y > 87.5 + np.sin(card.x / 6), PINES)
    return framed(card, MOON[2])


def wing(tile: Canvas, plane: Plane, shape: Mask, tone: int, spot: tuple[int, int]) -> None:
    """Paints a pair of wings, paler at the root, with veins and an eyespot."""
    x, y = spot
    tile.fill(grow(shape), WING[0])
    tile.fill(shape, WING[tone])
    tile.fill(shape & (plane.distance(0, -3) < 12 + 2 * tile.checker), WING[tone + 1])
    for turn in (-0.25, 0.25):
        vein = plane.stroke([(2, -2), (2 * (x - turn * (y + 2)), 2 * (y + turn * x) + 2)], 0.5)
        tile.fill(shape & vein, WING[tone - 1])
    tile.fill(shape & ~shift(shape, 0, -1), WING[tone - 1])
    tile.fill(plane.ellipse(x, y, 2.7, 2.7), PLUM[1])
    tile.fill(plane.ellipse(x, y - 0.3, 1.7, 1.6), MARKS["g"])


def moth(frame: int) -> Canvas:
    tile = Canvas(WIDTH, HEIGHT)
    spread, trailing = BEAT[frame], BEAT[frame - 1]
    middle = 43 + round(1.4 * sin(tau * frame / len(BEAT) - 0.4))
    x, y = abs(tile.x - WIDTH / 2), tile.y - middle

    # The tails follow the beat a frame late.
    reach = np.interp(y, [0, 30], [0.15 + 0.85 * spread, 0.3 + 0.7 * trailing])
    rear = Plane(x / reach, y)
    hind = rear.polygon(rounded(HINDWING))
    wing(tile, rear, hind, 2, (12, 9))
    tile.fill(hind & (y > 24 + tile.checker), WING[3])
    tile.fill(hind & (y > 28 + tile.checker), PLUM[2])

    front = Plane(x / spread, y + x / spread * 0.3 * (1 - spread))
    fore = front.polygon(rounded(FOREWING))
    wing(tile, front, fore, 3, (17, -6))
    leading = fore & ~shift(fore, 0, 2) & (front.y < -5)
    tile.fill(leading, PLUM[1])
    tile.fill(grow(leading) & ~fore, PLUM[0])

    body = Plane(x, y)
    belly = body.ellipse(0, 3, 2.7, 8.5)
    tile.solid(belly, FUR)
    tile.fill(belly & np.isin(y, [3.5, 6.5]), FUR[1])
    tile.solid(body.ellipse(0, -4, 3.9, 4.5) | body.ellipse(0, -9.5, 2.9, 2.6), FUR)
    tile.stamp("#...# #...#", MARKS, 33, middle - 10)
    tile.stamp(FEELER, MARKS, 28, middle - 19)
    tile.stamp(" ".join(row[::-1] for row in FEELER.split()), MARKS, 37, middle - 19)
    return tile


def draw() -> Canvas:
    faces = [night(frame) for frame in range(len(TWINKLE))]
    return sheet([faces, *in_rows([moth(frame) for frame in range(len(BEAT))], 4)])
