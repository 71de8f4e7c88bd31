//! Gives each function and class the `name` that the tree records for it, wherever it now stands.

use std::ops::Range;

use burnish_ir::*;

use super::Printer;
use super::expr::Precedence;
use super::member::KeyPlace;
use crate::names::is_safe_binding;

/// The name that a slot gives to an anonymous function.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position<'a> {
    Unnamed,
    Named(&'a str),
    /// Behind a computed or private key.
    Keyed,
}

/// How a function or class expression is written so that it gets its name.
#[derive(Clone, Copy)]
enum Spelling<'a> {
    /// `function f() {}`, or with no name `function () {}`.
    Direct(Option<&'a str>),
    /// `(0, function () {})`.
    Nameless,
    /// `{ f: () => {} }.f`.
    Member(&'a str),
    /// The function refers to itself by a name that had to change, so its `name` property is defined again.
    Redefined { own: &'a str, name: &'a str },
}

/// What decides the spelling of a function or class.
struct Subject {
    name: FunctionName,
    own_name: Option<SymbolId>,
    /// The uses that an own name would be visible to, unless this is an arrow and can have none.
    uses: Option<Range<u32>>,
}

impl<'a> Printer<'a> {
    pub fn position_of(&self, target: &Target) -> Position<'a> {
        match target {
            Target::Name(name) => Position::Named(self.names.text(*name)),
            _ => Position::Unnamed,
        }
    }

    pub fn position_behind(&self, key: Key) -> Position<'a> {
        match key {
            Key::Name(name) => Position::Named(&self.program.atoms[name]),
            Key::Computed(_) | Key::Private(_) => Position::Keyed,
        }
    }

    /// Whether a declaration of `binding` gives a function the name that it must have.
    pub fn binding_gives(&self, binding: Name, name: FunctionName) -> bool {
        !matches!(name, FunctionName::Known(name) if self.program.atoms[name] != *self.names.text(binding))
    }

    /// Whether the class at `id` can be written as a declaration of `binding`.
    pub fn class_can_declare(&self, binding: Name, id: ExprId, class: &Class) -> bool {
        self.binding_gives(binding, class.name)
            && match class.own_name.and_then(|symbol| self.names.get(symbol)) {
                Some(own) => own == self.names.text(binding),
                None => !self.names.is_mentioned(binding, &self.class_uses(id)),
            }
    }

    /// Whether the function or class at `id` is written as a member of an object, in a slot that gives no name.
    pub fn is_printed_as_member(&self, id: ExprId) -> bool {
        let subject = match &self.function[id] {
            Expr::Function(function) => self.function_subject(*function),
            Expr::Class(class) => self.class_subject(id, class),
            _ => return false,
        };
        matches!(self.spelling(subject, Position::Unnamed), Spelling::Member(_))
    }

    pub fn function_value(&mut self, id: FuncId, level: Precedence, position: Position<'a>) {
        self.spelt_function(id, level, self.spelling(self.function_subject(id), position));
    }

    /// A function that was declared as `binding`. The text of a declaration binds the function's name, so where the
    /// function uses that name, this text binds it too.
    pub fn declared_function_value(&mut self, binding: Name, id: FuncId) {
        let (subject, own) = (self.function_subject(id), self.names.text(binding));
        let never_changes = binding.symbol().is_some_and(|symbol| {
            !self.survey.symbols[symbol].is_assigned && !self.program.symbols[symbol].pins.contains(Pins::WRITTEN)
        });
        let binds_itself =
            never_changes && subject.own_name.is_none() && self.names.is_mentioned(binding, &self.survey.uses_in(id));
        let spelling = match subject.name {
            FunctionName::Known(name) if binds_itself && self.program.atoms[name] == *own => {
                Spelling::Direct(Some(own))
            }
            FunctionName::Known(name) if binds_itself => Spelling::Redefined { own, name: &self.program.atoms[name] },
            _ => self.spelling(subject, Position::Named(own)),
        };
        self.spelt_function(id, Precedence::Assign, spelling);
    }

    fn spelt_function(&mut self, id: FuncId, level: Precedence, spelling: Spelling<'a>) {
        match spelling {
            Spelling::Direct(own) => self.function_expression(id, own, level),
            spelling => self.respelled(spelling, |this, own| this.function_expression(id, own, Precedence::Assign)),
        }
    }

    pub fn class_value(&mut self, id: ExprId, class: &'a Class, position: Position<'a>) {
        let is_static_code =
            |member: &ClassMember| member.is_static && !matches!(member.kind, ClassMemberKind::Method(..));
        let print = |this: &mut Self, own, rename| {
            this.parenthesized_if(this.keyword_would_declare(), |this| this.class(class, own, rename));
        };
        match self.spelling(self.class_subject(id, class), position) {
            // A static method takes the place of the name.
            Spelling::Redefined { own, .. } if class.members.iter().any(is_name_method) => print(self, Some(own), None),
            Spelling::Redefined { own, name } if class.members.iter().any(is_static_code) => {
                print(self, Some(own), Some(name));
            }
            spelling => self.respelled(spelling, |this, own| print(this, own, None)),
        }
    }

    fn function_subject(&self, id: FuncId) -> Subject {
        let Function { name, own_name, kind, .. } = self.program.functions[id];
        Subject { name, own_name, uses: (kind != FunctionKind::Arrow).then(|| self.survey.uses_in(id)) }
    }

    fn class_subject(&self, id: ExprId, class: &Class) -> Subject {
        Subject { name: class.name, own_name: class.own_name, uses: Some(self.class_uses(id)) }
    }

    fn class_uses(&self, id: ExprId) -> Range<u32> {
        self.survey.scopes[self.survey.class_scopes[&(self.id, id)]].uses.clone()
    }

    fn spelling(&self, subject: Subject, position: Position<'a>) -> Spelling<'a> {
        let own = subject.own_name.and_then(|symbol| self.names.get(symbol));
        let FunctionName::Known(atom) = subject.name else { return Spelling::Direct(own) };
        let name = &self.program.atoms[atom];
        let is_free = |uses| is_safe_binding(name) && !self.names.is_mentioned(Name::Global(atom), &uses);
        match own {
            Some(own) if own == name => Spelling::Direct(Some(own)),
            Some(own) => Spelling::Redefined { own, name },
            None if position == Position::Named(name) => Spelling::Direct(None),
            None if name.is_empty() && position == Position::Unnamed => Spelling::Direct(None),
            None if name.is_empty() => Spelling::Nameless,
            None if subject.uses.is_some_and(is_free) => Spelling::Direct(Some(name)),
            None => Spelling::Member(name),
        }
    }

    fn respelled(&mut self, spelling: Spelling<'a>, print: impl FnOnce(&mut Self, Option<&'a str>)) {
        match spelling {
            Spelling::Direct(own) => print(self, own),
            Spelling::Nameless => self.detached(|this| print(this, None)),
            Spelling::Member(name) => self.parenthesized_if(self.brace_would_open_block(), |this| {
                this.out.push("{");
                this.out.space();
                this.text_key(name, KeyPlace::ObjectValue);
                this.out.push(":");
                this.out.space();
                print(this, None);
                this.out.space();
                this.out.push("}");
                this.text_access(name, ".", Span::default(), Span::default());
            }),
            Spelling::Redefined { own, name } => {
                self.parenthesized_if(true, |this| this.redefine_name(name, |this| print(this, Some(own))));
            }
        }
    }

    /// Prints a call that sets the `name` of a function and returns the function. It needs no global, which might
    /// be hidden.
    pub fn redefine_name(&mut self, name: &str, function: impl FnOnce(&mut Self)) {
        self.out.push("({}).constructor.defineProperty(");
        function(self);
        self.out.comma();
        self.out.push("\"name\"");
        self.out.comma();
        self.out.push("{value:");
        self.quoted_text(name);
        self.out.push("})");
    }
}

fn is_name_method(member: &ClassMember) -> bool {
    member.is_static && matches!(member.kind, ClassMemberKind::Method(Key::Name(Atom::NAME), _))
}
