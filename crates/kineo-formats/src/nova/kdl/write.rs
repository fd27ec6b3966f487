//! Writing sprites as KDL of the later dialect, with a PNG for each frame of their images.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::types::{IMAGE_TYPES, SPRITE_ANIMATION};
use crate::nova::codec::Image;
use crate::nova::record::{Layout, Record, Shan, Spin};
use crate::nova::resource::{Code, Key, Resource};
use crate::nova::rules::UNSUPPORTED;
use crate::nova::write::{left_out, lose};
use crate::write::png;
use crate::{Diagnostic, Names, Output, file_name, limits};

/// Writes the file `out` and a folder of images beside it.
pub(crate) fn write(
    resources: &[Resource],
    out: &Path,
    output: &mut Output,
) -> Result<(), Diagnostic> {
    let stem = file_name(&out.file_stem().unwrap_or_default().to_string_lossy());
    let mut writer = Writer {
        out,
        folder: format!("{stem}-images"),
        names: Names::default(),
        pixels: 0,
        output,
    };
    let (mut blocks, mut dropped) = (BTreeMap::<_, Vec<String>>::new(), BTreeMap::new());
    for resource in resources {
        let Key { code, .. } = resource.key;
        let layout = [Spin::LAYOUT, Shan::LAYOUT].into_iter().find(|layout| layout.code == code);
        let image_type = IMAGE_TYPES.iter().find(|(_, image)| *image == code);
        let (type_name, fields) = match (layout, image_type) {
            (Some(layout), _) => (layout.name, Some(writer.record(resource, layout)?)),
            (_, Some((name, _))) => (*name, writer.image(resource)?),
            _ => ("", None),
        };
        match fields {
            None => *dropped.entry(code.to_string()).or_default() += 1,
            Some(fields) => {
                let (space, heading) = (writer.namespace(&resource.key), writer.heading(resource));
                let block = blocks.entry((layout.is_some(), code, format!("{space}{type_name}")));
                block.or_default().push(format!("    new ({heading}) {{\n{fields}    }};\n"));
            }
        }
    }

    let has = |code: Code| blocks.keys().any(|block| block.1 == code);
    let libraries =
        [(Code::PICT, "Macintosh"), (Code::RLED, "SpriteWorld"), (Code::RLEX, "Kestrel")];
    let imports = libraries.iter().filter(|(code, _)| has(*code));
    let mut parts = vec![imports.map(|(_, name)| format!("@import {name};\n")).collect::<String>()];
    parts.extend(has(Code::SPIN).then(|| SPRITE_ANIMATION.to_owned()));
    parts.extend(has(Code::SHAN).then(|| definition(Shan::LAYOUT)));
    parts.extend(
        blocks
            .iter()
            .map(|((.., name), all)| format!("declare {name} {{\n{}}};\n", all.join("\n"))),
    );
    parts.retain(|part| !part.is_empty());
    output.add(out, parts.join("\n"));
    left_out(
        &dropped,
        out,
        "keep the original plug-in, and put sprites back into it with --into",
        output,
    );
    Ok(())
}

/// A type with a slot for each word of `layout`.
fn definition(layout: &Layout) -> String {
    let (mut template, mut fields) = (String::new(), String::new());
    for &(name, words) in layout.fields {
        let slots: Vec<_> = (1..=words).map(|number| format!("{name}_{number};")).collect();
        fields += &format!("    field(\"{name}\") {{ {} }};\n", slots.join(" "));
        template += &format!("        DWRD {}\n", slots.join(" DWRD "));
    }
    let Layout { name, code, .. } = layout;
    format!("@type {name} : \"{code}\" {{\n    template {{\n{template}    }};\n{fields}}};\n")
}

struct Writer<'a> {
    out: &'a Path,
    folder: String,
    names: Names,
    pixels: u64,
    output: &'a mut Output,
}

impl Writer<'_> {
    /// The id and the name. A string of KDL has no way to hold a quote.
    fn heading(&mut self, Resource { key, name, .. }: &Resource) -> String {
        if name.contains('"') {
            lose(key, "the double quotes in its name become single ones", self.output);
        }
        match name.replace('"', "'") {
            name if name.is_empty() => format!("#{}", key.id),
            name => format!("#{}, \"{name}\"", key.id),
        }
    }

    /// What goes before the name of a type to give its namespace.
    fn namespace(&mut self, key: &Key) -> String {
        let is_name = |text: &str| {
            text.starts_with(|first: char| !first.is_ascii_digit())
                && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        match &key.attributes[..] {
            [] => return String::new(),
            [(kind, space)] if kind == "namespace" && is_name(space) => return format!("{space}."),
            _ => lose(key, "its attributes are dropped", self.output),
        }
        String::new()
    }

    /// The fields of a record.
    fn record(
        &mut self,
        resource: &Resource,
        layout: &'static Layout,
    ) -> Result<String, Diagnostic> {
        let record = Record::new(resource, layout)?;
        if record.surplus().is_some() {
            lose(&resource.key, "the bytes after its last field are dropped", self.output);
        }
        let line = |(name, words): (&str, Vec<i16>)| {
            let sigil = if ["sprites", "masks"].contains(&name) { "#" } else { "" };
            let words: Vec<_> = words.iter().map(|word| format!("{sigil}{word}")).collect();
            format!("        {name} = {};\n", words.join(" "))
        };
        Ok(record.fields().map(line).collect())
    }

    /// Adds the frames of an image as files, and gives the field that imports them. An image that
    /// kineo has no means to decode is left out.
    fn image(&mut self, resource: &Resource) -> Result<Option<String>, Diagnostic> {
        let frames = Image::new(&Arc::new(resource.clone())).and_then(|image| {
            let shape = image.shape;
            self.pixels += shape.area() * u64::from(shape.frames);
            limits::within(
                self.pixels,
                limits::PIXELS * 4,
                "pixels in all images",
                resource.place(),
            )?;
            image.frames(|next| {
                (0..shape.frames).map(|_| png(&next()?)).collect::<Result<Vec<_>, _>>()
            })
        });
        let frames = match frames {
            Err(cause) if *cause.rule == UNSUPPORTED => {
                lose(&resource.key, &cause.message, self.output);
                return Ok(None);
            }
            frames => frames?,
        };
        let (name, count) = (self.names.unique(&resource.key.sprite_id()), frames.len());
        let digits = count.to_string().len();
        let mut paths = Vec::new();
        for (index, frame) in frames.into_iter().enumerate() {
            let path = match count {
                1 => format!("{}/{name}.png", self.folder),
                _ => format!("{}/{name}/{index:0digits$}.png", self.folder),
            };
            paths.push(format!("\"@spath/{path}\""));
            self.output.add(self.out.with_file_name(path), frame);
        }
        Ok(Some(format!("        PNG = import {};\n", paths.join("\n                     "))))
    }
}
