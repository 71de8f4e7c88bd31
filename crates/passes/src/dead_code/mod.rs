//! Passes that remove what makes no difference.

pub mod elimination;
pub mod fields;
pub mod functions;
pub mod params;
pub mod stores;
