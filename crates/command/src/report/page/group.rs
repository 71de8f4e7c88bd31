//! The user's own files or the dependencies, with their totals and the changes that would gain most.

use std::collections::{BTreeMap, HashSet};

use super::remedies::{Remedy, WHOLE_FILE};
use crate::report::findings::{At, File, Note, Statement};

/// The hot code is the smallest set of statements that accounts for this share of a group's runs.
const HOT_SHARE: f64 = 0.99;
const MOST_CHANGES: usize = 5;
/// The most changes to list with the same remedy, so that other kinds of advice show too.
const MOST_OF_ONE_REMEDY: usize = 2;

pub struct Group {
    /// The prefix of the HTML ids of the group's lines.
    pub prefix: &'static str,
    /// Sorted by total runs, highest first.
    pub files: Vec<File>,
    pub runs: f64,
    /// The least count of a hot statement.
    pub hot: f32,
}

/// One cause of missed optimizations in one file.
pub struct Change<'a> {
    /// An index into [`Group::files`].
    pub file: usize,
    /// The hottest position that has this cause.
    pub at: At,
    pub note: &'a Note,
    pub places: usize,
    pub runs: f64,
    pub remedy: &'static Remedy,
}

pub fn runs_of<'a>(statements: impl IntoIterator<Item = &'a Statement>) -> f64 {
    statements.into_iter().map(|statement| f64::from(statement.runs)).sum()
}

impl Group {
    /// A source that is in several chunks becomes one file.
    pub fn new<'a>(prefix: &'static str, parts: impl Iterator<Item = &'a File>) -> Self {
        let mut merged = BTreeMap::<_, File>::new();
        for part in parts {
            let join = |file: &mut File| {
                file.statements.extend(&part.statements);
                file.notes.extend_from_slice(&part.notes);
            };
            merged.entry((&part.name, &part.text)).and_modify(join).or_insert_with(|| part.clone());
        }
        let mut files: Vec<(f64, File)> = merged.into_values().map(|file| (runs_of(&file.statements), file)).collect();
        files.sort_by(|a, b| b.0.total_cmp(&a.0));
        let (runs, files): (Vec<f64>, Vec<File>) = files.into_iter().unzip();

        let mut counts: Vec<f32> = files.iter().flat_map(|file| &file.statements).map(|it| it.runs).collect();
        counts.sort_unstable_by(|a, b| b.total_cmp(a));
        let runs: f64 = runs.iter().sum();
        let mut left = runs * HOT_SHARE;
        let least = counts.into_iter().find(|&count| {
            left -= f64::from(count);
            left <= 0.0
        });
        Self { prefix, files, runs, hot: least.unwrap_or(0.0).max(1.0) }
    }

    /// The share of the hot statements in `files` that were optimized, weighted by runs. `None` if none is hot.
    pub fn optimized_share(&self, files: &[File]) -> Option<f64> {
        let hot = || files.iter().flat_map(|file| &file.statements).filter(|statement| statement.runs >= self.hot);
        let all = runs_of(hot());
        (all > 0.0).then(|| runs_of(hot().filter(|statement| statement.is_optimized)) / all)
    }

    /// The misses in hot code that have a remedy, by their likely gain. A line is listed once.
    pub fn changes(&self) -> Vec<Change<'_>> {
        let mut causes = BTreeMap::<_, Change>::new();
        for (file, note) in self.files.iter().enumerate().flat_map(|(at, it)| it.notes.iter().map(move |it| (at, it))) {
            let (false, Some(at)) = (note.applied, note.at) else { continue };
            let matters = |remedy: &&Remedy| note.runs >= self.hot || remedy.weight == WHOLE_FILE;
            let Some(remedy) = Remedy::of(&note.message).filter(matters) else { continue };
            let first = Change { file, at, note, places: 0, runs: 0.0, remedy };
            let change = causes.entry((file, &note.message)).or_insert(first);
            change.places += 1;
            change.runs += f64::from(note.runs);
            if note.runs > change.note.runs {
                (change.at, change.note) = (at, note);
            }
        }
        let gain = |change: &Change| change.runs.max(1.0) * change.remedy.weight;
        let mut changes: Vec<_> = causes.into_values().collect();
        changes.sort_by(|a, b| gain(b).total_cmp(&gain(a)));
        let (mut lines, mut uses) = (HashSet::new(), BTreeMap::<&str, usize>::new());
        changes.retain(|change| {
            let count = uses.entry(change.remedy.advice).or_default();
            let is_listed = *count < MOST_OF_ONE_REMEDY && lines.insert((change.file, change.at.0));
            *count += usize::from(is_listed);
            is_listed
        });
        changes.truncate(MOST_CHANGES);
        changes
    }

    /// The id in the page of a line of one of the files.
    pub fn anchor(&self, file: usize, line: u32) -> String {
        format!("{}{file}-{}", self.prefix, line + 1)
    }
}
