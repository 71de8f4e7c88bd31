//! Many short lists in one allocation.

use std::ops::Range;

/// Items grouped by a small number. Each group keeps the order in which its items came.
#[derive(Debug)]
pub struct Groups<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Groups<T> {
    /// Groups `entries`, whose keys are all below `key_count`.
    pub fn new(key_count: usize, entries: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // A counting sort. Each count is stored at `key + 2`, so that filling the groups leaves each start at `key`.
        let mut starts = vec![0; key_count + 2];
        entries.clone().for_each(|(key, _)| starts[key + 2] += 1);
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        let total = starts[key_count + 1] as usize;
        let mut items = entries.clone().next().map_or_else(Vec::new, |(_, filler)| vec![filler; total]);
        for (key, item) in entries {
            items[starts[key + 1] as usize] = item;
            starts[key + 1] += 1;
        }
        Self { starts, items }
    }

    /// The group for `key`, which is empty for any key that had no item.
    pub fn get(&self, key: usize) -> &[T] {
        self.starts.get(key + 1).map_or(&[], |&end| &self.items[self.starts[key] as usize..end as usize])
    }
}

/// The part of a sorted list that lies in `range`.
pub fn within<'a>(sorted: &'a [u32], range: &Range<u32>) -> &'a [u32] {
    let tail = &sorted[sorted.partition_point(|&position| position < range.start)..];
    &tail[..tail.partition_point(|&position| position < range.end)]
}

/// Whether any item of a sorted list lies in `range`.
pub fn any_within(sorted: &[u32], range: &Range<u32>) -> bool {
    sorted.get(sorted.partition_point(|&position| position < range.start)).is_some_and(|&first| first < range.end)
}
