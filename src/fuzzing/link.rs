//! The target `link`.

use super::{assert_readable, typed::read};
use crate::remote::Link;

/// A link is refused in readable words, or else can be written back and read the same.
pub fn link(input: &[u8]) {
    if let Some(link) = read::<Link>(&String::from_utf8_lossy(input)) {
        assert_readable(&link);
        assert_eq!(link.to_string().parse(), Ok(link));
    }
}

#[test]
fn its_seeds_pass() {
    super::tests::replay("link", link);
}
