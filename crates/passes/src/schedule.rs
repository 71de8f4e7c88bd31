//! Which passes run at which level, and in what order.

use burnish_ir::Program;

use crate::{Fault, Level, Report, Settings};

pub struct Pass {
    pub id: &'static str,
    pub summary: &'static str,
    /// The levels that run it unasked.
    pub levels: &'static [Level],
}

/// Every pass, in running order.
pub const PASSES: &[Pass] =
    &[Pass { id: "minify-rename", summary: "Gives variables the shortest names", levels: &[Level::Os] }];

impl Settings {
    /// Whether the pass with this id runs.
    pub fn runs(&self, id: &str) -> bool {
        let listed = |ids: &[String]| ids.iter().any(|listed| listed == id);
        let by_level = PASSES.iter().any(|pass| pass.id == id && pass.levels.contains(&self.level));
        !listed(&self.disable) && (by_level || listed(&self.enable))
    }
}

pub fn optimize(_program: &mut Program, _settings: &Settings) -> Result<Report, Fault> {
    Ok(Report::default())
}
