//! The targets of assignments, declarations and parameters.

use burnish_ir::*;

use super::Printer;
use super::expr::Precedence;
use super::member::KeyPlace;

impl<'a> Printer<'a> {
    /// Prints a target at the start of the expression at `whole`.
    pub fn target(&mut self, target: &'a Target, whole: Span) {
        self.target_ending(target, whole);
    }

    /// Prints a target, and returns the source span of its last token that could be located.
    pub fn target_ending(&mut self, target: &'a Target, whole: Span) -> Span {
        match target {
            Target::Name(name) => self.name(*name, whole),
            Target::Member(member) => return self.member(member, whole),
            Target::Array(pattern) => self.array_pattern(pattern, Self::assigned),
            Target::Object(pattern) => self.object_pattern(pattern, Self::assigned),
        }
        Span::default()
    }

    fn assigned(&mut self, target: &'a Target) {
        self.target(target, Span::default());
    }

    /// Prints a target that declares its names.
    pub fn binding(&mut self, target: &'a Target) {
        match target {
            Target::Name(name) => self.declared_name(*name),
            Target::Member(_) => self.assigned(target),
            Target::Array(pattern) => self.array_pattern(pattern, Self::binding),
            Target::Object(pattern) => self.object_pattern(pattern, Self::binding),
        }
    }

    pub fn declared_name(&mut self, name: Name) {
        self.name(name, name.symbol().map(|symbol| self.program.symbols[symbol].span).unwrap_or_default());
    }

    /// Prints `= value` after `target`, if there is a value.
    pub fn initializer(&mut self, target: &Target, value: Option<ExprId>) {
        if let Some(value) = value {
            self.out.spaced("=");
            self.expr_at(value, Precedence::Assign, self.position_of(target));
        }
    }

    pub fn parameters(&mut self, function: &'a Function) {
        self.parenthesized_if(true, |this| {
            this.separated(&function.params, |this, param| this.element(param, Self::binding));
            this.rest(&function.rest, !function.params.is_empty(), Self::binding);
        });
    }

    fn element(&mut self, element: &'a Element, print: fn(&mut Self, &'a Target)) {
        print(self, &element.target);
        self.initializer(&element.target, element.default);
    }

    fn rest(&mut self, rest: &'a Option<Target>, follows_items: bool, print: fn(&mut Self, &'a Target)) {
        let Some(rest) = rest else { return };
        if follows_items {
            self.out.comma();
        }
        self.out.push("...");
        print(self, rest);
    }

    fn array_pattern(&mut self, pattern: &'a ArrayPattern, print: fn(&mut Self, &'a Target)) {
        self.out.push("[");
        self.separated(&pattern.elements, |this, item| item.iter().for_each(|element| this.element(element, print)));
        if pattern.rest.is_none() && matches!(pattern.elements.last(), Some(None)) {
            self.out.push(",");
        }
        self.rest(&pattern.rest, !pattern.elements.is_empty(), print);
        self.out.push("]");
    }

    fn object_pattern(&mut self, pattern: &'a ObjectPattern, print: fn(&mut Self, &'a Target)) {
        if pattern.properties.is_empty() && pattern.rest.is_none() {
            return self.out.push("{}");
        }
        self.out.push("{");
        self.out.space();
        self.separated(&pattern.properties, |this, (key, element)| {
            if !matches!(element.target, Target::Name(name) if this.is_shorthand(*key, name)) {
                this.key(*key, KeyPlace::Plain);
                this.out.push(":");
                this.out.space();
            }
            this.element(element, print);
        });
        self.rest(&pattern.rest, !pattern.properties.is_empty(), print);
        self.out.space();
        self.out.push("}");
    }
}
