//! Trust for a program whose parts are analysed apart.

use super::Trust;
use crate::builtins::Builtin;

impl Trust {
    /// How many standard properties may be replaced, or `None` if they cannot be listed.
    pub fn changed_members(&self) -> Option<usize> {
        let is_listed = (self.distrusted | self.written_indices).is_empty()
            && self.inherits_intact(Builtin::OBJECT_PROTOTYPE, "no standard name");
        let changed = self.written_names.iter().map(|(name, holders)| {
            holders.iter().filter(|holder| holder.member(name).is_some() || name.starts_with('@')).count()
        });
        is_listed.then(|| changed.sum())
    }

    /// Adds the changes that another part of the program makes.
    pub fn include(&mut self, other: Self) {
        self.distrusted |= other.distrusted;
        for (name, holders) in other.written_names {
            *self.written_names.entry(name).or_default() |= holders;
        }
        self.written_others |= other.written_others;
        self.written_indices |= other.written_indices;
        self.touched |= other.touched;
        self.reads_regexp_statics |= other.reads_regexp_statics;
        self.writes_on_functions |= other.writes_on_functions;
        self.losses.extend(other.losses);
        self.read_as_text.extend(other.read_as_text);
    }
}
