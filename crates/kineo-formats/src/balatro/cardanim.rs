//! A card's `animation`, as the Cardanim module plays it.

use kineo::{Repeat, Time};

use super::layer::{EXTRA, FACE, LAYERS, Motion, Position, SOUL, Step};
use super::load::{Loaded, Standing};
use super::reader::Reader;
use super::{rules, skim};
use crate::diagnostic::listed;
use crate::lua::{Data, Heap, Span, Value};
use crate::{Diagnostic, Severity};

/// What a `t` of 1 lasts.
pub(super) const UNIT: Time = Time::from_millis(100);

/// Where the first version keeps its state.
const EARLY_STATE: &str = "G.cardanim";

/// A frame as it is declared.
pub(super) struct Hold<'a> {
    pub(super) cell: Position,
    /// How long it lasts, if that is given.
    pub(super) t: Option<&'a Value>,
    pub(super) span: Span,
}

/// The settings of the copy of Cardanim that a mod ships.
pub(super) struct Cardanim<'a> {
    /// How sure it is that the module is loaded.
    pub(super) standing: Standing,
    pub(super) granularity: Option<&'a Value>,
    layers: Vec<&'a str>,
    /// Whether it is the first version, which waits for its count of ticks to equal `t`.
    early: bool,
}

/// The layers that an `animation` gives frames, each with the value that does so.
pub(super) type Declared<'a> = Vec<(&'static str, &'a Value, Vec<Hold<'a>>)>;

/// Whether `value` is meant for Cardanim. Other code uses the name `animation` too.
pub(super) fn is_animation(heap: &Heap, value: &Value) -> bool {
    ["macro", "frames"].iter().any(|name| heap.field(value, name).table().is_some())
        || heap.field(value, "type").text() == Some("skim")
}

/// Whether Lua `code` is that of Cardanim, in either of its versions.
pub(super) fn is_module(code: &str) -> bool {
    code.contains("cardanim_cfg") || code.contains(EARLY_STATE)
}

/// The number of tenths of a second that `t` stands for.
pub(super) fn hold(reader: &Reader<'_>, t: &Value) -> Result<f64, Diagnostic> {
    t.number().ok_or_else(|| {
        let message = format!("{t} is not a number, so the game crashes on reaching this frame");
        reader
            .fault(&rules::INVALID_FRAME_LIST, t, message)
            .with_hint("`t` counts tenths of a second")
    })
}

impl<'a> Cardanim<'a> {
    /// For a table that comes without the module.
    pub(super) fn absent() -> Self {
        Self { standing: Standing::Unused, granularity: None, layers: LAYERS.into(), early: false }
    }

    pub(super) fn find(reader: &Reader<'a>, loaded: &Loaded) -> Self {
        let heap = reader.heap;
        let settings = heap.ids().filter(|&table| {
            let has = |name| !heap[table].get(name).is_nil();
            has("card_layers") && (has("granularity") || has("macro_directory"))
        });
        let standing = |table| loaded.scripts[heap[table].span.file as usize];
        if let Some(table) = settings.min_by_key(|&table| standing(table)) {
            let layers = heap.pairs(heap[table].get("card_layers"));
            return Self {
                standing: standing(table),
                granularity: heap[table].get("granularity").given(),
                layers: layers.filter_map(|(name, _)| name.text()).collect(),
                early: false,
            };
        }
        let scripts = reader.files.sources.iter().zip(&loaded.scripts);
        let early = scripts.filter(|(source, _)| source.text().contains(EARLY_STATE));
        match early.map(|(_, &standing)| standing).min() {
            Some(standing) => Self { standing, early: true, ..Self::absent() },
            None => Self::absent(),
        }
    }

    /// Whether it animates only the cards whose keys have the mod's prefix.
    pub(super) fn tests_prefix(&self) -> bool {
        !self.early && self.standing != Standing::Unused
    }

    /// The frames that a card's `animation` declares.
    pub(super) fn declared(
        &self,
        reader: &mut Reader<'a>,
        animation: &'a Value,
    ) -> Result<Declared<'a>, Diagnostic> {
        reader.known(&Value { maybe: false, ..animation.clone() }, 0, "the animation")?;
        let (generator, frames) = (reader.get(animation, "macro"), reader.get(animation, "frames"));
        for part in generator.iter().chain(&frames) {
            reader.known(part, 0, "the animation")?;
        }
        match (generator.and_then(|it| Some((it, reader.get(it, "type")?))), frames) {
            (Some((generator, kind)), _) => {
                if let Some(frames) = frames {
                    let message = "the macro replaces all of `frames`, so these are never played";
                    reader.report(
                        &rules::ANIMATION_REPLACED,
                        frames,
                        message,
                        "keep one of the two",
                    );
                }
                macro_exists(reader, kind)?;
                self.skim(reader, generator)
            }
            (None, Some(frames)) => {
                if let Some(generator) = generator {
                    let message = "a macro without a `type` is ignored";
                    reader.report(
                        &rules::IGNORED_OPTION,
                        generator,
                        message,
                        r#"add `type = "skim"`"#,
                    );
                }
                self.lists(reader, frames)
            }
            (None, None) => {
                let (at, problem, hint) = match generator {
                    Some(at) => (at, "the macro has no `type`", r#"add `type = "skim"`"#),
                    None => (
                        animation,
                        "the animation has neither `macro` nor `frames`",
                        r#"write `animation = { macro = { type = "skim", pos = { ... } } }`"#,
                    ),
                };
                let message =
                    format!("{problem}, so the game crashes as soon as it starts to play");
                Err(reader.fault(&rules::ANIMATION_WITHOUT_FRAMES, at, message).with_hint(hint))
            }
        }
    }

    /// The frames that the table of a `skim` macro stands for.
    pub(super) fn skim(
        &self,
        reader: &mut Reader<'a>,
        table: &'a Value,
    ) -> Result<Declared<'a>, Diagnostic> {
        self.each_layer(reader, table, |reader, name, layer| {
            if layer.table().is_none() {
                let message =
                    format!("`{name}` is {layer}, not a table, so the game crashes at start-up");
                let hint = format!("write `{name} = {{ include = {{ ... }} }}`");
                return Err(reader.fault(&rules::INVALID_SKIM, layer, message).with_hint(hint));
            }
            if let Some(extra) = reader.get(layer, "extra").filter(|_| name == SOUL) {
                let hint = format!("move it out of `{SOUL}`, and call it `{EXTRA}`");
                reader.report(&rules::IGNORED_LAYER, extra, "this is not read as a layer", hint);
            }
            let is_given = reader.heap.pairs(layer).next().is_some();
            is_given.then(|| skim::expand(reader, layer)).transpose()
        })
    }

    fn lists(
        &self,
        reader: &mut Reader<'a>,
        frames: &'a Value,
    ) -> Result<Declared<'a>, Diagnostic> {
        let crash = |reader: &Reader<'_>, at: &Value, problem: &str| {
            let message = format!("{problem}, so the game crashes on reaching it");
            let hint = "write `frames = { pos = { { x = 0, y = 0 }, { x = 1, y = 0, t = 2 } } }`";
            reader.fault(&rules::INVALID_FRAME_LIST, at, message).with_hint(hint)
        };
        if frames.table().is_none() {
            return Err(crash(
                reader,
                frames,
                &format!("`frames` is {frames}, not a table of layers"),
            ));
        }
        self.each_layer(reader, frames, |reader, name, layer| {
            let list = layer.table().filter(|_| reader.get(layer, "x").is_none());
            let list = list
                .ok_or_else(|| crash(reader, layer, &format!("`{name}` is not a list of cells")))?;
            let (list, mut holds) = (&reader.heap[list], Vec::new());
            let length = list.list().count();
            if list
                .pairs()
                .any(|(key, _)| matches!(key.data, Data::Number(at) if at > length as f64))
            {
                return Err(crash(
                    reader,
                    layer,
                    &format!("frame {} of `{name}` is missing", length + 1),
                ));
            }
            reader.charge(length, layer)?;
            for frame in list.list() {
                let [Some(x), Some(y)] = ["x", "y"].map(|it| reader.heap.field(frame, it).number())
                else {
                    return Err(crash(reader, frame, "this frame lacks a number for `x` or `y`"));
                };
                reader.ignored_keys(frame, &["x", "y", "t"], "a frame");
                holds.push(Hold { cell: [x, y], t: reader.get(frame, "t"), span: frame.span });
            }
            Ok(Some(holds))
        })
    }

    /// Reads the layers of `table`. Of several failures the gravest is returned, and all are reported.
    fn each_layer(
        &self,
        reader: &mut Reader<'a>,
        table: &'a Value,
        read: impl Fn(&mut Reader<'a>, &str, &'a Value) -> Result<Option<Vec<Hold<'a>>>, Diagnostic>,
    ) -> Result<Declared<'a>, Diagnostic> {
        let (mut declared, mut failures) = (Vec::new(), Vec::new());
        reader.known(table, 0, "the animation")?;
        for (key, layer) in reader.heap.pairs(table).filter(|(_, layer)| !layer.is_false()) {
            let name = key.text().unwrap_or_default();
            if !self.layers.contains(&name) {
                self.report_ignored(reader, key);
            } else if let Some(name) = LAYERS.into_iter().find(|&known| known == name) {
                let holds = reader.known(layer, 3, &format!("the layer `{name}`"));
                match holds.and_then(|()| read(reader, name, layer)) {
                    Ok(holds) => declared.extend(holds.map(|holds| (name, layer, holds))),
                    Err(failure) => failures.push(failure),
                }
            } else {
                let message =
                    format!("`{name}` is a layer of this mod's own, which kineo cannot draw");
                reader.add(reader.fault(&rules::NOT_EVALUATED, key, message));
            }
        }
        failures.sort_by_key(|failure| std::cmp::Reverse(failure.severity));
        reader.findings.extend(failures.drain(failures.len().min(1)..));
        failures.pop().map_or(Ok(declared), Err)
    }

    fn report_ignored(&self, reader: &mut Reader<'_>, key: &Value) {
        let (message, hint) = match key.text() {
            Some("type") => return,
            Some(name) if skim::OPTIONS.contains(&name) => (
                format!("`{name}` has no effect outside a layer"),
                format!("move it into a layer, as in `{FACE} = {{ {name} = ... }}`"),
            ),
            Some(name) => (
                format!("`{name}` is not a layer of this mod's Cardanim, so it is ignored"),
                format!("its `card_layers` are {}", listed(&self.layers)),
            ),
            None if key.number() == Some(1.0) => (
                "this belongs to no layer, so it is ignored".to_owned(),
                format!("put it in a layer, as in `{FACE} = {{ ... }}`"),
            ),
            None => return,
        };
        let finding = reader.fault(&rules::IGNORED_LAYER, key, message).with_hint(hint);
        let misspelt = key.text().filter(|name| !LAYERS.contains(name));
        reader.add(finding.suggesting(misspelt.unwrap_or_default(), &self.layers));
    }

    /// Times the frames that `layer` declares, in whole ticks.
    pub(super) fn play(
        &self,
        reader: &mut Reader<'_>,
        name: &str,
        layer: &Value,
        holds: &[Hold<'_>],
    ) -> Result<Motion, Diagnostic> {
        if holds.is_empty() {
            let message =
                format!("`{name}` has no frames, so the game crashes as soon as it starts to play");
            let hint = "give it at least one cell that is not excluded, or remove the layer";
            return Err(reader.fault(&rules::LAYER_WITHOUT_FRAMES, layer, message).with_hint(hint));
        }
        let granularity = self.ticks_per_unit(reader)?;
        let mut motion = Motion { unit: Some(UNIT), ..Motion::looping(Vec::new(), layer) };
        let mut reported = false;
        for &Hold { cell, t, span } in holds {
            let wanted = t.map_or(Ok(1.0), |t| hold(reader, t))? * granularity;
            let ticks = wanted.ceil().max(1.0);
            let time =
                Time::from_seconds(ticks * UNIT.seconds() / granularity).unwrap_or(Time::MAX);
            motion.steps.push(Step { cell, time, span });
            let Some(t) = t.filter(|_| ticks != wanted && !reported) else { continue };
            reported = true;
            if self.early {
                let message =
                    format!("this early Cardanim never counts to {t}, so `{name}` freezes here");
                let finding =
                    reader.fault(&rules::INEXACT_HOLD, t, message).with_severity(Severity::Error);
                reader.add(finding.with_hint("use a whole number above 0, or a newer Cardanim"));
                return Ok(Motion { repeat: Repeat::Once, ..motion });
            }
            let message = format!("a hold of {t} is rounded up to whole ticks, and lasts {time}");
            let hint =
                format!("at granularity {granularity}, `t` goes in steps of {}", 1.0 / granularity);
            reader.report(&rules::INEXACT_HOLD, t, message, hint);
        }
        Ok(motion)
    }

    fn ticks_per_unit(&self, reader: &mut Reader<'_>) -> Result<f64, Diagnostic> {
        /// The game updates 60 times a second, and Cardanim ticks at most once an update.
        const FINEST: f64 = 6.0;
        let Some(written) = self.granularity else { return Ok(1.0) };
        reader.known(written, 0, "the granularity")?;
        let hint = "use a whole number from 1 to 5";
        let granularity = written.number().filter(|&number| number > 0.0).ok_or_else(|| {
            let message = format!("at a granularity of {written}, no card ever moves");
            let finding = reader.fault(&rules::BAD_GRANULARITY, written, message);
            finding.with_severity(Severity::Error).with_hint(hint)
        })?;
        if granularity > FINEST {
            let speed = (FINEST / granularity * 100.0).round();
            let message = format!(
                "at a granularity of {written}, cards play at {speed}% of their speed on a 60 Hz screen"
            );
            reader.report(&rules::BAD_GRANULARITY, written, message, hint);
        }
        Ok(granularity)
    }
}

/// Fails unless `kind` is the one macro that kineo knows.
pub(super) fn macro_exists(reader: &mut Reader<'_>, kind: &Value) -> Result<(), Diagnostic> {
    reader.known(kind, 0, "the macro's type")?;
    let name = kind.text().unwrap_or_default();
    if name == "skim" {
        return Ok(());
    }
    let file = format!("/{name}.lua");
    if reader.files.scripts.iter().any(|path| path.ends_with(&file)) {
        let message =
            format!("`{name}` is a macro of this mod's own, which kineo does not evaluate");
        return Err(reader.fault(&rules::NOT_EVALUATED, kind, message));
    }
    let message = format!("there is no macro {kind}, so the game crashes at start-up");
    let hint = "the type is the name of a file in Cardanim's macro folder, such as `skim`";
    Err(reader
        .fault(&rules::UNKNOWN_MACRO, kind, message)
        .with_hint(hint)
        .suggesting(name, ["skim"]))
}
