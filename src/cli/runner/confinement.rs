//! Keeps a program that somebody else wrote to its own folder, and off the network, with Landlock.

#[cfg(unix)]
use std::{io, os::fd::OwnedFd, path::Path};

#[cfg(target_os = "linux")]
use landlock::{
    ABI, Access, AccessFs, AccessNet, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, Scope, path_beneath_rules,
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

/// Confines the calling thread, and what it starts, to `folder`, as far as the system can.
#[cfg(target_os = "linux")]
pub fn confine_this_thread(folder: &Path) -> io::Result<()> {
    rules(folder).and_then(RulesetCreated::restrict_self).map(drop).map_err(io::Error::other)
}

/// The same rules, as a file with which a process can confine itself. `None` if the system has no Landlock.
#[cfg(target_os = "linux")]
pub fn rules_for_another_process(folder: &Path) -> io::Result<Option<OwnedFd>> {
    rules(folder).map(Into::into).map_err(io::Error::other)
}

#[cfg(all(unix, not(target_os = "linux")))]
pub fn confine_this_thread(_: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(all(unix, not(target_os = "linux")))]
pub fn rules_for_another_process(_: &Path) -> io::Result<Option<OwnedFd>> {
    Ok(None)
}

#[cfg(target_os = "linux")]
fn rules(folder: &Path) -> Result<RulesetCreated, RulesetError> {
    let writing = AccessFs::from_write(ABI::V5);
    Ruleset::default()
        .handle_access(writing)?
        .handle_access(AccessNet::from_all(ABI::V4))?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules([folder], writing & !(AccessFs::MakeBlock | AccessFs::MakeChar)))?
        .add_rules(path_beneath_rules(["/dev/null"], writing))
}
