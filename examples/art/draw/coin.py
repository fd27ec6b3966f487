"""A gold coin. Its two faces are alike, so half a turn makes a loop."""

import numpy as np
from pixels import Canvas, edge, in_rows, ramp, sheet, shift

GOLD = ramp("5e2a35 b05a2d e8962e ffd84d fff5b0 ffffff")
STAR = np.array(
    [
        [letter == "#" for letter in row]
        for row in [
            "...##...",
            "...##...",
            "########",
            ".######.",
            "..####..",
            ".######.",
            ".##..##.",
        ]
    ]
)
# For each frame: the face's half-width, how far the rim shows beside it, and a step of light.
TURN = [
    (7, 0, 0),
    (6, 1, 0),
    (4, 2, 0),
    (2.2, 2, 0),
    (0, 0, 0),
    (2.2, -2, 1),
    (4, -2, 0),
    (6, -1, 0),
]


def coin(radius: float, rim: int, light: int) -> Canvas:
    tile = Canvas(16, 16)
    if radius == 0:
        side = tile.box(6, 1, 10, 15) & tile.ellipse(8, 8, 4, 7.2)
        tile.shade(side, GOLD[1:], 10.2 - tile.x - (tile.y % 2 < 1) * (tile.x > 7))
    else:
        centre = 8 - rim / 2
        face = tile.ellipse(centre, 8, radius, 7.05)
        side = shift(face, rim, 0) | shift(face, rim // 2, 0)
        tile.shade(side, GOLD, 2.0 - (tile.y % 2 < 1) + (rim < 0))
        tile.fill(face, GOLD[2 + light])
        lit = (tile.x - centre) / radius + (tile.y - 8) / 7 < 0
        tile.shade(edge(face), GOLD, 3.0 + lit)
        columns = np.floor((tile.x - centre) * 7 / radius + 8).astype(int).clip(0, 15)
        star = np.pad(STAR, ((4, 5), (4, 4)))[tile.y.astype(int), columns] & face
        tile.fill(star, GOLD[3 + light])
        tile.fill(star & (tile.y < 8 + centre - tile.x), GOLD[4 + light])
        tile.fill(edge(face) & lit & (abs(tile.y - 4) < 1), GOLD[5])
    tile.outline(GOLD[0])
    return tile


def draw() -> Canvas:
    return sheet(in_rows([coin(*view) for view in TURN], 4))
