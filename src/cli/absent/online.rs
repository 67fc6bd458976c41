//! The stand-in for `host`, `join` and `serve` in a build without the `server` feature.

#[derive(Debug, clap::Subcommand)]
pub(super) enum OnlineCommand {}

impl OnlineCommand {
    pub fn run(self, _: crate::arcade::Registry) -> anyhow::Result<()> {
        match self {}
    }
}
