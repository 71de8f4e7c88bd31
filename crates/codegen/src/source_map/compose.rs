//! Joins the maps of two steps into one that leads back to what the author wrote.

use super::{Builder, SourceMap, generated_position, original_position};

impl SourceMap {
    /// The map from this map's generated code to the sources of `earlier`, which describes this map's one source.
    pub fn compose(&self, mut earlier: SourceMap) -> SourceMap {
        let sources = std::mem::take(&mut earlier.sources);
        let mut builder = Builder::default();
        for segment in &self.segments {
            let between = original_position(segment);
            let origin = segment.get_source_id().and_then(|_| earlier.origin_at(between));
            builder.push(generated_position(segment), origin, earlier.name_at(between).or(self.name_of(segment)));
        }
        let scopes = self.scopes.as_ref().map(|scopes| scopes.through(&earlier));
        SourceMap { file: self.file.clone(), debug_id: earlier.debug_id.clone(), scopes, ..builder.finish(sources) }
    }
}
