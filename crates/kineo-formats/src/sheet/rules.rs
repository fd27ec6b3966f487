//! The findings that concern plain sheets.

crate::diagnostic::rules! {
    /// A still image does not say how it is cut, so all of it is shown as one frame.
    /// Give the size of a cell with `--size WxH`, or the columns and rows with `--tiles CxR`.
    pub(super) NO_GRID = Warning "no-grid";

    /// The cells do not fill the sheet, and the pixels beyond the last whole cell are never shown.
    /// Usually the size is wrong, or the sheet has a margin or gaps that were not given with
    /// `--margin` and `--spacing`.
    pub(super) UNEVEN_GRID = Warning "uneven-grid";
}
