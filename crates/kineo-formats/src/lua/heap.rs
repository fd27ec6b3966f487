//! Tables. They live in one list until evaluation is over, so cycles cost nothing to free.

use std::collections::{HashMap, HashSet};

use super::value::{Data, NIL, Span, Text, Value};

/// The longest chain of metatables that is followed.
pub(super) const ANCESTORS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TableId(pub(super) u32);

#[derive(Default)]
pub(crate) struct Table {
    /// Keys and values in the order of their first assignment. A removed value stays as `nil`.
    entries: Vec<(Value, Value)>,
    /// Where each key is, once there are too many to search through.
    index: Option<Box<Index>>,
    length: usize,
    pub(crate) span: Span,
    pub(crate) metatable: Option<TableId>,
    /// Whether code that is not at hand may have given it more fields.
    pub(crate) open: bool,
    /// Where it was given an entry whose key is unknown.
    pub(super) spoiled: Option<Span>,
}

#[derive(Default)]
struct Index(HashMap<Key, usize>);

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Text(Text),
    Other(std::mem::Discriminant<Data>, u64),
}

impl From<&Data> for Key {
    fn from(data: &Data) -> Self {
        let bits = match *data {
            Data::Text(ref text) => return Self::Text(text.clone()),
            Data::Number(number) => (number + 0.0).to_bits(), // The sum turns -0 into 0.
            Data::Table(TableId(id)) | Data::Function(id) => id.into(),
            Data::Bool(value) => value.into(),
            Data::Nil | Data::Unknown | Data::Unset => 0,
        };
        Self::Other(std::mem::discriminant(data), bits)
    }
}

impl Table {
    const SEARCHED: usize = 16;

    pub(super) fn position(&self, key: &Data) -> Option<usize> {
        match &self.index {
            Some(index) => index.0.get(&key.into()).copied(),
            None => self.entries.iter().position(|(own, _)| own.data == *key),
        }
    }

    /// The table's own value for `key`, whatever its metatable says.
    pub(crate) fn get(&self, key: impl Into<Data>) -> &Value {
        self.position(&key.into()).map_or(&NIL, |at| &self.entries[at].1)
    }

    /// Sets a value, and returns the one that it replaces.
    pub(crate) fn set(&mut self, key: Value, value: Value) -> Value {
        if let Data::Number(number) = key.data
            && value.is_nil()
            && number.fract() == 0.0
            && number >= 1.0
        {
            self.length = self.length.min(number as usize - 1);
        }
        if let Some(at) = self.position(&key.data) {
            return std::mem::replace(&mut self.entries[at], (key, value)).1;
        }
        self.entries.push((key, value));
        if self.entries.len() > Self::SEARCHED {
            let index = &mut self.index.get_or_insert_default().0;
            let new = self.entries.iter().enumerate().skip(index.len());
            index.extend(new.map(|(at, (key, _))| (Key::from(&key.data), at)));
        }
        Value::default()
    }

    /// What `#` gives, and how many entries had to be looked at to tell.
    pub(super) fn measure(&mut self) -> (usize, usize) {
        let more = (self.length + 1..).take_while(|&at| !self.get(at).is_nil()).count();
        self.length += more;
        (self.length, more)
    }

    /// The values from 1 up to the first `nil`.
    pub(crate) fn list(&self) -> impl Iterator<Item = &Value> {
        (1..).map(|at| self.get(at)).take_while(|value| !value.is_nil())
    }

    /// All keys with their values.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = &(Value, Value)> + Clone {
        self.entries.iter().filter(|(_, value)| !value.is_nil())
    }

    /// Like [`Self::pairs`], with those that were removed.
    pub(super) fn slots(&self) -> &[(Value, Value)] {
        &self.entries
    }
}

/// Every table that evaluation has made.
#[derive(Default)]
pub(crate) struct Heap {
    tables: Vec<Table>,
    /// The keys in table constructors that a later field of the same name replaced.
    pub(crate) replaced: Vec<(TableId, Value)>,
}

impl Heap {
    pub(super) fn add(&mut self, span: Span, room: usize) -> TableId {
        self.tables.push(Table { span, entries: Vec::with_capacity(room), ..Table::default() });
        TableId(self.tables.len() as u32 - 1)
    }

    pub(crate) fn ids(&self) -> impl ExactSizeIterator<Item = TableId> + use<> {
        (0..self.tables.len() as u32).map(TableId)
    }

    /// The field `name` of `value` or of the tables that it inherits from; `nil` if it is no table.
    pub(crate) fn field(&self, value: &Value, name: &str) -> &Value {
        let parent = |table: &TableId| self[self[*table].metatable?].get("__index").table();
        let lineage = std::iter::successors(value.table(), parent).take(ANCESTORS);
        lineage.map(|table| self[table].get(name)).find(|value| !value.is_nil()).unwrap_or(&NIL)
    }

    /// The keys and values of `value`; none if it is no table.
    pub(crate) fn pairs(&self, value: &Value) -> impl Iterator<Item = &(Value, Value)> + use<'_> {
        value.table().into_iter().flat_map(|table| self[table].pairs())
    }

    /// `value` and the values in the tables up to `depth` levels below it, each table once.
    pub(crate) fn contents<'h>(&'h self, value: &'h Value, depth: usize) -> Vec<&'h Value> {
        let (mut values, mut seen, mut done) = (vec![value], HashSet::new(), 0);
        for _ in 0..depth {
            for at in std::mem::replace(&mut done, values.len())..done {
                if values[at].table().is_some_and(|table| seen.insert(table)) {
                    values.extend(self.pairs(values[at]).map(|(_, value)| value));
                }
            }
        }
        values
    }

    /// Why `value` is not known for certain, if it is not.
    pub(crate) fn doubt(&self, value: &Value) -> Option<Span> {
        let spoiled = value.table().and_then(|table| self[table].spoiled);
        spoiled.or((value.is_unknown() || value.maybe).then_some(value.span))
    }

    /// The tables among `roots`, and all that they lead to.
    pub(crate) fn reachable<'v>(
        &self,
        roots: impl IntoIterator<Item = &'v Value>,
    ) -> HashSet<TableId> {
        let mut waiting: Vec<_> = roots.into_iter().filter_map(Value::table).collect();
        let mut reached = HashSet::new();
        while let Some(table) = waiting.pop() {
            if reached.insert(table) {
                waiting.extend(self[table].pairs().filter_map(|(_, value)| value.table()));
            }
        }
        reached
    }
}

impl std::ops::Index<TableId> for Heap {
    type Output = Table;
    fn index(&self, TableId(id): TableId) -> &Table {
        &self.tables[id as usize]
    }
}

impl std::ops::IndexMut<TableId> for Heap {
    fn index_mut(&mut self, TableId(id): TableId) -> &mut Table {
        &mut self.tables[id as usize]
    }
}
