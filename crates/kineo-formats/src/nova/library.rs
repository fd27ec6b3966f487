//! All loaded resources, as the game sees them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::resource::{Code, Key, Resource};

/// Resources by type and id. A later one wholly replaces an earlier one.
#[derive(Default)]
pub(super) struct Library(BTreeMap<Key, Loaded>);

pub(super) struct Loaded {
    pub(super) resource: Arc<Resource>,
    /// Whether it is part of the input, and not of something given by `--with`.
    pub(super) own: bool,
}

impl Library {
    pub(super) fn load(&mut self, resources: Vec<Resource>, own: bool) {
        for resource in resources {
            self.0.insert(resource.key.clone(), Loaded { resource: Arc::new(resource), own });
        }
    }

    /// The resources of one type, by id.
    pub(super) fn of_type(&self, code: Code) -> impl Iterator<Item = &Loaded> {
        self.starting(Key::new(code, i64::MIN))
            .take_while(move |found| found.resource.key.code == code)
    }

    /// The resource that `user` means by this type and id: that of its own namespace, else of any.
    pub(super) fn find(&self, code: Code, id: i64, user: &Key) -> Option<&Loaded> {
        self.0.get(&Key { code, id, attributes: user.attributes.clone() }).or_else(|| {
            let first = self.starting(Key::new(code, id)).next()?;
            (first.resource.key.code == code && first.resource.key.id == id).then_some(first)
        })
    }

    /// The images that `user` may mean by `id`. The game takes the first.
    pub(super) fn images(&self, id: i16, user: &Key) -> impl Iterator<Item = &Loaded> {
        Code::IMAGES.into_iter().filter_map(move |code| self.find(code, id.into(), user))
    }

    fn starting(&self, key: Key) -> impl Iterator<Item = &Loaded> {
        self.0.range(key..).map(|(_, loaded)| loaded)
    }
}
