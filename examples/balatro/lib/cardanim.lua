-- Only Cardanim's settings are here, which is all that kineo reads. To see the moth move in
-- the game, add the Cardanim module below this table and its macros to lib/macros.
local cardanim_cfg = {
  granularity = 1, -- one tick every 0.1 s
  macro_directory = "lib/macros",
  card_layers = {
    pos = {
      coords = function(card) return card.pos end,
      child = function(children) return children.center end,
    },
    soul_pos = {
      coords = function(card) return card.soul_pos end,
      child = function(children) return children.floating_sprite end,
    },
  },
}
