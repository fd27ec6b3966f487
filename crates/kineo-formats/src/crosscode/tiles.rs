//! Tile sheets: an image, and a grid on it whose tiles are counted row by row.

use kineo::{Grid, ImageId, Rect, Vec2};

use super::assets::Sought;
use super::reader::Reader;
use super::rules;
use super::value::Json;
use crate::{Place, Severity};

#[derive(Clone, Copy, Debug)]
pub(super) struct TileSheet<'a> {
    pub(super) definition: Json<'a>,
    pub(super) image: ImageId,
    /// The whole image, if it can be had.
    pub(super) bounds: Option<Rect>,
    /// The size of a tile.
    pub(super) tile: Vec2,
    /// `offX` and `offY`.
    corner: [Json<'a>; 2],
    /// The width of a row in pixels, which need not be a whole number of tiles.
    pub(super) span: f64,
}

impl TileSheet<'_> {
    /// The pixels of the tile with this number.
    pub(super) fn rect(&self, number: f64) -> Rect {
        let along = number * self.tile.x;
        let x = self.corner[0].plus_number(along % self.span);
        let y = self.corner[1].plus_number((along / self.span).floor() * self.tile.y);
        Rect::new(x as i32, y as i32, self.tile.x as u32, self.tile.y as u32)
    }

    /// Whether the tile with this number reaches beyond the image.
    pub(super) fn lacks(&self, number: f64) -> bool {
        let rect = self.rect(number);
        self.bounds.is_some_and(|bounds| bounds.intersection(rect) != rect)
    }

    pub(super) fn grid(&self) -> Grid {
        Grid { first: self.rect(0.0), spacing: 0 }
    }
}

impl<'a> Reader<'_, 'a> {
    /// The tile sheet that the `sheet` of the node called `name` names or defines.
    pub(super) fn sheet_of(&mut self, name: Json<'a>, sheet: Json<'a>) -> Option<TileSheet<'a>> {
        if sheet.is_object() {
            return self.tile_sheet(sheet);
        }
        let (all, by_name) = &self.named_sheets;
        let Some(written) = sheet.name() else {
            let name_text = name.name().unwrap_or_default();
            let message = format!("`{name_text}` has no `sheet`, so the game leaves it out");
            let hint = "add `sheet` to this node or to one above it";
            self.findings.report(&rules::UNKNOWN_TILE_SHEET, name, message, hint);
            return None;
        };
        if let Some(&definition) = by_name.get(written) {
            return self.tile_sheet(definition);
        }
        let message = format!(
            "`namedSheets` has no `{written}`, so the game leaves out the layers that use it"
        );
        let finding = rules::UNKNOWN_TILE_SHEET.at(self.findings.place(sheet), message);
        self.findings.unknown(finding, written, all.written_members().map(Json::key));
        None
    }

    /// The tile sheet that `definition` defines, which is read only once.
    pub(super) fn tile_sheet(&mut self, definition: Json<'a>) -> Option<TileSheet<'a>> {
        let address = std::ptr::from_ref(definition.value()?).addr();
        if !self.sheets.contains_key(&address) {
            let sheet = self.read_tile_sheet(definition);
            self.sheets.insert(address, sheet);
        }
        self.sheets[&address]
    }

    fn read_tile_sheet(&mut self, definition: Json<'a>) -> Option<TileSheet<'a>> {
        let [width, height] = ["width", "height"].map(|key| {
            let length = definition.get(key).number().filter(|&length| length >= 1.0);
            if length.is_none() {
                let message =
                    format!("this tile sheet has no `{key}` above 0, so nothing is drawn");
                let hint = format!("give the {key} of one tile, in pixels");
                let blamed = definition.get(key).or(definition);
                self.findings.report(&rules::INVALID_TILE_SHEET, blamed, message, hint);
            }
            length
        });
        let image = self.image(definition)?;
        let (tile, size) = (Vec2::new(width?, height?), self.document.images.size(image));
        let corner = ["offX", "offY"].map(|key| definition.get(key));
        let span = match (definition.get("xCount").or_zero() * tile.x, &size) {
            (span, _) if span > 0.0 => span,
            (_, Ok((width, _))) => (f64::from(*width) - corner[0].or_zero()).max(1.0),
            (_, Err(_)) => {
                let message = "without its image or `xCount`, these tiles are taken for one row";
                self.findings
                    .add(crate::rules::REMARK.at(self.findings.place(definition), message));
                f64::INFINITY
            }
        };
        let bounds = size.ok().map(|(width, height)| Rect::new(0, 0, width, height));
        Some(TileSheet { definition, image, bounds, tile, corner, span })
    }

    fn image(&mut self, definition: Json<'a>) -> Option<ImageId> {
        let written = definition.get("src");
        let Some(src) = written.text().filter(|src| !src.trim().is_empty()) else {
            let message = "this tile sheet has no `src`, so the game fails to load it";
            let hint = "give the path of its image, from the `assets` folder";
            self.findings.report(&rules::INVALID_TILE_SHEET, written.or(definition), message, hint);
            return None;
        };
        if !self.images.contains_key(src) {
            let image = self.find_image(src, self.findings.place(written));
            self.images.insert(src, image);
        }
        Some(self.images[src])
    }

    fn find_image(&mut self, src: &str, place: Place) -> ImageId {
        let sought = self.assets.find(self.home, src.trim(), place);
        let stand_in = self.options.image.as_ref().map(|path| self.document.input.elsewhere(path));
        match (sought, stand_in) {
            (Sought::Miscased(file, problem), _) => {
                self.findings.add(problem);
                self.document.images.add_file(src, file)
            }
            (Sought::Found(file), _) | (_, Some(file)) => self.document.images.add_file(src, file),
            (Sought::Absent(problem), None) => {
                // The game loads the image of every tile sheet, whether or not a layer uses it.
                if self.options.check && problem.severity == Severity::Error {
                    self.findings.add(problem.clone());
                }
                self.document.images.add(src, problem)
            }
        }
    }
}
