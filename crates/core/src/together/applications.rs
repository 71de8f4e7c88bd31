//! Finds the separate applications among the files of a folder, such as the bundles of several pages.
//!
//! Two files belong to one application if one may import the other, or uses a global that the other defines. Objects can
//! also pass through the host, as custom elements do. So a method that an application calls and does not define keeps
//! its name in all the others.

use burnish_analysis::builtins::host;
use burnish_ir::*;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::FileId;
use super::interface::Interface;

/// The names by which code gets at the global object.
const GLOBAL_OBJECTS: [&str; 4] = ["global", "globalThis", "self", "window"];
/// A script that mentions one of these may have exports. Each CommonJS file has its own.
const COMMONJS_NAMES: [&str; 2] = ["exports", "module"];

pub struct Application {
    pub files: Vec<FileId>,
    /// The methods that other applications call and do not define.
    pub called_elsewhere: Vec<String>,
}

/// The names that one file uses.
#[derive(Default)]
struct Names<'a> {
    /// The globals that it mentions.
    globals: FxHashSet<&'a str>,
    /// The globals that it defines. A store to any object may be one to the global object, so its name counts too,
    /// unless the host has such a member.
    stored: FxHashSet<&'a str>,
    /// Those of all its methods, fields and keys.
    defined: FxHashSet<&'a str>,
    /// The methods that it calls, apart from those of the host.
    called: FxHashSet<&'a str>,
    /// Whether an importer may get anything from it.
    exports: bool,
}

/// `None` if a file could not be read, so that nothing is known of what it uses.
pub fn find(
    programs: &IdVec<FileId, Option<Program>>,
    interfaces: &IdVec<FileId, Interface>,
) -> Option<Vec<Application>> {
    let names: IdVec<FileId, Names<'_>> =
        programs.values().map(|program| program.as_ref().map(Names::of)).collect::<Option<_>>()?;
    let mut groups = UnionFind::new(names.len());
    for (id, interface) in interfaces.iter() {
        let may_load = |other: FileId| interface.loads_any || interface.exposes.iter().any(|it| it.0 == other);
        let uses = |&other: &FileId| {
            interface.dependencies.contains(&other)
                || (names[other].exports && may_load(other))
                || !names[id].globals.is_disjoint(&names[other].stored)
        };
        names.ids().filter(uses).for_each(|other| _ = groups.union(id.index(), other.index()));
    }
    let mut files: Vec<FileId> = names.ids().collect();
    files.sort_by_key(|id| groups.find(id.index()));
    let groups: Vec<&[FileId]> = files.chunk_by(|a, b| groups.equiv(a.index(), b.index())).collect();
    let mut undefined: Vec<String> = groups.iter().flat_map(|files| called_but_undefined(files, &names)).collect();
    undefined.sort_unstable();
    let application = |files: &&[FileId]| {
        let is_defined = |name: &&String| files.iter().any(|&id| names[id].defined.contains(name.as_str()));
        Application { files: files.to_vec(), called_elsewhere: undefined.iter().filter(is_defined).cloned().collect() }
    };
    Some(groups.iter().map(application).collect())
}

fn called_but_undefined(files: &[FileId], names: &IdVec<FileId, Names<'_>>) -> Vec<String> {
    let defined: FxHashSet<&str> = files.iter().flat_map(|&id| &names[id].defined).copied().collect();
    files.iter().flat_map(|&id| names[id].called.difference(&defined)).map(|&name| name.to_owned()).collect()
}

impl<'a> Names<'a> {
    fn of(program: &'a Program) -> Self {
        let mut names = Self { exports: program.goal != Goal::Script, ..Self::default() };
        program.functions.values().for_each(|code| names.add(program, code));
        if program.goal == Goal::Script {
            let declared = program.symbols.values().filter(|symbol| symbol.owner == program.top_level);
            names.stored.extend(declared.map(|symbol| &program.atoms[symbol.name]));
        }
        names.called.retain(|name| !host::has(name));
        names
    }

    fn add(&mut self, program: &'a Program, code: &Function) {
        code.walk_all(&mut |part| match *part {
            Part::Name(&Name::Global(name), _) if COMMONJS_NAMES.contains(&&program.atoms[name]) => self.exports = true,
            Part::Name(&(Name::Global(name) | Name::Dynamic(name)), access) => {
                let name = &program.atoms[name];
                self.globals.extend((!COMMONJS_NAMES.contains(&name)).then_some(name));
                self.stored.extend(access.writes().then_some(name));
            }
            Part::Expr(&expr) => {
                let is_global_object = |object: ExprId| match code[object] {
                    Expr::Name(Name::Global(global)) => GLOBAL_OBJECTS.contains(&&program.atoms[global]),
                    _ => false,
                };
                let is_on_global = code[expr].member().is_some_and(|member| is_global_object(member.object));
                code[expr].keys(&mut |&key, usage| {
                    if let Key::Name(name) = key {
                        let is_global = match usage {
                            KeyUse::Load(object) | KeyUse::Call(object) => object.is_some_and(is_global_object),
                            _ => is_on_global,
                        };
                        self.add_key(&program.atoms[name], usage, is_global);
                    }
                });
            }
            _ => {}
        });
    }

    /// `is_global` says whether the key is one of the global object.
    fn add_key(&mut self, name: &'a str, usage: KeyUse, is_global: bool) {
        if let KeyUse::Load(_) | KeyUse::Call(_) = usage {
            self.globals.extend(is_global.then_some(name));
            self.called.extend(matches!(usage, KeyUse::Call(_)).then_some(name));
        } else {
            self.defined.insert(name);
            self.stored.extend((matches!(usage, KeyUse::Store) && (is_global || !host::has(name))).then_some(name));
        }
    }
}
