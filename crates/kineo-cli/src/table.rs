//! Aligned text for people.

use std::fmt;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use crate::report::printable;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();

/// Indented columns under a heading. A column with nothing in it is left out.
pub(crate) struct Table<const N: usize> {
    heading: [&'static str; N],
    rows: Vec<[String; N]>,
}

impl<const N: usize> Table<N> {
    pub(crate) fn new(
        heading: [&'static str; N],
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Self {
        let rows = rows.into_iter().map(|row| row.map(|text| printable(&text))).collect();
        Self { heading, rows }
    }
}

impl<const N: usize> fmt::Display for Table<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let columns: Vec<_> = (0..N)
            .filter_map(|column| Some((column, widest(column).filter(|&width| width > 0)?)))
            .map(|(column, width)| (column, width.max(self.heading[column].width())))
            .collect();
        let line = |cells: [&str; N]| {
            let padded = columns.iter().flat_map(|&(column, width)| {
                [
                    "  ".to_owned(),
                    cells[column].to_owned(),
                    " ".repeat(width - cells[column].width()),
                ]
            });
            padded.collect::<String>().trim_end().to_owned()
        };
        if !columns.is_empty() {
            writeln!(f, "{DIM}{}{DIM:#}", line(self.heading))?;
        }
        self.rows
            .iter()
            .try_for_each(|row| writeln!(f, "{}", line(row.each_ref().map(String::as_str))))
    }
}

/// A number to at most three places.
pub(crate) fn number(value: f64) -> String {
    ((value * 1e3).round() / 1e3 + 0.0).to_string() // The sum turns -0 into 0.
}

/// Numbers with `separator` between them.
pub(crate) fn numbers<const N: usize>(values: impl Into<[f64; N]>, separator: &str) -> String {
    values.into().map(number).join(separator)
}

pub(crate) fn rect(rect: kineo::Rect) -> String {
    format!("{}x{} at {},{}", rect.width, rect.height, rect.x, rect.y)
}

pub(crate) fn repeat(repeat: kineo::Repeat) -> String {
    match repeat {
        kineo::Repeat::Once => "once".to_owned(),
        kineo::Repeat::From(0) => "in a loop".to_owned(),
        kineo::Repeat::From(frame) => format!("in a loop from frame {frame}"),
    }
}
