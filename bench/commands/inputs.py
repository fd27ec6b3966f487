"""An input in each format. Each maker fills a folder and returns the arguments that open it."""

import json
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import art

CELL, CARD = (64, 64), (71, 95)


@dataclass
class Bench:
    """Where an input is made."""

    kineo: Path
    folder: Path

    def write(self, name: str, text: str) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def sheets(self, names: list[str], count: int, size: art.Size, scale: int = 1) -> None:
        art.save_sheet(self.folder / names[0], count, size, scale)
        for name in names[1:]:
            shutil.copyfile(self.folder / names[0], self.folder / name)


@dataclass
class Input:
    title: str
    make: Callable[[Bench, int], str]
    usual: int
    unit: str
    # The sprite that single commands take from an input of many, which is also rendered whole.
    sprite: str | None = None


def kdl(bench: Bench, sprites: int) -> str:
    bench.sheets([f"s{n}.png" for n in range(sprites)], 32, CELL)
    pictures = (f'new (#{5000 + n}) {{ PNG = import "@spath/s{n}.png"; }};' for n in range(sprites))
    spins = (
        f"new (#{5000 + n}) {{ sprites = #{5000 + n}; size = 64 64; tiles = 8 4; }};"
        for n in range(sprites)
    )
    lines = ["declare Picture {", *pictures, "};", "declare SpriteAnimation {", *spins, "};"]
    bench.write("in.kdl", "\n".join(lines))
    return "in.kdl"


def plug_in(bench: Bench, sprites: int) -> str:
    command = ["convert", kdl(bench, sprites), "-o", "in.rez", "--id", "5000"]
    subprocess.run([bench.kineo, *command], cwd=bench.folder, check=True, capture_output=True)
    return "in.rez"


def crosscode_mod(bench: Bench, sprites: int) -> str:
    bench.sheets([f"assets/media/s{n}.png" for n in range(sprites)], 32, CELL)
    for n in range(sprites):
        clips = [
            {"name": f"a{a}", "time": 0.1, "repeat": True, "frames": list(range(8))}
            for a in range(12)
        ]
        sheet = {
            "DOCTYPE": "MULTI_DIR_ANIMATION",
            "sheet": {"src": f"media/s{n}.png", "width": 64, "height": 64},
            "shapeType": "Y_FLAT",
            "dirs": 4,
            "tileOffsets": [0, 8, 16, 24],
            "SUB": clips,
        }
        bench.write(f"assets/data/animations/s{n}.json", json.dumps(sheet, indent=2))
    return "."


def crosscode_parts(bench: Bench, parts: int) -> str:
    bench.sheets(["assets/media/boss.png"], 8, CELL)
    names = [f"a{a}" for a in range(12)]
    clips = [{"name": a, "time": 0.1, "repeat": True, "frames": list(range(8))} for a in names]
    sway = [value for frame in range(8) for value in (frame % 3, 0, frame % 2)]
    moves = {a: {f"p{n}": {"anim": a, "posFrames": sway} for n in range(parts)} for a in names}
    sheet = {
        "DOCTYPE": "MULTI_ENTITY_ANIMATION",
        "namedSheets": {"s": {"src": "media/boss.png", "width": 64, "height": 64}},
        "baseSize": {"x": 64, "y": 64, "z": 32},
        "parts": {
            f"p{n}": {
                "collType": "BLOCK",
                "size": {"x": 64, "y": 32, "z": 32},
                "pos": {"x": n % 10 * 24, "y": n // 10 * 24, "z": n % 3 * 8},
                "anims": {"sheet": "s", "shapeType": "Z_EXPAND", "SUB": clips},
            }
            for n in range(parts)
        },
        "anims": {
            a: {"time": 0.1, "frameCount": 8, "repeat": True, "partAnims": moves[a]} for a in names
        },
    }
    bench.write("assets/data/animations/boss.json", json.dumps(sheet, indent=2))
    return "assets/data/animations/boss.json"


def balatro(bench: Bench, cards: int) -> str:
    for scale in 1, 2:
        bench.sheets([f"assets/{scale}x/c{n}.png" for n in range(cards)], 16, CARD, scale)
    manifest = {"id": "B", "name": "B", "author": ["B"], "description": "B", "prefix": "b"}
    bench.write("manifest.json", json.dumps({**manifest, "main_file": "main.lua"}))
    jokers = (
        f"""SMODS.Atlas {{ key = "c{n}", path = "c{n}.png", px = 71, py = 95 }}
SMODS.Joker {{
  key = "c{n}", atlas = "c{n}", pos = {{ x = 0, y = 0 }}, soul_pos = {{ x = 0, y = 1 }},
  animation = {{ macro = {{
    type = "skim",
    pos = {{ include = {{ {{ x1 = 0, x2 = 7, y1 = 0, y2 = 0 }} }} }},
    soul_pos = {{ include = {{ {{ x1 = 0, x2 = 5, y1 = 1, y2 = 1 }} }} }},
  }} }},
  calculate = function(self, card, context)
    if context.joker_main then return {{ chips = {n} }} end
  end,
}}
"""
        for n in range(cards)
    )
    settings = Path(__file__).parents[2] / "examples/balatro/lib/cardanim.lua"
    bench.write("cardanim.lua", settings.read_text(encoding="utf-8"))
    bench.write("main.lua", 'SMODS.load_file("cardanim.lua")()\n' + "".join(jokers))
    return "."


def aseprite(bench: Bench, count: int) -> str:
    (bench.folder / "in.aseprite").write_bytes(art.aseprite(count, CELL, layers=3))
    return "in.aseprite"


def atlas(bench: Bench, count: int) -> str:
    bench.sheets(["in.png"], count, CELL)
    corners = (art.corner(n, CELL) for n in range(count))
    frames = [
        {"filename": f"in {n}", "frame": {"x": x, "y": y, "w": 64, "h": 64}, "duration": 100}
        for n, (x, y) in enumerate(corners)
    ]
    bench.write("in.json", json.dumps({"frames": frames, "meta": {"image": "in.png"}}, indent=2))
    return "in.json"


def gif(bench: Bench, count: int) -> str:
    first, *rest = art.frames(count, CELL)
    path = bench.folder / "in.gif"
    first.save(path, save_all=True, append_images=rest, duration=100, loop=0, disposal=2)
    return "in.gif"


def numbered(bench: Bench, count: int) -> str:
    for n, frame in enumerate(art.frames(count, CELL)):
        frame.save(bench.folder / f"run_{n}.png")
    return "."


def sheet(bench: Bench, count: int) -> str:
    bench.sheets(["in.png"], count, CELL)
    return "in.png --size 64x64"


def kineo_toml(bench: Bench, parts: int) -> str:
    bench.sheets(["in.png"], 8, CELL)
    lines = ["version = 1", '[sheets.s]\nimage = "in.png"\nsize = [64, 64]']
    for n in range(parts):
        lines += [f"[parts.p{n}]", f"position = [{n % 10 * 24}, {n // 10 * 24}, {n % 3 * 8}]"]
        lines += ['size = [64, 32, 32]\ndepth = "box"\nframes = [0, 1, 2, 3, 4, 5, 6, 7]']
    for a in range(12):
        lines += [f"[animations.a{a}]", "length = 8"]
        lines += [f"parts.p{n}.keys = [{{ frame = 4, offset = [0, 0, 6] }}]" for n in range(parts)]
    bench.write("in.kineo.toml", "\n".join(lines))
    return "in.kineo.toml"


INPUTS = [
    Input("Nova plug-in", plug_in, 10, "sprites", sprite="spin-5000"),
    Input("KDL", kdl, 10, "sprites", sprite="spin-5000"),
    Input("CrossCode mod", crosscode_mod, 10, "sheets", sprite="s0"),
    Input("CrossCode sheet", crosscode_parts, 10, "parts"),
    Input("Balatro mod", balatro, 10, "layered cards", sprite="j_b_c0"),
    Input("Aseprite", aseprite, 48, "frames"),
    Input("Atlas", atlas, 48, "frames"),
    Input("GIF", gif, 48, "frames"),
    Input("Numbered frames", numbered, 48, "frames"),
    Input("Plain sheet", sheet, 48, "frames"),
    Input("kineo.toml", kineo_toml, 10, "parts"),
]
