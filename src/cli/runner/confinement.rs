//! Keeps a program that somebody else wrote to its own folder, and off the network, with Landlock.

#[cfg(target_os = "linux")]
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

/// What a confined program can still do on this system, though it should not: "write any file".
#[cfg(target_os = "linux")]
pub fn gap() -> Option<&'static str> {
    let required = || Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let covers_files =
        |abi| required().handle_access(AccessFs::from_write(abi)).and_then(Ruleset::create).is_ok();
    if !covers_files(ABI::V1) {
        Some(EVERYTHING)
    } else if !covers_files(ABI::V3) {
        Some("empty your files and open TCP connections")
    } else {
        required().handle_access(AccessNet::ConnectTcp).is_err().then_some("open TCP connections")
    }
}

#[cfg(not(target_os = "linux"))]
pub fn gap() -> Option<&'static str> {
    Some(EVERYTHING)
}

const EVERYTHING: &str = "do all that you can";

/// Confines the calling thread, and what it starts, to the current folder, as far as the system can.
#[cfg(target_os = "linux")]
pub fn confine_this_thread() -> Result<(), RulesetError> {
    let writing = AccessFs::from_write(ABI::V5);
    Ruleset::default()
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(ABI::V4))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules(["."], writing & !(AccessFs::MakeBlock | AccessFs::MakeChar)))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))?
        .restrict_self()
        .map(drop)
}
