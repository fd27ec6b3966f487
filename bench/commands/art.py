"""Frames to measure with, and the image files that hold them."""

import math
import zlib
from functools import cache
from pathlib import Path
from struct import pack

from PIL import Image, ImageDraw

Size = tuple[int, int]
COLUMNS = 8


@cache
def frames(count: int, size: Size) -> list[Image.Image]:
    """Shaded balls that circle on a clear ground, so that each frame differs from the last."""
    width, height = size
    made = []
    for index in range(count):
        frame = Image.new("RGBA", size)
        draw = ImageDraw.Draw(frame)
        for ball in range(5):
            turn = index * (0.37 + ball * 0.11) + ball
            x, y = width * (0.5 + 0.3 * math.cos(turn)), height * (0.5 + 0.3 * math.sin(turn * 1.3))
            for shade in range(4):
                radius = width / 5 * (1 - shade / 4)
                colour = (40 * ball + 20 * shade, 60 + 50 * shade, 220 - 40 * ball, 255)
                draw.ellipse((x - radius, y - radius, x + radius, y + radius), colour)
        made.append(frame)
    return made


def corner(index: int, size: Size) -> Size:
    """Where a frame lies on a sheet."""
    return index % COLUMNS * size[0], index // COLUMNS * size[1]


def save_sheet(path: Path, count: int, size: Size, scale: int = 1) -> None:
    sheet = Image.new("RGBA", (COLUMNS * size[0], math.ceil(count / COLUMNS) * size[1]))
    for index, frame in enumerate(frames(count, size)):
        sheet.paste(frame, corner(index, size))
    path.parent.mkdir(parents=True, exist_ok=True)
    scaled = sheet.resize((sheet.width * scale, sheet.height * scale), Image.Resampling.NEAREST)
    scaled.save(path, compress_level=3)


def aseprite(count: int, size: Size, layers: int) -> bytes:
    """An RGBA file with a cel of its own in each layer of each frame."""

    def chunk(kind: int, body: bytes) -> bytes:
        return pack("<IH", len(body) + 6, kind) + body

    layer_chunks = [chunk(0x2004, pack("<H10xB3xH1s", 3, 255, 1, b"a"))] * layers
    cels = [zlib.compress(frame.tobytes()) for frame in frames(count, size)]
    body = b""
    for index in range(count):
        chunks = [] if index else [*layer_chunks]
        for layer in range(layers):
            head = pack("<H4xBH7xHH", layer, 255, 2, *size)
            chunks.append(chunk(0x2005, head + cels[(index + layer) % count]))
        data = b"".join(chunks)
        body += pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), 100, len(chunks)) + data
    return pack("<IHHHHHI110x", len(body) + 128, 0xA5E0, count, *size, 32, 1) + body
