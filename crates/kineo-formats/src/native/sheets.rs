//! The `[sheets]` of a file, and finding their images.

use std::cell::Cell as Flag;
use std::collections::HashMap;

use kineo::{Area, Cell, Grid, ImageId, Rect, Vec2};

use super::node::{Node, undefined};
use super::rules;
use crate::rules::{INVALID_VALUE, MISSING_IMAGE};
use crate::{Diagnostic, Document, Images, Location, Options, Place};

pub(super) struct Sheets<'a> {
    list: Vec<Sheet<'a>>,
    by_name: HashMap<&'a str, usize>,
}

pub(super) struct Sheet<'a> {
    table: Node<'a>,
    pub(super) image: ImageId,
    pub(super) pivot: Option<Vec2>,
    size: Option<[i32; 2]>,
    margin: [i32; 2],
    spacing: u32,
    columns: Option<u32>,
    used: Flag<bool>,
}

impl<'a> Sheets<'a> {
    /// Adds the image of every sheet to `document`, whether or not it can be found.
    pub(super) fn read(
        root: Node<'a>,
        file: &Location,
        options: &Options,
        document: &mut Document,
        findings: &mut Vec<Diagnostic>,
    ) -> Self {
        let sheet = |table: Node<'a>| Sheet {
            table,
            image: add_image(
                table.get("image").unwrap_or(table),
                file,
                options,
                document,
                findings,
            ),
            pivot: table.get("pivot").map(Node::vec2),
            size: table.get("size").map(Node::pair),
            margin: table.get("margin").map(Node::pair).unwrap_or_default(),
            spacing: table.get("spacing").map_or(0, |spacing| spacing.whole() as u32),
            columns: table.get("columns").map(|columns| columns.whole() as u32),
            used: Flag::new(false),
        };
        let list: Vec<_> = root.members_of("sheets").map(sheet).collect();
        Self { by_name: list.iter().map(|sheet| sheet.table.key()).zip(0..).collect(), list }
    }

    /// The sheet that `name` names; without a name, the only one.
    pub(super) fn get(
        &self,
        name: Option<Node<'_>>,
        user: &Place,
    ) -> Result<&Sheet<'a>, Diagnostic> {
        let sheet = match (name, &self.list[..]) {
            (None, [only]) => only,
            (None, sheets) => {
                let message =
                    format!("no `sheet` is named here, and the file has {}", sheets.len());
                return Err(INVALID_VALUE.at(user, message));
            }
            (Some(name), sheets) => {
                let names = sheets.iter().map(|sheet| sheet.table.key());
                let index = self.by_name.get(name.text());
                &sheets[*index.ok_or_else(|| undefined(name, "sheet", name.text(), names))?]
            }
        };
        sheet.used.set(true);
        Ok(sheet)
    }

    pub(super) fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        self.list.iter().filter(|sheet| !sheet.used.get()).map(|Sheet { table, .. }| {
            rules::NEVER_SHOWN
                .at(table.key_place(), format!("no frame uses sheet `{}`", table.key()))
        })
    }
}

impl Sheet<'_> {
    /// How the sheet is cut. Like the methods below, it looks at the image only if the file does
    /// not say enough.
    pub(super) fn grid(&self, images: &Images) -> Result<Grid, Diagnostic> {
        let (width, height) = match self.size {
            Some([width, height]) => (width as u32, height as u32),
            None => images.size(self.image)?,
        };
        let [x, y] = self.margin;
        Ok(Grid { first: Rect::new(x, y, width, height), spacing: self.spacing })
    }

    /// The cell with this number in reading order.
    pub(super) fn numbered(&self, number: u32, images: &Images) -> Result<Cell, Diagnostic> {
        let columns = self.columns.map_or_else(|| self.tiles(images).map(|tiles| tiles.0), Ok)?;
        Ok(Cell::new((number % columns) as i32, (number / columns) as i32))
    }

    pub(super) fn everything(&self, images: &Images) -> Result<Area, Diagnostic> {
        let (columns, rows) = self.tiles(images)?;
        let last = Cell::new(self.columns.unwrap_or(columns) as i32 - 1, rows as i32 - 1);
        Ok(Area::new(Cell::default(), last))
    }

    /// At least one column and one row, so that cells too large for the image are reported as such.
    fn tiles(&self, images: &Images) -> Result<(u32, u32), Diagnostic> {
        let (width, height) = images.size(self.image)?;
        let (columns, rows) = self.grid(images)?.tiles(width, height);
        Ok((columns.max(1), rows.max(1)))
    }
}

/// Looks beside `file`, then in the folders of `--with`, then takes `--image`. A stranger's path
/// may lead upwards only within what the user opened.
fn add_image(
    path: Node<'_>,
    file: &Location,
    options: &Options,
    document: &mut Document,
    findings: &mut Vec<Diagnostic>,
) -> ImageId {
    let name = path.text().replace('\\', "/");
    let folder = file.parent().unwrap_or_else(|| file.clone());
    let root = if document.input.is_folder() { &document.input } else { &folder };
    let from_root = format!("./{}/{name}", folder.relative_to(root));
    let beside = root.find(&from_root).filter(Location::is_file);
    if let Some(found) = &beside
        && options.check
        && root.inside(&from_root).is_some_and(|exact| exact.path() != found.path())
    {
        let message = format!("`{name}` differs from the file's name in letter case");
        let hint = format!("the file is `{}`", found.relative_to(root));
        findings.push(rules::IMAGE_CASE.at(path, message).with_hint(hint));
    }
    let with = |with| file.elsewhere(with).find(name.trim_start_matches("../"));
    let found = beside
        .or_else(|| options.with.iter().filter_map(|path| with(path)).find(Location::is_file))
        .or_else(|| options.image.as_ref().map(|image| file.elsewhere(image)));
    if let Some(found) = found {
        return document.images.add_file(&name, found);
    }
    let missing = MISSING_IMAGE.at(path, format!("cannot find the image `{name}`"));
    let missing = match root.inside(&from_root) {
        Some(_) => missing
            .with_hint("the path starts from the folder of this file")
            .suggesting(&name, folder.children().iter().map(Location::name)),
        None => missing.with_hint("open a folder that holds both files, or add it with --with"),
    };
    document.images.add(name, missing)
}
