"""Other people's sprites keep their frames and poses when they are written as `*.kineo.toml`."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

from support import SHARED, kineo, kineo_json

CORPUS = SHARED / "corpus"
SPRITES_PER_INPUT = 3
OF_FILE = {"image", "cell", "t"}


def played(value: Any) -> Any:
    """A command's JSON without what describes the file and not the animation."""
    if isinstance(value, dict):
        return {key: played(item) for key, item in value.items() if key not in OF_FILE}
    return [played(item) for item in value] if isinstance(value, list) else value


class RoundTrip(unittest.TestCase):
    def converts(self, source: Path, sprite: dict[str, Any]) -> bool:
        """Compare one sprite with its copy. False if it is broken or its image is the game's."""
        original = [source, "--sprite", sprite["id"]]
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "copy.kineo.toml")
            done = kineo("convert", *original, "-o", copy, check=False)
            if done.returncode:
                self.assertNotIn("cannot-write", done.stderr)
                return False
            self.assertNotIn("lost-in-conversion", done.stderr)
            findings = kineo_json("check", copy, check=False)["diagnostics"]
            # A cell that lies outside its image is copied as faithfully as any other.
            self.assertLessEqual({found["code"] for found in findings}, {"cell-outside-sheet"})
            # The copy spells a mirror image out as a facing of its own.
            spelt_out = [
                each | {"facings": 2, "mirrored": False} if each["mirrored"] else each
                for each in sprite["animations"]
            ]
            self.assertEqual(kineo_json("info", copy)["sprites"][0]["animations"], spelt_out)
            for animation, facing in zip(sprite["animations"][::-7], ["w", "ne"], strict=False):
                view = ["--animation", animation["name"], "--facing", facing]
                for command in (["frames"], ["pose", "--at", "0.37"]):
                    self.assertEqual(
                        played(kineo_json(*command, copy, *view)),
                        played(kineo_json(*command, *original, *view)),
                    )
        return True

    def assert_most_convert(self, sources: list[Path]) -> None:
        converted = 0
        for source in sources:
            done = kineo("info", source, "--json", check=False)
            sprites = kineo_json("info", source, check=False)["sprites"] if done.stdout else []
            for sprite in sprites[:: max(1, len(sprites) // SPRITES_PER_INPUT)]:
                with self.subTest(source=source.name, sprite=sprite["id"]):
                    converted += self.converts(source, sprite)
        self.assertGreater(converted, len(sources) // 2)

    def test_crosscode_sheets(self) -> None:
        self.assert_most_convert(sorted(CORPUS.glob("crosscode/*/")))

    def test_balatro_cards(self) -> None:
        self.assert_most_convert(sorted(CORPUS.glob("balatro/*/")))

    def test_nova_sprites(self) -> None:
        files = CORPUS.glob("nova/assembled/**/*")
        self.assert_most_convert(sorted(path for path in files if path.is_file()))

    def test_aseprite_files(self) -> None:
        self.assert_most_convert(sorted(CORPUS.glob("interchange/aseprite/**/*.ase*")))
