//! Byte offsets as lines and columns, counted as JavaScript engines count them.

/// A place in a text. Both numbers start at 0, and the column counts UTF-16 code units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Finds any position in logarithmic time, even on a line of many megabytes.
pub struct LineIndex {
    /// The byte offset and the UTF-16 offset at which each line starts.
    lines: Vec<(u32, u32)>,
    /// The end of each character outside ASCII, and by how much bytes outnumber UTF-16 units up to there.
    surplus: Vec<(u32, u32)>,
}

impl LineIndex {
    pub fn new(text: &str) -> Self {
        let mut index = Self { lines: vec![(0, 0)], surplus: Vec::new() };
        let mut surplus = 0;
        for (start, character) in text.char_indices() {
            let end = start + character.len_utf8();
            if !character.is_ascii() {
                surplus += (character.len_utf8() - character.len_utf16()) as u32;
                index.surplus.push((end as u32, surplus));
            }
            if is_line_terminator(character) && !text[start..].starts_with("\r\n") {
                index.lines.push((end as u32, end as u32 - surplus));
            }
        }
        index
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.lines.partition_point(|&(start, _)| start <= offset) - 1;
        Position { line: line as u32, column: self.utf16_offset(offset) - self.lines[line].1 }
    }

    /// How many UTF-16 units come before this byte.
    pub fn utf16_offset(&self, offset: u32) -> u32 {
        let wide_characters = self.surplus.partition_point(|&(end, _)| end <= offset);
        offset - self.surplus[..wide_characters].last().map_or(0, |&(_, surplus)| surplus)
    }
}

pub fn is_line_terminator(character: char) -> bool {
    matches!(character, '\n' | '\r' | '\u{2028}' | '\u{2029}')
}
