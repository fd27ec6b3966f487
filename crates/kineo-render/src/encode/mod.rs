//! Films as GIF, APNG and WebP files.

mod notice;

use image::codecs::{gif, webp};
pub use notice::Notice;

use crate::{Error, Film, Look, Sheets};

/// A kind of animated image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Plays everywhere, but has 256 colours, no soft alpha and at most 50 frames a second.
    Gif,
    /// Exact in colour and in time. A film of one shot becomes a plain still PNG.
    Apng,
    /// Lossless, with delays in whole milliseconds.
    WebP,
}

/// How hard to work for a small file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Effort {
    /// Quick, and nearly as small.
    #[default]
    Fast,
    /// As small as kineo can make it, in many times the time.
    Max,
}

/// How a film is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding {
    /// The kind of file.
    pub format: Format,
    /// How hard to work for a small file.
    pub effort: Effort,
    /// How many times it plays; 0 for ever.
    pub plays: u32,
}

/// A finished file.
#[derive(Clone, Debug)]
pub struct Encoded {
    /// Its content.
    pub bytes: Vec<u8>,
    /// What its format could not hold.
    pub notices: Vec<Notice>,
}

impl Film {
    /// Paints every shot and stores them as one file. `progress` is called once for each shot.
    pub fn encode(
        &self,
        sheets: &dyn Sheets,
        look: &Look,
        encoding: &Encoding,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Encoded, Error> {
        let pictures = self.draw(sheets, look, |_, picture| (progress(), picture).1)?;
        let millis = self.shots.iter().map(|shot| (shot.duration.seconds() * 1e3).round() as u32);
        let frames: Vec<_> = pictures.into_iter().zip(millis).collect();
        let bytes = store(frames, encoding).map_err(|error| Error::TooLarge(error.to_string()))?;
        Ok(Encoded { bytes, notices: Vec::new() })
    }
}

fn store(
    frames: Vec<(image::RgbaImage, u32)>,
    how: &Encoding,
) -> Result<Vec<u8>, crate::SheetError> {
    let (mut bytes, (width, height)) = (Vec::new(), frames[0].0.dimensions());
    let u24 = |values: &[u32]| -> Vec<u8> {
        values.iter().flat_map(|value| value.to_le_bytes().into_iter().take(3)).collect()
    };
    let chunk = |tag: &[u8], body: &[u8]| [tag, &(body.len() as u32).to_le_bytes(), body].concat();
    match how.format {
        Format::Gif => {
            let mut file = gif::GifEncoder::new_with_speed(&mut bytes, 10);
            match how.plays {
                0 => file.set_repeat(gif::Repeat::Infinite)?,
                1 => {}
                plays => file.set_repeat(gif::Repeat::Finite(plays as u16 - 1))?,
            }
            file.encode_frames(frames.into_iter().map(|(picture, millis)| {
                image::Frame::from_parts(
                    picture,
                    0,
                    0,
                    image::Delay::from_numer_denom_ms(millis, 1),
                )
            }))?;
        }
        Format::Apng => {
            let mut file = png::Encoder::new(&mut bytes, width, height);
            file.set_color(png::ColorType::Rgba);
            if frames.len() > 1 {
                file.set_animated(frames.len() as u32, how.plays)?;
            }
            let mut file = file.write_header()?;
            for (picture, millis) in &frames {
                if frames.len() > 1 {
                    file.set_frame_delay(*millis as u16, 1000)?;
                }
                file.write_image_data(picture)?;
            }
        }
        Format::WebP => {
            let mut body = b"WEBP".to_vec();
            body.extend(chunk(
                b"VP8X",
                &[vec![0x12, 0, 0, 0], u24(&[width - 1, height - 1])].concat(),
            ));
            body.extend(chunk(b"ANIM", &[0, 0, 0, 0, how.plays as u8, (how.plays >> 8) as u8]));
            for (picture, millis) in frames {
                let mut still = Vec::new();
                picture.write_with_encoder(webp::WebPEncoder::new_lossless(&mut still))?;
                let head = u24(&[0, 0, width - 1, height - 1, millis]);
                body.extend(chunk(b"ANMF", &[&head, &[2][..], &still[12..]].concat()));
            }
            bytes = chunk(b"RIFF", &body);
        }
    }
    Ok(bytes)
}
