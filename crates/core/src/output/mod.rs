//! The interface of the printer, which replaces this file.

pub struct Style {
    pub compact: bool,
    pub rename: bool,
    pub legal_comments: crate::LegalComments,
    pub mappings: bool,
}

pub struct Printed {
    pub code: String,
    pub legal_comments: Option<String>,
    pub mappings: Vec<Mapping>,
}

pub struct Mapping {
    pub generated: u32,
    pub original: u32,
    pub name: Option<burnish_ir::Atom>,
}

pub fn print(_: &burnish_ir::Program, _: &Style) -> Printed {
    Printed { code: String::new(), legal_comments: None, mappings: Vec::new() }
}
