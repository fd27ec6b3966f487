//! PackBits, the compression of a picture's rows.
//!
//! ```text
//! row  its packed length: a u16 if the row bytes are over 250, else a u8; then runs
//! run  u8 c; below 128, c + 1 units follow; above, one unit follows and stands for 257 - c
//! ```

use crate::nova::cursor::{Cursor, Fault, put};

/// The most row bytes for which a packed length is one byte.
pub(super) const SHORT_ROW: usize = 250;
const LONGEST_RUN: usize = 128;

/// Takes the runs of one row.
pub(super) fn take_row<'a>(data: &mut Cursor<'a>, row_bytes: usize) -> Result<Cursor<'a>, Fault> {
    let length = match row_bytes > SHORT_ROW {
        true => data.u16("length of a row")?,
        false => data.u8("length of a row")?.into(),
    };
    data.section(length.into(), "end of a row")
}

/// Fills `row` from `runs`. A surplus is dropped, and what they do not reach is zero.
pub(super) fn unpack<const UNIT: usize>(mut runs: Cursor<'_>, row: &mut [u8]) -> Result<(), Fault> {
    let mut rest = row.as_chunks_mut::<UNIT>().0;
    while !rest.is_empty() && !runs.rest().is_empty() {
        let code = usize::from(runs.u8("run")?);
        let count = match code {
            0..128 => code + 1,
            128 => continue,
            _ => 257 - code,
        };
        let run;
        (run, rest) = rest.split_at_mut(count.min(rest.len()));
        if code < 128 {
            let run = run.as_flattened_mut();
            run.copy_from_slice(runs.take(run.len(), "end of a run")?);
        } else {
            run.fill(runs.array("end of a run")?);
        }
    }
    rest.fill([0; UNIT]);
    Ok(())
}

/// Appends `row` with its packed length.
pub(super) fn pack<const UNIT: usize>(row: &[u8], row_bytes: usize, out: &mut Vec<u8>) {
    let (mut rest, mut runs) = (row.as_chunks::<UNIT>().0, Vec::new());
    while !rest.is_empty() {
        let next = &rest[..rest.len().min(LONGEST_RUN)];
        // Three equal units are the fewest that never cost more as a run.
        let count =
            match next.windows(3).position(|three| three[0] == three[1] && three[1] == three[2]) {
                Some(0) => {
                    let count = next.iter().take_while(|&unit| *unit == next[0]).count();
                    runs.push((257 - count) as u8);
                    runs.extend(next[0]);
                    count
                }
                run => {
                    let count = run.unwrap_or(next.len());
                    runs.push((count - 1) as u8);
                    runs.extend(next[..count].as_flattened());
                    count
                }
            };
        rest = &rest[count..];
    }
    match row_bytes > SHORT_ROW {
        true => put!(out, runs.len() as u16),
        false => out.push(runs.len() as u8),
    }
    out.extend(runs);
}
