//! Reads the grammar files into rules, each a list of weighted alternatives.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::template::{self, Kind, Part, Place};

macro_rules! grammar_files {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../grammar/", $name)))),*] };
}

const BUILT_IN: &[(&str, &str)] = &grammar_files![
    "program.grammar",
    "expressions.grammar",
    "statements.grammar",
    "language.grammar",
    "values.grammar",
    "dynamic.grammar",
    "functions.grammar",
    "control.grammar",
    "scopes.grammar",
    "hosts.grammar",
    "repetition.grammar",
    "abstractions.grammar",
    "guesses.grammar",
    "compaction.grammar",
    "bundles.grammar",
    "hierarchies.grammar",
    "applications.grammar",
    "glue.grammar",
    "heap.grammar"
];

#[derive(Debug)]
pub struct Grammar {
    pub(super) rules: Vec<Vec<Alternative>>,
    names: Vec<String>,
}

#[derive(Debug, Default)]
pub(super) struct Alternative {
    pub weight: u32,
    /// Marked `+`: the alternative is chosen only within the limits on length and depth.
    pub grows: bool,
    pub needs: Place,
    pub forbids: Place,
    /// The kinds of variable that must be in scope.
    pub reads: Kind,
    pub writes: Kind,
    pub parts: Vec<Part>,
}

impl Grammar {
    pub fn built_in() -> Self {
        Self::parse(BUILT_IN).expect("the built-in grammar is tested")
    }

    /// Reads the grammar's files from a folder, so that they can be edited without a rebuild.
    pub fn read(folder: &Path) -> Result<Self> {
        let read = |name| fs::read_to_string(folder.join(name)).with_context(|| format!("cannot read {name}"));
        let texts = BUILT_IN.iter().map(|file| read(file.0)).collect::<Result<Vec<_>>>()?;
        Self::parse(&BUILT_IN.iter().zip(&texts).map(|(file, text)| (file.0, text.as_str())).collect::<Vec<_>>())
    }

    /// Reads files given by name and text.
    pub fn parse(files: &[(&str, &str)]) -> Result<Self> {
        let names: Vec<&str> = files.iter().flat_map(|file| file.1.lines()).filter_map(heading).collect();
        let mut rules: Vec<Vec<Alternative>> = Vec::new();
        for (file, text) in files {
            for (line, entry) in entries(text) {
                if let Some(name) = heading(&entry) {
                    ensure!(!names[..rules.len()].contains(&name), "{file}:{line}: `{name}` is defined twice");
                    rules.push(Vec::new());
                    continue;
                }
                let alternative = Alternative::parse(&entry, &names).with_context(|| format!("{file}:{line}"))?;
                rules.last_mut().with_context(|| format!("{file}:{line}: no rule has begun"))?.push(alternative);
            }
        }
        let grammar = Self { rules, names: names.into_iter().map(str::to_owned).collect() };
        grammar.rule("script").and(grammar.rule("module"))?;
        Ok(grammar)
    }

    /// Makes every idiom come from one rule.
    pub fn focus(&mut self, name: &str) -> Result<()> {
        ensure!(name != "idiom", "`idiom` is every idiom; name one of the rules that it lists");
        let (idiom, parts) = (self.rule("idiom")?, vec![Part::Rule(self.rule(name)?)]);
        self.rules[idiom] = vec![Alternative { weight: 1, parts, ..Alternative::default() }];
        Ok(())
    }

    pub(super) fn rule(&self, name: &str) -> Result<usize> {
        self.names.iter().position(|known| known == name).with_context(|| format!("the grammar has no rule `{name}`"))
    }

    pub(super) fn name(&self, rule: usize) -> &str {
        &self.names[rule]
    }
}

fn heading(line: &str) -> Option<&str> {
    line.strip_prefix('[')?.strip_suffix(']')
}

/// Headings and alternatives with their line numbers. An indented line continues the one before it.
fn entries(text: &str) -> Vec<(usize, String)> {
    let mut entries: Vec<(usize, String)> = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.is_empty() && !line.starts_with('#')) {
        match entries.last_mut() {
            Some((_, entry)) if line.starts_with(' ') => entry.extend(["\n", line.trim_start()]),
            _ => entries.push((index + 1, line.to_owned())),
        }
    }
    entries
}

impl Alternative {
    fn parse(entry: &str, rule_names: &[&str]) -> Result<Self> {
        let (head, text) = entry.split_once(':').context("expected `WEIGHT CONDITIONS: TEMPLATE`")?;
        let mut words = head.split(' ');
        let weight = words.next().unwrap_or_default().parse().context("bad weight")?;
        let mut alternative = Self { weight, ..Self::default() };
        for word in words {
            match word.strip_prefix('!') {
                Some(place) => alternative.forbids |= template::named(place)?,
                None if word == "+" => alternative.grows = true,
                None => alternative.needs |= template::named(word)?,
            }
        }
        let parts = template::parse(text.trim_start(), rule_names)?;
        alternative.note_variables(&parts);
        Ok(Self { parts, ..alternative })
    }

    fn note_variables(&mut self, parts: &[Part]) {
        for part in parts {
            match part {
                Part::Variable { kind, writable: true } => self.writes |= *kind,
                Part::Variable { kind, writable: false } => self.reads |= *kind,
                Part::Choice(options) => options.iter().for_each(|option| self.note_variables(option)),
                Part::Capture(_, inner) | Part::Body(_, inner) => self.note_variables(inner),
                Part::Text(_) | Part::Rule(_) | Part::Fill(_) | Part::Name(..) | Part::Reveal => {}
            }
        }
    }
}
