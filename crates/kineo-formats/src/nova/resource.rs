//! What plug-ins and KDL files are both made of.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use encoding_rs::MACINTOSH;

use super::codec::Art;
use super::container::Stored;
use super::rules;
use crate::{Diagnostic, Place};

/// The four MacRoman bytes that give a resource's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Code(pub(super) [u8; 4]);

impl Code {
    pub(super) const SPIN: Self = Self(*b"sp\x95n");
    pub(super) const SHAN: Self = Self(*b"sh\x8An");
    pub(super) const RLED: Self = Self(*b"rl\x91D");
    pub(super) const RLE8: Self = Self(*b"rl\x918");
    pub(super) const RLEX: Self = Self(*b"rl\x91X");
    pub(super) const PICT: Self = Self(*b"PICT");
    pub(super) const BOOM: Self = Self(*b"b\x9A\x9Am");
    pub(super) const ROID: Self = Self(*b"r\x9Aid");
    pub(super) const SPOB: Self = Self(*b"sp\x9Ab");
    pub(super) const WEAP: Self = Self(*b"w\x91ap");

    /// The types of image, in the order in which the game looks for a sprite's.
    pub(super) const IMAGES: [Self; 4] = [Self::RLED, Self::RLE8, Self::RLEX, Self::PICT];

    /// The types that are sprites: each as it is spelt, and as it is typed in a sprite's id.
    const SPRITES: [(Self, &str, &str); 6] = [
        (Self::SPIN, "spïn", "spin"),
        (Self::SHAN, "shän", "shan"),
        (Self::RLED, "rlëD", "rleD"),
        (Self::RLE8, "rlë8", "rle8"),
        (Self::RLEX, "rlëX", "rleX"),
        (Self::PICT, "PICT", "PICT"),
    ];

    /// The code that is spelt `text`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (bytes, _, unmappable) = MACINTOSH.encode(text);
        bytes[..].try_into().ok().filter(|_| !unmappable).map(Self)
    }

    /// Whether `format` is that of an entry which was made from a resource.
    pub(super) fn is_format(format: &str) -> bool {
        Self::SPRITES.iter().any(|&(_, spelt, _)| spelt == format)
    }

    /// How a type of sprite is spelt, and how it is typed in an id.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        let known = Self::SPRITES.iter().find(|(code, ..)| *code == self);
        known.map_or(("resource", "resource"), |&(_, spelt, typed)| (spelt, typed))
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&from_mac_roman(&self.0))
    }
}

pub(super) fn from_mac_roman(bytes: &[u8]) -> String {
    MACINTOSH.decode_without_bom_handling(bytes).0.into_owned()
}

/// `text` in MacRoman, with `?` for each character that it lacks.
pub(super) fn to_mac_roman(text: &str) -> Vec<u8> {
    let byte = |character: char| match MACINTOSH.encode(character.encode_utf8(&mut [0; 4])) {
        (bytes, _, false) => bytes[0],
        _ => b'?',
    };
    text.chars().map(byte).collect()
}

/// Kestrel's attributes of a type, as keys and values. The one in use is `namespace`.
pub(super) type Attributes = Arc<[(String, String)]>;

/// What makes a resource the same one as another, which it then replaces.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub(super) code: Code,
    pub(super) id: i64,
    pub(super) attributes: Attributes,
}

impl Key {
    pub(super) fn new(code: Code, id: i64) -> Self {
        Self { code, id, attributes: Attributes::default() }
    }

    /// Its id on the command line, such as `spin-400`.
    pub(super) fn sprite_id(&self) -> String {
        format!("{}-{}", self.code.names().1, self.id)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.code, self.id)
    }
}

/// One resource.
#[derive(Clone)]
pub(super) struct Resource {
    pub(super) key: Key,
    pub(super) name: String,
    /// The Resource Manager's flags, which are kept for rewriting.
    pub(super) flags: u8,
    pub(super) data: Data,
    /// The plug-in that holds it, or the text that declares it.
    pub(super) origin: Place,
    /// The values in a text that gave its bytes, by offset.
    pub(super) values: BTreeMap<usize, Place>,
}

/// The bytes of a resource, or how to get them.
#[derive(Clone)]
pub(super) enum Data {
    Bytes(Vec<u8>),
    Stored(Stored),
    Art(Art),
    Broken(Diagnostic),
}

impl Resource {
    pub(super) const COMPRESSED: u8 = 0x01;

    pub(super) fn new(key: Key, name: String, data: Data, origin: Place) -> Self {
        Self { key, name, flags: 0, data, origin, values: BTreeMap::new() }
    }

    pub(super) fn place(&self) -> Place {
        match &self.origin {
            Place::File(path) => Place::Resource(path.clone(), self.key.to_string()),
            text => text.clone(),
        }
    }

    /// The place of the field that is called `name` and starts at `offset`.
    pub(super) fn field(&self, name: &str, offset: usize) -> Place {
        match (&self.origin, self.values.get(&offset)) {
            (Place::File(path), _) => {
                Place::Resource(path.clone(), format!("{}, {name}", self.key))
            }
            (_, Some(value)) => value.clone(),
            (declaration, None) => declaration.clone(),
        }
    }

    /// The number of its bytes, unless they have yet to be made.
    pub(super) fn length(&self) -> Option<u64> {
        match &self.data {
            Data::Bytes(bytes) => Some(bytes.len() as u64),
            Data::Stored(stored) => Some(stored.length),
            Data::Art(_) | Data::Broken(_) => None,
        }
    }

    /// Its first bytes, which are at hand and cover a whole record or the header of an image.
    pub(super) fn head(&self) -> Result<&[u8], Diagnostic> {
        if self.flags & Self::COMPRESSED != 0 {
            let message = format!("{} is compressed, which kineo cannot undo", self.key);
            let finding = rules::UNSUPPORTED.at(self.place(), message);
            return Err(finding.with_hint("save it again with a resource editor"));
        }
        match &self.data {
            Data::Bytes(bytes) => Ok(bytes),
            Data::Stored(stored) => Ok(&stored.head),
            Data::Art(art) => Ok(&art.header),
            Data::Broken(cause) => Err(cause.clone()),
        }
    }

    /// All of its bytes, as they are or would be stored.
    pub(super) fn bytes(&self) -> Result<Cow<'_, [u8]>, Diagnostic> {
        match &self.data {
            Data::Bytes(bytes) => Ok(bytes.into()),
            Data::Stored(stored) => stored.bytes(),
            Data::Art(art) => art.encode(self.key.code, &self.origin).map(Cow::Owned),
            Data::Broken(cause) => Err(cause.clone()),
        }
    }
}
