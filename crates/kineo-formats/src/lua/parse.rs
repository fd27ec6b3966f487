//! From texts to trees, on several cores.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use super::lower::Lowering;
use super::scan::{Scan, is_bare_table, scan};
use super::tree::{Block, Body, Form, Function, Statement};
use crate::{Diagnostic, Place, Source, limits, rules};

/// Runs `job` where there is stack enough to parse and evaluate whatever the limits allow.
pub(crate) fn with_deep_stack<T: Send>(job: impl FnOnce() -> T + Send) -> Result<T, Diagnostic> {
    const STACK_BYTES: usize = 32 << 20;
    /// Each thread also takes address space for its heap, and may hold the tree of a huge file.
    const MOST_THREADS: usize = 4;
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| {
        rules::UNREADABLE.at(Place::Nowhere, format!("cannot start a thread to read Lua: {error}"))
    })?;
    Ok(pool.install(job))
}

/// Parses files, whose positions in the list become the `file` of their spans. A file that is only
/// a table is taken to return it. Call this within [`with_deep_stack`].
pub(crate) fn parse_all(sources: &[Arc<Source>]) -> Vec<Result<Function, Diagnostic>> {
    let mut scans: Vec<_> = sources.par_iter().map(scan).collect();
    let mut total = 0;
    for (scan, source) in scans.iter_mut().zip(sources) {
        total += scan.as_ref().map_or(0, |scan| scan.tokens);
        if let Err(over) = limits::within(total, limits::LUA_TOKENS, "tokens in all", source.path())
        {
            *scan = Err(over);
        }
    }
    // Files differ too much in size to be dealt out in batches.
    let files = scans.into_par_iter().zip(sources).enumerate().with_max_len(1);
    let parse = |(file, (scan, source)): (usize, (Result<Scan, Diagnostic>, _))| {
        parse(source, &scan?, Lowering { source, file: file as u32, lead: 0, base: 0 })
    };
    files.map(parse).collect()
}

impl Function {
    pub(super) fn statements(&self) -> &[Statement] {
        match &self.body {
            Body::Ready(block) => block,
            Body::Deferred(source, block) => {
                block.get_or_init(|| self.parse_again(source).unwrap_or_default())
            }
        }
    }

    fn parse_again(&self, source: &Arc<Source>) -> Option<Block> {
        const LEAD: &str = "return function";
        let alone =
            Source::new(source.path(), [LEAD, source.text().get(self.span.bytes())?].concat());
        let lowering = Lowering {
            source,
            file: self.span.file,
            lead: LEAD.len(),
            base: self.span.bytes().start,
        };
        let Body::Ready(file) = parse(&alone, &scan(&alone).ok()?, lowering).ok()?.body else {
            return None;
        };
        let Statement::Return(values) = file.into_iter().next()? else { return None };
        let Form::Function(function) = values.into_iter().next()?.form else { return None };
        if let Body::Ready(block) = function.body { Some(block) } else { None }
    }
}

fn parse(
    source: &Arc<Source>,
    scan: &Scan,
    lowering: Lowering<'_>,
) -> Result<Function, Diagnostic> {
    let mut code = Cow::Borrowed(source.text());
    // Tokens are later taken from the source itself, so any letters of the same length will do.
    for bytes in &scan.masked {
        code.to_mut().replace_range(bytes.clone(), &"_".repeat(bytes.len()));
    }
    // The parser panics on a backtick, even one that it meets only while recovering from an error.
    if code.contains('`') {
        code = code.replace('`', "$").into();
    }
    // To LuaJIT, a carriage return ends a line even on its own.
    for (at, _) in source.text().match_indices('\r') {
        if code.as_bytes()[at] == b'\r' && code.as_bytes().get(at + 1) != Some(&b'\n') {
            code.to_mut().replace_range(at..=at, "\n");
        }
    }
    let lead = if is_bare_table(&code) { "return " } else { "" };
    if !lead.is_empty() {
        code.to_mut().insert_str(0, lead);
    }
    let dialect = full_moon::LuaVersion::luajit().with_lua52();
    let parsed = full_moon::parse_fallible(&code, dialect);
    let Some(error) = parsed.errors().iter().min_by_key(|error| error.range().1.bytes()) else {
        let lowering = Lowering { lead: lowering.lead + lead.len(), ..lowering };
        return Ok(lowering.file(parsed.ast().nodes()));
    };
    let [start, end] =
        <[_; 2]>::from(error.range()).map(|at| at.bytes().saturating_sub(lead.len()));
    let cause = match error {
        full_moon::Error::TokenizerError(error) => error.error().to_string(),
        full_moon::Error::AstError(error) => error.error_message().to_owned(),
    };
    Err(rules::SYNTAX.at(source.place(start..end), format!("invalid Lua: {cause}")))
}
