//! The names that a program spells, and so may give to a computed key.

use burnish_ir::*;
use rustc_hash::FxHashSet;

use crate::effects::EffectModel;
use crate::scopes::Stored;

/// How many variables and operators are looked through for the strings that an operand may be.
const MOST_STEPS: usize = 6;

/// Strings are held in [`folded`] form, so that `"line-width"` also spells `lineWidth` and `_linewidth`.
#[derive(Default)]
pub struct Spellings {
    /// The names of data properties and globals. Listing an object's keys makes strings of them.
    keys: FxHashSet<Atom>,
    /// Each word of each string.
    words: FxHashSet<String>,
    /// The words that end with `$`, not folded. A renamed member must not take one as its name.
    marked_words: FxHashSet<String>,
    /// The strings that are one word.
    pieces: FxHashSet<String>,
    /// The pieces that may start a concatenation, as in `"on" + x`, and those that may end one, as in `x + "Handler"`.
    starts: FxHashSet<String>,
    ends: FxHashSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum End {
    First,
    Last,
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
    pub fn add_expr(&mut self, model: EffectModel<'_>, expr: ExprId) {
        let code = model.function;
        match code[expr] {
            Expr::Literal(Value::String(ref string)) => self.add_string(string),
            Expr::Template(ref template) => {
                template.strings.iter().for_each(|string| self.add_string(string));
                for (pair, &value) in template.strings.windows(2).zip(&template.substitutions) {
                    self.starts.extend(piece(&pair[0]));
                    self.ends.extend(piece(&pair[1]));
                    self.add_joined(model, value, End::First);
                    self.add_joined(model, value, End::Last);
                }
            }
            Expr::Tagged(ref tagged) => {
                // In raw text, the letter of an escape may or may not belong to the next word.
                for raw in &tagged.raw_strings {
                    self.add_text(raw);
                    raw.split('\\').filter_map(|part| part.get(1..)).for_each(|part| self.add_text(part));
                }
            }
            Expr::Binary(BinaryOp::Add, left, right) => self.add_joins(model, &[left, right]),
            Expr::Assign { op: AssignOp::Binary(BinaryOp::Add), value, .. } => {
                self.add_joined(model, value, End::First)
            }
            _ => match shape::method_call(code, expr).map(|(on, name, args)| (on, &model.program.atoms[name], args)) {
                Some((receiver, "concat", args)) => self.add_joins(model, &[&[receiver], args].concat()),
                Some((list, "join", &[separator])) if let Expr::Array(items) = &code[list] => {
                    let is_in_name =
                        |it: &Value| matches!(it, Value::String(it) if text_of(it).chars().all(is_in_word));
                    if code[separator].literal().is_some_and(is_in_name) {
                        self.add_joins(model, items);
                    }
                }
                _ => {}
            },
        }
    }

    fn add_joins(&mut self, model: EffectModel<'_>, operands: &[ExprId]) {
        for pair in operands.windows(2) {
            self.add_joined(model, pair[0], End::Last);
            self.add_joined(model, pair[1], End::First);
        }
    }

    /// Adds the strings that may stand at `end` of `operand`, where something is joined to it.
    fn add_joined(&mut self, model: EffectModel<'_>, operand: ExprId, end: End) {
        let (program, mut work) = (model.program, vec![(model.function, operand, 0)]);
        let found = if end == End::Last { &mut self.starts } else { &mut self.ends };
        while let Some((code, expr, steps)) = work.pop() {
            let mut follow = |code, expr| work.extend((steps < MOST_STEPS).then_some((code, expr, steps + 1)));
            match code[expr] {
                Expr::Literal(Value::String(ref string)) => found.extend(piece(string)),
                Expr::Binary(BinaryOp::Add, left, right) => follow(code, if end == End::First { left } else { right }),
                Expr::Conditional { then: first, otherwise: second, .. } | Expr::Logical(_, first, second) => {
                    follow(code, first);
                    follow(code, second);
                }
                Expr::Name(Name::Local(Local { symbol, .. }))
                    if let Some(only) = model.facts.bindings.only_definition(program, symbol)
                        && let Stored::Expr(value) = only.stores =>
                {
                    follow(&program.functions[program.symbols[symbol].owner], value);
                }
                _ => {}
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
            if word.ends_with('$') {
                self.marked_words.insert(word.into());
            }
            if word.contains(['-', '$']) {
                self.words.extend(word.split(['-', '$']).map(folded));
            }
        }
    }

    /// Whether the program spells the name `text`. A name that is not an ASCII identifier counts as spelled.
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

    /// Whether the program may build a name by joining `head` and `tail`. Where `tail` starts a new word, as in
    /// `onClick`, one half is enough if the program joins it to something. Elsewhere, as in `onclick`, the program must
    /// have the other half too.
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
