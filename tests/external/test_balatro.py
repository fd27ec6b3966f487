"""Balatro: the corpus of mods, and generated mods under LuaJIT."""

import json
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

from PIL import Image
from support import PROJECT, SHARED, kineo, kineo_json

CORPUS = SHARED / "corpus" / "balatro"

# Loads the mod in the current folder, and prints what it registers as one line of JSON each.
STUBS = r"""
local function json(value)
  if type(value) == "string" then
    local escape = function(c) return ("\\u%04x"):format(c:byte()) end
    return '"' .. value:gsub('[%c"\\]', escape) .. '"'
  elseif type(value) ~= "table" then
    return tostring(value)
  end
  local members = {}
  for key, item in pairs(value) do
    members[#members + 1] = json(tostring(key)) .. ":" .. json(item)
  end
  return "{" .. table.concat(members, ",") .. "}"
end
local function register(object) print(json(object)) end
SMODS = { load_file = loadfile, Atlas = register, Joker = register }
dofile("main.lua")
"""


def registered(mod: Path) -> list[Any]:
    command = ["luajit", "-e", STUBS]
    done = subprocess.run(command, cwd=mod, capture_output=True, check=True, timeout=60)
    return [json.loads(line) for line in done.stdout.splitlines()]


class Balatro(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_each_mod_lists_its_animated_cards_and_has_no_errors(self) -> None:
        expected = json.loads((CORPUS / "expected.json").read_text())
        for name in ["lantern", "orchard", "tidepool"]:
            archive = shutil.make_archive(str(self.scratch / name), "zip", CORPUS, name)
            keys = [card["key"] for card in expected if card["mod"] == name]
            for mod in [CORPUS / name, archive]:
                with self.subTest(mod=mod):
                    sprites = kineo_json("info", mod)["sprites"]
                    self.assertCountEqual([sprite["id"] for sprite in sprites], keys)
                    kineo("check", mod)

    def test_each_state_plays_what_steamodded_plays(self) -> None:
        cards = json.loads((CORPUS / "expected.json").read_text())
        (card,) = [card for card in cards if "states" in card]
        for state, expected in card["states"].items():
            output = kineo_json("frames", CORPUS / card["mod"], "-s", card["key"], "-a", state)
            frames = output["layers"][0]["frames"]
            cells = [[f["source"][0] / 71, f["source"][1] / 95, f["duration"]] for f in frames]
            self.assertEqual(cells, expected)

    def test_luajit_loads_every_written_mod_and_its_sheets_fit(self) -> None:
        examples = PROJECT / "examples"
        inputs = [examples / "art/campfire.aseprite", examples / "balatro", CORPUS / "tidepool"]
        for target in ["balatro", "cardanim"]:
            for source in inputs:
                with self.subTest(target=target, source=source):
                    mod = self.scratch / f"{target} {source.stem}"
                    kineo("convert", source, "--to", target, "-o", mod)
                    kineo("check", mod, "--deny-warnings")
                    objects = registered(mod)
                    self.assertEqual(len(objects), 2 * len(kineo_json("info", mod)["sprites"]))
                    for atlas, joker in zip(objects[::2], objects[1::2], strict=True):
                        self.assertEqual(joker["atlas"], atlas["key"])
                        self.assert_scales_agree(mod / "assets", atlas)

    def assert_scales_agree(self, assets: Path, atlas: Any) -> None:
        with (
            Image.open(assets / "1x" / atlas["path"]) as small,
            Image.open(assets / "2x" / atlas["path"]) as large,
        ):
            self.assertEqual((small.width % atlas["px"], small.height % atlas["py"]), (0, 0))
            doubled = small.resize((small.width * 2, small.height * 2), Image.Resampling.NEAREST)
            self.assertEqual(large.tobytes(), doubled.tobytes())

    def test_an_awkward_name_reaches_lua_as_it_is(self) -> None:
        name = 'it\'s "蛾" \\ ]] --\n1'
        sheet = shutil.copy(PROJECT / "examples/art/coin.png", self.scratch / f"{name}.png")
        kineo("convert", sheet, "--size", "16x16", "--to", "balatro", "-o", self.scratch / "mod")
        self.assertEqual(registered(self.scratch / "mod")[1]["loc_txt"]["name"], name)
