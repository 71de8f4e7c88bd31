//! The names of the members that the language, browsers and Node have or look for.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

/// Each name, with the marks that the header of `host-names.txt` explains.
static NAMES: LazyLock<FxHashMap<&str, &str>> = LazyLock::new(|| {
    let lines = include_str!("host-names.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.split_at(line.trim_end_matches(['*', '?', '+']).len())).collect()
});

/// Whether some object of the host has a member of this name, or the host looks for one.
pub fn has(name: &str) -> bool {
    NAMES.contains_key(name)
}

/// Whether the host may use a method or accessor of this name on an object that it is given, as it does `toJSON`.
pub fn seeks(name: &str, is_accessor: bool) -> bool {
    NAMES.get(name).is_some_and(|marks| marks.contains('*') || (is_accessor && marks.contains('?')))
}

/// Whether a class of the host may use a member of this name that an heir overrides.
pub fn uses_override(name: &str) -> bool {
    NAMES.get(name).is_some_and(|marks| marks.contains('+'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn protocols_callbacks_and_hooks_are_sought() {
        let names =
            "then toJSON valueOf next return ownKeys handleEvent pull connectedCallback _read _transform destroy";
        for name in names.split(' ') {
            assert!(seeks(name, false), "{name}");
        }
    }

    #[test]
    fn options_are_sought_only_as_data() {
        assert!(seeks("bubbles", true) && !seeks("bubbles", false));
    }

    #[test]
    fn other_members_of_the_host_are_only_known() {
        assert!(has("appendChild") && !seeks("appendChild", true) && !uses_override("appendChild"));
        assert!(uses_override("resolvedOptions") && !has("computeBoundingSphere"));
    }
}
