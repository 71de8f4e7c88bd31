//! The source of a group's files, shaded by heat and with the remarks beside their lines.
//!
//! A listing has a limit on its lines, so that the page of a large bundle opens at once. Over that limit it shows only
//! the hottest lines and those around them.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::group::{Change, Group, runs_of};
use super::{Scale, percent, prose};
use crate::report::findings::{File, Note};

const CONTEXT_LINES: u32 = 2;
const LONGEST_LINE: usize = 240;
/// The most rewrites to list beside a line, and also the most misses.
const MOST_NOTES: usize = 4;
const OPEN_FILES: usize = 3;

#[derive(Default)]
struct Line<'a> {
    /// The highest count of any statement that starts on the line.
    runs: Option<f32>,
    notes: Vec<&'a Note>,
}

/// A file's text, and the findings on each line.
struct Lines<'a> {
    text: Vec<&'a str>,
    found: BTreeMap<u32, Line<'a>>,
}

impl<'a> Lines<'a> {
    fn of(file: &'a File) -> Self {
        let mut found = BTreeMap::<u32, Line>::new();
        for statement in &file.statements {
            let runs = &mut found.entry(statement.at.0).or_default().runs;
            *runs = Some(runs.unwrap_or(0.0).max(statement.runs));
        }
        for (note, (line, _)) in file.notes.iter().filter_map(|note| Some((note, note.at?))) {
            found.entry(line).or_default().notes.push(note);
        }
        let text = file.text.iter().flat_map(|text| text.split("\r\n"));
        Self { text: text.flat_map(|piece| piece.split(['\n', '\r', '\u{2028}', '\u{2029}'])).collect(), found }
    }

    /// A line, and those around it that the text has.
    fn around(&self, line: u32) -> impl Iterator<Item = u32> {
        let end = line.saturating_add(CONTEXT_LINES + 1).min(self.text.len() as u32);
        (line.saturating_sub(CONTEXT_LINES)..end).chain([line])
    }
}

pub fn listing(group: &Group, changes: &[Change], most_lines: usize, scale: Scale) -> Markup {
    let files: Vec<Lines> = group.files.iter().map(Lines::of).collect();
    let shown = choose(&files, changes, most_lines);
    let left_out = shown.iter().filter(|lines| lines.is_empty()).count();
    html! {
        @for (index, file) in group.files.iter().enumerate().filter(|&(index, _)| !shown[index].is_empty()) {
            details.file open[index < OPEN_FILES || changes.iter().any(|change| change.file == index)] {
                summary {
                    b { (file.name) } " "
                    small {
                        (percent(runs_of(&file.statements) / scale.all_runs)) " of the work"
                        @if let Some(share) = group.optimized_share(std::slice::from_ref(file)) {
                            ", " (percent(share)) " of its hot code optimized"
                        }
                    }
                }
                @for &number in &shown[index] {
                    @let follows_gap = number > 0 && !shown[index].contains(&(number - 1));
                    (line(&files[index], number, &group.anchor(index, number), follows_gap, scale))
                }
            }
        }
        @if left_out > 0 { p { small { "Files that run less and are not shown: " (left_out) "." } } }
    }
}

/// The lines to show of each file.
fn choose(files: &[Lines], changes: &[Change], most_lines: usize) -> Vec<BTreeSet<u32>> {
    if files.iter().map(|file| file.text.len().max(file.found.len())).sum::<usize>() <= most_lines {
        return files
            .iter()
            .map(|file| (0..file.text.len() as u32).chain(file.found.keys().copied()).collect())
            .collect();
    }
    let mut ranked = Vec::new();
    for (index, file) in files.iter().enumerate() {
        for (&number, line) in &file.found {
            let runs = line.notes.iter().map(|note| note.runs).fold(line.runs.unwrap_or(0.0), f32::max);
            ranked.push((runs, !line.notes.is_empty(), index, number));
        }
    }
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
    let hottest = ranked.into_iter().filter(|it| it.0 > 0.0).map(|(.., index, number)| (index, number));
    let (mut shown, mut count) = (vec![BTreeSet::new(); files.len()], 0);
    for (index, number) in changes.iter().map(|change| (change.file, change.at.0)).chain(hottest) {
        count += files[index].around(number).filter(|&near| shown[index].insert(near)).count();
        if count >= most_lines {
            break;
        }
    }
    shown
}

fn line(file: &Lines, number: u32, id: &str, follows_gap: bool, scale: Scale) -> Markup {
    let (text, found) = (file.text.get(number as usize).copied().unwrap_or_default(), file.found.get(&number));
    let (start, rest) = text.split_at(text.floor_char_boundary(LONGEST_LINE));
    let runs = found.and_then(|line| line.runs);
    html! {
        div.gap[follows_gap] id=(id) {
            i { (number + 1) }
            i { @if let Some(runs) = runs.filter(|_| scale.is_profiled) { (scale.count(runs.into())) } }
            code class=[runs.map(|runs| scale.shade(runs))] { (start) @if !rest.is_empty() { "…" } }
            aside { @if let Some(line) = found { (notes(&line.notes)) } }
        }
    }
}

/// The notes beside one line. Misses are always visible. Rewrites are many, so two or more are collapsed.
fn notes(notes: &[&Note]) -> Markup {
    let (made, mut missed): (Vec<&Note>, Vec<&Note>) = notes.iter().partition(|note| note.applied);
    missed.sort_by(|a, b| b.runs.total_cmp(&a.runs));
    let list = |notes: &[&Note], class: &str| {
        html! {
            @for note in notes.iter().take(MOST_NOTES) {
                p class=(class) { (prose(&note.message)) " " small { (note.pass) } }
            }
            @if notes.len() > MOST_NOTES { p { small { "and " (notes.len() - MOST_NOTES) " more" } } }
        }
    };
    html! {
        (list(&missed, "missed"))
        @if made.len() > 1 {
            details { summary.made { (made.len()) " rewrites" } (list(&made, "made")) }
        } @else {
            (list(&made, "made"))
        }
    }
}
