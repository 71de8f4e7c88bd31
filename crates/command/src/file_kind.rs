//! What the name of a file says about it.

use std::path::{Path, PathBuf};

use burnish_core::{Goal, Language};

#[derive(Clone, Copy)]
pub struct FileKind {
    pub language: Language,
    pub goal: Option<Goal>,
}

impl FileKind {
    /// `None` if the extension is not one of a source file.
    pub fn of(path: &Path) -> Option<Self> {
        let (language, goal) = match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "js" => (Language::JavaScript, None),
            "mjs" => (Language::JavaScript, Some(Goal::Module)),
            "cjs" => (Language::JavaScript, Some(Goal::CommonJs)),
            "jsx" => (Language::Jsx, None),
            "ts" => (Language::TypeScript, None),
            "mts" => (Language::TypeScript, Some(Goal::Module)),
            "cts" => (Language::TypeScript, Some(Goal::CommonJs)),
            "tsx" => (Language::Tsx, None),
            _ => return None,
        };
        Some(Self { language, goal })
    }
}

/// Whether the file holds only types: `a.d.ts`, `a.d.mts`, or `a.d.css.ts` for a file in another language.
pub fn is_declaration(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    name.ends_with(".d.mts") || name.ends_with(".d.cts") || (name.ends_with(".ts") && name.contains(".d."))
}

/// The name of the compiled form of `path`. JavaScript keeps its own, since other files import it by that name.
pub fn output_name(path: &Path) -> PathBuf {
    match FileKind::of(path) {
        None | Some(FileKind { language: Language::JavaScript, .. }) => path.into(),
        Some(FileKind { goal: Some(Goal::Module), .. }) => path.with_extension("mjs"),
        Some(FileKind { goal: Some(Goal::CommonJs), .. }) => path.with_extension("cjs"),
        Some(_) => path.with_extension("js"),
    }
}
