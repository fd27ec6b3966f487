//! The files of the page, which are part of the binary.

use super::server::Reply;

macro_rules! embedded {
    ($($name:literal)+) => {
        &[$(($name, include_str!(concat!("../../../page/", $name)))),+]
    };
}

const FILES: &[(&str, &str)] = embedded![
    "index.html" "icon.svg" "theme.css" "controls.css" "layout.css" "panels.css"
    "address.js" "api.js" "camera.js" "dial.js" "dom.js" "download.js" "findings.js" "gallery.js"
    "grid.js" "header.js" "keys.js" "main.js" "overlays.js" "reel.js" "session.js" "sheet.js" "sidebar.js"
    "skim.js" "stage.js" "state.js" "theme.js" "timeline.js" "transport.js"
];

pub(super) fn file(path: &str) -> Option<Reply> {
    let wanted = if path.is_empty() { "index.html" } else { path };
    let (name, text) = FILES.iter().find(|(name, _)| *name == wanted)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Some(Reply::new(kind, *text))
}
