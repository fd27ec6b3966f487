"""CrossCode sheets from real mods: listed, rendered, checked and converted."""

import json
import tempfile
import unittest
import zipfile
from pathlib import Path
from typing import Any

from PIL import Image
from support import SHARED, kineo, kineo_json

CORPUS = SHARED / "corpus" / "crosscode"
SHEETS = json.loads((CORPUS / "animations.json").read_text())
CASES = json.loads((CORPUS / "expected.json").read_text())
FROBBOT = CORPUS / "autumns-genesis/assets/data/animations/boss/frobbot.json"


def findings(path: Path) -> list[Any]:
    return list(kineo_json("check", path, check=False)["diagnostics"])


class CrossCode(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_names_and_counts_match_the_games(self) -> None:
        for sheet in SHEETS:
            with self.subTest(sheet["file"]):
                (sprite,) = kineo_json("info", CORPUS / sheet["file"])["sprites"]
                names = [each["name"] for each in sprite["animations"]]
                self.assertEqual(names, [each["name"] for each in sheet["animations"]])
                for got, want in zip(sprite["animations"], sheet["animations"], strict=True):
                    counts = [got["frames"]]
                    if "layers" in want:
                        # Just east of north is direction 0 of every count.
                        options = [f"--animation={want['name']}", "--facing=0.01,-1"]
                        layers = kineo_json("frames", CORPUS / sheet["file"], *options)["layers"]
                        counts = [len(layer["frames"]) for layer in layers]
                    self.assertEqual(len(counts), want.get("layers", 1), want)
                    self.assertEqual(max(counts), want["frames"], want)
                self.assertEqual(sprite["parts"], sheet.get("parts", []))
                facings = [each["facings"] for each in sprite["animations"]]
                self.assertEqual(facings, [a["directions"] for a in sheet["animations"]])

    def test_every_animation_renders_or_names_the_image_that_it_lacks(self) -> None:
        for number, sheet in enumerate(SHEETS):
            file, folder = CORPUS / sheet["file"], self.scratch / str(number)
            with self.subTest(sheet["file"]):
                if "missing_images" not in sheet:
                    kineo("render", file, "-o", folder / "{animation}.gif")
                    self.assertEqual(len(list(folder.iterdir())), len(sheet["animations"]))
                    continue
                for animation in sheet["animations"]:
                    out = folder / f"{animation['name']}.gif"
                    done = kineo("render", file, "-a", animation["name"], "-o", out, check=False)
                    named = any(image in done.stderr for image in sheet["missing_images"])
                    self.assertTrue(out.exists() or named, done.stderr)

    def test_only_the_unfinished_boss_has_errors(self) -> None:
        errors = [each for each in findings(CORPUS) if each["severity"] == "error"]
        real = [each for each in errors if "synthetic" not in Path(each["file"]).parts]
        self.assertEqual({Path(each["file"]) for each in real}, {FROBBOT})
        codes = {"syntax", "unknown-tile-sheet", "unknown-entity-part", "cell-outside-sheet"}
        self.assertLessEqual(codes, {each["code"] for each in real})

    def test_a_packed_mod_reads_like_its_folder(self) -> None:
        folder, packed = CORPUS / "palicat", self.scratch / "palicat.ccmod"
        with zipfile.ZipFile(packed, "w") as archive:
            for file in folder.rglob("*.*"):
                archive.write(file, file.relative_to(folder))
        self.assertEqual(kineo_json("frames", packed), kineo_json("frames", folder))

    def test_a_converted_sheet_draws_the_same_pixels(self) -> None:
        for number, sheet in enumerate(SHEETS):
            if "missing_images" in sheet:
                continue
            with self.subTest(sheet["file"]):
                file, mod = CORPUS / sheet["file"], self.scratch / str(number)
                losses = kineo("convert", file, "--to", "crosscode", "-o", mod).stderr
                known = {each["code"] for each in findings(file) if each["severity"] == "warning"}
                self.assertLessEqual({each["code"] for each in findings(mod)}, known)
                cases = [case for case in CASES if case["file"] == sheet["file"]]
                if "plays its first clip" in losses:
                    # What played before a switch is then said to be lost.
                    cases = [case for case in cases if not case["switches"]]
                for case in cases[::3]:
                    self.assertEqual(self.still(mod, case), self.still(file, case), case)

    def still(self, sheet: Path, case: Any) -> tuple[Any, ...]:
        """The visible pixels of one moment, with its boxes and anchor."""
        options = [f"--animation={case['animation']}", "--facing={},{}".format(*case["facing"])]
        options += [f"--switch={each['animation']}@{each['at']}" for each in case["switches"]]
        options += [f"--at={case['at']}"]
        kineo("render", sheet, *options, "-o", out := self.scratch / "still.png")
        with Image.open(out) as opened:
            image = opened.convert("RGBA")
        pose = kineo_json("pose", sheet, *options)
        corners = sorted({tuple(draw["position"]) for draw in pose["draws"]})
        return image.crop(image.getbbox()).tobytes(), corners[:1], pose["boxes"], pose["anchor"]
