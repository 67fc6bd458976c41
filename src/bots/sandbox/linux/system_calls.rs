//! The system calls that a bot may not make, because Landlock does not guard them.

use std::{collections::BTreeMap, io};

use libc::*;
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule, apply_filter,
};

const DENIED: &[c_long] = &[
    // The network, and local services such as D-Bus.
    SYS_socket,
    SYS_connect,
    SYS_bind,
    SYS_io_uring_setup,
    // Looking into other processes, or into the kernel.
    SYS_ptrace,
    SYS_process_vm_readv,
    SYS_process_vm_writev,
    SYS_pidfd_getfd,
    SYS_perf_event_open,
    SYS_bpf,
    SYS_syslog,
    SYS_unshare,
    // Slowing other processes down.
    SYS_setpriority,
    SYS_ioprio_set,
    // Running out of turn, by leaving its process group or by waking itself.
    SYS_setsid,
    SYS_timer_create,
    // Stores that are shared with other processes, and outlast the bot.
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
    // Changing or watching a file without opening it for writing.
    SYS_truncate,
    SYS_fchmod,
    SYS_fchmodat,
    SYS_fchown,
    SYS_fchownat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
];

/// Older forms of the calls that change a file, which newer processors lack.
#[cfg(target_arch = "x86_64")]
const DENIED_OLD_FORMS: &[c_long] =
    &[SYS_chmod, SYS_chown, SYS_lchown, SYS_utime, SYS_utimes, SYS_futimesat];
#[cfg(not(target_arch = "x86_64"))]
const DENIED_OLD_FORMS: &[c_long] = &[];

/// These calls take a process id first. We allow only 0, which means the caller.
const FOR_ITSELF_ONLY: [c_long; 5] = [
    SYS_prlimit64,
    SYS_sched_setaffinity,
    SYS_sched_setattr,
    SYS_sched_setparam,
    SYS_sched_setscheduler,
];

/// These are denied where Landlock cannot keep signals inside the sandbox.
const SENDING_SIGNALS: [c_long; 5] =
    [SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo, SYS_pidfd_send_signal];

/// The number of `fchmodat2`, which came with Linux 6.6. We have not vetted any later call.
const FIRST_NEW_CALL: u32 = 452;

/// A call is denied if one of its rules matches, or if its list of rules is empty.
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

/// Restricts the calling thread, and all that it starts from now on.
pub(super) fn restrict(landlock_guards_signals: bool) -> io::Result<()> {
    use SeccompCmpOp::{Eq, MaskedEq, Ne};
    const SOCKET_TYPE: u64 = 0xf;
    const F_SETOWN_EX: c_int = 15;
    const FIOSETOWN: c_int = 0x8901;
    const SIOCSPGRP: c_int = 0x8902;

    let mut rules = Rules::new();
    let mut deny = |call: c_long, when: Vec<SeccompRule>| rules.insert(call as _, when);
    DENIED.iter().chain(DENIED_OLD_FORMS).for_each(|&call| _ = deny(call, Vec::new()));
    for call in FOR_ITSELF_ONLY {
        deny(call, vec![argument(0, Ne, 0)?]);
    }
    if !landlock_guards_signals {
        SENDING_SIGNALS.iter().for_each(|&call| _ = deny(call, Vec::new()));
        deny(SYS_kill, vec![argument(0, Ne, 0)?]);
    }
    // Setting the owner of a pipe or a socket would send signals to that process.
    deny(SYS_fcntl, vec![argument(1, Eq, F_SETOWN)?, argument(1, Eq, F_SETOWN_EX)?]);
    deny(SYS_ioctl, vec![argument(1, Eq, FIOSETOWN)?, argument(1, Eq, SIOCSPGRP)?]);
    // A datagram socket can send to any address, even if it is one of a pair.
    let is_of_type = |kind| argument(1, MaskedEq(SOCKET_TYPE), kind);
    deny(SYS_socketpair, vec![is_of_type(SOCK_DGRAM)?, is_of_type(SOCK_RAW)?]);
    // It may set the times of a file that it has open, but not of one that it only names.
    deny(SYS_utimensat, vec![condition(1, SeccompCmpArgLen::Qword, Ne, 0)?]);
    // Before Linux 6.2, Landlock lets a file be emptied by opening it for reading.
    let reads_and_empties = |at| argument(at, MaskedEq((O_ACCMODE | O_TRUNC) as u64), O_TRUNC);
    deny(SYS_openat, vec![reads_and_empties(2)?]);
    #[cfg(target_arch = "x86_64")]
    deny(SYS_open, vec![reads_and_empties(1)?]);

    deny_with(EPERM, rules)?;
    // Programs fall back on `openat`, whose flags a filter can see.
    deny_with(ENOSYS, Rules::from([(SYS_openat2 as _, Vec::new())]))?;
    hide_new_calls()
}

/// Lets processes join the group `id`, and no other.
pub(super) fn allow_only_group(id: u32) -> io::Result<()> {
    let is_another = argument(1, SeccompCmpOp::Ne, id.cast_signed())?;
    deny_with(EPERM, Rules::from([(SYS_setpgid as _, vec![is_another])]))
}

/// A rule that compares the `int` argument at index `at` with `value`.
fn argument(at: u8, comparison: SeccompCmpOp, value: c_int) -> io::Result<SeccompRule> {
    condition(at, SeccompCmpArgLen::Dword, comparison, value as u64)
}

fn condition(
    at: u8,
    size: SeccompCmpArgLen,
    comparison: SeccompCmpOp,
    value: u64,
) -> io::Result<SeccompRule> {
    let condition = SeccompCondition::new(at, size, comparison, value);
    condition.and_then(|condition| SeccompRule::new(vec![condition])).map_err(io::Error::other)
}

fn deny_with(error: c_int, rules: Rules) -> io::Result<()> {
    let machine = std::env::consts::ARCH.try_into().map_err(io::Error::other)?;
    let denial = SeccompAction::Errno(error.cast_unsigned());
    let filter = SeccompFilter::new(rules, SeccompAction::Allow, denial, machine);
    let program: BpfProgram = filter.and_then(TryInto::try_into).map_err(io::Error::other)?;
    apply_filter(&program).map_err(io::Error::other)
}

/// Makes the kernel look older than [`FIRST_NEW_CALL`]. That also covers the x32 calls, whose
/// numbers are higher still. `seccompiler` has no rule for a range, so these are BPF instructions.
fn hide_new_calls() -> io::Result<()> {
    let step = |code: u32, k, jf| seccompiler::sock_filter { code: code as u16, jt: 0, jf, k };
    let program = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JGE | BPF_K, FIRST_NEW_CALL, 1),
        step(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS.cast_unsigned(), 0),
        step(BPF_RET | BPF_K, SECCOMP_RET_ALLOW, 0),
    ];
    apply_filter(&program).map_err(io::Error::other)
}
