//! Code that may or may not run.
//!
//! A branch whose condition is unknown is evaluated as if it ran. Afterwards, whatever it changed
//! outside itself is merged with what was there before.

use super::heap::TableId;
use super::machine::{ALLOCATION, Machine};
use super::statements::Flow;
use super::value::{Data, NIL, Value};

/// Something that can be assigned to.
#[derive(Clone)]
pub(super) enum Slot {
    Variable(u32),
    Field(TableId, Value),
}

/// The jumps, by how much code they pass over.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    #[default]
    None,
    Goto,
    Break,
    Return,
}

#[derive(Default)]
pub(super) struct Doubt {
    /// Above 0 while the code in hand depends on an unknown condition.
    pub(super) level: usize,
    /// How many variables and tables there were when the innermost doubtful branch began.
    older: (usize, usize),
    /// The earlier values of the older slots that doubtful branches have changed.
    journal: Vec<(Slot, Value)>,
}

impl<'a, H> Machine<'a, H> {
    /// Whether the code in hand depends on an unknown condition.
    pub(crate) fn in_doubt(&self) -> bool {
        self.doubt.level > 0
    }

    pub(super) fn write(&mut self, slot: Slot, value: Value) {
        let (older, steps) = match &slot {
            Slot::Variable(id) => ((*id as usize) < self.doubt.older.0, 1),
            Slot::Field(TableId(id), key) => {
                ((*id as usize) < self.doubt.older.1, ALLOCATION + key.weight())
            }
        };
        self.charge(steps + usize::from(older) * ALLOCATION);
        let noted = older.then(|| slot.clone());
        let before = self.replace(slot, value);
        self.doubt.journal.extend(noted.map(|slot| (slot, before)));
    }

    fn replace(&mut self, slot: Slot, value: Value) -> Value {
        match slot {
            Slot::Variable(id) => std::mem::replace(&mut self.variables[id as usize].value, value),
            Slot::Field(table, key) => self.heap[table].set(key, value),
        }
    }

    /// Does `job` as something that may not happen.
    pub(crate) fn doubtfully<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let now = (self.variables.len(), self.heap.ids().len());
        let older = std::mem::replace(&mut self.doubt.older, now);
        let (level, start) = (self.doubt.level, self.doubt.journal.len());
        self.doubt.level += 1;
        let result = job(self);
        (self.doubt.level, self.doubt.older) = (level, older);

        // Undoing from the end leaves, for each slot, its first value in place and its last in hand.
        let mut changes = self.doubt.journal.split_off(start);
        let last: Vec<_> = changes.iter().map(|(slot, _)| self.read(slot)).collect();
        for (slot, before) in changes.iter_mut().rev() {
            self.replace(slot.clone(), std::mem::take(before));
        }
        for ((slot, _), after) in changes.into_iter().zip(last) {
            let merged = self.merge(self.read(&slot), after);
            self.write(slot, merged);
        }
        result
    }

    fn read(&self, slot: &Slot) -> Value {
        match slot {
            Slot::Variable(id) => self.variables[*id as usize].value.clone(),
            Slot::Field(table, key) => self.heap[*table].get(key.data.clone()).clone(),
        }
    }

    /// Evaluates statements that may not run. A jump out of them is noted but not taken, and puts
    /// the code that it would pass over in doubt.
    pub(super) fn perhaps(&mut self, job: impl FnOnce(&mut Self) -> Flow<'a>) -> Flow<'a> {
        let exit = match self.doubtfully(job) {
            Flow::Halt => return Flow::Halt,
            Flow::Next => Exit::None,
            Flow::Goto(_) => Exit::Goto,
            Flow::Break => Exit::Break,
            Flow::Return(results) => {
                let earlier = self.frame.returned.take();
                self.frame.returned = Some(self.merge_results(earlier, results));
                Exit::Return
            }
        };
        self.frame.exit = self.frame.exit.max(exit);
        self.doubt.level += usize::from(self.frame.exit > Exit::None);
        Flow::Next
    }

    /// What is known of a value that is one of two.
    pub(super) fn merge(&mut self, a: Value, b: Value) -> Value {
        let is_blank = |value: &Value| {
            value.is_false()
                || value.data == Data::Unset
                || value.table().is_some_and(|table| self.heap[table].slots().is_empty())
        };
        match (&a.data, &b.data) {
            _ if a.data == b.data => Value { maybe: a.maybe || b.maybe, ..a },
            // A function is mostly replaced by a wrapper that calls it.
            (Data::Function(_), Data::Function(_)) => b,
            (Data::Table(_), _) if is_blank(&b) => Value { maybe: true, ..a },
            (_, Data::Table(_)) if is_blank(&a) => Value { maybe: true, ..b },
            (Data::Nil | Data::Bool(false) | Data::Unset, _) => Value { maybe: true, ..b },
            (_, Data::Nil | Data::Bool(false)) => Value { maybe: true, ..a },
            _ => {
                let span = b.span;
                self.escape([a, b].into_iter().filter(|value| value.table().is_some()));
                Data::Unknown.at(span)
            }
        }
    }

    /// The results of a function that may have returned `early` before it came to `results`.
    pub(super) fn merge_results(
        &mut self,
        early: Option<Vec<Value>>,
        results: Vec<Value>,
    ) -> Vec<Value> {
        let Some(early) = early else { return results };
        let nth = |values: &[Value], at: usize| values.get(at).unwrap_or(&NIL).clone();
        let count = early.len().max(results.len());
        self.charge(count);
        (0..count).map(|at| self.merge(nth(&early, at), nth(&results, at))).collect()
    }
}
