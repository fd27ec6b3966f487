//! The prefix codes of VP8L.

use crate::encode::bits::Bits;

/// The order in which the lengths of the code for code lengths are stored.
const LENGTH_ORDER: [usize; 19] =
    [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The bits of each symbol, ready to write, and how many there are.
pub(super) struct Code(Vec<(u16, u8)>);

impl Code {
    /// Builds the best code for symbols with these `counts`, and writes its description.
    pub(super) fn write(counts: &[u32], bits: &mut Bits) -> Self {
        let lengths = lengths(counts, 15);
        let mut used = (0..).zip(&lengths).filter(|(_, length)| **length > 0);
        match (used.next().map_or(0, |(symbol, _)| symbol), used.next()) {
            // The short form, for one symbol of one bit or of eight.
            (only @ 0..2, None) => bits.put(0b001 | only << 3, 4),
            (only @ 2..256, None) => bits.put(0b101 | only << 3, 11),
            _ => describe(&lengths, bits),
        }
        Self::canonical(&lengths)
    }

    /// The bits of `symbol`, and how many there are.
    #[inline(always)]
    pub(super) fn of(&self, symbol: usize) -> (u32, u32) {
        let (code, length) = self.0[symbol];
        (code.into(), length.into())
    }

    #[inline(always)]
    pub(super) fn put(&self, symbol: usize, bits: &mut Bits) {
        let (code, length) = self.of(symbol);
        bits.put(code, length);
    }

    fn canonical(lengths: &[u8]) -> Self {
        let mut next = [0_u32; 17];
        let used = lengths.iter().filter(|&&length| length > 0);
        used.clone().for_each(|&length| next[usize::from(length) + 1] += 1);
        (1..16).for_each(|length| next[length + 1] = (next[length] + next[length + 1]) << 1);
        // The only symbol of a code takes no bits.
        let trivial = used.count() < 2;
        let assign = |&length: &u8| {
            if length == 0 || trivial {
                return (0, 0);
            }
            let code = &mut next[usize::from(length)];
            *code += 1;
            (((*code - 1) as u16).reverse_bits() >> (16 - length), length)
        };
        Self(lengths.iter().map(assign).collect())
    }
}

/// Writes code lengths in the long form: with runs shortened, and in a prefix code of their own.
fn describe(code_lengths: &[u8], bits: &mut Bits) {
    // Each is a symbol, its extra bits and their number.
    let mut tokens = Vec::new();
    for run in code_lengths.chunk_by(|a, b| a == b) {
        let (length, mut left) = (usize::from(run[0]), run.len() as u32);
        while left > 0 {
            let repeats = left < run.len() as u32;
            let (symbol, least, extra) = match (length, left) {
                (0, 11..) => (18, 11, 7),
                (0, 3..) => (17, 3, 3),
                (1.., 3..) if repeats => (16, 3, 2),
                _ => (length, 1, 0),
            };
            let more = (left - least).min((1 << extra) - 1);
            tokens.push((symbol, more, extra));
            left -= least + more;
        }
    }
    let mut counts = [0; 19];
    tokens.iter().for_each(|&(symbol, ..)| counts[symbol] += 1);
    let lengths = lengths(&counts, 7);
    let stored = LENGTH_ORDER.iter().rposition(|&symbol| lengths[symbol] > 0).unwrap_or(0).max(3);
    bits.put((stored as u32 - 3) << 1, 5);
    LENGTH_ORDER[..=stored].iter().for_each(|&symbol| bits.put(lengths[symbol].into(), 3));
    // Every symbol of the alphabet follows.
    bits.put(0, 1);
    let code = Code::canonical(&lengths);
    for (symbol, more, extra) in tokens {
        code.put(symbol, bits);
        bits.put(more, extra);
    }
}

/// Huffman's code lengths. While one is over `limit`, the rarest symbols are made less rare.
fn lengths(counts: &[u32], limit: u8) -> Vec<u8> {
    let used = counts.iter().copied().zip(0_u32..).filter(|&(count, _)| count > 0);
    let mut leaves: Vec<_> = used.collect();
    leaves.sort_unstable();
    let (mut lengths, mut floor) = (vec![0; counts.len()], 1);
    loop {
        let depths = depths(leaves.iter().map(|&(count, _)| count.max(floor)).collect());
        if depths.iter().all(|&depth| depth <= limit) {
            for (&(_, symbol), depth) in leaves.iter().zip(depths) {
                lengths[symbol as usize] = depth.max(1);
            }
            return lengths;
        }
        floor *= 2;
    }
}

/// The depth of each node of a Huffman tree, whose leaves have these rising weights and come first.
fn depths(mut weights: Vec<u32>) -> Vec<u8> {
    let leaves = weights.len();
    let mut parents = vec![0; (2 * leaves).saturating_sub(1)];
    // Joined nodes are made in rising order too, so the lightest is at the head of one of two lists.
    let (mut leaf, mut joined) = (0, leaves);
    for parent in leaves..parents.len() {
        let mut sum = 0;
        for _ in 0..2 {
            let take_leaf = leaf < leaves && (joined == parent || weights[leaf] <= weights[joined]);
            let head = if take_leaf { &mut leaf } else { &mut joined };
            sum += weights[*head];
            parents[*head] = parent;
            *head += 1;
        }
        weights.push(sum);
    }
    let mut depths = vec![0; parents.len()];
    (0..parents.len()).rev().skip(1).for_each(|node| depths[node] = depths[parents[node]] + 1);
    depths
}
