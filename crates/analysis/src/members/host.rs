//! The names of the members that the language, browsers and Node have or look for.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each name, and whether it is sought.
static NAMES: LazyLock<FxHashMap<&str, bool>> = LazyLock::new(|| {
    let lines = include_str!("host-names.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.strip_suffix('*').map_or((line, false), |name| (name, true))).collect()
});

/// Whether some object of the host has a member of this name, or the host looks for one.
pub fn has(name: &str) -> bool {
    NAMES.contains_key(name)
}

/// Whether the host may look this name up on an object that it is given.
pub fn seeks(name: &str) -> bool {
    NAMES.get(name) == Some(&true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn protocols_callbacks_and_hooks_are_sought() {
        for name in
            ["then", "toJSON", "valueOf", "next", "ownKeys", "handleEvent", "pull", "connectedCallback", "_read"]
        {
            assert!(seeks(name), "{name}");
        }
    }

    #[test]
    fn other_members_of_the_host_are_only_known() {
        assert!(has("appendChild") && !seeks("appendChild"));
        assert!(has("resolvedOptions") && !has("computeBoundingSphere"));
    }
}
