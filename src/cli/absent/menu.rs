//! The stand-in for the start menu in a build without the `tui` feature.

pub(super) fn run(_: &crate::arcade::Registry) -> anyhow::Result<()> {
    anyhow::bail!("this battleship has no menu")
}
