"""The parts of a mossy tortoise that faces right. `tortoise.json` puts them together."""

from math import cos, sin, tau

import numpy as np
from pixels import Canvas, Mask, edge, grow, in_rows, legend, ramp, rounded, sheet, shift

INK = ramp("2b1d33")[0]
SKIN = ramp("2b1d33 b07a55 dcae6e f5d795")
FAR_SKIN = ramp("2b1d33 6e4a4c 96684f b07a55")
SHELL = ramp("252845 2c3f5c 355c70 457f82 66a596")
RIM = ramp("54334a 8a4b45 bd7348 e3a35c")
MOSS = ramp("25483f 3c7a44 66a847 9fd056 d7ec82")
DETAILS = legend("#wcprRoy", "2b1d33 fffdf0 f5e6c8 ee8f7c b8384a ea5f4e ff9f43 ffdf6b")

SCUTES = [(8, 24), (22, 27), (37, 27), (52, 24), (15, 15), (30, 17), (45, 15)]
MOSS_CLUMPS = [
    (30, 7.5, 15, 6.4),
    (17, 9.5, 7, 4.6),
    (42, 8, 6, 4),
    (10.5, 14, 3, 4),
    (21.5, 14, 2.6, 4.5),
    (29, 12.5, 6, 2.6),
    (38.5, 13, 2.4, 4.4),
]
# Open, half shut and shut.
EYES = [".##. #w## #### #### .##.", ".... .... #### #### .##.", ".... .... .... #..# .##."]
TOADSTOOL = """
    ..####..
    .#RwRR#.
    #RRRRwr#
    #wRRrrr#
    .##cc##.
    ..#cc#..
"""
LANTERN = """
    .........##.........
    ........#yo#........
    ........#oo#........
    .......##rr##.......
    ......#pRRRrr#......
    .#...#pRRRRRrr#...#.
    #p###pRRRRRRRrr###r#
    #RpppRRRRRRRRRrrrrr#
    .#RRRRRRRRRRrrrrrr#.
    ..##dddddddddddd##..
    ....#mddddddddd#....
    ....#lm......ms#....
    ....#l........s#....
    ....#l........s#....
    ....#l........s#....
    ....#l........s#....
    ....#l........s#....
    ....#l........s#....
    ...#llccccccclms#...
    ...#mmmmmmmmmsss#...
    ....###ssssss###....
    ......#lmmmss#......
    ......#lmmmss#......
    .....#llmmmmss#.....
    ....#lgmmmmmgss#....
    ....gGGgmgGgGggg....
"""
STONE = legend("dsmlgG", "54334a 6f688c 9d97b0 d0c8cf 66a847 9fd056")
GLOW = ramp("e8713c ff9f43 ffdf6b fffdf0")


def scutes(tile: Canvas, dome: Mask) -> None:
    """Plates with a bevel, on a dome that darkens to the lower right."""
    nearest = np.argmin([tile.distance(x, y, 1, 0.9) for x, y in SCUTES], axis=0)
    light = 3.9 - 1.1 * tile.distance(16, 14, 28, 20)
    tile.fill(dome, SHELL[0])
    for index, (x, y) in enumerate(SCUTES):
        cell = dome & (nearest == index)
        plate = cell & shift(cell | ~dome, -1, 0) & shift(cell | ~dome, 0, -1)
        bevel = 1.0 * ~shift(plate, 1, 1) - 1.0 * ~shift(plate, -1, -1)
        boss = tile.ellipse(x, y, 3.3, 2.6)
        tile.shade(plate, SHELL[1:], light[y, x] - 1 + bevel + boss)


def shell() -> Canvas:
    tile = Canvas(60, 38)
    hem = 26 + 7 * np.sqrt(1 - ((tile.x - 30) / 29.5) ** 2)
    dome = tile.ellipse(30, 27, 27, 24.5) & (tile.y < hem - 1)
    rim = tile.ellipse(30, 28, 29, 9)
    joints = np.isin(tile.x.astype(int), [5, 11, 19, 27, 35, 43, 50, 55])
    level = 2.0 + (tile.y < hem + 0.5) * (tile.x < 40) - ~shift(rim, 0, -1) - (tile.x > 50)
    tile.shade(rim, RIM, level - 1.5 * joints)
    tile.fill(grow(dome) & rim, RIM[0])
    scutes(tile, dome)

    clumps = [tile.ellipse(*clump) for clump in MOSS_CLUMPS]
    moss = np.logical_or.reduce(clumps)
    tile.fill(shift(moss, 0, 1) | shift(moss, 1, 1) & dome, MOSS[0])
    tile.fill(moss, MOSS[2])
    tile.fill(moss & tile.ellipse(22, 5, 14, 6), MOSS[3])
    tile.fill(moss & tile.ellipse(23, 5.5, 15.5, 7) & tile.checker, MOSS[3])
    tile.fill(moss & ~shift(moss, -1, -2), MOSS[1])
    tile.fill(edge(moss) & ~shift(moss, 0, 1) & (tile.x < 30), MOSS[4])
    tile.fill(tile.ellipse(33, 10.5, 6.5, 2), MOSS[1])  # the lantern's shadow
    tile.outline(INK)
    tile.stamp(TOADSTOOL, DETAILS, 9, 3)
    for x, y in ((17, 9), (41, 6)):
        tile.stamp(".w. wyw .w.", DETAILS, x, y)
    return tile


def head(eye: str, tucked: bool) -> Canvas:
    """The head on its neck or, when tucked in, low in the tile with no neck showing."""
    tile = Canvas(32, 26)
    top = 7 if tucked else 1
    skull = tile.ellipse(20, top + 8.5, 9.4, 8.5) | tile.ellipse(24, top + 11, 7, 5.8)
    neck = tile.stroke([(6, 19.5), (13, 18.5), (18, 13)], 5.2) & (not tucked)
    tile.solid(neck | skull, SKIN)
    tile.fill(neck & ~skull & shift(skull, 0, 2), SKIN[1])
    marks = DETAILS | {"s": SKIN[1]}
    tile.stamp("...ss ..... ss... ss...", marks, 14, top + 3)
    tile.stamp(eye, marks, 21, top + 5)
    tile.stamp(".pp. pppp .pp.", marks, 16, top + 10)
    tile.stamp("#........ .#....... ..######.", marks, 22, top + 11)
    tile.stamp("s", marks, 28, top + 8)
    return tile


def leg(lean: int, curl: int, near: bool) -> Canvas:
    """A leg whose hip is `lean` pixels ahead of the foot, and whose heel is raised by `curl`."""
    tile = Canvas(18, 21)
    skin = SKIN if near else FAR_SKIN
    heel = np.clip((9 - tile.x) / 6, 0, 1) * curl
    limb = tile.stroke([(8.5 + lean, 7), (9 + lean / 2, 11), (8.5, 16)], 5.1)
    foot = tile.ellipse(9.5, 17.5, 6.4, 3.9)
    tile.solid((limb | foot) & (tile.y < 20 - heel), skin)
    marks = {"s": skin[1], "w": DETAILS["c"] if near else SKIN[2]}
    tile.stamp("ss... ...ss ..... .ss..", marks, 6 + lean // 2, 11)
    tile.stamp("..s..s.. swwswwsw swwswwsw", marks, 7, 17)
    return tile


def tail(lift: int) -> Canvas:
    tile = Canvas(14, 12)
    tip = (1, 6 - 2 * lift)
    tile.solid(tile.polygon(rounded([tip, tip, (7, 5), (13, 1), (13, 11), (5, 10.5)])), SKIN)
    return tile


def lantern(phase: float) -> Canvas:
    tile = Canvas(20, 26)
    flame = tile.distance(10 + 0.6 * sin(phase), 15.3, 1, 1.3 + 0.2 * cos(2 * phase))
    tile.shade(tile.box(6, 11, 14, 18), GLOW, 4.5 + 0.25 * cos(phase) - flame * 0.9)
    tile.stamp(LANTERN, DETAILS | STONE, 0, 0)
    return tile


def fireflies(phase: float) -> Canvas:
    tile = Canvas(44, 26)
    for n, (x, y) in enumerate(((5, 10), (36, 4), (39, 11))):
        turn = phase + n * 2.3
        spark = ".o. oyo .o." if sin(turn + n) > -0.3 else "... .o. ..."
        tile.stamp(spark, DETAILS, x - 1 + 2.5 * cos(turn), y - 1 + 2 * sin(turn) * (-1) ** n)
    return tile


def draw() -> Canvas:
    strides = [(-2, 0), (0, 0), (2, 0), (2, 3)]
    return sheet(
        [
            [shell()],
            [head(eye, tucked) for tucked in (False, True) for eye in EYES],
            [leg(lean, curl, near) for near in (True, False) for lean, curl in strides],
            [tail(lift) for lift in (-1, 0, 1)],
            [lantern(tau * n / 6) for n in range(6)],
            *in_rows([fireflies(tau * n / 12) for n in range(12)], 3),
        ]
    )
