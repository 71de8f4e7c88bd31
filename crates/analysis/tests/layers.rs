//! Each module of the crate uses only those that `lib.rs` declares before it.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

#[test]
fn no_layer_uses_a_later_one() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap();
    let declared = root.lines().map(|line| line.trim_start_matches("pub "));
    let layers: Vec<&str> = declared.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect();
    let mut imports = 0;
    for (index, layer) in layers.iter().enumerate() {
        let files = WalkDir::new(source.join(layer)).into_iter().flatten().filter(|entry| entry.file_type().is_file());
        for file in files {
            let text = fs::read_to_string(file.path()).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for path in code.flat_map(|line| line.split("crate::").skip(1)) {
                let is_earlier = layers[..=index].iter().any(|earlier| path.starts_with(earlier));
                assert!(is_earlier, "{} uses crate::{path}", file.path().display());
                imports += 1;
            }
        }
    }
    assert!(imports > 0, "no source was found");
}
