assert(SMODS.load_file("lib/cardanim.lua"))()

-- Two layers, played by Cardanim. The sky loops in 1.2 s and the wings in 0.8 s, so the whole
-- card repeats every 2.4 s.
SMODS.Atlas { key = "moth", path = "moth.png", px = 71, py = 95 }

SMODS.Joker {
  key = "moth",
  loc_txt = { name = "Luna Moth", text = { "{X:mult,C:white}X2{} Mult" } },
  rarity = 3,
  cost = 8,
  atlas = "moth",
  pos = { x = 0, y = 0 },
  soul_pos = { x = 0, y = 1 },
  animation = {
    macro = {
      type = "skim",
      pos = {
        include = { { x1 = 0, x2 = 3, y1 = 0, y2 = 0 } },
        timing = { 3 }, -- in tenths of a second
        is_periodic = true,
      },
      soul_pos = {
        include = { { x1 = 0, x2 = 3, y1 = 1, y2 = 2 } },
        exclude = { { x = 3, y = 2 } }, -- the sheet's last cell is empty
        timing = { [1] = 2 }, -- glide for a moment with the wings spread
      },
    },
  },
  calculate = function(self, card, context)
    if context.joker_main then return { xmult = 2 } end
  end,
}

-- One layer, played by Steamodded itself: the atlas says how many cells of the row to show.
SMODS.Atlas {
  key = "jelly",
  path = "jelly.png",
  px = 71,
  py = 95,
  atlas_table = "ANIMATION_ATLAS",
  frames = 12,
  fps = 10,
}

SMODS.Joker {
  key = "jelly",
  loc_txt = { name = "Jellyfish", text = { "{C:chips}+40{} Chips" } },
  rarity = 1,
  cost = 4,
  atlas = "jelly",
  pos = { x = 0, y = 0 },
  calculate = function(self, card, context)
    if context.joker_main then return { chips = 40 } end
  end,
}
