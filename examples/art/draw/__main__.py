"""Redraws the art of the examples: `python3 examples/art/draw`."""

from pathlib import Path

import campfire
import coin
import jelly
import moth
import skiff
import tortoise

EXAMPLES = Path(__file__).resolve().parents[2]

ship = skiff.draw()
skiff.on_black(ship).save(EXAMPLES / "nova/skiff.png")
skiff.mask(ship).save(EXAMPLES / "nova/skiff-mask.png")

parts = tortoise.draw()
parts.save(EXAMPLES / "crosscode/assets/media/entity/enemy/tortoise.png")
parts.save(EXAMPLES / "kineo/tortoise.png")

for name, atlas in (("moth", moth.draw()), ("jelly", jelly.draw())):
    for scale in (1, 2):
        atlas.save(EXAMPLES / f"balatro/assets/{scale}x/{name}.png", scale)

coin.draw().save(EXAMPLES / "art/coin.png")
(EXAMPLES / "art/campfire.aseprite").write_bytes(campfire.draw())
