//! `member-renaming`: under `--assume whole-program`, methods and accessors get short names.
//!
//! ```js
//! class Mesh { computeBounds() { … } }      →     class Mesh { $e() { … } }
//! mesh.computeBounds();                           mesh.$e();
//! ```
//!
//! **Sound** because, by the promise, such a name stands only where the tree shows it, and means no other property there.
//!
//! **Pays** in size, though by less after compression.

use burnish_ir::*;
use rustc_hash::FxHashMap;

use crate::context::Context;

pub fn run(cx: &mut Context<'_>) {
    let Some(mut members) = cx.facts.members.take() else { return };
    let mut renamed: FxHashMap<Atom, Atom> = FxHashMap::default();
    if !members.short_names.is_empty() && cx.rewrite(cx.id(), "gave methods short names") {
        renamed = members.short_names.iter().map(|(old, new)| (cx.intern(old), cx.intern(new))).collect();
        members.adopt_short_names();
    }
    cx.facts.members = Some(members);
    if !renamed.is_empty() {
        cx.edit_every_function(|cx| rename_keys(cx, &renamed));
    }
}

fn rename_keys(cx: &mut Context<'_>, renamed: &FxHashMap<Atom, Atom>) {
    let (outline, code) = (cx.census().outline.clone(), &mut *cx.function_mut());
    let mut rename = |key: &mut Key, _| {
        if let Key::Name(name) = key {
            *name = renamed.get(name).copied().unwrap_or(*name);
        }
    };
    code.keys_mut(&mut rename);
    outline.exprs.iter().for_each(|site| code[site.expr].keys_mut(&mut rename));
    for site in &outline.blocks {
        code[site.block].clone().into_iter().for_each(|stmt| code[stmt].keys_mut(&mut rename));
    }
}
