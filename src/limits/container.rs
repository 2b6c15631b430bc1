//! The memory that Linux's control groups leave to this process.
//!
//! A limit on any group above the process covers all that is in that group, its siblings too. Of what
//! those hold, only the cache of files is given back at need. A tmpfs and shared memory are not.

use std::fs;
use std::path::Path;

/// The names that one version of control groups has for these things.
struct Version {
    /// In `/proc/self/cgroup`, and among the folders of the groups.
    controller: &'static str,
    limits: &'static [&'static str],
    used: &'static str,
    /// The lines of `memory.stat` that can be dropped.
    cache: &'static [&'static str],
}

const VERSIONS: [Version; 2] = [
    Version {
        controller: "",
        // Past `memory.high` a process is not killed, but it is slowed to a crawl.
        limits: &["memory.max", "memory.high"],
        used: "memory.current",
        cache: &["active_file", "inactive_file", "slab_reclaimable"],
    },
    Version {
        controller: "memory",
        limits: &["memory.limit_in_bytes"],
        used: "memory.usage_in_bytes",
        cache: &["total_active_file", "total_inactive_file"],
    },
];

/// For each group that has a limit: that limit, and how much of it is free. `root` is the file system's.
pub(super) fn limits(root: &Path) -> Vec<[u64; 2]> {
    let memberships = fs::read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let mut found = Vec::new();
    for line in memberships.lines() {
        let [_, controller, path] = line.splitn(3, ':').collect::<Vec<_>>()[..] else { continue };
        let Some(version) = VERSIONS.iter().find(|it| it.controller == controller) else {
            continue;
        };
        let top = root.join("sys/fs/cgroup").join(controller);
        let groups = Path::new(path.trim_start_matches('/')).ancestors();
        found.extend(groups.filter_map(|group| version.limit_of(&top.join(group))));
    }
    found
}

impl Version {
    fn limit_of(&self, group: &Path) -> Option<[u64; 2]> {
        /// The first version writes "no limit" as a number above this.
        const UNLIMITED: u64 = 1 << 62;
        let text = |name: &str| fs::read_to_string(group.join(name)).unwrap_or_default();
        let number = |name: &&str| text(name).trim().parse::<u64>().ok();
        let limit = self.limits.iter().filter_map(number).min().filter(|&it| it < UNLIMITED)?;
        let statistics = text("memory.stat");
        let lines = statistics.lines().filter_map(|line| line.split_once(' '));
        let cached = lines.filter(|(name, _)| self.cache.contains(name));
        let cache: u64 = cached.filter_map(|(_, bytes)| bytes.parse::<u64>().ok()).sum();
        let held = number(&self.used).unwrap_or(0).saturating_sub(cache);
        Some([limit, limit.saturating_sub(held)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(membership: &str, files: &[(&str, &str)]) -> Vec<[u64; 2]> {
        let root = tempfile::tempdir().unwrap();
        let files = files.iter().map(|(name, text)| (format!("sys/fs/cgroup/{name}"), *text));
        for (name, text) in files.chain([("proc/self/cgroup".into(), membership)]) {
            fs::create_dir_all(root.path().join(&name).parent().unwrap()).unwrap();
            fs::write(root.path().join(name), text).unwrap();
        }
        limits(root.path())
    }

    #[test]
    fn a_tmpfs_and_siblings_count_as_used_and_cached_files_do_not() {
        let parent = [
            ("job/me/memory.max", "max\n"),
            ("job/memory.max", "1024\n"),
            ("job/memory.current", "900\n"),
            (
                "job/memory.stat",
                "anon 300\nfile 600\nshmem 500\nactive_file 40\ninactive_file 60\n",
            ),
        ];
        assert_eq!(found("0::/job/me\n", &parent), [[1024, 224]]);
        let throttled = [("memory.max", "max\n"), ("memory.high", "512\n")];
        assert_eq!(found("0::/\n", &throttled), [[512, 512]]);
        let first_version = [
            ("memory/memory.limit_in_bytes", "1024\n"),
            ("memory/memory.usage_in_bytes", "900\n"),
            ("memory/memory.stat", "total_cache 900\ntotal_inactive_file 100\n"),
        ];
        assert_eq!(found("5:cpu:/a\n4:memory:/docker/abc\n", &first_version), [[1024, 224]]);
    }
}
