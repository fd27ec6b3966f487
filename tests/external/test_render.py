"""What kineo renders, as other programs read it."""

import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence
from support import PROJECT, SHARED, kineo

WALK = (PROJECT / "examples/crosscode", "-s", "enemies.tortoise", "-a", "walk", "--boxes")


def visible(pixels: np.ndarray) -> bytes:
    """RGBA pixels without the colours that are hidden under transparency."""
    rows = pixels.reshape(-1, 4)
    return bytes((rows * (rows[:, 3:] > 0)).tobytes())


def changes(pictures: list[bytes]) -> list[bytes]:
    return [picture for at, picture in enumerate(pictures) if not at or picture != pictures[at - 1]]


def with_pillow(path: Path) -> list[bytes]:
    with Image.open(path) as image:
        return [visible(np.asarray(f.convert("RGBA"))) for f in ImageSequence.Iterator(image)]


def with_program(command: list[object], frame_bytes: int) -> list[bytes]:
    raw = subprocess.run([*map(str, command)], capture_output=True, check=True).stdout
    return [visible(frame) for frame in np.frombuffer(raw, np.uint8).reshape(-1, frame_bytes)]


class Render(unittest.TestCase):
    def setUp(self) -> None:
        self.out = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_other_programs_play_the_same_pictures_as_the_stills(self) -> None:
        kineo("render", *WALK, "-o", self.out / "{frame}.png")
        stills = sorted(self.out.glob("*.png"), key=lambda path: int(path.stem))
        wanted = changes([with_pillow(still)[0] for still in stills])
        self.assertGreater(len(wanted), 3)
        for effort in ("fast", "max"):
            gif, apng, webp = (self.out / f"{effort}.{kind}" for kind in ("gif", "apng", "webp"))
            for path in (gif, apng, webp):
                kineo("render", *WALK, "--effort", effort, "-o", path)
            raw = ["-fps_mode", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"]
            size = len(wanted[0])
            played = {
                "ImageMagick, GIF": with_program(["convert", gif, "-coalesce", "rgba:-"], size),
                "ffmpeg, GIF": with_program(["ffmpeg", "-i", gif, *raw], size),
                "ffmpeg, APNG": with_program(["ffmpeg", "-i", apng, *raw], size),
                "Pillow, GIF": with_pillow(gif),
                "Pillow, WebP": with_pillow(webp),
            }
            if effort == "fast":
                played["Pillow, APNG"] = with_pillow(apng)
            for reader, pictures in played.items():
                with self.subTest(effort=effort, reader=reader):
                    self.assertTrue(changes(pictures) == wanted)

    def test_every_kind_of_png_gives_the_values_that_imagemagick_finds(self) -> None:
        sheets = sorted((SHARED / "corpus/interchange/pngsuite").glob("[!x]*.png"))
        self.assertGreater(len(sheets), 10)
        for sheet in sheets:
            with self.subTest(sheet=sheet.name):
                kineo("render", sheet, "--tiles", "1x1", "-o", self.out / "still.png")
                (ours,) = with_pillow(self.out / "still.png")
                stored = ["convert", sheet, "-set", "colorspace", "sRGB", "-depth", "8", "rgba:-"]
                (theirs,) = with_program(stored, len(ours))
                # Sixteen bits may be rounded or cut to eight.
                error = np.frombuffer(ours, np.uint8).astype(int) - np.frombuffer(theirs, np.uint8)
                self.assertLessEqual(abs(error).max(), int(sheet.stem.endswith("16")))
