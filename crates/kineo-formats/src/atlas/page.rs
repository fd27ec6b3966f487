//! Finding the image of an atlas, whose name in the JSON is often out of date.

use kineo::ImageId;

use super::node::Node;
use super::rules::STALE_ATLAS;
use crate::{Diagnostic, Images, Location, Options, Place, rules};

/// Adds the image that `about`, a `meta` object or a texture in `json`, describes.
pub(super) fn image(
    json: &Location,
    about: Option<Node<'_>>,
    options: &Options,
    images: &mut Images,
    findings: &mut Vec<Diagnostic>,
) -> Result<ImageId, Diagnostic> {
    let named = about.and_then(|about| about.get("image"));
    let place = named.map_or(Place::from(json), Node::place);
    let twin = format!("{}.png", json.stem());
    let written = named.map_or(Ok(twin.as_str()), Node::text)?;
    let bare = written.rsplit(['/', '\\']).next().unwrap_or(written);

    let folder = json.parent().unwrap_or_else(|| json.join(".."));
    let within = |folder: &Location, name: &str| folder.find(name).filter(Location::is_file);
    if let Some(file) = within(&folder, written) {
        return checked(images.add_file(written, file), about, options, images, findings);
    }
    let substitute = within(&folder, bare)
        .or_else(|| options.image.as_ref().map(|path| json.elsewhere(path)))
        .or_else(|| options.with.iter().find_map(|path| within(&json.elsewhere(path), bare)))
        .or_else(|| within(&folder, &twin));
    let Some(file) = substitute else {
        let missing = rules::MISSING_IMAGE
            .at(place, format!("there is no image `{written}` beside `{}`", json.name()))
            .with_hint("put it there, or name it with --image")
            .suggesting(bare, folder.children().iter().map(Location::name));
        return Ok(images.add(written, missing));
    };
    let name = file.relative_to(&folder);
    findings
        .push(rules::REMARK.at(place, format!("`{written}` is not found, so `{name}` is used")));
    checked(images.add_file(&name, file), about, options, images, findings)
}

/// Passes `image` on, and reports it if its size is not the one that `about` states.
fn checked(
    image: ImageId,
    about: Option<Node<'_>>,
    options: &Options,
    images: &Images,
    findings: &mut Vec<Diagnostic>,
) -> Result<ImageId, Diagnostic> {
    // Sheets are often padded to a power of two afterwards, which moves no frame.
    let fits = |stated: u32, real: u32| real == stated || (real > stated && real.is_power_of_two());
    if let Some(size) = about.and_then(|about| about.get("size")).filter(|_| options.check)
        && let (stated, Ok(real)) = (size.size()?, images.size(image))
        && !(fits(stated.0, real.0) && fits(stated.1, real.1))
    {
        let message = format!(
            "the atlas was packed for {}x{} pixels, but `{}` is {}x{}, so its frames may show the wrong pixels",
            stated.0,
            stated.1,
            images.name(image),
            real.0,
            real.1
        );
        findings.push(
            STALE_ATLAS
                .at(size.place(), message)
                .with_hint("export the image and the JSON together"),
        );
    }
    Ok(image)
}
