//! Keeping decoded images, so that a sheet is not decoded again for every few frames.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use image::RgbaImage;
use kineo::ImageId;
use kineo_formats::{Diagnostic, Images};
use kineo_render::{Rows, SheetError, Sheets};

/// The most pixels that are kept. The newest image stays whatever its size.
const KEPT_PIXELS: u64 = 1 << 26;

/// An image that is decoded by whichever request needs it first, while the others wait.
type Pending = Arc<OnceLock<Result<Arc<RgbaImage>, Diagnostic>>>;

/// Images with their numbers of pixels, the least recently used first.
#[derive(Default)]
pub(super) struct Cache(Mutex<VecDeque<(ImageId, u64, Pending)>>);

impl Cache {
    fn slot(&self, image: ImageId, pixels: u64) -> Pending {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = kept.iter().position(|(id, ..)| *id == image).and_then(|at| kept.remove(at));
        let slot = known.map_or_else(Pending::default, |(.., slot)| slot);
        let mut total = pixels + kept.iter().map(|(_, pixels, _)| pixels).sum::<u64>();
        while total > KEPT_PIXELS
            && let Some((_, pixels, _)) = kept.pop_front()
        {
            total -= pixels;
        }
        kept.push_back((image, pixels, Arc::clone(&slot)));
        slot
    }
}

/// A document's images, seen through a cache.
pub(super) struct Decoded<'a> {
    pub(super) images: &'a Images,
    pub(super) cache: &'a Cache,
}

impl Decoded<'_> {
    pub(super) fn get(&self, image: ImageId) -> Result<Arc<RgbaImage>, Diagnostic> {
        let (width, height) = self.images.size(image)?;
        let slot = self.cache.slot(image, u64::from(width) * u64::from(height));
        slot.get_or_init(|| self.images.decode(image).map(Arc::new)).clone()
    }
}

impl Sheets for Decoded<'_> {
    fn size(&self, image: ImageId) -> Result<(u32, u32), SheetError> {
        Ok(self.images.size(image)?)
    }

    fn decode(&self, image: ImageId, rows: Rows<'_>) -> Result<(), SheetError> {
        _ = rows(self.get(image)?.as_raw());
        Ok(())
    }
}
