//! Packing codes into bytes, lowest bit first, as both GIF and WebP do.

#[derive(Default)]
pub(super) struct Bits {
    /// Longer than what has been written.
    bytes: Vec<u8>,
    whole_bytes: usize,
    pending: u64,
    count: u32,
}

impl Bits {
    /// Adds `value`, which fits in `count` bits, of which there are at most 32.
    #[inline(always)]
    pub(super) fn put(&mut self, value: u32, count: u32) {
        if self.bytes.len() < self.whole_bytes + 8 {
            self.bytes = grown(std::mem::take(&mut self.bytes));
        }
        self.pending |= u64::from(value) << self.count;
        self.count += count;
        // Storing every time costs less than a branch that cannot be predicted.
        self.bytes[self.whole_bytes..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.whole_bytes += self.count as usize / 8;
        self.pending >>= self.count & !7;
        self.count %= 8;
    }

    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        self.bytes.truncate(self.whole_bytes + usize::from(self.count > 0));
        self.bytes
    }
}

#[cold]
fn grown(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len() + 4096, 0);
    bytes
}

/// How many bytes `a` and `b` have in common at their starts.
#[inline(always)]
pub(super) fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    let mut length = 0;
    for (a, b) in a.as_chunks().0.iter().zip(b.as_chunks().0) {
        let difference = u64::from_le_bytes(*a) ^ u64::from_le_bytes(*b);
        if difference != 0 {
            return length + difference.trailing_zeros() as usize / 8;
        }
        length += 8;
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(a, b)| a == b).count()
}
