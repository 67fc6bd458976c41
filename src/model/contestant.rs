//! Who plays a side.

use std::fmt;

use super::words::printable;

/// Who plays a side. It displays as `John (PlayerRandom)`, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contestant {
    name: String,
    kind: String,
    spec: String,
    role: Role,
}

/// The kinds of contestant that a match treats differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A person sees the outputs during play, so those must show only what that side knows.
    Person,
    /// Another program, which is not trusted.
    Bot,
    Other,
}

impl Contestant {
    pub(crate) fn in_role(role: Role, name: &str, kind: &str, spec: &str) -> Self {
        Self { name: name.to_owned(), kind: kind.to_owned(), spec: spec.to_owned(), role }
    }

    /// The player's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kind of player, as shown after the name.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The player's spec, such as `hunt:7`.
    pub fn spec(&self) -> &str {
        &self.spec
    }

    pub(crate) fn is_person(&self) -> bool {
        self.role == Role::Person
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.role == Role::Bot
    }

    pub(super) fn rename(&mut self, name: &str) {
        name.clone_into(&mut self.name);
    }

    pub(super) fn without_spec(&self) -> Self {
        Self::in_role(self.role, &self.name, &self.kind, "")
    }
}

impl fmt::Display for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", printable(&self.name), printable(&self.kind))
    }
}
