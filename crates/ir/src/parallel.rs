//! Work on many functions at once.
//!
//! Results come back in order, so output does not depend on the threads. Outside [`with_threads`] no thread is started,
//! and all work is done in turn by the caller.

use std::cell::Cell;

use rayon::prelude::*;

/// Fewer items than this are not worth waking another thread for.
const FEWEST_ITEMS: usize = 32;
/// Functions differ widely in size, so each thread takes several chunks of a list.
const SHARES_PER_THREAD: usize = 8;

thread_local! {
    static IS_WORKER: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work` on one of `count` new threads, with the others to help it. Gives `None` if they cannot be started.
pub fn with_threads<T: Send>(count: usize, stack_bytes: usize, work: impl FnOnce() -> T + Send) -> Option<T> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(count).stack_size(stack_bytes);
    Some(builder.start_handler(|_| IS_WORKER.set(true)).build().ok()?.install(work))
}

/// Whether there are threads to share work with.
pub fn has_workers() -> bool {
    IS_WORKER.get()
}

pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    if has_workers() { rayon::join(first, second) } else { (first(), second()) }
}

pub fn map<T: Send, U: Send>(items: Vec<T>, work: impl Fn(T) -> U + Sync) -> Vec<U> {
    map_with(items, || (), |(), item| work(item))
}

/// Like [`map`], with scratch space that is kept from one item to the next. No result may depend on what it holds.
pub fn map_with<T: Send, S, U: Send>(
    items: Vec<T>,
    scratch: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T) -> U + Sync,
) -> Vec<U> {
    if !has_workers() || items.len() < FEWEST_ITEMS {
        let mut scratch = scratch();
        return items.into_iter().map(|item| work(&mut scratch, item)).collect();
    }
    let share = items.len().div_ceil(rayon::current_num_threads() * SHARES_PER_THREAD);
    items.into_par_iter().with_max_len(share).map_init(&scratch, &work).collect()
}

/// Frees a large value without waiting for it.
pub fn discard(value: impl Send + 'static) {
    if has_workers() {
        rayon::spawn(move || drop(value));
    }
}
