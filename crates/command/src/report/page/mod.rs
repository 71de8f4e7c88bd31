//! `--report`: one page with the source shaded by heat, the remarks beside their lines, and the hottest misses first.
//!
//! The page has no script and loads nothing. All text from the user's files goes through [`encode_text`].

use std::collections::{BTreeMap, HashSet};

use burnish_core::{LineIndex, Output, Remark};
use html_escape::encode_text;
use serde::{Deserialize, Serialize};

const STYLE: &str = include_str!("page.css");
const MOST_LISTED: usize = 50;
/// The shades for code that ran. Each stands for a tenth of the count of the one above it.
const SHADES: u8 = 5;
/// A browser lays out only those groups of lines that are in view.
const LINES_IN_GROUP: usize = 200;

/// What the page says of one file.
#[derive(Deserialize, Serialize)]
pub struct Section {
    name: String,
    source: String,
    is_profiled: bool,
    /// For each byte, how often the innermost code around it runs.
    heat: Vec<Option<f32>>,
    /// The remarks on each line, from 0.
    remarks: BTreeMap<usize, Vec<Note>>,
}

/// A remark that has a place.
#[derive(Deserialize, Serialize)]
struct Note {
    pass: String,
    applied: bool,
    offset: usize,
    message: String,
}

impl From<&Remark> for Note {
    fn from(Remark { pass, applied, span, message }: &Remark) -> Self {
        Self { pass: pass.to_string(), applied: *applied, offset: span.start as usize, message: message.clone() }
    }
}

impl Section {
    pub fn new(name: &str, source: &str, output: &Output) -> Self {
        let mut heat = vec![None; source.len() + 1];
        for &(span, count) in &output.counts {
            heat.get_mut(span.start as usize..span.end as usize).unwrap_or_default().fill(count);
        }
        let placed = || output.report.remarks.iter().filter(|remark| !remark.span.is_empty());
        // A call that one pass left may have been inlined by another.
        let inlines = |remark: &Remark| remark.pass.ends_with("inlining");
        let inlined: HashSet<_> = placed().filter(|it| it.applied && inlines(it)).map(|it| it.span).collect();
        let (lines, mut remarks) = (LineIndex::new(source), BTreeMap::<_, Vec<_>>::new());
        let mut seen = HashSet::new();
        for remark in placed().filter(|it| it.applied || !inlines(it) || !inlined.contains(&it.span)) {
            if seen.insert((remark.span, &remark.message)) {
                remarks.entry(lines.position(remark.span.start).line as usize).or_default().push(remark.into());
            }
        }
        let is_profiled = output.profile_match.is_some_and(|found| found.is_related);
        Self { name: name.into(), source: source.into(), is_profiled, heat, remarks }
    }

    fn heat_of(&self, remark: &Note) -> f32 {
        self.heat.get(remark.offset).copied().flatten().unwrap_or(0.0)
    }

    /// Each line with its offset. Lines end where [`LineIndex`] says that they do.
    fn lines(&self) -> Vec<(usize, &str)> {
        let ends = ['\n', '\r', '\u{2028}', '\u{2029}'];
        let (mut lines, mut start) = (Vec::new(), 0);
        for piece in self.source.split_inclusive(ends) {
            if !(piece == "\n" && self.source[..start].ends_with('\r')) {
                lines.push((start, piece.trim_end_matches(ends)));
            }
            start += piece.len();
        }
        lines
    }
}

pub fn page(sections: &[&Section]) -> String {
    let is_profiled = sections.iter().any(|section| section.is_profiled);
    let top = sections.iter().flat_map(|section| &section.heat).flatten().fold(1.0_f32, |top, &count| top.max(count));
    let scale = Scale { top, is_profiled };
    let title =
        if let [only] = sections { encode_text(&only.name) } else { format!("{} files", sections.len()).into() };
    let mut html = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>burnish: {title}</title>\n\
         <style>\n{STYLE}</style>\n<h1>{title}</h1>\n{}{}",
        summary(sections, scale),
        hottest_misses(sections, scale),
    );
    sections.iter().enumerate().for_each(|(index, section)| html += &listing(index, section, scale));
    html
}

#[derive(Clone, Copy)]
struct Scale {
    top: f32,
    is_profiled: bool,
}

impl Scale {
    /// The class that shades code with this count.
    fn shade(self, count: Option<f32>) -> &'static str {
        match count {
            None => "unknown",
            Some(0.0) => "never",
            Some(count) if count <= 1.0 => "heat0",
            Some(count) => {
                let below = ((self.top / count).log10() as u8).min(SHADES - 1);
                ["heat4", "heat3", "heat2", "heat1", "heat0"][usize::from(below)]
            }
        }
    }

    fn count(self, count: f32) -> String {
        let units = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
        let scaled =
            units.into_iter().find(|&(unit, _)| count >= unit).map(|(unit, it)| format!("{:.1}{it}", count / unit));
        format!("{}{}", if self.is_profiled { "" } else { "~" }, scaled.unwrap_or_else(|| format!("{count:.0}")))
    }
}

fn summary(sections: &[&Section], scale: Scale) -> String {
    let remarks = sections.iter().flat_map(|section| section.remarks.values().flatten());
    let (made, missed): (Vec<_>, Vec<_>) = remarks.partition(|remark| remark.applied);
    let (basis, never) = match scale.is_profiled {
        true => ("Counts are from the profile.", "never ran"),
        false => ("There is no profile, so each loop is taken to run ten times.", "leads to a throw"),
    };
    let shades: String = (0..SHADES).map(|shade| format!("<span class=\"heat{shade}\">&emsp;&emsp;</span>")).collect();
    format!(
        "<p>Rewrites: {} made, {} missed. {basis}\n<p><span class=\"never\">{never}</span> &emsp; cool {shades} hot\n",
        made.len(),
        missed.len()
    )
}

fn hottest_misses(sections: &[&Section], scale: Scale) -> String {
    let mut misses = Vec::new();
    for (index, &section) in sections.iter().enumerate() {
        for (&line, remarks) in &section.remarks {
            let missed = remarks.iter().filter(|remark| !remark.applied);
            misses.extend(missed.map(|remark| (section.heat_of(remark), index, line + 1, remark)));
        }
    }
    misses.retain(|miss| miss.0 > 0.0);
    misses.sort_by(|a, b| b.0.total_cmp(&a.0));
    let row = |&(count, index, line, remark): &(f32, usize, usize, &Note)| {
        format!(
            "<tr><td class=\"{}\">{}<td><a href=\"#f{index}-{line}\">{}:{line}</a><td>{}\n",
            scale.shade(Some(count)),
            scale.count(count),
            encode_text(&sections[index].name),
            message(remark)
        )
    };
    let rows: String = misses.iter().take(MOST_LISTED).map(row).collect();
    let body = match rows.is_empty() {
        true => "<p>None, in code that runs.\n".into(),
        false => format!("<table id=\"misses\">\n<tr><th>Runs<th>Place<th>What was missed\n{rows}</table>\n"),
    };
    format!("<h2>Hottest missed optimizations</h2>\n{body}")
}

fn message(remark: &Note) -> String {
    format!("{} <small>{}</small>", encode_text(&remark.message), remark.pass)
}

fn listing(index: usize, section: &Section, scale: Scale) -> String {
    let mut html = format!("<h2>{}</h2>\n", encode_text(&section.name));
    let lines: Vec<_> = section.lines().into_iter().enumerate().collect();
    for group in lines.chunks(LINES_IN_GROUP) {
        html += &format!("<section style=\"--lines: {}\">\n", group.len());
        for &(line, (start, text)) in group {
            let code = start + text.len() - text.trim_start().len()..start + text.len();
            let count = section.heat[code].iter().flatten().copied().reduce(f32::max).filter(|_| scale.is_profiled);
            html += &format!(
                "<div id=\"f{index}-{0}\"><a href=\"#f{index}-{0}\">{0}</a><b>{1}</b><code>{2}</code><aside>{3}</aside></div>\n",
                line + 1,
                count.map(|count| scale.count(count)).unwrap_or_default(),
                shaded(text, &section.heat[start..], scale),
                section.remarks.get(&line).map(|remarks| notes(remarks)).unwrap_or_default()
            );
        }
        html += "</section>\n";
    }
    html
}

/// A line of source, in a `span` for each stretch of one shade. Its indentation has none.
fn shaded(text: &str, heat: &[Option<f32>], scale: Scale) -> String {
    let indent = text.len() - text.trim_start().len();
    let starts: Vec<usize> = text.char_indices().map(|(start, _)| start).filter(|&start| start >= indent).collect();
    let stretch = |starts: &[usize]| {
        let end = text.ceil_char_boundary(starts[starts.len() - 1] + 1);
        format!("<span class=\"{}\">{}</span>", scale.shade(heat[starts[0]]), encode_text(&text[starts[0]..end]))
    };
    let stretches = starts.chunk_by(|&a, &b| heat[a] == heat[b]).map(stretch);
    [encode_text(&text[..indent]).into_owned()].into_iter().chain(stretches).collect()
}

/// Misses are in view. Rewrites are many, so more than one are folded away.
fn notes(remarks: &[Note]) -> String {
    let note = |remark: &Note| {
        format!("<p class=\"{}\">{}</p>", if remark.applied { "made" } else { "missed" }, message(remark))
    };
    let (made, missed): (Vec<&Note>, Vec<&Note>) = remarks.iter().partition(|remark| remark.applied);
    let (count, made): (usize, String) = (made.len(), made.into_iter().map(note).collect());
    let made = if count > 1 { format!("<details><summary>{count} rewrites</summary>{made}</details>") } else { made };
    missed.into_iter().map(note).chain([made]).collect()
}
