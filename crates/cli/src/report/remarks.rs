//! The optimizer's remarks, one to a line.

use burnish_core::{LineIndex, Remark};
use serde_json::json;

use crate::args::RemarkFormat;

/// The remarks on `source`, the text of the file `name`. Lines and columns start at 1, as in editors.
pub fn remarks(remarks: &[Remark], format: RemarkFormat, name: &str, source: &str) -> String {
    let lines = LineIndex::new(source);
    let line = |Remark { pass, applied, span, message }: &Remark| {
        let start = (!span.is_empty()).then(|| lines.position(span.start)).map(|at| (at.line + 1, at.column + 1));
        match format {
            RemarkFormat::Text => {
                let place = start.map(|(line, column)| format!(":{line}:{column}")).unwrap_or_default();
                format!("{name}{place}: {}: {message} [{pass}]\n", if *applied { "applied" } else { "missed" })
            }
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
