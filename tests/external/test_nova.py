"""Real Nova plug-ins, and what ImageMagick and rsrcfork make of the files that kineo writes."""

import json
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
import rsrcfork
from PIL import Image, ImageOps
from support import PROJECT, SHARED, kineo, kineo_json

CORPUS = SHARED / "corpus/nova"
EXPECTED = json.loads((CORPUS / "expected.json").read_text(encoding="utf-8"))["files"]
COINS = (PROJECT / "examples/art/coin.png", "--size", "16x16")
SPIN = "spïn".encode("mac_roman")


def resources(path: Path) -> dict[tuple[bytes, int], tuple[bytes | None, bytes]]:
    """The name and bytes of each resource of a classic file, as rsrcfork reads them."""
    with rsrcfork.open(path, fork="data") as file:
        return {
            (code, number): (resource.name, resource.data_raw)
            for code, of_type in file.items()
            for number, resource in of_type.items()
        }


def pixels(path: Path, mode: str = "RGBA") -> np.ndarray:
    with Image.open(path) as image:
        return np.array(image.convert(mode))


class Scratch(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def convert(self, source: Path, name: str, *options: object) -> Path:
        kineo("convert", source, *options, "-o", self.folder / name, "--force")
        return self.folder / name


class RealPlugIns(Scratch):
    def test_published_plug_ins_have_no_findings(self) -> None:
        # This one is a parser's test file, in which five ships have -1 frames per turn.
        faulty = "real/a-data-file.ndat"
        for name in (name for name, file in EXPECTED.items() if file["images"]):
            with self.subTest(name):
                found = {
                    finding["code"] for finding in kineo_json("check", CORPUS / name)["diagnostics"]
                }
                self.assertEqual(found, {"field-out-of-range"} if name == faulty else set())

    def test_every_resource_survives_every_container(self) -> None:
        for name, file in EXPECTED.items():
            if name == "assembled/rlex.kdat":  # Only .kdat holds its id of 100000.
                continue
            with self.subTest(name):
                classic = resources(self.convert(CORPUS / name, "direct.ndat"))
                self.assertEqual(len(classic), file["resources"])
                if file["container"] == "classic":
                    self.assertEqual(classic, resources(CORPUS / name))
                extended = self.convert(self.convert(CORPUS / name, "a.rez"), "b.kdat")
                self.assertEqual(resources(self.convert(extended, "c.ndat")), classic)

    def test_kdl_assembles_back_to_the_same_records_and_pixels(self) -> None:
        names = ["real/spin.ndat", "real/shield-bubbles-3d.appledouble", "assembled/rlex.kdat"]
        for index, name in enumerate([*names, "assembled/pict-variants.rsrc"]):
            with self.subTest(name):
                first = self.convert(CORPUS / name, f"{index}/first/plug.kdl")
                second = self.convert(self.convert(first, "plug.kdat"), f"{index}/second/plug.kdl")
                files = [path for path in first.parent.rglob("*") if path.is_file()]
                self.assertGreater(len(files), 1)
                for path in files:
                    twin = second.parent / path.relative_to(first.parent)
                    self.assertEqual(path.read_bytes(), twin.read_bytes(), path.name)

    def test_adding_a_sprite_keeps_all_else(self) -> None:
        for name in ["spin.ndat", "shields.rez", "cpl-fix.bin", "shield-bubbles-3d.appledouble"]:
            with self.subTest(name):
                plug_in = self.folder / name
                plug_in.write_bytes((CORPUS / "real" / name).read_bytes())
                before = resources(self.convert(plug_in, "before.ndat"))
                kineo("convert", *COINS, "--into", plug_in, "--id", 500, "--image-id", 77)
                after = resources(self.convert(plug_in, "after.ndat"))
                self.assertEqual({key: after[key] for key in before}, before)
                self.assertEqual(len(after), len(before) + 2)
                self.assertEqual(struct.unpack(">4h", after[SPIN, 500][1][:8]), (77, -1, 16, 16))

    def test_a_real_mask_is_reported_once_it_is_inverted(self) -> None:
        for sheet, mask, size, tiles in [
            ("reference/starbridge.png", "reference/starbridge_mask.png", "48 48", "6 18"),
            ("kdl/art/sheet.png", "kdl/art/mask.png", "10 6", "2 2"),
        ]:
            source, art = self.folder / "ship.kdl", (CORPUS / sheet).parent
            source.write_text(f"""
                declare Picture {{
                    new (#1) {{ PNG = import "{CORPUS / sheet}"; }};
                    new (#2) {{ PNG = import "@spath/mask.png"; }};
                }};
                declare SpriteAnimation {{
                    new {{ sprites = #1; masks = #2; size = {size}; tiles = {tiles}; }};
                }};""")
            right = Image.fromarray(pixels(CORPUS / mask, "RGB"))
            for image, codes in [(right, []), (ImageOps.invert(right), ["inverted-mask"])]:
                with self.subTest(sheet, codes=codes):
                    image.save(self.folder / "mask.png")
                    found = kineo_json("check", source, "--with", art, check=False)["diagnostics"]
                    self.assertEqual([finding["code"] for finding in found], codes)


class OtherPrograms(Scratch):
    def test_imagemagick_reads_colour_pictures_of_every_awkward_width(self) -> None:
        random = np.random.default_rng(1)
        source, picture, decoded = (self.folder / name for name in ["a.kdl", "a.pict", "b.png"])
        source.write_text('declare Picture { new { PNG = import "@spath/a.png"; }; };')
        for bits in (5, 8):
            for width in (1, 2, 3, 4, 50, 51, 62, 63, 66, 67, 83, 84, 100, 101, 125, 126, 300):
                with self.subTest(bits=bits, width=width):
                    art = random.integers(0, 256, (5, width, 3), dtype=np.uint8)
                    art[2] = art[2, 0]
                    dropped = 8 - bits
                    art = (art & 0xF8) | (art >> 5) if dropped else art
                    Image.fromarray(art).save(self.folder / "a.png")
                    _, stored = resources(self.convert(source, "a.ndat"))[b"PICT", 128]
                    picture.write_bytes(bytes(512) + stored)
                    subprocess.run(["convert", picture, f"png24:{decoded}"], check=True)
                    np.testing.assert_array_equal(pixels(decoded, "RGB") >> dropped, art >> dropped)


class Specification(Scratch):
    def test_its_example_plays_with_a_sheet_from_the_command_line(self) -> None:
        text = (SHARED / "spec/sprite-animation.txt").read_text(encoding="utf-8")
        source, sheet, out = (self.folder / name for name in ["a.kdl", "sheet.png", "spin.gif"])
        source.write_text(text[text.index("declare") : text.index("Binary Format")])
        cells = np.arange(36, dtype=np.uint8).reshape(6, 6) * 7
        Image.fromarray(cells.repeat(50, axis=0).repeat(50, axis=1)).save(sheet)
        kineo("render", source, "--image", sheet, "-o", out)
        with Image.open(out) as gif:
            self.assertEqual((gif.size, gif.n_frames), ((50, 50), 36))
