"""Other people's Aseprite files, atlases and animated images, and files made by other programs."""

import hashlib
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image
from support import PROJECT, SHARED, kineo, kineo_json

CORPUS = SHARED / "corpus/interchange"
COINS = PROJECT / "examples/art/coin.png"


def pixels(path: Path) -> np.ndarray:
    """An image as RGBA, with the colour under transparent pixels set to zero."""
    with Image.open(path) as image:
        rgba = np.array(image.convert("RGBA"))
    rgba[rgba[..., 3] == 0] = 0
    return rgba


def stills(*args: object) -> list[np.ndarray]:
    with tempfile.TemporaryDirectory() as folder:
        kineo("render", *args, "-o", f"{folder}/{{frame}}.png")
        return [pixels(path) for path in sorted(Path(folder).iterdir(), key=lambda p: int(p.stem))]


def digest(frames: list[np.ndarray]) -> str:
    return hashlib.sha256(b"".join(frame.tobytes() for frame in frames)).hexdigest()[:16]


def millis(*args: object) -> list[int]:
    (layer,) = kineo_json("frames", *args)["layers"]
    return [round(frame["duration"] * 1000) for frame in layer["frames"]]


def animations(file: Path) -> list[tuple[str, float, bool]]:
    (sprite,) = kineo_json("info", file)["sprites"]
    return [(each["name"], each["duration"], each["repeat"]) for each in sprite["animations"]]


class Interchange(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_an_export_plays_like_the_aseprite_file_beside_it(self) -> None:
        sources = sorted(CORPUS.glob("aseprite-json/*/*.ase*"))
        sources = [source for source in sources if source.suffix != ".json"]
        self.assertEqual(len(sources), 7)
        for source in sources:
            with self.subTest(source.name):
                (export,) = source.parent.glob(f"{source.stem}*.json")
                self.assertEqual(animations(export), animations(source))
                self.assertEqual(*(digest(stills(file, "-a", "all")) for file in (export, source)))

    def test_turned_and_trimmed_frames_equal_upright_ones(self) -> None:
        folder = CORPUS / "texturepacker/flixel"
        turned, upright = (
            stills(folder / name, "-a", "all")[0]
            for name in ("test-trim-rotation.json", "test-trim.json")
        )
        self.assertEqual(digest([turned]), digest([upright]))
        self.assertEqual(digest(stills(folder / "anim-trim.json", "-a", "all")), "8205b57ecc9ec770")

    def test_either_page_of_an_atlas_brings_the_other(self) -> None:
        for page in "01":
            self.assertEqual(
                len(millis(CORPUS / f"texturepacker/pixi/multi-pack-{page}.json", "-a", "all")), 5
            )

    def test_delays_are_those_that_a_browser_shows(self) -> None:
        for name, expected in {
            "gif/pygif/animation-speed.gif": [250, 500, 1000, 2000],
            "gif/pygif/animation-zero-delays.gif": [100] * 4,
            "apng/delay_zero_denom.png": [500, 1000],
            "webp/random_lossless.webp": [100] * 3,
        }.items():
            with self.subTest(name):
                self.assertEqual(millis(CORPUS / name), expected)

    def test_a_grey_key_of_four_bits_is_transparent(self) -> None:
        (frame,) = stills(CORPUS / "pngsuite/tbbn0g04.png")
        self.assertEqual(np.count_nonzero(frame[..., 3] == 0), 464)

    def test_check_finds_nothing_in_working_files(self) -> None:
        for folder in ("aseprite", "aseprite-json", "texturepacker"):
            with self.subTest(folder):
                self.assertEqual(kineo_json("check", CORPUS / folder)["diagnostics"], [])

    def test_real_files_survive_being_written_as_an_atlas(self) -> None:
        for name in (
            "aseprite/generated/demo_character.aseprite",
            "aseprite-json/flixel/player.json",
            "texturepacker/flixel/anim-trim.json",
            "gif/pillow/iss634.gif",
        ):
            with self.subTest(name):
                source, atlas = CORPUS / name, self.scratch / "atlas.json"
                kineo("convert", source, "-o", atlas, "--force")
                self.assertEqual(animations(atlas), animations(source))
                self.assertEqual(*(digest(stills(file, "-a", "all")) for file in (atlas, source)))
                self.assertEqual(kineo_json("check", atlas)["diagnostics"], [])

    def test_what_other_encoders_optimise_comes_back_whole(self) -> None:
        kineo("render", COINS, "--size", "16x16", "-o", self.scratch / "{frame}.png")
        frames = sorted(path.name for path in self.scratch.iterdir())
        expected = digest(stills(COINS, "--size", "16x16"))
        for name, command in {
            "a.webp": ["img2webp", "-min_size", *frames, "-o", "a.webp"],
            "a.apng": ["ffmpeg", "-r", "10", "-i", "%d.png", "-pix_fmt", "rgba", "a.apng"],
            "a.gif": ["convert", "-dispose", "2", *frames, "-layers", "optimize", "a.gif"],
        }.items():
            with self.subTest(name):
                subprocess.run(command, cwd=self.scratch, check=True, capture_output=True)
                self.assertEqual(digest(stills(self.scratch / name)), expected)

    def test_lossy_webp_keeps_its_exact_alpha(self) -> None:
        kineo("render", COINS, "--size", "16x16", "-o", self.scratch / "{frame}.png")
        frames = sorted(self.scratch.iterdir())
        lossy = self.scratch / "lossy.webp"
        subprocess.run(
            ["img2webp", "-lossy", *frames, "-o", lossy], check=True, capture_output=True
        )
        alphas = [frame[..., 3] for frame in stills(lossy)]
        self.assertEqual(digest(alphas), digest([pixels(frame)[..., 3] for frame in frames]))
