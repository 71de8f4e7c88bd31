//! The direct parts of each node, in the order of evaluation. All walks and copies are built on this.

use crate::*;

/// How a name is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    /// Assigned to or deleted. A `var` declaration is a write too, if it has a value.
    Write,
    /// Read and then written, by `+=`, `||=` or `++`.
    Update,
    /// Given its first value by a lexical or function declaration, a parameter or a `catch` clause.
    Initialize,
    /// Named by a `var` declaration with no value, which does nothing.
    Mention,
}

macro_rules! define_parts {
    ($(#[$doc:meta])* $Part:ident, $parts:ident, $signature_parts:ident, $($mut:ident)?) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub enum $Part<'a> {
            Expr(&'a $($mut)? ExprId),
            Block(&'a $($mut)? BlockId),
            Function(&'a $($mut)? FuncId),
            Name(&'a $($mut)? Name, Access),
            /// A binding that comes with its value: `arguments`, an import, or the own name of a function or class.
            Implicit(&'a $($mut)? SymbolId),
            /// A label, where it is defined and where it is jumped to.
            Label(&'a $($mut)? LabelId),
        }

        impl Expr {
            #[inline]
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                match self {
                    Expr::Literal(_) | Expr::This { .. } | Expr::NewTarget | Expr::ImportMeta | Expr::RegExp(_)
                    | Expr::Hole | Expr::Super => {}
                    Expr::Name(name) | Expr::TypeofName(name) => visit($Part::Name(name, Access::Read)),
                    Expr::Template(template) => $Part::list(&$($mut)? template.substitutions, visit),
                    Expr::Array(items) | Expr::Sequence(items) => $Part::list(items, visit),
                    Expr::Object(properties) => {
                        for property in properties {
                            property.$parts(visit);
                        }
                    }
                    Expr::Function(function) => visit($Part::Function(function)),
                    Expr::Class(class) => class.$parts(visit),
                    Expr::Member(member) => member.$parts(visit),
                    Expr::Chain(chain) | Expr::DeleteChain(chain) => chain.$parts(visit),
                    Expr::Call(call) => {
                        call.callee.$parts(visit);
                        $Part::list(&$($mut)? call.args, visit);
                    }
                    Expr::New(new) => {
                        visit($Part::Expr(&$($mut)? new.callee));
                        $Part::list(&$($mut)? new.args, visit);
                    }
                    Expr::Tagged(tagged) => {
                        tagged.callee.$parts(visit);
                        $Part::list(&$($mut)? tagged.substitutions, visit);
                    }
                    Expr::Import(import) => {
                        visit($Part::Expr(&$($mut)? import.specifier));
                        $Part::optional(&$($mut)? import.options, visit);
                    }
                    Expr::Unary(_, operand) | Expr::HasPrivate(_, operand) | Expr::Await(operand)
                    | Expr::Kept(operand) | Expr::Spread(operand) => visit($Part::Expr(operand)),
                    Expr::Binary(_, left, right) | Expr::Logical(_, left, right) => {
                        visit($Part::Expr(left));
                        visit($Part::Expr(right));
                    }
                    Expr::Conditional { test, then, otherwise } => {
                        visit($Part::Expr(test));
                        visit($Part::Expr(then));
                        visit($Part::Expr(otherwise));
                    }
                    Expr::Assign { op: AssignOp::Plain, target: target @ Target::Member(_), value } => {
                        target.$parts(Access::Write, visit);
                        visit($Part::Expr(value));
                    }
                    Expr::Assign { op: AssignOp::Plain, target, value } => {
                        visit($Part::Expr(value));
                        target.$parts(Access::Write, visit);
                    }
                    Expr::Assign { target, value, .. } => {
                        target.$parts(Access::Update, visit);
                        visit($Part::Expr(value));
                    }
                    Expr::Update { target, .. } => target.$parts(Access::Update, visit),
                    Expr::Delete(target) => target.$parts(Access::Write, visit),
                    Expr::Yield { value, .. } => $Part::optional(value, visit),
                }
            }
        }

        impl Stmt {
            #[inline]
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                match self {
                    Stmt::Expr(value) | Stmt::Throw(value) => visit($Part::Expr(value)),
                    Stmt::Declare { kind: DeclareKind::Var, target, value: None } => {
                        target.$parts(Access::Mention, visit);
                    }
                    Stmt::Declare { kind, target, value } => {
                        $Part::optional(value, visit);
                        target.$parts(Access::by(Some(*kind)), visit);
                    }
                    Stmt::Function(name, function) => {
                        visit($Part::Function(function));
                        visit($Part::Name(name, Access::Initialize));
                    }
                    Stmt::Block { label, body } => {
                        if let Some(label) = label {
                            visit($Part::Label(label));
                        }
                        visit($Part::Block(body));
                    }
                    Stmt::If { test, then, otherwise } => {
                        visit($Part::Expr(test));
                        visit($Part::Block(then));
                        visit($Part::Block(otherwise));
                    }
                    Stmt::Loop(Loop { label, init, test, update, body, body_first }) => {
                        visit($Part::Label(label));
                        visit($Part::Block(init));
                        if *body_first {
                            visit($Part::Block(body));
                            $Part::optional(test, visit);
                        } else {
                            $Part::optional(test, visit);
                            visit($Part::Block(body));
                            $Part::optional(update, visit);
                        }
                    }
                    Stmt::ForEach(each) => {
                        visit($Part::Label(&$($mut)? each.label));
                        visit($Part::Expr(&$($mut)? each.subject));
                        each.target.$parts(Access::by(each.declares), visit);
                        visit($Part::Block(&$($mut)? each.body));
                    }
                    Stmt::Switch(switch) => {
                        visit($Part::Label(&$($mut)? switch.label));
                        visit($Part::Expr(&$($mut)? switch.subject));
                        for Case { test, body } in &$($mut)? switch.cases {
                            $Part::optional(test, visit);
                            visit($Part::Block(body));
                        }
                    }
                    Stmt::Try(attempt) => {
                        visit($Part::Block(&$($mut)? attempt.body));
                        if let Some(Handler { target, body }) = &$($mut)? attempt.handler {
                            if let Some(target) = target {
                                target.$parts(Access::Initialize, visit);
                            }
                            visit($Part::Block(body));
                        }
                        if let Some(finalizer) = &$($mut)? attempt.finalizer {
                            visit($Part::Block(finalizer));
                        }
                    }
                    Stmt::With { object, body } => {
                        visit($Part::Expr(object));
                        visit($Part::Block(body));
                    }
                    Stmt::Break(label) | Stmt::Continue(label) => visit($Part::Label(label)),
                    Stmt::Return(value) => $Part::optional(value, visit),
                    Stmt::Debugger => {}
                    Stmt::Module(item) => match &$($mut)? **item {
                        ModuleItem::Import { bindings, .. } => {
                            for (_, symbol) in bindings {
                                visit($Part::Implicit(symbol));
                            }
                        }
                        ModuleItem::ExportFrom { .. } | ModuleItem::ExportAll { .. } => {}
                        ModuleItem::DefaultValue(value) => visit($Part::Expr(value)),
                        ModuleItem::DefaultFunction(function) => visit($Part::Function(function)),
                    },
                }
            }
        }

        impl Function {
            /// Visits what is bound and evaluated before the body runs.
            pub fn $signature_parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                for symbol in [&$($mut)? self.own_name, &$($mut)? self.arguments].into_iter().flatten() {
                    visit($Part::Implicit(symbol));
                }
                for param in &$($mut)? self.params {
                    param.$parts(Access::Initialize, visit);
                }
                if let Some(rest) = &$($mut)? self.rest {
                    rest.$parts(Access::Initialize, visit);
                }
            }
        }

        impl Target {
            pub fn $parts(&$($mut)? self, access: Access, visit: &mut impl FnMut($Part<'_>)) {
                let rest = match self {
                    Target::Name(name) => return visit($Part::Name(name, access)),
                    Target::Member(member) => return member.$parts(visit),
                    Target::Array(pattern) => {
                        for element in (&$($mut)? pattern.elements).into_iter().flatten() {
                            element.$parts(access, visit);
                        }
                        &$($mut)? pattern.rest
                    }
                    Target::Object(pattern) => {
                        for (key, element) in &$($mut)? pattern.properties {
                            key.$parts(visit);
                            element.$parts(access, visit);
                        }
                        &$($mut)? pattern.rest
                    }
                };
                if let Some(rest) = rest {
                    rest.$parts(access, visit);
                }
            }
        }

        impl Element {
            pub fn $parts(&$($mut)? self, access: Access, visit: &mut impl FnMut($Part<'_>)) {
                if matches!(self.target, Target::Member(_)) {
                    self.target.$parts(access, visit);
                    $Part::optional(&$($mut)? self.default, visit);
                } else {
                    $Part::optional(&$($mut)? self.default, visit);
                    self.target.$parts(access, visit);
                }
            }
        }

        impl Key {
            #[inline]
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                if let Key::Computed(key) = self {
                    visit($Part::Expr(key));
                }
            }
        }

        impl Member {
            #[inline]
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                visit($Part::Expr(&$($mut)? self.object));
                self.key.$parts(visit);
            }
        }

        impl Callee {
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                match self {
                    Callee::Value(callee) => visit($Part::Expr(callee)),
                    Callee::Method(member) => member.$parts(visit),
                    Callee::Dynamic(name) => visit($Part::Name(&$($mut)? Name::Dynamic(*name), Access::Read)),
                    Callee::Eval => visit($Part::Name(&$($mut)? Name::Dynamic(Atom::EVAL), Access::Read)),
                    Callee::Super => {}
                    Callee::Chain(chain) => chain.$parts(visit),
                }
            }
        }

        impl Chain {
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                self.head.$parts(visit);
                for link in &$($mut)? self.links {
                    match &$($mut)? link.step {
                        Step::Member(key) => key.$parts(visit),
                        Step::Call(args) => $Part::list(args, visit),
                    }
                }
            }
        }

        impl Property {
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                match self {
                    Property::Value(key, value) => {
                        key.$parts(visit);
                        visit($Part::Expr(value));
                    }
                    Property::Method(key, function) => {
                        key.$parts(visit);
                        visit($Part::Function(function));
                    }
                    Property::Prototype(value) | Property::Spread(value) => visit($Part::Expr(value)),
                }
            }
        }

        impl Class {
            pub fn $parts(&$($mut)? self, visit: &mut impl FnMut($Part<'_>)) {
                $Part::list(&$($mut)? self.decorators, visit);
                if let Some(symbol) = &$($mut)? self.own_name {
                    visit($Part::Implicit(symbol));
                }
                $Part::optional(&$($mut)? self.extends, visit);
                for member in &$($mut)? self.members {
                    $Part::list(&$($mut)? member.decorators, visit);
                    match &$($mut)? member.kind {
                        ClassMemberKind::Method(key, function) => {
                            key.$parts(visit);
                            visit($Part::Function(function));
                        }
                        ClassMemberKind::Field(key, value) | ClassMemberKind::AutoAccessor(key, value) => {
                            key.$parts(visit);
                            if let Some(function) = value {
                                visit($Part::Function(function));
                            }
                        }
                        ClassMemberKind::StaticBlock(function) => visit($Part::Function(function)),
                    }
                }
            }
        }

        impl $Part<'_> {
            #[inline]
            fn list(exprs: &$($mut)? [ExprId], visit: &mut impl FnMut($Part<'_>)) {
                for expr in exprs {
                    visit($Part::Expr(expr));
                }
            }

            #[inline]
            fn optional(expr: &$($mut)? Option<ExprId>, visit: &mut impl FnMut($Part<'_>)) {
                if let Some(expr) = expr {
                    visit($Part::Expr(expr));
                }
            }
        }
    };
}

define_parts! {
    /// Something that a node refers to directly.
    Part, parts, signature_parts,
}
define_parts! {
    /// A [`Part`] that can be replaced.
    PartMut, parts_mut, signature_parts_mut, mut
}

impl Access {
    /// The access that a declaration of this kind, or with `None` an assignment, makes to its target.
    pub fn by(declaration: Option<DeclareKind>) -> Self {
        match declaration {
            None | Some(DeclareKind::Var) => Self::Write,
            Some(_) => Self::Initialize,
        }
    }

    pub fn reads(self) -> bool {
        matches!(self, Self::Read | Self::Update)
    }

    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Update | Self::Initialize)
    }
}

impl Function {
    /// Visits `part` and everything below it, parents first. Nested functions are reported and not entered.
    pub fn walk(&self, part: Part<'_>, visit: &mut impl FnMut(&Part<'_>)) {
        visit(&part);
        match part {
            Part::Expr(&expr) => self[expr].parts(&mut |part| self.walk(part, visit)),
            Part::Block(&block) => self[block].iter().for_each(|&stmt| self.walk_stmt(stmt, visit)),
            _ => {}
        }
    }

    /// Visits everything below `stmt`.
    pub fn walk_stmt(&self, stmt: StmtId, visit: &mut impl FnMut(&Part<'_>)) {
        self[stmt].parts(&mut |part| self.walk(part, visit));
    }

    /// Visits the accesses to symbols that are direct parts of these expressions, or of the statements of these blocks.
    pub fn names_mut(
        &mut self,
        exprs: impl Iterator<Item = ExprId>,
        blocks: impl Iterator<Item = BlockId>,
        mut visit: impl FnMut(&mut Local),
    ) {
        let mut on_part = |part: PartMut<'_>| {
            if let PartMut::Name(Name::Local(local), _) = part {
                visit(local);
            }
        };
        exprs.for_each(|expr| self[expr].parts_mut(&mut on_part));
        for block in blocks {
            for index in 0..self[block].len() {
                let stmt = self[block][index];
                self[stmt].parts_mut(&mut on_part);
            }
        }
    }

    /// Visits the signature and the body.
    pub fn walk_all(&self, visit: &mut impl FnMut(&Part<'_>)) {
        self.signature_parts(&mut |part| self.walk(part, visit));
        self.walk(Part::Block(&self.body), visit);
    }
}
