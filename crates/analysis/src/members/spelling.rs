//! The names that a program spells, and so may give to a computed key.

use burnish_ir::*;
use rustc_hash::FxHashSet;

/// Strings are held in [`folded`] form, so that `"line-width"` also spells `lineWidth` and `_linewidth`.
#[derive(Default)]
pub struct Spellings {
    /// The names of data properties and globals. Listing an object's keys makes strings of them.
    keys: FxHashSet<Atom>,
    /// Each word of each string.
    words: FxHashSet<String>,
    /// The words that start with `$`, as they stand.
    marked_words: FxHashSet<String>,
    /// The strings that are one word.
    pieces: FxHashSet<String>,
    /// Those of them that something is joined to, as in `"on" + x`, and those that are joined to something.
    starts: FxHashSet<String>,
    ends: FxHashSet<String>,
}

fn is_in_word(unit: char) -> bool {
    unit.is_ascii_alphanumeric() || matches!(unit, '_' | '$' | '-')
}

fn folded(word: &str) -> String {
    word.chars().filter(char::is_ascii_alphanumeric).map(|unit| unit.to_ascii_lowercase()).collect()
}

fn text_of(string: &JsString) -> String {
    String::from_utf16_lossy(string.units())
}

/// The folded form of a string that is one word.
fn piece(string: &JsString) -> Option<String> {
    let text = text_of(string);
    text.chars().all(is_in_word).then(|| folded(&text)).filter(|piece| !piece.is_empty())
}

impl Spellings {
    pub fn add_key(&mut self, name: Atom) {
        self.keys.insert(name);
    }

    /// Adds the strings that stand directly in an expression.
    pub fn add_expr(&mut self, program: &Program, code: &Function, expr: ExprId) {
        let literal = |expr: ExprId| match code[expr].literal() {
            Some(Value::String(string)) => piece(string),
            _ => None,
        };
        match code[expr] {
            Expr::Literal(Value::String(ref string)) => self.add_string(string),
            Expr::Template(ref template) => {
                template.strings.iter().for_each(|string| self.add_string(string));
                if let [first, .., last] = &template.strings[..] {
                    self.starts.extend(piece(first));
                    self.ends.extend(piece(last));
                }
            }
            Expr::Tagged(ref tagged) => {
                // In raw text, the letter of an escape may or may not belong to the next word.
                for raw in &tagged.raw_strings {
                    self.add_text(raw);
                    raw.split('\\').filter_map(|part| part.get(1..)).for_each(|part| self.add_text(part));
                }
            }
            Expr::Binary(BinaryOp::Add, left, right) => {
                self.starts.extend(literal(left));
                self.ends.extend(literal(right));
            }
            Expr::Assign { op: AssignOp::Binary(BinaryOp::Add), value, .. } => self.ends.extend(literal(value)),
            _ => {
                if let Some((receiver, name, args)) = shape::method_call(code, expr)
                    && &program.atoms[name] == "concat"
                {
                    self.starts.extend(literal(receiver));
                    self.ends.extend(args.last().and_then(|&last| literal(last)));
                }
            }
        }
    }

    fn add_string(&mut self, string: &JsString) {
        self.add_text(&text_of(string));
        self.pieces.extend(piece(string));
    }

    pub fn add_text(&mut self, text: &str) {
        for word in text.split(|unit| !is_in_word(unit)).filter(|word| !word.is_empty()) {
            self.words.insert(folded(word));
            if word.starts_with('$') {
                self.marked_words.insert(word.into());
            }
            if word.contains(['-', '$']) {
                self.words.extend(word.split(['-', '$']).map(folded));
            }
        }
    }

    /// A name with any other character than those of an ASCII identifier counts as spelled.
    pub fn has(&self, atoms: &Atoms, text: &str) -> bool {
        self.is_key(atoms, text)
            || !text.chars().all(|unit| is_in_word(unit) && unit != '-')
            || self.words.contains(&folded(text))
            || (1..text.len()).any(|at| self.can_join(atoms, text.split_at(at)))
    }

    pub fn has_marked_word(&self, word: &str) -> bool {
        self.marked_words.contains(word)
    }

    fn is_key(&self, atoms: &Atoms, text: &str) -> bool {
        atoms.find(text).is_some_and(|name| self.keys.contains(&name))
    }

    /// Where a new word starts, as in `onClick`, one half is enough if the program joins it to something. Elsewhere, as in
    /// `onclick`, it must have the other half too.
    fn can_join(&self, atoms: &Atoms, (head, tail): (&str, &str)) -> bool {
        let (start, end) = (folded(head), folded(tail));
        let (has_start, has_end) = (self.starts.contains(&start), self.ends.contains(&end));
        let (is_start_piece, is_end_piece) = (self.pieces.contains(&start), self.pieces.contains(&end));
        let is_key = |text| self.is_key(atoms, text);
        if head.ends_with(['_', '$']) || !tail.starts_with(|first: char| first.is_ascii_lowercase()) {
            has_start || has_end || (is_start_piece && is_end_piece)
        } else {
            (has_start && (is_end_piece || is_key(tail))) || (has_end && (is_start_piece || is_key(head)))
        }
    }
}
