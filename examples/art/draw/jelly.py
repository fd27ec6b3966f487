"""A joker in one layer: a jellyfish that swims on the spot."""

from math import cos, sin, tau

import numpy as np
from card import backdrop, framed
from pixels import Canvas, grow, legend, ramp, sheet, shift

FRAMES = 12
SEA = ramp("52c9c4 35a9bd 2685ad 21639a 1e4680 1b2f63")
BELL = ramp("5c2a6e d9609c f78fb0 ffc2c9 fff0e6")
KELP, SEABED = ramp("24798a 151f4a")
MARKS = legend("#wbp", "5c2a6e ffffff a8eee6 ee5f8c")
# Where each bubble starts, and how many frames it is ahead.
BUBBLES = [(11, 60, 0), (57, 46, 9), (19, 26, 5), (55, 24, 2)]


def water(phase: float) -> Canvas:
    card = backdrop(SEA, 0.005)
    for x, top in ((8, 60), (14, 72), (52, 76)):
        sway = card.x - x - 1.5 * np.sin(card.y / 3.5 + phase + x)
        card.fill(abs(sway) < np.minimum((card.y - top) / 6, 1.5), KELP)
    card.fill(card.y > 86 + 1.5 * np.sin(card.x / 7 + 2), SEABED)
    for x, y, start in BUBBLES:
        # Each bubble grows as it rises, and has burst when the loop comes round.
        age = (round(phase / tau * FRAMES) + start) % FRAMES
        art = "b" if age < 3 else ".b. b.b .b." if age < 7 else ".bb. bw.b b..b .bb."
        art = art if age < FRAMES - 1 else "b..b .... .... b..b"
        card.stamp(art, MARKS, x + sin(age), y - 1.4 * age)
    return card


def jelly(phase: float) -> Canvas:
    card = water(phase)
    hem = 43 + round(2 * cos(phase - 0.8))
    radius, height = 17 + 1.8 * cos(phase), 20 - 1.8 * cos(phase)
    x, below = card.x - 35.5, card.y - hem

    for root, length in ((-12, 28), (12, 30), (-7, 36), (7, 34)):
        wave = np.sin(below / 5 - phase + root) * np.clip(below / 9, 0, 2.2)
        strand = abs(x - root * radius / 17 - wave) <= 0.5
        card.fill(strand & (below > 0) & (below < length), BELL[3])
    for root, length in ((-3, 27), (3, 31)):
        wave = np.sin(below / 4 - phase + root / 4) * np.clip(below / 8, 0, 2)
        arm = (abs(x - root - wave) < 2.7 - 2 * below / length) & (below > 0) & (below < length)
        card.solid(arm, BELL, 1)

    bell = card.ellipse(35.5, hem - 2, radius, height) & (below < 0)
    frill = np.logical_or.reduce(
        [card.ellipse(35.5 + n * radius / 3.4, hem - n * n / 9, 3, 2.8) for n in range(-3, 4)]
    )
    card.fill(grow(bell | frill), BELL[0])
    card.fill(bell, BELL[1])
    card.fill(bell & shift(bell, -3, 0), BELL[2])
    card.fill(bell & card.ellipse(32, hem - height * 0.68, radius * 0.62, height * 0.36), BELL[3])
    card.fill(bell & shift(frill, 0, -1), BELL[1])
    card.fill(frill, BELL[3])
    card.fill(frill & ~shift(frill, 0, -1), BELL[2])
    card.stamp("..www .ww.. ww... w....", MARKS, 26, hem - height + 2)
    for left in (28, 40):
        card.stamp("w## ### ###", MARKS, left, hem - 11)
    card.stamp("ppp....#...#....ppp ........###........", MARKS, 26, hem - 7)
    return framed(card, BELL[4])


def draw() -> Canvas:
    return sheet([[jelly(tau * frame / FRAMES) for frame in range(FRAMES)]])
