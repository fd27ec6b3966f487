//! The name of the output, with its placeholders.

use kineo_formats::file_name;
use kineo_render::Format;

/// Something of which a placeholder renders every one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placeholder {
    Sprite,
    Animation,
    Facing,
    Frame,
}

const PLACEHOLDERS: [(&str, Placeholder); 4] = [
    ("{sprite}", Placeholder::Sprite),
    ("{animation}", Placeholder::Animation),
    ("{facing}", Placeholder::Facing),
    ("{frame}", Placeholder::Frame),
];

#[derive(Clone, Debug)]
enum Piece {
    Text(String),
    Open(Placeholder),
}

/// A path in which some placeholders are still open.
#[derive(Clone, Debug)]
pub(super) struct Pattern {
    /// The path without its extension.
    pieces: Vec<Piece>,
    extension: String,
    pub(super) format: Format,
}

impl Pattern {
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (mut rest, extension) = text.rsplit_once('.').unwrap_or((text, ""));
        let format = match extension.to_lowercase().as_str() {
            "gif" => Format::Gif,
            "png" | "apng" => Format::Apng,
            "webp" => Format::WebP,
            _ => return Err("the name must end in .gif, .webp, .apng or .png".to_owned()),
        };
        let mut pieces = Vec::new();
        while let Some((before, after)) = rest.find('{').map(|at| rest.split_at(at)) {
            let word = after.split_inclusive('}').next().unwrap_or(after);
            pieces.push(Piece::Text(before.to_owned()));
            match PLACEHOLDERS.iter().find(|(name, _)| *name == word) {
                Some(&(_, placeholder)) => pieces.push(Piece::Open(placeholder)),
                None if looks_like_placeholder(word) => {
                    return Err(format!(
                        "{word} is not one of {}",
                        PLACEHOLDERS.map(|(name, _)| name).join(", ")
                    ));
                }
                None => {
                    pieces.push(Piece::Text("{".to_owned()));
                    rest = &after[1..];
                    continue;
                }
            }
            rest = &after[word.len()..];
        }
        pieces.push(Piece::Text(rest.to_owned()));
        Ok(Self { pieces, extension: extension.to_owned(), format })
    }

    pub(super) fn has(&self, placeholder: Placeholder) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Open(open) if *open == placeholder))
    }

    /// The pattern with `name`, made safe, in place of `placeholder`.
    pub(super) fn fill(&self, placeholder: Placeholder, name: &str) -> Self {
        let mut filled = self.clone();
        for piece in &mut filled.pieces {
            if matches!(piece, Piece::Open(open) if *open == placeholder) {
                *piece = Piece::Text(file_name(name));
            }
        }
        filled
    }

    /// The path so far, without its extension.
    pub(super) fn stem(&self) -> String {
        let texts =
            self.pieces.iter().map(|piece| if let Piece::Text(text) = piece { text } else { "" });
        texts.collect()
    }

    pub(super) fn extension(&self) -> &str {
        &self.extension
    }
}

fn looks_like_placeholder(word: &str) -> bool {
    let inner = word.strip_prefix('{').and_then(|word| word.strip_suffix('}'));
    inner.is_some_and(|inner| inner.chars().all(|c| c.is_ascii_alphabetic()))
}
