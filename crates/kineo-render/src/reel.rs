//! Feeds shots to the painters as the rows of their sheets are decoded.
//!
//! A sheet is cut into bands at the top and bottom of every source rectangle. Only the columns
//! that are drawn are kept, so the rest of an atlas costs neither memory nor colours. A shot sets
//! off as soon as its bands are there, and a band is dropped after its last shot.

use std::collections::{BTreeMap, HashMap};
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use kineo::{ImageId, Rect};

use crate::conveyor::{Crew, Turn};
use crate::raster::{Colours, Pixel, Raster};
use crate::{Error, Film, Sheets, Shot};

/// The most pixels of sheets that a film may need in memory at once.
pub const MAX_SHEET_PIXELS: u64 = 1 << 28;

/// The most pixels to reserve for a band on the word of an image's header.
const TRUSTED_PIXELS: usize = 1 << 22;

/// A shot, and all that it takes to paint it.
pub(crate) struct Take<'a, C: Colours> {
    /// Its place on the reel.
    pub(crate) index: usize,
    /// Whether no take follows it.
    pub(crate) last: bool,
    pub(crate) shot: &'a Shot,
    /// One for each draw.
    pub(crate) cutouts: Vec<Cutout<C::Pixel>>,
    /// The colours learnt so far, which are all that the cutouts have.
    pub(crate) colours: Arc<C>,
}

/// The pixels of a source rectangle.
pub(crate) struct Cutout<P> {
    /// The part of the rectangle that lies within its image.
    pub(crate) visible: Rect,
    /// Each band, with the column of the image at which it starts.
    bands: Vec<(usize, Arc<Raster<P>>)>,
}

impl<P: Pixel> Cutout<P> {
    fn is_blank(&self) -> bool {
        self.rows().into_iter().flatten().all(|&pixel| pixel == P::default())
    }

    pub(crate) fn rows(&self) -> Vec<&[P]> {
        let Rect { x, width, height, .. } = self.visible;
        let mut rows = Vec::with_capacity(height as usize);
        for (left, band) in &self.bands {
            let whole = band.pixels.chunks_exact(band.width);
            rows.extend(whole.map(|row| &row[x as usize - left..][..width as usize]));
        }
        rows
    }
}

/// Rows of an image in which the same columns are drawn.
struct Band {
    height: usize,
    /// From left to right, with gaps between them.
    spans: Vec<Range<usize>>,
    last_shot: usize,
}

impl Band {
    fn left(&self) -> usize {
        self.spans.first().map_or(0, |span| span.start)
    }

    fn width(&self) -> usize {
        self.spans.last().map_or(0, |span| span.end - self.left())
    }

    fn area(&self) -> usize {
        self.width() * self.height
    }
}

/// Why a reel stopped before its end.
enum Halt {
    /// The sink asked to, or a colour could not be learnt.
    Refused,
    Failed(Error),
}

/// Shots in the order in which they are wanted, and the bands of their sheets.
pub(crate) struct Reel<'a, C: Colours> {
    shots: Vec<&'a Shot>,
    sheets: &'a dyn Sheets,
    /// Each image in order of first use, with its width and its bands.
    images: Vec<(ImageId, usize, Range<usize>)>,
    bands: Vec<Band>,
    /// The visible part and the bands of each source rectangle.
    sources: HashMap<(ImageId, Rect), (Rect, Range<usize>)>,
    /// The pixels of each band so far, or `None` for one that has been dropped.
    loaded: Vec<Option<Arc<Raster<C::Pixel>>>>,
    held_pixels: usize,
    next_shot: usize,
    drop_blank_tail: bool,
    /// The latest take that is sure to be wanted, then the blank ones that may yet be dropped.
    waiting: Vec<Take<'a, C>>,
    /// Whether bands outlive their last shot, so that playing again decodes nothing.
    pub(crate) keep: bool,
    pub(crate) colours: Arc<C>,
    /// Whether playing stopped at a colour that could not be learnt.
    pub(crate) overflowed: bool,
}

type Submit<'s, 'a, C> = &'s mut dyn FnMut(Take<'a, C>) -> ControlFlow<()>;

impl<'a, C: Colours> Reel<'a, C> {
    pub(crate) fn new(
        film: &'a Film,
        shots: impl Iterator<Item = usize>,
        sheets: &'a dyn Sheets,
        colours: C,
    ) -> Result<Self, Error> {
        let shots: Vec<_> = shots.map(|shot| &film.shots[shot]).collect();
        let (mut order, mut last_shots) = (Vec::new(), HashMap::<_, BTreeMap<_, _>>::new());
        for (index, shot) in shots.iter().enumerate() {
            for picture in shot.pose.draws.iter().map(|draw| &draw.picture) {
                let sources = last_shots.entry(picture.image).or_default();
                order.extend(sources.is_empty().then_some(picture.image));
                sources.insert(picture.source, index);
            }
        }
        let mut reel = Self {
            shots,
            sheets,
            images: Vec::new(),
            bands: Vec::new(),
            sources: HashMap::new(),
            loaded: Vec::new(),
            held_pixels: 0,
            next_shot: 0,
            drop_blank_tail: film.drop_blank_tail,
            waiting: Vec::new(),
            keep: false,
            colours: Arc::new(colours),
            overflowed: false,
        };
        order.into_iter().try_for_each(|image| reel.cut(image, &last_shots[&image]))?;
        Ok(reel)
    }

    /// The pixels of all bands together.
    pub(crate) fn pixels(&self) -> usize {
        self.bands.iter().map(Band::area).sum()
    }

    /// Runs `work` on every shot, as [`Crew::run`] does, until `sink` breaks or the reel overflows.
    pub(crate) fn play<S: Default, T: Send>(
        &mut self,
        crew: Crew,
        work: impl Fn(&mut S, Take<'a, C>, Turn) -> T + Sync,
        sink: impl FnMut(T) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        match crew.run(|submit| self.feed(submit), work, sink) {
            ControlFlow::Continue(()) | ControlFlow::Break(Halt::Refused) => Ok(()),
            ControlFlow::Break(Halt::Failed(error)) => Err(error),
        }
    }

    /// Plans the bands of `image`, given the last shot of each of its source rectangles.
    fn cut(&mut self, image: ImageId, sources: &BTreeMap<Rect, usize>) -> Result<(), Error> {
        let (width, height) = self.sheets.size(image).map_err(Error::Sheet)?;
        let visible = |source: &Rect| {
            let inside = source.intersection(Rect::new(0, 0, width, height));
            if inside.is_empty() { Rect::default() } else { inside }
        };
        let ends = |rect: Rect| [rect.y as usize, rect.bottom() as usize];
        let mut edges: Vec<_> = sources.keys().map(visible).flat_map(ends).chain([0]).collect();
        edges.sort_unstable();
        edges.dedup();

        let first = self.bands.len();
        let heights = edges.windows(2).map(|pair| pair[1] - pair[0]);
        self.bands.extend(heights.map(|height| Band { height, spans: Vec::new(), last_shot: 0 }));
        self.images.push((image, width as usize, first..self.bands.len()));
        // Rectangles sort by their left edges, so a span can only touch the one before it.
        for (source, &last_shot) in sources {
            let inside = visible(source);
            let [top, bottom] = ends(inside).map(|y| first + edges.partition_point(|&e| e < y));
            let columns = inside.x as usize..inside.right() as usize;
            for band in &mut self.bands[top..bottom] {
                band.last_shot = band.last_shot.max(last_shot);
                match band.spans.last_mut() {
                    Some(span) if span.end >= columns.start => span.end = span.end.max(columns.end),
                    _ => band.spans.push(columns.clone()),
                }
            }
            self.sources.insert((image, *source), (inside, top..bottom));
        }
        Ok(())
    }

    fn feed(&mut self, submit: Submit<'_, 'a, C>) -> ControlFlow<Halt> {
        (self.next_shot, self.waiting) = (0, Vec::new());
        if self.loaded.iter().flatten().count() < self.bands.len() {
            (self.loaded, self.held_pixels) = (Vec::new(), 0);
            for (image, width, bands) in self.images.clone() {
                if !bands.is_empty() {
                    self.decode(image, width, bands.end, submit)?;
                }
            }
        }
        self.dispatch(submit)?;
        let last = std::mem::take(&mut self.waiting).into_iter().next();
        last.into_iter()
            .try_for_each(|take| submit(Take { last: true, ..take }))
            .map_break(|()| Halt::Refused)
    }

    /// Loads the bands of `image` up to number `end`, and stops decoding there.
    fn decode(
        &mut self,
        image: ImageId,
        width: usize,
        end: usize,
        submit: Submit<'_, 'a, C>,
    ) -> ControlFlow<Halt> {
        let (sheets, mut halt) = (self.sheets, None);
        let (mut pixels, mut filled) = (Vec::new(), 0);
        let decoded = sheets.decode(image, &mut |rows| {
            for row in rows.as_chunks().0.chunks_exact(width) {
                if halt.is_some() || self.loaded.len() == end {
                    return ControlFlow::Break(());
                }
                halt = self.load(row, &mut pixels, &mut filled, submit).break_value();
            }
            ControlFlow::Continue(())
        });
        let failed = |error| ControlFlow::Break(Halt::Failed(Error::Sheet(error)));
        match (halt, decoded) {
            (Some(halt), _) => ControlFlow::Break(halt),
            (None, Err(error)) => failed(error),
            _ if self.loaded.len() < end => failed("an image has fewer rows than it says".into()),
            _ => ControlFlow::Continue(()),
        }
    }

    /// Adds `row` to the next band, of which `pixels` holds `filled` rows so far.
    fn load(
        &mut self,
        row: &[[u8; 4]],
        pixels: &mut Vec<C::Pixel>,
        filled: &mut usize,
        submit: Submit<'_, 'a, C>,
    ) -> ControlFlow<Halt> {
        let band = &self.bands[self.loaded.len()];
        if *filled == 0 {
            self.held_pixels += band.area();
            if self.held_pixels as u64 > MAX_SHEET_PIXELS {
                let problem = format!("the images in use have over {MAX_SHEET_PIXELS} pixels");
                return ControlFlow::Break(Halt::Failed(Error::TooLarge(problem)));
            }
            pixels.reserve_exact(band.area().min(TRUSTED_PIXELS));
        }
        let start = pixels.len();
        pixels.resize(start + band.width(), C::Pixel::default());
        let colours = Arc::make_mut(&mut self.colours);
        for span in &band.spans {
            let stored = &mut pixels[start + span.start - band.left()..][..span.len()];
            if !colours.learn(&row[span.clone()], stored) {
                self.overflowed = true;
                return ControlFlow::Break(Halt::Refused);
            }
        }
        *filled += 1;
        if *filled < band.height {
            return ControlFlow::Continue(());
        }
        *filled = 0;
        let raster = Raster { width: band.width(), pixels: std::mem::take(pixels) };
        self.loaded.push(Some(Arc::new(raster)));
        self.dispatch(submit)
    }

    /// Submits the next shots, as far as their bands have been loaded.
    fn dispatch(&mut self, submit: Submit<'_, 'a, C>) -> ControlFlow<Halt> {
        while let Some(&shot) = self.shots.get(self.next_shot) {
            let pictures = shot.pose.draws.iter().map(|draw| &draw.picture);
            let sources = pictures.map(|picture| &self.sources[&(picture.image, picture.source)]);
            if sources.clone().any(|(_, bands)| bands.end > self.loaded.len()) {
                break;
            }
            let band = |at: usize| Some((self.bands[at].left(), self.loaded[at].clone()?));
            let cutouts = sources.clone().map(|(visible, bands)| Cutout {
                visible: *visible,
                bands: bands.clone().filter_map(band).collect(),
            });
            let (index, colours) = (self.next_shot, Arc::clone(&self.colours));
            let take = Take { index, last: false, shot, cutouts: cutouts.collect(), colours };

            for at in sources.flat_map(|(_, bands)| bands.clone()) {
                let spent = !self.keep && self.bands[at].last_shot == index;
                if spent && self.loaded[at].take().is_some() {
                    self.held_pixels -= self.bands[at].area();
                }
            }
            self.next_shot += 1;
            if !(self.drop_blank_tail && take.cutouts.iter().all(Cutout::is_blank)) {
                self.waiting.drain(..).try_for_each(&mut *submit).map_break(|()| Halt::Refused)?;
            }
            self.waiting.push(take);
        }
        ControlFlow::Continue(())
    }
}
