"""Cuts sheets of real mods from the corpus, and lists them as the drawn workloads are listed.

Usage: python3 bench/sheets CORPUS FOLDER
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

from PIL import Image


class Sheet(NamedTuple):
    """The top left `tiles` of an image, which leave out its unused end."""

    name: str
    path: str
    cell: tuple[int, int]
    tiles: tuple[int, int]


GENESIS = "crosscode/autumns-genesis/assets/media/entity/enemy"
SHOCK = "crosscode/cc-shock-quest/assets/media/entity/enemy"

SHEETS = [
    Sheet("pennant", "balatro/lantern/assets/2x/cards/pennant.png", (142, 190), (4, 5)),
    Sheet("starbridge", "nova/reference/starbridge.png", (48, 48), (6, 18)),
    Sheet("hazel", f"{GENESIS}/hazel.png", (40, 40), (12, 6)),
    Sheet("fish", f"{SHOCK}/jungle-purplefish.png", (48, 48), (9, 6)),
    Sheet("simurgh", f"{GENESIS}/simurgh.png", (56, 48), (10, 3)),
]


def main(corpus: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    listed = []
    for name, path, cell, tiles in SHEETS:
        with Image.open(corpus / path) as image:
            part = image.convert("RGBA").crop((0, 0, cell[0] * tiles[0], cell[1] * tiles[1]))
        part.save(folder / f"{name}.png")
        listed.append(
            {"name": name, "file": f"{name}.png", "cell": cell, "tiles": tiles, "fps": 10}
        )
    (folder / "workloads.json").write_text(json.dumps(listed))
    print(*(sheet.name for sheet in SHEETS))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
