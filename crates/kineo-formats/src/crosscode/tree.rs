//! Walking a tree of nodes, and gathering the named ones into clips.

use std::collections::{HashMap, HashSet};

use super::direction::{Direction, directions};
use super::reader::Reader;
use super::rules;
use super::settings::Settings;
use super::tiles::TileSheet;
use super::value::{Json, key_order};
use crate::{Diagnostic, limits};

/// A named node, which is one layer of the clip of its name.
pub(super) struct Node<'a> {
    pub(super) json: Json<'a>,
    pub(super) name: Json<'a>,
    pub(super) settings: Settings<'a>,
    pub(super) sheet: TileSheet<'a>,
    /// At least one.
    pub(super) directions: Vec<Direction<'a>>,
}

impl Node<'_> {
    pub(super) fn shown_name(&self) -> &str {
        self.name.name().unwrap_or_default()
    }
}

/// The nodes of one name, which all have the same number of directions.
/// There are none if the name exists in the game but cannot play.
pub(super) struct Stack<'a> {
    pub(super) name: &'a str,
    pub(super) nodes: Vec<Node<'a>>,
}

impl Stack<'_> {
    /// The number of directions.
    pub(super) fn directions(&self) -> usize {
        self.nodes.first().map_or(1, |node| node.directions.len())
    }
}

/// The clips of one tree.
#[derive(Default)]
pub(super) struct Tree<'a> {
    pub(super) root: Json<'a>,
    pub(super) directional: bool,
    /// In the game's order.
    pub(super) stacks: Vec<Stack<'a>>,
    /// The names of nodes that the game leaves out for want of a sheet.
    pub(super) left_out: HashSet<&'a str>,
    slots: HashMap<&'a str, usize>,
}

impl<'a> Tree<'a> {
    /// Every layer of every clip.
    pub(super) fn nodes(&self) -> impl Iterator<Item = &Node<'a>> {
        self.stacks.iter().flat_map(|stack| &stack.nodes)
    }

    /// The index of the stack called `name`.
    pub(super) fn find(&self, name: &str) -> Option<usize> {
        self.slots.get(name).copied()
    }

    /// The most layers that play at once.
    pub(super) fn height(&self) -> usize {
        self.stacks.iter().map(|stack| stack.nodes.len()).max().unwrap_or(0)
    }
}

impl<'a> Reader<'_, 'a> {
    /// Reads the tree at `root`, and pays for `copies` of each of its layers.
    pub(super) fn tree(
        &mut self,
        root: Json<'a>,
        directional: bool,
        copies: usize,
    ) -> Result<Tree<'a>, Diagnostic> {
        let mut tree = Tree { root, directional, ..Tree::default() };
        self.visit(root, &Settings::default(), &mut tree)?;
        tree.stacks.sort_by_key(|stack| key_order(stack.name));
        tree.slots = tree.stacks.iter().zip(0..).map(|(stack, slot)| (stack.name, slot)).collect();

        for node in tree.nodes() {
            let (place, effects) = (self.findings.place(node.name), node.settings.get("fx").len());
            for direction in std::iter::repeat_n(&node.directions, copies).flatten() {
                self.document.budget.charge(direction.frames.len().max(1) + effects, &place)?;
            }
        }
        Ok(tree)
    }

    fn visit(
        &mut self,
        node: Json<'a>,
        inherited: &Settings<'a>,
        tree: &mut Tree<'a>,
    ) -> Result<(), Diagnostic> {
        let mut settings = inherited.overlaid(node);
        let (name, children) = (node.get("name"), node.get("SUB"));
        if let Some(text) = name.name().filter(|_| name.truthy()) {
            self.layers += 1;
            limits::within(self.layers, limits::SHEET_LAYERS, "layers", self.findings.place(name))?;
            if let Some(sheet) = self.sheet_of(name, settings.get("sheet")) {
                let directions = self.directions(name, &settings, tree.directional);
                let own = match (directions.last(), children.len()) {
                    (_, 0) => std::mem::take(&mut settings),
                    (Some(last), _) if tree.directional && settings.get("frames").truthy() => {
                        let own = settings.clone();
                        last.leave_in(&mut settings);
                        own
                    }
                    _ => settings.clone(),
                };
                self.stack(text, Node { json: node, name, settings: own, sheet, directions }, tree);
            } else {
                tree.left_out.insert(text);
            }
        }
        children.items().try_for_each(|child| self.visit(child, &settings, tree))
    }

    fn directions(
        &mut self,
        name: Json<'a>,
        settings: &Settings<'a>,
        directional: bool,
    ) -> Vec<Direction<'a>> {
        if directional {
            return directions(name, settings, &mut self.findings);
        }
        if settings.get("frames").truthy() {
            return vec![Direction::only(settings)];
        }
        let shown = name.name().unwrap_or_default();
        let message = format!("`{shown}` has no `frames`, so the game fails when it is played");
        let hint = match settings.get("dirFrames").truthy() {
            true => "`dirFrames` needs `\"DOCTYPE\": \"MULTI_DIR_ANIMATION\"`",
            false => "list the tiles that it shows",
        };
        self.findings.report(&rules::MISSING_FRAMES, name, message, hint);
        Vec::new()
    }

    /// Lays `node` on the stack of its name, if it can play there.
    fn stack(&mut self, name: &'a str, node: Node<'a>, tree: &mut Tree<'a>) {
        let slot = *tree.slots.entry(name).or_insert_with(|| {
            tree.stacks.push(Stack { name, nodes: Vec::new() });
            tree.stacks.len() - 1
        });
        let stack = &mut tree.stacks[slot];
        let (own, others) = (node.directions.len(), stack.directions());
        if own > 0 && (own == others || stack.nodes.is_empty()) {
            stack.nodes.push(node);
        } else if own > 0 {
            let message = format!(
                "this layer of `{name}` has a direction count of {own} and the first has \
                 {others}, so the game fails to load the sheet"
            );
            let hint = "a repeated name adds a layer; rename it, or give both the same directions";
            self.findings.report(&rules::DIRECTION_MISMATCH, node.name, message, hint);
        }
    }
}
