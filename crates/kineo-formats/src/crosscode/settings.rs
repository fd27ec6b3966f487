//! What a node of the tree says, together with all that it inherits.

use kineo::Vec3;

use super::schema::NODE;
use super::value::{AXES, Json};

#[derive(Clone, Debug, Default)]
pub(super) struct Settings<'a> {
    all: Vec<Setting<'a>>,
    /// How many nodes were laid over one another.
    depth: usize,
}

#[derive(Clone, Copy, Debug)]
struct Setting<'a> {
    key: &'a str,
    value: Json<'a>,
    /// The components of a vector, which are inherited one by one.
    axes: [Option<f64>; 3],
    /// The depth of the node that gave it.
    depth: usize,
}

impl<'a> Settings<'a> {
    /// These settings with the keys of `node` laid over them.
    pub(super) fn overlaid(&self, node: Json<'a>) -> Self {
        let mut settings = Self { all: self.all.clone(), depth: self.depth + 1 };
        for member in node.written_members() {
            if NODE.iter().any(|(key, _)| *key == member.key()) {
                settings.set(member.key(), member);
            }
        }
        settings
    }

    pub(super) fn get(&self, key: &str) -> Json<'a> {
        self.find(key).map(|setting| setting.value).unwrap_or_default()
    }

    /// The components of a vector that were given here or above.
    pub(super) fn axes(&self, key: &str) -> [Option<f64>; 3] {
        self.find(key).map(|setting| setting.axes).unwrap_or_default()
    }

    /// A vector, with 0 for each component that was not given.
    pub(super) fn vector(&self, key: &str) -> Vec3 {
        let [x, y, z] = self.axes(key).map(Option::unwrap_or_default);
        Vec3::new(x, y, z)
    }

    /// Whether the vector `key` is given, but without one of its first `count` components.
    pub(super) fn is_partial(&self, key: &str, count: usize) -> bool {
        self.get(key).truthy() && self.axes(key)[..count].contains(&None)
    }

    /// Whether `key` was given by the node that gave `other`, or by one below that.
    pub(super) fn is_within(&self, key: &str, other: &str) -> bool {
        self.find(key).zip(self.find(other)).is_some_and(|(key, other)| key.depth >= other.depth)
    }

    pub(super) fn set(&mut self, key: &'a str, value: Json<'a>) {
        let mut axes = [None; 3];
        if value.is_object() {
            axes = self.axes(key);
            for (axis, name) in axes.iter_mut().zip(AXES) {
                *axis = value.get(name).number().or(*axis);
            }
        }
        self.put(Setting { key, value, axes, depth: self.depth });
    }

    /// Adds `distance` to the vector `key`.
    pub(super) fn shift(&mut self, key: &'a str, distance: Vec3) {
        let axes = <[f64; 3]>::from(self.vector(key) + distance).map(Some);
        self.put(Setting { key, value: self.get(key), axes, depth: self.depth });
    }

    fn find(&self, key: &str) -> Option<&Setting<'a>> {
        self.all.iter().find(|setting| setting.key == key)
    }

    fn put(&mut self, setting: Setting<'a>) {
        match self.all.iter_mut().find(|old| old.key == setting.key) {
            Some(old) => *old = setting,
            None => self.all.push(setting),
        }
    }
}
