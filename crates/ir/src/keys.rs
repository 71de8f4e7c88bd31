//! The property keys that are direct parts of each node, and how each is used.

use crate::*;

/// What code does with the property that a key names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyUse {
    /// Gets the value, as `o.k` and `{ k } = o` do. The field is the object, if one expression gives it.
    Load(Option<ExprId>),
    /// Gets the value and calls it.
    Call(Option<ExprId>),
    /// Assigns, updates or deletes.
    Store,
    /// Makes an entry of a literal, or a member of a class.
    Define,
}

macro_rules! define_keys {
    ($keys:ident, $($mut:ident)?) => {
        impl Expr {
            pub fn $keys(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Key, KeyUse)) {
                match self {
                    Expr::Member(Member { object, key }) => visit(key, KeyUse::Load(Some(*object))),
                    Expr::Call(call) => call.callee.$keys(visit),
                    Expr::Tagged(tagged) => tagged.callee.$keys(visit),
                    Expr::Chain(chain) => chain.$keys(KeyUse::Load, visit),
                    Expr::DeleteChain(chain) => chain.$keys(|_| KeyUse::Store, visit),
                    Expr::Assign { target, .. } | Expr::Update { target, .. } | Expr::Delete(target) => {
                        target.$keys(visit);
                    }
                    Expr::Object(properties) => {
                        for property in properties {
                            if let Property::Value(key, _) | Property::Method(key, _) = property {
                                visit(key, KeyUse::Define);
                            }
                        }
                    }
                    Expr::Class(class) => {
                        for member in &$($mut)? class.members {
                            if let ClassMemberKind::Method(key, _)
                            | ClassMemberKind::Field(key, _)
                            | ClassMemberKind::AutoAccessor(key, _) = &$($mut)? member.kind
                            {
                                visit(key, KeyUse::Define);
                            }
                        }
                    }
                    _ => {}
                }
            }
        }

        impl Stmt {
            pub fn $keys(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Key, KeyUse)) {
                match self {
                    Stmt::Declare { target, .. } => target.$keys(visit),
                    Stmt::ForEach(each) => each.target.$keys(visit),
                    Stmt::Try(attempt) => {
                        if let Some(Handler { target: Some(target), .. }) = &$($mut)? attempt.handler {
                            target.$keys(visit);
                        }
                    }
                    _ => {}
                }
            }
        }

        impl Function {
            /// Visits the keys of the patterns among the function's parameters.
            pub fn $keys(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Key, KeyUse)) {
                for param in &$($mut)? self.params {
                    param.target.$keys(visit);
                }
                if let Some(rest) = &$($mut)? self.rest {
                    rest.$keys(visit);
                }
            }
        }

        impl Target {
            fn $keys(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Key, KeyUse)) {
                let rest = match self {
                    Target::Name(_) => return,
                    Target::Member(Member { key, .. }) => return visit(key, KeyUse::Store),
                    Target::Array(pattern) => {
                        for element in (&$($mut)? pattern.elements).into_iter().flatten() {
                            element.target.$keys(visit);
                        }
                        &$($mut)? pattern.rest
                    }
                    Target::Object(pattern) => {
                        for (key, element) in &$($mut)? pattern.properties {
                            visit(key, KeyUse::Load(None));
                            element.target.$keys(visit);
                        }
                        &$($mut)? pattern.rest
                    }
                };
                if let Some(rest) = rest {
                    rest.$keys(visit);
                }
            }
        }

        impl Callee {
            fn $keys(&$($mut)? self, visit: &mut impl FnMut(&$($mut)? Key, KeyUse)) {
                match self {
                    Callee::Method(Member { object, key }) => visit(key, KeyUse::Call(Some(*object))),
                    Callee::Chain(chain) => chain.$keys(KeyUse::Call, visit),
                    _ => {}
                }
            }
        }

        impl Chain {
            /// `last` gives the use of a key that ends the chain.
            fn $keys(
                &$($mut)? self,
                last: fn(Option<ExprId>) -> KeyUse,
                visit: &mut impl FnMut(&$($mut)? Key, KeyUse),
            ) {
                self.head.$keys(visit);
                let mut object = if let Callee::Value(head) = self.head { Some(head) } else { None };
                for index in 0..self.links.len() {
                    let object = object.take();
                    let usage = match self.links.get(index + 1).map(|next| &next.step) {
                        Some(Step::Call(_)) => KeyUse::Call(object),
                        Some(Step::Member(_)) => KeyUse::Load(object),
                        None => last(object),
                    };
                    if let Step::Member(key) = &$($mut)? self.links[index].step {
                        visit(key, usage);
                    }
                }
            }
        }
    };
}

define_keys!(keys,);
define_keys!(keys_mut, mut);
