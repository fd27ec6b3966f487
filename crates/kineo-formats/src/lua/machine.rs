//! The state of an evaluation: variables, functions and the budget.

use std::collections::HashSet;

use super::doubt::{Doubt, Exit, Slot};
use super::heap::{ANCESTORS, Heap, TableId};
use super::statements::Flow;
use super::tree::Function;
use super::value::{Data, NIL, Span, Text, Value};
use crate::{Diagnostic, limits};

/// What making a table, an entry, a variable or a function costs, so that steps bound memory too.
pub(super) const ALLOCATION: usize = 4;
/// The deepest that blocks and expressions nest, over all the calls in progress.
const DEPTH: usize = 2000;

/// A function written in Rust. `None` is a result that is unknown.
pub(crate) type Native<H> = fn(&mut Machine<'_, H>, &Call) -> Option<Vec<Value>>;

/// The arguments of a call to a [`Native`].
pub(crate) struct Call {
    pub(crate) arguments: Vec<Value>,
    pub(crate) span: Span,
}

impl Call {
    /// The result of a call that gives one value.
    pub(crate) fn gives(&self, data: impl Into<Data>) -> Option<Vec<Value>> {
        Some(vec![data.into().at(self.span)])
    }

    /// The arguments from the one at `first` on.
    pub(super) fn rest(&self, first: usize) -> Vec<Value> {
        self.arguments.iter().skip(first).cloned().collect()
    }
}

/// An argument, counted from 0; `nil` if there are too few.
impl std::ops::Index<usize> for Call {
    type Output = Value;
    fn index(&self, at: usize) -> &Value {
        self.arguments.get(at).unwrap_or(&NIL)
    }
}

/// The latest local variable in sight, which leads to the earlier ones.
pub(super) type Scope = Option<u32>;

pub(super) struct Variable<'a> {
    name: &'a Text,
    pub(super) value: Value,
    earlier: Scope,
}

enum Callable<'a, H> {
    Native(Native<H>),
    Closure(&'a Function, Scope),
    File(&'a Function),
}

/// What belongs to one call of a Lua function.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) scope: Scope,
    pub(super) varargs: Vec<Value>,
    /// The farthest jump that may have been taken, under an unknown condition.
    pub(super) exit: Exit,
    /// What the function returned, if it did so under an unknown condition.
    pub(super) returned: Option<Vec<Value>>,
}

/// Evaluates parsed files. `host` is the state of the natives that its user adds.
pub(crate) struct Machine<'a, H> {
    pub(crate) host: H,
    pub(crate) heap: Heap,
    pub(crate) globals: TableId,
    /// The tables and strings that were handed to code that is not at hand.
    pub(crate) escaped: Vec<Value>,
    /// What each file that was evaluated returned.
    pub(crate) results: Vec<Value>,
    /// Where evaluation of a file was given up for lack of steps.
    pub(crate) abandoned: Vec<Span>,
    pub(super) variables: Vec<Variable<'a>>,
    pub(super) frame: Frame,
    pub(super) doubt: Doubt,
    /// How many calls of `pcall` and `xpcall` are in progress.
    pub(super) protections: usize,
    /// The expression that was evaluated last.
    pub(super) here: Span,
    files: &'a [Result<Function, Diagnostic>],
    functions: Vec<Callable<'a, H>>,
    called: HashSet<Span>,
    /// The functions being evaluated, each with the level of doubt at its start.
    active: Vec<(Span, usize)>,
    depth: usize,
    spent: usize,
    /// The number of steps at which the current file is given up.
    deadline: usize,
}

impl<'a, H> Machine<'a, H> {
    /// A machine with the parts of Lua's library that compute and do nothing else.
    pub(crate) fn new(files: &'a [Result<Function, Diagnostic>], host: H) -> Self {
        let mut heap = Heap::default();
        let globals = heap.add(Span::default(), 0);
        heap[globals].open = true;
        let mut machine = Self {
            host,
            heap,
            globals,
            escaped: Vec::new(),
            results: Vec::new(),
            abandoned: Vec::new(),
            variables: Vec::new(),
            frame: Frame::default(),
            doubt: Doubt::default(),
            protections: 0,
            here: Span::default(),
            files,
            functions: Vec::new(),
            called: HashSet::new(),
            active: Vec::new(),
            depth: 0,
            spent: 0,
            deadline: limits::LUA_STEPS,
        };
        machine.add_library();
        machine
    }

    /// Whether an error in the code in hand would be caught.
    pub(crate) fn is_protected(&self) -> bool {
        self.protections > 0
    }

    /// Pays for some work. `None` means that it must not be done.
    pub(crate) fn charge(&mut self, steps: usize) -> Option<()> {
        if steps > self.deadline.saturating_sub(self.spent) {
            self.deadline = 0;
            return None;
        }
        self.spent += steps;
        Some(())
    }

    /// Does `job` one level further down, unless the budget or the stack is used up.
    pub(super) fn deeper<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.charge(if self.depth < DEPTH { 1 } else { usize::MAX })?;
        self.depth += 1;
        let result = job(self);
        self.depth -= 1;
        Some(result)
    }

    pub(crate) fn new_table(&mut self, span: Span, room: usize) -> TableId {
        self.charge(2 * ALLOCATION);
        self.heap.add(span, room)
    }

    /// Sets a field for good, with no regard to metatables or to unknown conditions.
    pub(crate) fn define(&mut self, table: TableId, key: impl Into<Data>, value: Value) {
        self.charge(ALLOCATION);
        self.heap[table].set(key.into().at(value.span), value);
    }

    /// Adds natives to a table.
    pub(crate) fn define_all(&mut self, table: TableId, natives: &[(&str, Native<H>)]) {
        for &(name, native) in natives {
            let function = self.native(native);
            self.define(table, name, function.at(Span::default()));
        }
    }

    /// Gives `parent` a table of natives, of which the real one may have more.
    pub(crate) fn module(
        &mut self,
        parent: TableId,
        name: &str,
        natives: &[(&str, Native<H>)],
    ) -> TableId {
        let table = self.new_table(Span::default(), natives.len());
        self.heap[table].open = true;
        self.define_all(table, natives);
        self.define(parent, name, Data::Table(table).at(Span::default()));
        table
    }

    pub(super) fn native(&mut self, native: Native<H>) -> Data {
        self.function(Callable::Native(native))
    }

    pub(super) fn closure(&mut self, function: &'a Function) -> Data {
        self.function(Callable::Closure(function, self.frame.scope))
    }

    /// The file of this number as a function, if it could be parsed.
    pub(crate) fn load(&mut self, file: u32) -> Result<Data, &'a Diagnostic> {
        Ok(self.function(Callable::File(self.files[file as usize].as_ref()?)))
    }

    fn function(&mut self, callable: Callable<'a, H>) -> Data {
        self.charge(ALLOCATION);
        self.functions.push(callable);
        Data::Function(self.functions.len() as u32 - 1)
    }

    /// Whether the file of this number has been evaluated.
    pub(crate) fn has_run(&self, file: u32) -> bool {
        self.called.contains(&Span { file, ..Span::default() })
    }

    /// The next function, from number `*next` on, that was made but never called. The value's span
    /// is the function's whole text.
    pub(crate) fn next_uncalled(&mut self, next: &mut usize) -> Option<Value> {
        loop {
            *next += 1;
            if let Callable::Closure(function, _) = self.functions.get(*next - 1)?
                && self.called.insert(function.span)
            {
                return Some(Data::Function(*next as u32 - 1).at(function.span));
            }
        }
    }

    pub(super) fn declare(&mut self, name: &'a Text, value: Value) {
        self.charge(ALLOCATION);
        self.variables.push(Variable { name, value, earlier: self.frame.scope });
        self.frame.scope = Some(self.variables.len() as u32 - 1);
    }

    /// The local variable called `name`, if one is in sight.
    pub(super) fn local(&mut self, name: &Text) -> Option<u32> {
        let variables = &self.variables;
        let mut sight =
            std::iter::successors(self.frame.scope, |&at| variables[at as usize].earlier);
        let mut passed = 0;
        let found = sight.find(|&at| {
            passed += 1 + name.len() / 32;
            variables[at as usize].name == name
        });
        self.charge(passed / 8);
        found
    }

    pub(super) fn metamethod(&self, table: TableId, name: &str) -> Option<Value> {
        self.heap[self.heap[table].metatable?].get(name).given().cloned()
    }

    /// `object[key]`.
    pub(super) fn index(&mut self, object: &Value, key: &Value, span: Span) -> Value {
        let mut object = match object.data {
            Data::Text(_) => self.heap[self.globals].get("string").clone(),
            _ => object.clone(),
        };
        let mut open = false;
        for _ in 0..ANCESTORS {
            self.charge(1 + key.weight());
            let Some(table) = object.table().filter(|_| !key.is_unknown()) else { break };
            let found = self.heap[table].get(key.data.clone());
            if !found.is_nil() {
                return found.clone();
            }
            if self.heap[table].spoiled.is_some() {
                return Data::Unset.at(span);
            }
            open |= self.heap[table].open && key.text().is_some();
            match self.metamethod(table, "__index") {
                None => return if open { Data::Unset } else { Data::Nil }.at(span),
                Some(handler @ Value { data: Data::Function(_), .. }) => {
                    return first(self.call(&handler, vec![object, key.clone()], span), span);
                }
                Some(parent) => object = parent,
            }
        }
        Data::Unknown.at(span)
    }

    /// `object[key] = value`.
    pub(super) fn set_index(&mut self, object: &Value, key: Value, value: Value) {
        let Some(table) = object.table() else { return self.escape([value]) };
        match self.metamethod(table, "__newindex") {
            Some(handler @ Value { data: Data::Function(_), .. })
                if self.heap[table].get(key.data.clone()).is_nil() =>
            {
                let span = key.span;
                self.call(&handler, vec![object.clone(), key, value], span);
            }
            _ => self.set(table, key, value),
        }
    }

    /// Lua's `rawset`.
    pub(crate) fn set(&mut self, table: TableId, key: Value, value: Value) {
        match key.data {
            Data::Nil => {}
            Data::Number(number) if number.is_nan() => {}
            Data::Unknown | Data::Unset => {
                self.heap[table].spoiled = Some(key.span);
                self.escape([value]);
            }
            _ => self.write(Slot::Field(table, key), value),
        }
    }

    /// `#table`.
    pub(super) fn length(&mut self, table: TableId) -> usize {
        let (length, steps) = self.heap[table].measure();
        self.charge(steps);
        length
    }

    pub(super) fn escape(&mut self, values: impl IntoIterator<Item = Value>) {
        for value in values {
            if matches!(value.data, Data::Table(_) | Data::Text(_)) {
                self.charge(ALLOCATION + value.weight());
                self.escaped.push(value);
            }
        }
    }

    /// Calls `callee`. What cannot be called gives an unknown value.
    pub(crate) fn call(&mut self, callee: &Value, arguments: Vec<Value>, span: Span) -> Vec<Value> {
        self.charge(arguments.iter().map(|argument| 1 + argument.weight()).sum());
        let results = self.deeper(|machine| machine.dispatch(callee, Call { arguments, span }));
        results.flatten().unwrap_or_else(|| vec![Data::Unknown.at(span)])
    }

    fn dispatch(&mut self, callee: &Value, mut call: Call) -> Option<Vec<Value>> {
        let Data::Function(id) = callee.data else {
            let Some(handler) = callee.table().and_then(|table| self.metamethod(table, "__call"))
            else {
                self.escape(call.arguments);
                return None;
            };
            call.arguments.insert(0, callee.clone());
            return Some(self.call(&handler, call.arguments, call.span));
        };
        match self.functions[id as usize] {
            Callable::Native(native) => native(self, &call),
            Callable::Closure(function, scope) => self.enter(function, scope, call),
            Callable::File(file) if self.active.iter().any(|(span, _)| *span == file.span) => None,
            Callable::File(file) => {
                let results = self.budgeted(|machine| machine.enter(file, None, call))?;
                self.results.extend(results.first().cloned());
                Some(results)
            }
        }
    }

    /// Does `job` with steps of its own, so that one endless loop does not hide all other files.
    pub(crate) fn budgeted<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.deadline.saturating_sub(self.spent);
        self.deadline = (self.spent + limits::LUA_FILE_STEPS).min(limits::LUA_STEPS);
        let result = job(self);
        if self.deadline == 0 {
            self.abandoned.push(self.here);
        }
        self.deadline = (self.spent + left).min(limits::LUA_STEPS);
        result
    }

    fn enter(&mut self, function: &'a Function, scope: Scope, call: Call) -> Option<Vec<Value>> {
        // A recursion that only an unknown condition could end would go on for ever.
        let again =
            |&(span, doubt): &(Span, usize)| span == function.span && doubt < self.doubt.level;
        let blind = call.arguments.is_empty() || call.arguments.iter().any(Value::is_unknown);
        if blind && self.active.iter().any(again) {
            return None;
        }
        self.charge(self.active.len() / 8);
        self.called.insert(function.span);
        self.active.push((function.span, self.doubt.level));
        let caller = std::mem::replace(&mut self.frame, Frame { scope, ..Frame::default() });
        let mut arguments = call.arguments.into_iter();
        for name in &function.parameters {
            self.declare(name, arguments.next().unwrap_or(Data::Nil.at(call.span)));
        }
        self.frame.varargs = arguments.collect();

        let flow = self.block(function.statements());
        let early = std::mem::replace(&mut self.frame, caller).returned;
        self.doubt.level = self.active.pop()?.1;
        let results = match flow {
            Flow::Halt => return None,
            Flow::Return(results) => results,
            _ => Vec::new(),
        };
        Some(self.merge_results(early, results))
    }
}

/// The first of some values, or `nil`.
pub(super) fn first(values: Vec<Value>, span: Span) -> Value {
    values.into_iter().next().unwrap_or(Data::Nil.at(span))
}
