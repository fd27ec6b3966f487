//! Cutting a still image into frames.

use kineo::{Area, Cell, Grid, ImageId, Picture, Rect, Skim, Time};

use super::{guess, rules, survey};
use crate::check::cell_outside;
use crate::document::invalid;
use crate::images::Pixels;
use crate::reel::{Reel, ReelFrame};
use crate::{Cut, Diagnostic, Document, Entry, Location, Options, Place, Severity, limits};

/// The sprite that `options` cut from `pixels`, which are those of `file`.
pub(super) fn entry(
    file: &Location,
    pixels: impl Pixels + 'static,
    options: &Options,
    document: &mut Document,
) -> Result<Entry, Diagnostic> {
    let (cut, (width, height)) = (&options.cut, pixels.size()?);
    let grid = grid(cut, width, height);
    let sheet = Sheet { file, grid, bounds: Rect::new(0, 0, width, height) };
    let mut cells = sheet.cells(cut)?;

    let whole_sheet = cut.tiles.is_none() && cut.skim.include.is_empty();
    let may_end_empty = whole_sheet && cells.len() > 1;
    // Only in a forward skim are the last cells of the sheet also the last frames.
    let direction = cut.skim.direction;
    let forward = !direction.groups_backward && !direction.cells_backward;
    let drop_blank_tail = may_end_empty && forward && options.keep_empty_cells;
    if may_end_empty && !drop_blank_tail {
        let order =
            |cell: Cell| if direction.columns { (cell.x, cell.y) } else { (cell.y, cell.x) };
        let filled = survey::filled_cells(&pixels, grid, &cells)?;
        let last = filled.into_iter().map(order).max().unwrap_or(order(cells[0]));
        cells.retain(|&cell| order(cell) <= last);
    }

    let warning = match (cut.size, cut.tiles) {
        (None, None) => Some(sheet.no_grid(&pixels)?),
        (Some(_), Some(_)) => None,
        _ => sheet.uneven().filter(|_| cut.skim.include.is_empty()),
    };
    let image = document.images.add(file.name(), pixels);
    let each = options.frame_time.unwrap_or(Options::DEFAULT_FRAME_TIME);
    let frame = |(&cell, hold): (&Cell, f64)| {
        let duration = Time::from_ticks((each.ticks() as f64 * hold).round() as u64);
        ReelFrame::whole(Picture::new(image, grid.rect(cell)), duration)
    };
    let reel = Reel {
        place: file.into(),
        frames: cells.iter().zip(cut.skim.timing.expand(cells.len())).map(frame).collect(),
        grid: Some(grid),
        unit: Some(each),
        diagnostics: warning.into_iter().collect(),
        ..Reel::default()
    };
    let (columns, rows) = grid.tiles(width, height);
    let cell = grid.first;
    let facts =
        vec![("grid", format!("{columns} x {rows} cells of {}x{}", cell.width, cell.height))];
    Ok(Entry { drop_blank_tail, facts, ..reel.entry(file.stem(), "sheet", document) })
}

fn grid(cut: &Cut, width: u32, height: u32) -> Grid {
    let (columns, rows) = cut.tiles.unwrap_or((1, 1));
    let axes = [(width, columns.max(1)), (height, rows.max(1))];
    let room = |(extent, count): (u32, u32), margins: u32| {
        let gaps = cut.spacing.saturating_mul(count - 1);
        extent.saturating_sub(gaps).saturating_sub(cut.margin.saturating_mul(margins))
    };
    // Most tools put the margin all round, but some only before the first cell.
    let all_round = axes.iter().all(|&axis| room(axis, 2) > 0 && room(axis, 2) % axis.1 == 0);
    let shares = axes.map(|axis| room(axis, if all_round { 2 } else { 1 }) / axis.1);
    let (width, height) = cut.size.unwrap_or(shares.into());
    let margin = cut.margin.try_into().unwrap_or(i32::MAX);
    Grid { first: Rect::new(margin, margin, width, height), spacing: cut.spacing }
}

/// An image with a grid over it.
struct Sheet<'a> {
    file: &'a Location,
    bounds: Rect,
    grid: Grid,
}

impl Sheet<'_> {
    /// The cells that `cut` chooses, in play order. There is at least one.
    fn cells(&self, cut: &Cut) -> Result<Vec<Cell>, Diagnostic> {
        let Rect { width, height, .. } = self.bounds;
        let refuse = |message: String| crate::rules::INVALID_VALUE.at(self.file, message);
        if self.grid.first.is_empty() {
            return Err(refuse(format!(
                "this grid leaves no pixels for the cells of a {width}x{height} sheet"
            )));
        }
        let (columns, rows) = cut.tiles.unwrap_or(self.grid.tiles(width, height));
        if columns == 0 || rows == 0 {
            return Err(self.outside(Cell::default()));
        }
        let mut skim: Skim = cut.skim.clone();
        if skim.include.is_empty() {
            let last = |count: u32| (count - 1).try_into().unwrap_or(i32::MAX);
            skim.include.push(Area::new(Cell::default(), Cell::new(last(columns), last(rows))));
        }
        let cells = skim.cells(limits::LAYER_FRAMES).map_err(|error| invalid(self.file, error))?;
        let off_sheet = |&&cell: &&Cell| self.grid.rect(cell).intersection(self.bounds).is_empty();
        match cells.iter().find(off_sheet) {
            Some(&cell) => Err(self.outside(cell)),
            None if cells.is_empty() => Err(refuse("--exclude leaves no cell to show".into())),
            None => Ok(cells),
        }
    }

    fn outside(&self, cell: Cell) -> Diagnostic {
        let picture = Picture::new(ImageId::default(), self.grid.rect(cell));
        cell_outside(
            &Place::from(self.file),
            &picture,
            &self.file.name(),
            self.bounds,
            Some(self.grid),
        )
        .with_severity(Severity::Error)
    }

    fn no_grid(&self, pixels: &dyn Pixels) -> Result<Diagnostic, Diagnostic> {
        let Rect { width, height, .. } = self.bounds;
        let hint = match guess::cell_size(&survey::ink(pixels)?) {
            Some((across, down)) => format!(
                "it looks like {} x {} cells; try --size {across}x{down}",
                width / across,
                height / down
            ),
            None => "if it is a sheet, cut it with --size WxH or --tiles CxR".into(),
        };
        let message = format!("no grid is given, so the whole {width}x{height} image is one frame");
        Ok(rules::NO_GRID.at(self.file, message).with_hint(hint))
    }

    /// A warning if more is left beyond the last cell than a margin or a gap explains.
    fn uneven(&self) -> Option<Diagnostic> {
        let Rect { width, height, .. } = self.bounds;
        let (columns, rows) = self.grid.tiles(width, height);
        let last = self.grid.rect(Cell::new(columns as i32 - 1, rows as i32 - 1));
        let explained = i64::from(self.grid.first.x) + i64::from(self.grid.spacing);
        let unused = [
            (self.bounds.right() - last.right(), "on the right"),
            (self.bounds.bottom() - last.bottom(), "at the bottom"),
        ];
        let unused = unused.iter().filter(|(pixels, _)| *pixels > explained);
        let unused: Vec<_> = unused.map(|(pixels, side)| format!("{pixels} px {side}")).collect();
        (!unused.is_empty()).then(|| {
            let message = format!(
                "cells of {}x{} leave {} of this {width}x{height} sheet unused",
                last.width,
                last.height,
                unused.join(" and ")
            );
            let hint = "check the size, and whether the sheet has a --margin or --spacing";
            rules::UNEVEN_GRID.at(self.file, message).with_hint(hint)
        })
    }
}
