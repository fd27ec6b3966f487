"""A joker in two layers: a night sky for the face, and a luna moth that floats above it."""

from math import sin, tau

import numpy as np
from card import HEIGHT, WIDTH, backdrop, framed
from pixels import (
    Canvas,
    Mask,
    Plane,
    Point,
    edge,
    grow,
    in_rows,
    legend,
    ramp,
    rounded,
    sheet,
    shift,
)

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
STARS = [(19, 10), (30, 15), (38, 8), (16, 21), (61, 50), (9, 55), (15, 65), (55, 66), (62, 29)]
DUST = [(25, 7), (23, 19), (35, 21), (8, 44), (14, 50), (57, 56), (44, 25), (62, 8), (35, 72)]
TREES = [(8, 70), (15, 76), (22, 82), (46, 83), (53, 78)]

WING = ramp("1d4a54 58b896 93e0aa c4f5c0 eeffdc")
PLUM = ramp("4a2456 94447e d47ba0")
FUR = ramp("4a2456 d9c9c4 fff6e0 ffffff")
MARKS = legend("#ogwcsp", "4a2456 e09a4e ffd878 ffffff fff6e0 d9c9c4 f5a8b8")
FOREWING = [(1, -6), (11, -13), (27, -15), (28, -9), (23, -3), (20, 5), (10, 4), (1, 0)]
HINDWING = [(1, -2), (21, 1), (22, 14), (12, 18), (8, 22), (4, 20), (2, 9)]
TAIL = [(8, 17), (7.2, 22), (7.5, 26), (9, 29.5), (11.5, 32)]
FEELER = "gg.... ggg... oggg.. .oggg. ..oog. .....g .....g"
EYESPOT = ".mmm. mwggm mggom mgoom .mmm."
NARROW_EYESPOT = "..m.. .mgm. .mgm. .mom. ..m.."
HEAD = """
    ...#####...
    ..#wwwcc#..
    .#wwccccc#.
    .#w#ccc#c#.
    .#c#ccc#s#.
    .#pcccccp#.
    #w#sssss#c#
    #wwccccccs#
    #wcccccccs#
    .#ccccccs#.
    .#csccsss#.
    ..#.sss.#..
"""
# How far the wings are spread in each frame.
BEAT = [0.94, 0.84, 0.62, 0.45, 0.56, 0.76, 0.89]


def night(frame: int) -> Canvas:
    card = backdrop(SKY, -0.004)
    card.fill(card.ellipse(52, 17, 12.5, 12.5) & card.checker, HALO)
    card.fill(card.ellipse(52, 17, 10.5, 10.5), HALO)
    crescent = card.ellipse(52, 17, 8, 8) & ~card.ellipse(48.3, 14.5, 6.5, 6.5)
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


def wing(tile: Canvas, plane: Plane, shape: Mask, tone: int, spot: Point) -> None:
    """Paints a pair of wings, paler at the root, with an eyespot on each."""
    x, y = spot
    tile.fill(grow(shape), WING[0])
    tile.fill(shape, WING[tone])
    tile.fill(shape & (plane.distance(0, -3) < 12 + 2 * tile.checker), WING[tone + 1])
    margin = shape & (~shift(shape, 0, -2) | (plane.x > 6) & edge(shape))
    tile.fill(margin, WING[tone - 1])
    # The eyespot is centred on a pixel so that it stays round as the wing narrows.
    row, column = divmod(int(plane.distance(x, y).argmin()), WIDTH)
    art = EYESPOT if shape[row].sum() > 30 else NARROW_EYESPOT
    for centre in (column, WIDTH - 1 - column):
        tile.stamp(art, MARKS | {"m": PLUM[1]}, centre - 2, row - 2)


def moth(frame: int) -> Canvas:
    tile = Canvas(WIDTH, HEIGHT)
    spread, trailing = BEAT[frame], BEAT[frame - 1]
    middle = 48 + round(1.4 * sin(tau * frame / len(BEAT) - 0.4))
    x, y = abs(tile.x - WIDTH / 2), tile.y - middle

    # The tails follow the beat a frame late.
    reach = np.interp(y, [0, 30], [0.15 + 0.85 * spread, 0.3 + 0.7 * trailing])
    rear = Plane(x / reach, y)
    hind = rear.polygon(rounded(HINDWING)) | rear.stroke(TAIL, 1.3)
    wing(tile, rear, hind, 2, (12, 10.5))
    tile.fill(hind & (y > 22), WING[2])
    tile.fill(hind & (y > 27), WING[3])
    tile.fill(hind & ~shift(hind, 0, -1) & (rear.x > 10) & (y > 9) & (y < 21), PLUM[2])

    front = Plane(x / spread, y + x / spread * 0.3 * (1 - spread))
    fore = front.polygon(rounded(FOREWING))
    wing(tile, front, fore, 3, (16, -4.5))
    leading = fore & ~shift(fore, 0, 2) & (front.y < -5)
    tile.fill(leading, PLUM[1])
    tile.fill(grow(leading) & ~fore, PLUM[0])

    body = Plane(x, y)
    belly = body.ellipse(0, 3, 3.1, 8.5)
    tile.solid(belly, FUR)
    tile.fill(belly & np.isin(y, [3.5, 6.5]), FUR[1])
    tile.stamp(HEAD, MARKS, 30, middle - 13)
    tile.stamp(FEELER, MARKS, 27, middle - 19)
    tile.stamp(" ".join(row[::-1] for row in FEELER.split()), MARKS, 38, middle - 19)
    return tile


def draw() -> Canvas:
    faces = [night(frame) for frame in range(len(TWINKLE))]
    return sheet([faces, *in_rows([moth(frame) for frame in range(len(BEAT))], 4)])
