//! A Lua file that holds only the table of a macro.

use super::cardanim::{Cardanim, is_animation, macro_exists};
use super::files::ModFiles;
use super::layer::{self, LAYERS, Sheet, Stack};
use super::reader::Reader;
use super::rules;
use crate::lua::{self, Machine, Span, Value};
use crate::options::Setting;
use crate::{Diagnostic, Document, Entry, Location, Options};

pub(super) fn read(
    file: &Location,
    options: &Options,
    document: &mut Document,
) -> Result<(), Diagnostic> {
    let files = ModFiles::of_one(file.text()?);
    let (heap, table) = lua::with_deep_stack(|| {
        let parsed = lua::parse_all(&files.sources);
        let mut machine = Machine::new(&parsed, ());
        let span = Span::default();
        let script = machine.load(0).map_err(Clone::clone)?.at(span);
        let table = machine.call(&script, Vec::new(), span).into_iter().next();
        match machine.abandoned.first() {
            Some(&span) => Err(rules::cut_short(files.place(span))),
            None => Ok((machine.heap, table.unwrap_or_default())),
        }
    })??;
    if table.table().is_none() {
        let hint = "a Lua file must be part of a mod, or hold the table of a macro";
        return Err(document.emptiness().with_hint(hint));
    }

    let why = crate::rules::IMAGE_ELSEWHERE
        .at(file, "a macro alone names no image")
        .with_hint("give its sheet with --image");
    document.heeded.insert(Setting::CellSize);
    let sheet =
        Sheet::stand_in(Sheet::usual_cell(options), &why, options, file, &mut document.images);
    let mut reader = Reader::new(&heap, &files, std::mem::take(&mut document.budget));
    let stack = stack(&mut reader, &table, sheet, options.image.is_some());
    let built =
        stack.and_then(|it| layer::build(&mut reader, vec![("default".into(), it)], &table));
    let (sprite, origins) = layer::split(built);
    let entry = Entry::new(file.stem(), "skim", reader.place(&table), sprite);
    document.add(Entry { origins, diagnostics: std::mem::take(&mut reader.findings), ..entry });
    document.budget = reader.finish();
    Ok(())
}

fn stack<'a>(
    reader: &mut Reader<'a>,
    table: &'a Value,
    sheet: Sheet,
    has_image: bool,
) -> Result<Stack, Diagnostic> {
    let cardanim = Cardanim::absent();
    let table = reader.get(table, "animation").unwrap_or(table);
    let kind = reader.get(table, "type");
    let mut declared = if kind.is_none() && is_animation(reader.heap, table) {
        cardanim.declared(reader, table)?
    } else {
        kind.map_or(Ok(()), |kind| macro_exists(reader, kind))?;
        cardanim.skim(reader, table)?
    };
    declared.sort_by_key(|(name, ..)| LAYERS.iter().position(|layer| layer == name));
    if declared.is_empty() {
        let finding =
            reader.fault(&crate::rules::INVALID_VALUE, table, "the macro has no layer to play");
        return Err(finding.with_hint("add one, as in `pos = { include = { { x = 0, y = 0 } } }`"));
    }
    let mut stack = Stack::new();
    for (name, written, holds) in declared {
        // With an image, this is found like any other cell that is outside it.
        let outside = holds.iter().find(|hold| !has_image && hold.cell.iter().any(|&it| it < 0.0));
        if let Some(hold) = outside {
            let message = format!("cell {},{} is outside every sheet", hold.cell[0], hold.cell[1]);
            let finding = rules::CELL_OFF_GRID.at(reader.files.place(hold.span), message);
            reader.add(finding.with_hint("cells count from 0"));
        }
        stack.push((name, sheet, cardanim.play(reader, name, written, &holds)?));
    }
    Ok(stack)
}
