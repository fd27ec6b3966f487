//! Reading binary data without ever leaving it.

use crate::{Diagnostic, Place, Rule};

/// Why binary data cannot be read.
#[derive(Debug)]
pub(super) enum Fault {
    /// It breaks its format at this offset.
    Damaged(u64, String),
    /// Something that is already put into words, such as a limit. It has no place yet.
    Refused(Diagnostic),
}

impl Fault {
    /// The finding about `place`. Damage is reported under `rule`, as that of `subject`.
    pub(super) fn report(self, rule: &'static Rule, subject: &str, place: Place) -> Diagnostic {
        match self {
            Self::Damaged(offset, problem) => {
                rule.at(place, format!("{subject} is damaged at byte {offset}: {problem}"))
            }
            Self::Refused(diagnostic) => diagnostic.with_place(place),
        }
    }

    /// The same fault, saying in which part of the data it lies.
    pub(super) fn within(self, part: std::fmt::Arguments<'_>) -> Self {
        match self {
            Self::Damaged(offset, problem) => {
                Self::Damaged(offset, format!("in {part}, {problem}"))
            }
            refused => refused,
        }
    }
}

impl From<Diagnostic> for Fault {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

/// A position in some bytes. Each read names its field, for the message if the bytes run out.
/// Numbers are big-endian unless the method says otherwise.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    bytes: &'a [u8],
    position: usize,
    /// Where `bytes` lie in their file or resource.
    base: u64,
}

macro_rules! numbers {
    ($($name:ident: $type:ident::$convert:ident,)+) => {$(
        pub(super) fn $name(&mut self, field: &str) -> Result<$type, Fault> {
            self.array(field).map($type::$convert)
        }
    )+};
}

impl<'a> Cursor<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        Self::based(bytes, 0)
    }

    /// A cursor on bytes that were taken from offset `base` of something larger.
    pub(super) fn based(bytes: &'a [u8], base: u64) -> Self {
        Self { bytes, position: 0, base }
    }

    /// A cursor that is `distance` bytes further on. Past the end, every read fails.
    pub(super) fn ahead(self, distance: impl TryInto<usize>) -> Self {
        let distance = distance.try_into().unwrap_or(usize::MAX);
        Self { position: self.position.saturating_add(distance), ..self }
    }

    pub(super) fn offset(&self) -> u64 {
        self.base.saturating_add(self.position as u64)
    }

    pub(super) fn rest(&self) -> &'a [u8] {
        self.bytes.get(self.position..).unwrap_or_default()
    }

    /// A fault at this position.
    pub(super) fn fault(&self, problem: impl Into<String>) -> Fault {
        Fault::Damaged(self.offset(), problem.into())
    }

    #[inline]
    pub(super) fn take(&mut self, count: usize, field: &str) -> Result<&'a [u8], Fault> {
        let taken = self.rest().get(..count).ok_or_else(|| self.ran_out(field))?;
        self.position += count;
        Ok(taken)
    }

    /// Takes `count` bytes, and gives a cursor that cannot leave them.
    pub(super) fn section(&mut self, count: usize, field: &str) -> Result<Self, Fault> {
        let base = self.offset();
        Ok(Self::based(self.take(count, field)?, base))
    }

    #[inline]
    pub(super) fn array<const N: usize>(&mut self, field: &str) -> Result<[u8; N], Fault> {
        let taken = *self.rest().first_chunk().ok_or_else(|| self.ran_out(field))?;
        self.position += N;
        Ok(taken)
    }

    /// The bytes before the next zero, which is passed too.
    pub(super) fn until_zero(&mut self, field: &str) -> Result<&'a [u8], Fault> {
        let length = self.rest().iter().take_while(|&&byte| byte != 0).count();
        Ok(&self.take(length + 1, field)?[..length])
    }

    /// A length byte and that many bytes.
    pub(super) fn counted(&mut self, field: &str) -> Result<&'a [u8], Fault> {
        let length = self.u8(field)?;
        self.take(length.into(), field)
    }

    numbers! {
        u8: u8::from_be_bytes,
        u16: u16::from_be_bytes,
        i16: i16::from_be_bytes,
        u32: u32::from_be_bytes,
        u64: u64::from_be_bytes,
        u16_le: u16::from_le_bytes,
        u32_le: u32::from_le_bytes,
    }

    #[cold]
    fn ran_out(&self, field: &str) -> Fault {
        self.fault(format!("the data ends before the {field}"))
    }
}

/// Appends numbers to a `Vec<u8>`, big-endian and each as wide as its type.
macro_rules! put {
    ($out:expr, $($number:expr),+ $(,)?) => {{
        $($out.extend_from_slice(&$number.to_be_bytes());)+
    }};
}
pub(super) use put;
