//! Joins the maps of two steps into one that leads back to what the author wrote.

use super::{Builder, SourceMap, generated_position, original_position};

impl SourceMap {
    /// The map from this map's generated code to the sources of `earlier`, which describes this map's one source.
    pub fn compose(&self, mut earlier: SourceMap) -> SourceMap {
        let sources = std::mem::take(&mut earlier.sources);
        let mut builder = Builder::default();
        for segment in &self.segments {
            let between = original_position(segment);
            let covering = segment.get_source_id().and_then(|_| earlier.segment_at(between));
            let origin = covering.and_then(|covering| Some((covering.get_source_id()?, original_position(covering))));
            // A name belongs to the token at which its segment starts, and not to the others that the segment covers.
            let starting_here = covering.filter(|covering| generated_position(covering) == between);
            let name = starting_here.and_then(|covering| earlier.name_of(covering)).or(self.name_of(segment));
            builder.push(generated_position(segment), origin, name);
        }
        SourceMap { file: self.file.clone(), debug_id: earlier.debug_id.clone(), ..builder.finish(sources) }
    }
}
