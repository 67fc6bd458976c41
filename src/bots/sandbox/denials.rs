//! Guessing from a bot's error messages whether the sandbox blocked it.

/// The advice that is appended to such a bot's forfeit.
pub(crate) const ADVICE: &str = "if it needs to save files, or your other files, your variables, the network or more memory, add --no-sandbox";

/// How the usual languages report a denial, in lower case.
const SIGNS: [&str; 20] = [
    // A file or a system call.
    "permission denied",
    "permissiondenied",
    "permissionerror",
    "accessdenied",
    "not permitted",
    "eacces",
    "eperm",
    // Code that is kept outside the bot's folder.
    "no module named",
    "cannot find module",
    "classnotfound",
    // The network.
    "name resolution",
    "eai_again",
    "unknownhost",
    // A variable.
    "environ",
    "parameter not set",
    // A limit.
    "memory",
    "bad_alloc",
    "unable to allocate",
    "file too large",
    "file size limit",
];

pub(crate) fn shows_a_denial(complaint: &str) -> bool {
    let complaint = complaint.to_ascii_lowercase();
    SIGNS.iter().any(|sign| complaint.contains(sign))
}
