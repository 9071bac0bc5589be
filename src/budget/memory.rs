//! How much memory the process may have, and how much of that is left.

use std::sync::LazyLock;

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

/// Three quarters of the least that the machine, the process's cgroups and `ulimit` allow.
pub(crate) static DEFAULT_LIMIT: LazyLock<u64> = LazyLock::new(|| {
    let least = physical().into_iter().chain(*ADDRESS_SPACE).min();
    least.map_or(u64::MAX, |bytes| bytes / 4 * 3)
});

/// What `ulimit -v` allows, if it is set.
static ADDRESS_SPACE: LazyLock<Option<u64>> = LazyLock::new(|| {
    cfg_select! {
        unix => rlimit::Resource::AS.get_soft().ok().filter(|&bytes| bytes != rlimit::INFINITY),
        _ => None,
    }
});

/// The machine's memory, or less where a cgroup around this process says so.
fn physical() -> Option<u64> {
    let (mut system, own) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
    system.refresh_memory();
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, nothing);
    let cgroups = [system.process(own).and_then(|own| own.cgroup_limits()), system.cgroup_limits()];
    let limits = cgroups.into_iter().flatten().map(|limits| limits.total_memory);
    limits.chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

/// The bytes that the process may still allocate under `limit`, where `u64::MAX` is no limit.
pub(crate) fn free(limit: u64) -> u64 {
    let (resident, mapped) = memory_stats::memory_stats()
        .map_or((0, 0), |used| (used.physical_mem as u64, used.virtual_mem as u64));
    // A sixteenth is held back for what engines allocate between two polls.
    let free = (limit / 16 * 15).saturating_sub(resident);
    let Some(space) = ADDRESS_SPACE.filter(|_| limit < u64::MAX) else { return free };
    // `ulimit -v` counts what is mapped. Each thread maps a heap far larger than it uses, so a
    // process that holds little has room in those however much is mapped.
    let unmapped = (space / 8 * 7).saturating_sub(mapped);
    free.min(unmapped.max((space / 8).saturating_sub(resident)))
}

/// A size for a person to read, such as 500 MB or 8.8 TB.
pub(crate) fn readable(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string().replace(".0 ", " ")
}
