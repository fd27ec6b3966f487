//! Painting one pixel over another, in whole numbers and with straight alpha.

/// `a * b / 255`, rounded to the nearest.
pub(crate) fn scale(a: impl Into<i32>, b: impl Into<i32>) -> i32 {
    let product = a.into() * b.into() + 128;
    ((product >> 8) + product) >> 8
}

/// `source`, faded to `opacity`, over `backdrop`. It rounds exactly as Aseprite does.
#[inline]
pub(crate) fn over(backdrop: [u8; 4], source: [u8; 4], opacity: u8) -> [u8; 4] {
    let (under, cover) = (i32::from(backdrop[3]), scale(source[3], opacity));
    if under == 0 || cover == 255 {
        return [source[0], source[1], source[2], cover as u8];
    }
    if cover == 0 {
        return backdrop;
    }
    let alpha = cover + under - scale(under, cover);
    let channel = |at: usize| {
        let (from, to) = (i32::from(backdrop[at]), i32::from(source[at]));
        (from + (to - from) * cover / alpha) as u8
    };
    [channel(0), channel(1), channel(2), alpha as u8]
}
