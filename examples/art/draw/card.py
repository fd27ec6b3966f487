"""What the jokers share: the card's size, its frame and its lettering."""

import numpy as np
from pixels import Canvas, Colours, Field, edge, ramp

WIDTH, HEIGHT = 71, 95
RIM, PAPER = ramp("b4bfd4 ffffff")
JOKER = """
    ..### ...#. ...#. #..#. .##.. .....
    .##.. #..#. #..#. #..#. .##.. .....
    #..#. #.#.. ##... #.#.. #..#. .....
    ####. #.... ###.. #.... ####. .....
    ###.. #..#. ###.. #.#.. #..#.
"""


def backdrop(colours: Colours, curve: float) -> Canvas:
    """Bands of colour from top to bottom, bowed by `curve` and dithered where they meet."""
    card = Canvas(WIDTH, HEIGHT)
    depth: Field = (card.y + curve * (card.x - WIDTH / 2) ** 2) / HEIGHT * len(colours)
    card.shade(card.box(0, 0, WIDTH, HEIGHT), colours, depth + 0.22 * card.checker)
    return card


def framed(card: Canvas, ink: Colours) -> Canvas:
    """Crops a picture to the card's window, and letters two opposite corners."""
    dx, dy = abs(card.x - WIDTH / 2), abs(card.y - HEIGHT / 2)
    paper = (dx <= 34) & (dy <= 46) & (dx + dy <= 78)
    window = (dx <= 30) & (dy <= 42) & (dx + dy <= 71)
    card.fill(~window, PAPER)
    card.fill(edge(paper), RIM)
    card.pixels[~paper] = 0
    for _ in range(2):
        card.stamp(JOKER, {"#": ink}, 7, 8)
        card.pixels = np.rot90(card.pixels, 2).copy()
    return card
