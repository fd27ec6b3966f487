//! The prefix codes of VP8L.

use crate::encode::bits::Bits;

/// The order in which the lengths of the code for code lengths are stored.
const LENGTH_ORDER: [usize; 19] =
    [17, 18, 0, 1, 2, 3, 4, 5, 16, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// The bits of each symbol, ready to write, and how many there are.
pub(super) struct Code(Vec<(u16, u8)>);

/// The symbols that occur, in order, each with the length of its code. Small frames use few, and
/// would spend most of their time on the others.
type Lengths = [(u16, u8)];

impl Code {
    /// Builds the best code for symbols with these `counts`, and writes its description.
    pub(super) fn write(counts: &[u32], bits: &mut Bits) -> Self {
        let lengths = lengths(counts, 15);
        // The short form has one or two symbols, of which the first may take one bit, not eight.
        match lengths[..] {
            [] => bits.put(0b001, 4),
            [(only @ 0..2, _)] => bits.put(0b001 | u32::from(only) << 3, 4),
            [(only @ 2..256, _)] => bits.put(0b101 | u32::from(only) << 3, 11),
            [(first, _), (second @ 0..256, _)] => {
                bits.put(0b111 | u32::from(first) << 3 | u32::from(second) << 11, 19);
            }
            _ => describe(&lengths, counts.len(), bits),
        }
        Self::canonical(&lengths, counts.len())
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

    fn canonical(lengths: &Lengths, alphabet: usize) -> Self {
        let mut codes = vec![(0, 0); alphabet];
        // The only symbol of a code takes no bits.
        if lengths.len() > 1 {
            let mut next = [0_u32; 17];
            lengths.iter().for_each(|&(_, length)| next[usize::from(length) + 1] += 1);
            (1..16).for_each(|length| next[length + 1] = (next[length] + next[length + 1]) << 1);
            for &(symbol, length) in lengths {
                let code = &mut next[usize::from(length)];
                codes[usize::from(symbol)] =
                    ((*code as u16).reverse_bits() >> (16 - length), length);
                *code += 1;
            }
        }
        Self(codes)
    }
}

/// Writes code lengths in the long form: with runs shortened, and in a prefix code of their own.
fn describe(code_lengths: &Lengths, alphabet: usize, bits: &mut Bits) {
    // Each is a symbol, its extra bits and their number.
    let mut tokens = Vec::with_capacity(2 * code_lengths.len() + 8);
    let mut add_run = |length: u8, count: usize| {
        let mut left = count as u32;
        while left > 0 {
            let (symbol, least, extra) = match (length, left) {
                (0, 11..) => (18, 11, 7),
                (0, 3..) => (17, 3, 3),
                (1.., 3..) if left < count as u32 => (16, 3, 2),
                _ => (usize::from(length), 1, 0),
            };
            let more = (left - least).min((1 << extra) - 1);
            tokens.push((symbol, more, extra));
            left -= least + more;
        }
    };
    let mut described = 0;
    for run in code_lengths.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1) {
        let (first, length) = (usize::from(run[0].0), run[0].1);
        add_run(0, first - described);
        add_run(length, run.len());
        described = first + run.len();
    }
    add_run(0, alphabet - described);

    let mut counts = [0; 19];
    tokens.iter().for_each(|&(symbol, ..)| counts[symbol] += 1);
    let lengths = lengths(&counts, 7);
    let mut all = [0; 19];
    lengths.iter().for_each(|&(symbol, length)| all[usize::from(symbol)] = length);
    let stored = LENGTH_ORDER.iter().rposition(|&symbol| all[symbol] > 0).unwrap_or(0).max(3);
    bits.put((stored as u32 - 3) << 1, 5);
    LENGTH_ORDER[..=stored].iter().for_each(|&symbol| bits.put(all[symbol].into(), 3));
    // Every symbol of the alphabet follows.
    bits.put(0, 1);
    let code = Code::canonical(&lengths, counts.len());
    for (symbol, more, extra) in tokens {
        code.put(symbol, bits);
        bits.put(more, extra);
    }
}

/// Huffman's code lengths. While one is over `limit`, the rarest symbols are made less rare.
fn lengths(counts: &[u32], limit: u8) -> Vec<(u16, u8)> {
    let mut lengths = Vec::with_capacity(counts.len());
    for (first, counts) in (0..).step_by(8).zip(counts.chunks(8)) {
        if counts.iter().fold(0, |any, count| any | count) != 0 {
            let used = (first..).zip(counts).filter(|&(_, &count)| count > 0);
            lengths.extend(used.map(|(symbol, _)| (symbol, 1)));
        }
    }
    if lengths.len() <= 2 {
        return lengths;
    }
    // Each is a count above its place in `lengths`.
    let leaf = |(place, &(symbol, _)): (_, &(u16, _))| {
        u64::from(counts[usize::from(symbol)]) << 16 | place as u64
    };
    let mut leaves: Vec<_> = lengths.iter().enumerate().map(leaf).collect();
    leaves.sort_unstable();
    for floor in (0..).map(|doublings| 1 << doublings) {
        let depths = depths(leaves.iter().map(|&leaf| ((leaf >> 16) as u32).max(floor)));
        if depths[0] <= limit.into() {
            for (&leaf, depth) in leaves.iter().zip(depths) {
                lengths[usize::from(leaf as u16)].1 = depth as u8;
            }
            break;
        }
    }
    lengths
}

/// The depth of each node of a Huffman tree, whose leaves have these rising weights and come first.
fn depths(weights: impl ExactSizeIterator<Item = u32>) -> Vec<u32> {
    let leaves = weights.len();
    // A node holds its weight until it is joined, then its parent, and at last its depth.
    let mut nodes = Vec::with_capacity(2 * leaves - 1);
    nodes.extend(weights);
    // Joined nodes are made in rising order too, so the lightest is at the head of one of two lists.
    let (mut leaf, mut joined) = (0, leaves);
    for parent in leaves..2 * leaves - 1 {
        let mut sum = 0;
        for _ in 0..2 {
            let take_leaf = leaf < leaves && (joined == parent || nodes[leaf] <= nodes[joined]);
            let head = if take_leaf { &mut leaf } else { &mut joined };
            sum += std::mem::replace(&mut nodes[*head], parent as u32);
            *head += 1;
        }
        nodes.push(sum);
    }
    nodes[2 * leaves - 2] = 0;
    (0..2 * leaves - 2).rev().for_each(|node| nodes[node] = nodes[nodes[node] as usize] + 1);
    nodes
}
