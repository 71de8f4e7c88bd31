//! The optimizer's remarks, one to a line.

use burnish_core::{LineIndex, Remark};
use serde_json::json;

use super::findings::{Note, Section};
use crate::args::RemarkFormat;

/// The remarks on `source`, the text of the file `name`. Lines and columns start at 1, as in editors.
pub fn remarks(remarks: &[Remark], format: RemarkFormat, name: &str, source: &str) -> String {
    let lines = LineIndex::new(source);
    let line = |Remark { pass, applied, span, message, .. }: &Remark| {
        let start = (!span.is_empty()).then(|| lines.position(span.start)).map(|at| (at.line + 1, at.column + 1));
        match format {
            RemarkFormat::Text => text(name, start, pass, *applied, message),
            RemarkFormat::Json => {
                let (line, column) = start.unzip();
                let remark = json!({
                    "file": name, "line": line, "column": column, "pass": pass, "applied": applied, "message": message,
                });
                format!("{remark}\n")
            }
        }
    };
    remarks.iter().map(line).collect()
}

/// The remarks of a section as text, at their places in the original sources.
pub fn located_remarks(section: &Section) -> String {
    let notes = section.files.iter().flat_map(|file| file.notes.iter().map(move |note| (&file.name, note)));
    let line = |(name, note): (&String, &Note)| {
        text(name, note.at.map(|(line, column)| (line + 1, column + 1)), &note.pass, note.applied, &note.message)
    };
    notes.map(line).collect()
}

fn text(name: &str, start: Option<(u32, u32)>, pass: &str, applied: bool, message: &str) -> String {
    let place = start.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
    format!("{name}{place}: {}: {message} [{pass}]\n", if applied { "applied" } else { "missed" })
}

#[cfg(test)]
mod tests {
    use burnish_core::Span;

    use super::*;

    fn shown(format: RemarkFormat) -> String {
        let made = Remark {
            pass: "fold",
            properties: Default::default(),
            applied: true,
            span: Span::new(14, 17),
            message: "is \"3\"".into(),
        };
        let placeless = Remark {
            pass: "inline",
            properties: Default::default(),
            applied: false,
            span: Span::default(),
            message: "too big".into(),
        };
        remarks(&[made, placeless], format, "a.js", "f();\r\ng('é', 1+2);")
    }

    #[test]
    fn text_starts_with_the_place() {
        assert_eq!(shown(RemarkFormat::Text), "a.js:2:8: applied: is \"3\" [fold]\na.js: missed: too big [inline]\n");
    }

    #[test]
    fn json_is_one_object_to_a_line() {
        let text = shown(RemarkFormat::Json);
        let objects: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let made =
            json!({"file": "a.js", "line": 2, "column": 8, "pass": "fold", "applied": true, "message": "is \"3\""});
        assert_eq!(objects[0], made);
        assert!(objects[1]["line"].is_null());
    }
}
