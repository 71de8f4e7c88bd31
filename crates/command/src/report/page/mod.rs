//! `--report`: one page that says how much of the hot code was optimized and what to change, and then shows the source.
//!
//! The page has no script and loads nothing. The templates escape all text from the user's files.

mod group;
mod listing;
mod remedies;

use group::{Change, Group};
use listing::listing;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::findings::Section;

const STYLE: &str = include_str!("style.css");
const MOST_OWN_LINES: usize = 2500;
const MOST_DEPENDENCY_LINES: usize = 600;
const NEARLY_ALL: f64 = 0.9;
/// The classes for code that ran, hottest first. Each stands for a tenth of the count of the one before it.
const SHADES: [&str; 5] = ["heat4", "heat3", "heat2", "heat1", "heat0"];

pub fn page(sections: &[&Section]) -> String {
    let files = || sections.iter().flat_map(|section| &section.files);
    let own = Group::new("own", files().filter(|file| !file.is_dependency));
    let dependencies = Group::new("dependency", files().filter(|file| file.is_dependency));
    let scale = Scale {
        top: files().flat_map(|file| &file.statements).fold(1.0, |top, statement| statement.runs.max(top)),
        all_runs: (own.runs + dependencies.runs).max(1.0),
        is_profiled: sections.iter().any(|section| section.basis.is_profiled),
    };
    let title = if let [only] = sections { only.name.clone() } else { format!("{} compiled files", sections.len()) };
    let (own_changes, other_changes) = (own.changes(), dependencies.changes());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            meta charset="utf-8";
            meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
            meta name="viewport" content="width=device-width";
            title { "burnish: " (title) }
            style { (PreEscaped(STYLE)) }
            h1 { (title) }
            div #totals {
                (total(&own, "own", "Your code", scale))
                @if !dependencies.files.is_empty() { (total(&dependencies, "dependencies", "Dependencies", scale)) }
            }
            (caveats(sections, &dependencies, scale))
            h2 { "What to change in your code" }
            (changes(&own, &own_changes, "changes", scale))
            h2 #own { "Your code" }
            (legend(scale))
            (listing(&own, &own_changes, MOST_OWN_LINES, scale))
            @if !dependencies.files.is_empty() {
                h2 #dependencies { "Dependencies" }
                (changes(&dependencies, &other_changes, "dependency-changes", scale))
                (listing(&dependencies, &other_changes, MOST_DEPENDENCY_LINES, scale))
            }
        }
    };
    page.into_string()
}

#[derive(Clone, Copy)]
struct Scale {
    /// The highest count.
    top: f32,
    all_runs: f64,
    is_profiled: bool,
}

impl Scale {
    /// The class that shades code with this count.
    fn shade(self, count: f32) -> &'static str {
        let below = if count <= 1.0 { usize::MAX } else { (self.top / count).log10() as usize };
        if count == 0.0 { "never" } else { SHADES[below.min(SHADES.len() - 1)] }
    }

    fn count(self, count: f64) -> String {
        let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
        let scaled =
            units.into_iter().find(|&(unit, _)| count >= unit).map(|(unit, it)| format!("{:.1}{it}", count / unit));
        format!("{}{}", if self.is_profiled { "" } else { "~" }, scaled.unwrap_or_else(|| format!("{count:.0}")))
    }
}

fn percent(share: f64) -> String {
    if share > 0.0 && share < 0.005 { "under 1%".into() } else { format!("{:.0}%", share.abs() * 100.0) }
}

/// Text in which backticks mark code.
fn prose(text: &str) -> Markup {
    html! {
        @for (index, part) in text.split('`').enumerate() {
            @if index % 2 == 1 { samp { (part) } } @else { (part) }
        }
    }
}

fn total(group: &Group, id: &str, title: &str, scale: Scale) -> Markup {
    let notes = || group.files.iter().flat_map(|file| &file.notes);
    let made = notes().filter(|note| note.applied).count();
    html! {
        div {
            a href={ "#" (id) } { (title) } ": " (percent(group.runs / scale.all_runs)) " of the work"
            @if let Some(share) = group.optimized_share(&group.files) {
                p { strong { (percent(share)) } " of its hot code was optimized" }
                meter value=(format!("{:.3}", share.abs())) {}
            } @else {
                p { "None of it ran." }
            }
            small { "Rewrites: " (made) " made, " (notes().count() - made) " missed" }
        }
    }
}

/// How to read the figures, and what would make the report say more.
fn caveats(sections: &[&Section], dependencies: &Group, scale: Scale) -> Markup {
    html! {
        ul #caveats {
            li {
                "Work counts runs of statements. "
                "One is optimized if it was more than tidied, or its function was inlined. "
                "These shares are not speed-ups."
            }
            @if scale.is_profiled && dependencies.runs > scale.all_runs * NEARLY_ALL {
                li { b { "Dependencies do nearly all the work," } " so changes to your own code can gain little." }
            }
            @if !scale.is_profiled {
                li {
                    b { "There is no profile," }
                    " so each loop is taken to run ten times. Record one to see what is really hot."
                }
            }
            @if sections.iter().any(|section| !section.basis.is_at_o3) {
                li {
                    b { "The level is not O3," }
                    " which alone optimizes objects, methods and iteration, and explains those that it cannot."
                }
            }
            @if sections.iter().all(|section| !section.is_mapped) {
                li { "The input has no source map. If it is a bundle, make one to see the original files." }
            }
        }
    }
}

fn changes(group: &Group, changes: &[Change], id: &str, scale: Scale) -> Markup {
    html! {
        @if changes.is_empty() {
            p id=(id) { "No miss in the hot code has a known remedy." }
        } @else {
            table id=(id) {
                tr { th { "Runs" } th { "Place" } th { "Cause" } th { "Remedy" } }
                @for Change { file, at: (line, _), note, places, runs, remedy } in changes {
                    tr {
                        td class=(scale.shade(note.runs)) { (scale.count(*runs)) }
                        td {
                            a href={ "#" (group.anchor(*file, *line)) } { (group.files[*file].name) ":" (line + 1) }
                            @if *places > 1 { " " small { "and " (places - 1) " more" } }
                        }
                        td { (prose(&note.message)) }
                        td { (prose(remedy.advice)) }
                    }
                }
            }
        }
    }
}

fn legend(scale: Scale) -> Markup {
    html! {
        p {
            span.never { @if scale.is_profiled { "never ran" } @else { "leads to a throw" } }
            "\u{2003} cool "
            @for shade in SHADES.iter().rev() { span class=(shade) { "\u{2003}\u{2003}" } }
            " hot"
        }
    }
}
