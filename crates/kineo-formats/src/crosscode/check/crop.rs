//! Tiles whose upper rows the game cuts off. This is the one rule that needs pixels.

use std::collections::{BTreeMap, HashMap};

use image::{GenericImageView, RgbaImage};
use kineo::{Rect, Vec3};

use crate::crosscode::reader::Reader;
use crate::crosscode::rules;
use crate::crosscode::shape::Shape;
use crate::crosscode::tree::Node;

impl<'a> Reader<'_, 'a> {
    /// Checks nodes, each with the size of what wears it, decoding each image at most once.
    pub(in crate::crosscode) fn check_crops<'n>(
        &mut self,
        nodes: impl Iterator<Item = (&'n Node<'a>, Vec3)>,
    ) where
        'a: 'n,
    {
        let mut by_image = BTreeMap::<_, Vec<_>>::new();
        for (node, wearer) in nodes.filter(|(node, _)| node.shape() == Shape::Cropped) {
            let rows = (node.sheet.tile.y - wearer.y - wearer.z) as u32;
            if rows > 0 {
                by_image.entry(node.sheet.image).or_default().push((node, rows));
            }
        }
        for (image, nodes) in by_image {
            // An image that cannot be had is reported by the rules for all formats.
            let Ok(pixels) = self.document.images.decode(image) else { continue };
            let mut known = HashMap::new();
            for (node, rows) in nodes {
                let mut tiles = node.directions.iter().flat_map(|direction| {
                    direction.frames.items().filter_map(|frame| direction.tile(frame))
                });
                let loses_pixels = |&tile: &f64| {
                    let cut = Rect { height: rows, ..node.sheet.rect(tile) };
                    *known.entry(cut).or_insert_with(|| is_visible(&pixels, cut))
                };
                if let Some(tile) = tiles.find(loses_pixels) {
                    self.report_crop(node, tile, rows);
                }
            }
        }
    }

    fn report_crop(&mut self, node: &Node<'a>, tile: f64, rows: u32) {
        let message = format!(
            "tile {tile} of `{}` is {rows} rows taller than its box, and `NO_EXPAND` cuts off what \
             is drawn there",
            node.shown_name()
        );
        let hint = "give it a `shapeType` such as `Y_FLAT` or `Z_EXPAND`";
        let blamed = node.settings.get("shapeType").or(node.settings.get("sheet"));
        self.findings.report(&rules::CROPPED_TILE, blamed, message, hint);
    }
}

fn is_visible(image: &RgbaImage, area: Rect) -> bool {
    let area = area.intersection(Rect::new(0, 0, image.width(), image.height()));
    !area.is_empty()
        && (image.view(area.x as u32, area.y as u32, area.width, area.height).pixels())
            .any(|(_, _, pixel)| pixel[3] > 0)
}
