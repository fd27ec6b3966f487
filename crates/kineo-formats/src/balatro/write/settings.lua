-- These are only Cardanim's settings. For the cards to move, add the rest of the module below
-- this table, and put its macros in lib/macros.
local cardanim_cfg = {
  granularity = GRANULARITY,
  macro_directory = "lib/macros",
  card_layers = {
    pos = {
      coords = function(card) return card.pos end,
      child = function(children) return children.center end,
    },
  },
}
