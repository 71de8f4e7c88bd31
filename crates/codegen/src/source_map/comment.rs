//! The comment by which a file points to its source map.

use burnish_ir::is_line_terminator;

/// The URL in the `sourceMappingURL` comment of `source`, if no code follows that comment.
pub fn find_map_url(source: &str) -> Option<&str> {
    for line in source.rsplit(is_line_terminator).map(str::trim) {
        if let Some(url) = url_at_end_of(line) {
            return Some(url);
        }
        let is_comment = line.starts_with("//") || (line.starts_with("/*") && line.ends_with("*/"));
        if !line.is_empty() && !is_comment {
            break;
        }
    }
    None
}

fn url_at_end_of(line: &str) -> Option<&str> {
    let (before, after) = line.rsplit_once("sourceMappingURL=")?;
    let opening = before.trim_end().strip_suffix(['#', '@'])?;
    let url = match opening.strip_suffix("//") {
        Some(_) => after,
        None => after.strip_suffix("*/").filter(|_| opening.ends_with("/*"))?.trim_end(),
    };
    // A quote shows that this is the end of a string, as in tools that write such comments.
    (!url.is_empty() && !url.contains(['"', '\'', '`'])).then_some(url)
}
