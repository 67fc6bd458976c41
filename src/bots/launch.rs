//! Starting a bot's process, in its sandbox if it has one.

use std::{
    io,
    path::Path,
    process::{Command, Stdio},
};

use super::{BotCommand, group::Group, sandbox::ScratchFolder, settings::BotSettings};

/// A bot's processes, and the folder that they may write in if they are confined.
pub(super) struct Launched {
    pub group: Group,
    temporary: Option<ScratchFolder>,
}

impl Launched {
    pub fn start(text: &str, settings: &BotSettings) -> io::Result<Self> {
        let bot = BotCommand::parse(text, settings.folder.as_deref(), false)
            .ok_or_else(|| io::Error::other("it is blank, or has a quote that is not closed"))?;
        if let Some(folder) = settings.folder.as_ref().filter(|folder| !folder.is_dir()) {
            return Err(io::Error::other(format!("there is no folder {}", folder.display())));
        }
        let with_pipes = |mut command: Command| {
            command.current_dir(&bot.folder);
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
            command
        };
        let Some(sandbox) = &settings.sandbox else {
            return Ok(Self {
                group: Group::start(with_pipes(unconfined(&bot)))?,
                temporary: None,
            });
        };
        // Check first, or the sandbox's shell would report these errors as if the bot had crashed.
        check_executable(&bot.program().ok_or_else(|| io::Error::other("no such program"))?)?;
        let temporary = ScratchFolder::create()?;
        let command = with_pipes(sandbox.command(&bot, temporary.path()));
        Ok(Self { group: sandbox.start(command, temporary.path())?, temporary: Some(temporary) })
    }

    /// Kills its remaining processes, and deletes its temporary folder.
    pub fn end(&mut self) {
        self.group.kill();
        self.temporary = None;
    }
}

fn unconfined(bot: &BotCommand) -> Command {
    // Systems disagree on what a relative program path is relative to.
    let mut command = match &bot.words[0] {
        path if path.contains('/') => Command::new(bot.folder.join(path)),
        name => Command::new(name),
    };
    command.args(&bot.words[1..]);
    command
}

#[cfg(unix)]
fn check_executable(program: &Path) -> io::Result<()> {
    rustix::fs::access(program, rustix::fs::Access::EXEC_OK)
        .map_err(|_| io::Error::other("the file is not executable; `chmod +x` makes it so"))
}

#[cfg(not(unix))]
fn check_executable(_: &Path) -> io::Result<()> {
    Ok(())
}
