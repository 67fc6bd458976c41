//! Starting a process under Landlock, which guards files, and seccomp, which guards the rest.
//!
//! Both apply to a thread and all that it starts. So a short-lived thread confines itself and then
//! starts the bot. That needs no helper program, no privilege and no `unsafe`.

mod system_calls;

use std::{
    io::{self, Write},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use crate::bots::group::Group;

/// The newest version of Landlock that we use. An older kernel enforces as much of it as it knows.
const LANDLOCK: ABI = ABI::V6;

pub(super) fn check() -> io::Result<()> {
    let rules = rules(&[], &[], &[]).map_err(io::Error::other)?;
    on_confined_thread(rules, || Ok(()))
}

/// `command` must wait for a line on its standard input before it runs the bot.
pub(super) fn start(
    mut command: Command,
    readable: &[PathBuf],
    listable: &[PathBuf],
    temporary: &Path,
) -> io::Result<Group> {
    let writable = [temporary, "/dev/null".as_ref()];
    let rules = rules(readable, listable, &writable).map_err(io::Error::other)?;

    // A confined process may not create a process group, or it could escape being paused and
    // killed. So a short-lived process creates the group, and the bot joins it.
    let mut founder =
        Command::new("/bin/sh").args(["-c", ""]).stdin(Stdio::null()).process_group(0).spawn()?;
    command.process_group(founder.id().cast_signed());
    let group_id = founder.id();
    let child = on_confined_thread(rules, || {
        system_calls::allow_only_group(group_id)?;
        command.spawn()
    });
    founder.wait()?;
    let child = child?;

    // The bot could have signalled us through that thread. Now that it has ended, the bot may run.
    _ = child.stdin.iter().try_for_each(|mut input| input.write_all(b"\n"));
    Ok(Group::founded_by(&founder, child))
}

fn rules(
    readable: &[PathBuf],
    listable: &[PathBuf],
    writable: &[&Path],
) -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .handle_access(AccessFs::from_all(LANDLOCK))?
        .scope(Scope::from_all(LANDLOCK))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
        .add_rules(path_beneath_rules(listable, AccessFs::ReadDir))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(LANDLOCK)))
}

fn on_confined_thread<T: Send>(
    rules: RulesetCreated,
    work: impl FnOnce() -> io::Result<T> + Send,
) -> io::Result<T> {
    let confined = || {
        if rules.restrict_self().map_err(io::Error::other)?.ruleset == RulesetStatus::NotEnforced {
            return Err(io::Error::other("Landlock is off, or Linux is older than 5.13"));
        }
        drop_capabilities()?;
        system_calls::restrict(landlock_guards_signals())?;
        work()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().spawn_scoped(scope, confined)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// True from Linux 6.12 on.
fn landlock_guards_signals() -> bool {
    Ruleset::default().set_compatibility(CompatLevel::HardRequirement).scope(Scope::Signal).is_ok()
}

/// Under root, a bot keeps only the capability to open other users' files, which Landlock limits.
fn drop_capabilities() -> io::Result<()> {
    let kept = capabilities(None)?.permitted & CapabilitySet::DAC_OVERRIDE;
    let inheritable = CapabilitySet::empty();
    Ok(set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?)
}
