//! `compile()`: text in and text out, with no files.

use std::cell::LazyCell;
use std::sync::Arc;

use anyhow::Result;
use burnish_command::report::{self, Findings};
use burnish_core::{Diagnostic, LineIndex, ProfileMatch, Profiling, Span, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::options::{Given, without_mark};
use crate::{parse_map, profiles};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Input {
    code: String,
    options: Value,
    profiles: Option<profiles::Files>,
    /// Whether the remarks are wanted as [`Findings`], from which a plug-in later has the report made.
    #[serde(default)]
    wants_findings: bool,
    /// The file's verdict from [`crate::together`], as JSON.
    verdict: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Compiled {
    Success { output: Box<Output>, findings: Option<Findings> },
    Failure { failure: Failure },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Output {
    code: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    map: Option<String>,
    remarks: Vec<Remark>,
    warnings: Vec<Message>,
    #[serde(skip_serializing_if = "Option::is_none")]
    legal_comments: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile_match: Option<ProfileMatch>,
}

#[derive(Serialize)]
pub struct Failure {
    /// The errors, as the command prints them.
    text: String,
    errors: Vec<Message>,
}

#[derive(Serialize)]
pub struct Remark {
    pass: &'static str,
    applied: bool,
    message: String,
    #[serde(flatten)]
    place: Option<Place>,
}

#[derive(Serialize)]
pub struct Message {
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    help: Option<String>,
    #[serde(flatten)]
    place: Option<Place>,
}

/// Lines and columns start at 1, and offsets at 0. All count UTF-16 units.
#[derive(Serialize)]
struct Place {
    line: u32,
    column: u32,
    start: u32,
    end: u32,
}

/// Fails only if the options are wrong. What is wrong with the code is a [`Compiled::Failure`].
pub fn compile(Input { code, options, profiles, wants_findings, verdict }: Input) -> Result<Compiled> {
    let given = Given::read(options)?;
    let mut options = given.options()?;
    if let Some(files) = profiles {
        options.profiling = Profiling::Use(files.profile()?);
    }
    if let Some(verdict) = verdict {
        serde_json::from_str::<Verdict>(&verdict)?.pass_to(&mut options);
    }
    options.optimizer.remarks |= wants_findings;
    let input_map = parse_map(given.input_map.as_deref())?;
    options.input_map = input_map.as_ref().filter(|_| options.check_assumptions).cloned().map(Arc::new);

    let source = without_mark(&code);
    let lines = LazyCell::new(|| LineIndex::new(source));
    let place = |span: Span| {
        let (at, mark) = (lines.position(span.start), u32::from(source.len() < code.len()));
        let [start, end] = [span.start, span.end].map(|offset| mark + lines.utf16_offset(offset));
        Place { line: at.line + 1, column: at.column + 1, start, end }
    };
    let message = |diagnostic: &Diagnostic| Message {
        message: diagnostic.message.to_string(),
        help: diagnostic.help.as_deref().map(String::from),
        place: report::primary_span(diagnostic).map(place),
    };
    let mut output = match burnish_core::compile(source, &options) {
        Ok(output) => output,
        Err(errors) => {
            let text = report::diagnostics(&errors, &options.file_name, source, false);
            return Ok(Compiled::Failure { failure: Failure { text, errors: errors.iter().map(message).collect() } });
        }
    };
    let findings = wants_findings.then(|| Findings::new(source, &options, &output));
    if wants_findings {
        output.report.remarks.clear();
    }
    let map = output.source_map.map(|mut map| {
        if let Some(earlier) = input_map {
            map = map.compose(earlier);
        }
        if given.sources_content == Some(false) {
            map.sources.iter_mut().for_each(|source| source.content = None);
        }
        map.to_json()
    });
    let remarks =
        output.report.remarks.into_iter().map(|burnish_core::Remark { pass, applied, span, message, .. }| Remark {
            pass,
            applied,
            message,
            place: (!span.is_empty()).then(|| place(span)),
        });
    let output = Box::new(Output {
        code: output.code,
        map,
        remarks: remarks.collect(),
        warnings: output.warnings.iter().map(message).collect(),
        legal_comments: output.legal_comments,
        profile_match: output.profile_match,
    });
    Ok(Compiled::Success { output, findings })
}
