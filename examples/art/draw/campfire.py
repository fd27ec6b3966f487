"""A campfire that burns in a loop and can flare up once."""

from math import sin, tau

import numpy as np
from aseprite import Frame, Slice, Tag, encode
from pixels import Canvas, grow, legend, ramp

FIRE = ramp("a82a3c e8502f ff9433 ffd452 fff8c9")
WOOD = legend("#Ddbc", "2e1c2e 5e3434 8f5236 c47f45 edbf80")
STONE = legend("Ssl", "5c5675 8a86a0 c4b8b8")
MARKS = WOOD | STONE | dict(zip("roy", FIRE[1:4], strict=True))
PEBBLE = "..###.. .#lls#. #llssS# #sssSS# .#####."
LOGS = """
    ......DDD....DDD......
    ...DDDooor..rooobDD...
    .##bbbbddDrrDdbbbbb##.
    #ccdddddDroyorDddddcc#
    #cdcdDDDroyyyorDDDcdc#
    #ccbDD##rrooorr##Dbcc#
    .####....rr.r....####.
"""

# Milliseconds, and the height of the flame.
BURN = [(100, 18), (80, 19), (100, 20), (120, 19), (100, 18), (80, 17), (100, 18), (120, 17)]
FLARE = [(120, 15), (160, 12), (50, 20), (70, 24), (120, 23), (80, 22), (100, 20), (100, 18)]
BASE = 25


def flame(phase: float, height: int) -> Canvas:
    """Three tongues with a wave running up them, hotter towards the heart."""
    tile = Canvas(32, 32)
    heat = np.full(tile.x.shape, -1.0)
    for root, share, girth, lag in ((0, 1, 6, 0), (-4.5, 0.6, 3.8, 0.9), (4.5, 0.66, 3.8, -0.9)):
        tall = height * share + (1.8 * sin(phase + 2 * lag) if root else 0)
        rise = (BASE - tile.y) / tall
        wave = 2.2 * share * rise * np.sin(rise * 5 - phase + lag)
        sway = wave + root * np.interp(rise, [0, 0.5, 1], [0.7, 1.15, 1.2])
        width = girth * np.interp(rise, [-0.1, 0.1, 0.3, 0.6, 1], [0.5, 0.95, 1, 0.62, 0.1])
        depth = width - abs(tile.x - 16 - sway)
        heat = np.where((rise > -0.1) & (rise < 1), np.maximum(heat, depth), heat)
    body = heat > 0
    tile.fill(grow(body), FIRE[0])
    tile.shade(body, FIRE[1:], heat * 0.72 + 0.1)
    return tile


def hearth() -> Canvas:
    tile = Canvas(32, 32)
    tile.fill(tile.ellipse(16, 26.5, 12, 3.5), MARKS["#"])
    for x in (2, 23):
        tile.stamp(PEBBLE, MARKS, x, 22)
    tile.stamp(LOGS, MARKS, 5, 21)
    for x, y in ((0, 25), (25, 25), (6, 27), (19, 27), (12, 27)):
        tile.stamp(PEBBLE, MARKS, x, y)
    return tile


def sparks(progress: float, count: int) -> Canvas:
    tile = Canvas(32, 32)
    for n, x in enumerate((9, 22, 12, 25, 6, 19)[:count]):
        age = (progress + n * 0.37) % 1
        art = "y o" if age < 0.3 else "o" if age < 0.7 else "r"
        tile.stamp(art, MARKS, x + 1.2 * sin(age * 6 + n), 12 - 12 * age)
    return tile


def draw() -> bytes:
    logs = hearth()
    frames = []
    for clip in (BURN, FLARE):
        for n, (milliseconds, height) in enumerate(clip):
            progress = n / len(clip)
            embers = sparks(progress, 6 if height > 20 else 3)
            frames.append(Frame(milliseconds, [flame(tau * progress, height), logs, embers]))
    tags = [Tag("burn", 0, len(BURN) - 1, 0), Tag("flare", len(BURN), len(frames) - 1, 1)]
    base = Slice("hearth", (0, 21, 32, 11), (16, 7))
    return encode(["flame", "hearth", "sparks"], frames, tags, base)
