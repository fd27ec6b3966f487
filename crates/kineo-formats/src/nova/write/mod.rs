//! Writing plug-ins and KDL: gathering the resources to write, and storing them.

mod sprites;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use rayon::prelude::*;

use super::container::{self, Container, Packed};
use super::kdl;
use super::load::{Contents, tally};
use super::record::{Shan, Spin};
use super::resource::{Code, Key, Resource, from_mac_roman, to_mac_roman};
use super::rules::{INCOMPLETE, MISSING_IMPORT, REPEATED_ID};
use crate::{Diagnostic, Job, Location, Output, Place, Severity, limits, rules};

/// The length of a name is one byte.
const NAME_BYTES: usize = 255;

pub(super) fn write(job: &Job<'_>, output: &mut Output) -> Result<(), Diagnostic> {
    let out = Location::on_disk(job.out);
    if job.resources.merge {
        return merge(job, &out, output);
    }
    let resources = gather(job, &[], output)?;
    if out.has_extension("kdl") {
        return kdl::write(&resources, job.out, output);
    }
    let container = if ["ndat", "rsrc", "npif"].iter().any(|ending| out.has_extension(ending)) {
        Container::Classic
    } else if out.has_extension("kdat") {
        Container::Extended
    } else {
        Container::Rez
    };
    let content = store(container, &resources, output)?;
    output.add(job.out, content);
    Ok(())
}

/// Adds to the plug-in `file`, keeping its container and the order and bytes of all else in it.
fn merge(job: &Job<'_>, file: &Location, output: &mut Output) -> Result<(), Diagnostic> {
    if file.has_extension("kdl") || file.length()? == 0 {
        let message =
            format!("`{}` is no resource file, so nothing can be added to it", file.name());
        return Err(rules::CANNOT_WRITE.at(file, message).with_hint("write a new file with -o"));
    }
    let (container, mut resources) = (Container::of_file(file)?, container::read(file)?);
    let added = gather(job, &resources, output)?;

    // An old RLE image would hide a sprite's new picture, or be the stale twin of its new `rlëD`.
    let mut taken: HashSet<_> = added.iter().map(|new| new.key.clone()).collect();
    let spins = added.iter().filter(|new| new.key.code == Code::SPIN);
    for (spin, image) in spins.filter_map(|new| Some((new, Spin::read(new).ok()?.reference.image)))
    {
        let key = |code| Key { code, id: image.value.into(), ..spin.key.clone() };
        if Code::IMAGES.iter().any(|&code| taken.contains(&key(code))) {
            taken.extend([Code::RLED, Code::RLE8, Code::RLEX].map(key));
        }
    }
    // The game looks an image up by its id alone, so one of any type changes what uses that id.
    let images: HashSet<_> = added.iter().filter_map(image_id).collect();
    let has = |old: &Resource| {
        let is_taken =
            taken.contains(&old.key) || image_id(old).is_some_and(|id| images.contains(&id));
        is_taken.then(|| (old.place(), old.key.to_string()))
    };
    let uses = |old: &Resource| {
        let id = images_used(old).into_iter().find(|id| images.contains(id))?;
        Some((old.place(), format!("{}, which uses image {id}", old.key)))
    };
    // Resources that keep their own ids may well be the images that the plug-in is waiting for.
    let user = || resources.iter().find_map(uses).filter(|_| !sprites::keeps_all(job));
    if let Some((place, old)) = resources.iter().find_map(has).or_else(user).filter(|_| !job.force)
    {
        let message = format!("`{}` already has {old}", file.name());
        let hint = "choose other ids with --id and --image-id, or add --force to replace it";
        return Err(rules::CANNOT_WRITE.at(place, message).with_hint(hint));
    }
    resources.retain(|old| !taken.contains(&old.key));
    resources.extend(added);
    let content = container::wrapped_like(file, store(container, &resources, output)?)?;
    output.add(job.out, content);
    Ok(())
}

/// The id of `resource`, if it is an image.
fn image_id(resource: &Resource) -> Option<i64> {
    Code::IMAGES.contains(&resource.key.code).then_some(resource.key.id)
}

/// The ids of the images and masks that `resource` refers to, wherever those are.
fn images_used(resource: &Resource) -> Vec<i64> {
    let references = match resource.key.code {
        Code::SPIN => Spin::read(resource).map(|spin| vec![spin.reference]),
        Code::SHAN => {
            Shan::read(resource).map(|shan| shan.layers().map(|it| it.reference).collect())
        }
        _ => return Vec::new(),
    };
    let words = references.into_iter().flatten().flat_map(|it| [it.image, it.mask]);
    words.map(|word| word.value.into()).filter(|&id| id > 0).collect()
}

/// The resources that `job` asks for, with ids that avoid `existing` unless the user chose them.
fn gather(
    job: &Job<'_>,
    existing: &[Resource],
    output: &mut Output,
) -> Result<Vec<Resource>, Diagnostic> {
    if !sprites::keeps_all(job) {
        return sprites::resources(job, existing, output);
    }
    let input = &job.document.input;
    let Contents { mut resources, diagnostics, skipped } = Contents::of(input, job.options)?;
    for finding in diagnostics {
        let is_harmless = *finding.rule == REPEATED_ID && !matches!(finding.place, Place::Text(..));
        if *finding.rule == MISSING_IMPORT {
            let message =
                format!("`{}` is NOT the whole plug-in: an import is missing", job.out.display());
            output.report(INCOMPLETE.at(&finding.place, message));
        } else if finding.severity == Severity::Error && !is_harmless {
            return Err(finding);
        }
    }
    if resources.is_empty() && (input.is_folder() || !skipped.is_empty()) {
        return Err(job.document.emptiness());
    }
    if !job.resources.merge {
        let hint =
            "build those with the KDL assembler, then add these sprites to its plug-in with --into";
        left_out(&skipped, job.out, hint, output);
    } else if !skipped.is_empty() {
        let message = format!("only the sprites are added, and NOT {}", tally(&skipped));
        output.report(INCOMPLETE.at(Place::Nowhere, message));
    }
    if input.is_folder() {
        let last: HashMap<_, _> =
            resources.iter().map(|resource| resource.key.clone()).zip(0..).collect();
        let mut index = 0..;
        resources.retain(|resource| last.get(&resource.key).copied() == index.next());
    }
    Ok(resources)
}

/// The content of a file that holds `resources`.
fn store(
    container: Container,
    resources: &[Resource],
    output: &mut Output,
) -> Result<Vec<u8>, Diagnostic> {
    let length: u64 = resources.iter().filter_map(Resource::length).sum();
    limits::within(length, limits::FILE_BYTES, "bytes", Place::Nowhere)?;
    let contents: Vec<_> = resources.par_iter().map(Resource::bytes).collect();
    let (mut packed, mut spaces) = (Vec::new(), HashMap::new());
    for (resource, bytes) in resources.iter().zip(contents) {
        let Resource { key, flags, .. } = resource;
        if container != Container::Extended {
            if *spaces.entry((key.code, key.id)).or_insert(&key.attributes) != &key.attributes {
                let message =
                    format!("{key} is in two namespaces, which only a .kdat file can tell apart");
                return Err(rules::CANNOT_WRITE.at(resource.place(), message));
            }
            if !key.attributes.is_empty() {
                lose(key, "its namespace is dropped, since only a .kdat file has them", output);
            }
        }
        if container == Container::Rez && *flags != 0 {
            // Without its flag, a compressed resource would pass for a plain one.
            resource.head()?;
            let message =
                "the flags of resources, such as purgeable, are dropped: a .rez file has none";
            output.report(rules::LOST_IN_CONVERSION.at(Place::Nowhere, message));
        }
        packed.push(Packed { key, name: name(resource, output)?, flags: *flags, bytes: bytes? });
    }
    container.write(&packed)
}

fn name(resource: &Resource, output: &mut Output) -> Result<Vec<u8>, Diagnostic> {
    let (key, name) = (&resource.key, to_mac_roman(&resource.name));
    if name.len() > NAME_BYTES {
        let message =
            format!("the name of {key} has {} characters, and {NAME_BYTES} fit", name.len());
        return Err(rules::CANNOT_WRITE.at(resource.place(), message));
    }
    let stored = from_mac_roman(&name);
    if stored != resource.name {
        lose(key, &format!("its name becomes `{stored}`, since names are MacRoman"), output);
    }
    Ok(name)
}

/// Lists something about a resource that the target cannot hold.
pub(super) fn lose(key: &Key, what: &str, output: &mut Output) {
    output.diagnostics.push(rules::LOST_IN_CONVERSION.at(Place::Nowhere, format!("{key}: {what}")));
}

/// Warns that `out` lacks these numbers of resources, by type.
pub(super) fn left_out(
    counts: &BTreeMap<String, usize>,
    out: &Path,
    hint: &str,
    output: &mut Output,
) {
    if !counts.is_empty() {
        let message = format!(
            "`{}` is NOT the whole plug-in: it leaves out {}",
            out.display(),
            tally(counts)
        );
        output.report(INCOMPLETE.at(Place::Nowhere, message).with_hint(hint));
    }
}
