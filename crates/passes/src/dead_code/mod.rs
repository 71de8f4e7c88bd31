//! Passes that remove what makes no difference.

pub mod elimination;
pub mod fields;
pub mod shaking;
pub mod stores;
