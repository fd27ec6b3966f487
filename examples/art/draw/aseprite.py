"""Writes an RGBA `.aseprite` file with layers, tags and one slice."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from struct import pack

import numpy as np
from pixels import Canvas

LAYER, CEL, TAGS, PALETTE, SLICE = 0x2004, 0x2005, 0x2018, 0x2019, 0x2022


@dataclass
class Frame:
    milliseconds: int
    cels: Sequence[Canvas]  # one for each layer, bottom first


@dataclass
class Tag:
    name: str
    first: int
    last: int
    plays: int  # 0 loops for ever


@dataclass
class Slice:
    name: str
    bounds: tuple[int, int, int, int]  # left, top, width, height
    pivot: tuple[int, int]  # from the corner of the bounds


def text(value: str) -> bytes:
    encoded = value.encode()
    return pack("<H", len(encoded)) + encoded


def chunk(kind: int, body: bytes) -> bytes:
    return pack("<IH", len(body) + 6, kind) + body


def layer_chunk(name: str) -> bytes:
    visible_and_editable = 3
    return chunk(LAYER, pack("<H10xB3x", visible_and_editable, 255) + text(name))


def tags_chunk(tags: Sequence[Tag]) -> bytes:
    records = (pack("<HHxH10x", tag.first, tag.last, tag.plays) + text(tag.name) for tag in tags)
    return chunk(TAGS, pack("<H8x", len(tags)) + b"".join(records))


def slice_chunk(area: Slice) -> bytes:
    has_pivot = 2
    key = pack("<IiiIIii", 0, *area.bounds, *area.pivot)
    return chunk(SLICE, pack("<II4x", 1, has_pivot) + text(area.name) + key)


def cel_chunk(frames: Sequence[Frame], index: int, layer: int) -> bytes:
    """A compressed cel, or a link if an earlier frame holds the same canvas."""
    cel = frames[index].cels[layer]
    source = [frame.cels[layer] for frame in frames].index(cel)
    head = pack("<H4xB", layer, 255)
    if source < index:
        return chunk(CEL, head + pack("<H7xH", 1, source))
    image = zlib.compress(cel.pixels.tobytes())
    return chunk(CEL, head + pack("<H7xHH", 2, cel.width, cel.height) + image)


def encode(
    layers: Sequence[str], frames: Sequence[Frame], tags: Sequence[Tag], area: Slice
) -> bytes:
    pixels = np.array([cel.pixels for frame in frames for cel in frame.cels])
    colours = np.unique(pixels.reshape(-1, 4), axis=0)
    entries = b"".join(pack("<2x4B", *colour) for colour in colours)
    palette = chunk(PALETTE, pack("<III8x", len(colours), 0, len(colours) - 1) + entries)
    opening = [palette, *map(layer_chunk, layers), tags_chunk(tags), slice_chunk(area)]

    body = b""
    for index, frame in enumerate(frames):
        cels = [cel_chunk(frames, index, layer) for layer in range(len(layers))]
        chunks = cels if index else opening + cels
        data = b"".join(chunks)
        count = len(chunks)
        body += pack("<IHHH2xI", len(data) + 16, 0xF1FA, count, frame.milliseconds, count) + data

    height, width = pixels.shape[1:3]
    header = pack("<IHHHH", len(body) + 128, 0xA5E0, len(frames), width, height)
    # 32 bits a pixel, layer opacity in use, the old speed field, square pixels, a 16x16 grid.
    header += pack("<HIH12xHBB4xHH84x", 32, 1, 100, len(colours), 1, 1, 16, 16)
    return header + body
