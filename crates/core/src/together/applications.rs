//! Finds the separate applications among the files of a folder, such as the bundles of several pages.
//!
//! Two files belong to one application if one may import the other, or uses a global that the other defines. Objects
//! can also pass through the host, as custom elements do. So a method that an application calls and does not define
//! keeps its name in all the others.

use burnish_analysis::builtins::host;
use burnish_analysis::trust::Globals;
use burnish_ir::*;
use petgraph::unionfind::UnionFind;
use rustc_hash::FxHashSet;

use super::FileId;
use super::interface::Interface;

/// A script that mentions one of these may have exports. Each CommonJS file has its own.
const COMMONJS_NAMES: [&str; 2] = ["exports", "module"];

pub struct Application {
    pub files: Vec<FileId>,
    /// The methods that other applications call and do not define.
    pub called_elsewhere: Vec<String>,
}

#[derive(Default)]
struct Access {
    names: FxHashSet<String>,
    has_unknown_keys: bool,
}

/// The names that one file uses.
#[derive(Default)]
struct Names<'a> {
    /// The globals that it reads, and those that it defines.
    reads: Access,
    writes: Access,
    /// The names that it stores to, apart from those of the host. The object may be the global one.
    stored: FxHashSet<&'a str>,
    /// Its strings, apart from the names of the host. A key that is not known may be any of them.
    strings: FxHashSet<String>,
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
                || interface.requested.contains(&other)
                || (names[other].exports && may_load(other))
                || names[id].reads_global_of(&names[other])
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
        let [reads, writes] = Globals::of(program).map(|Globals { names, has_others }| Access {
            names: names.into_iter().filter(|name| !COMMONJS_NAMES.contains(&name.as_str())).collect(),
            has_unknown_keys: has_others,
        });
        let mut names = Self { reads, writes, exports: program.goal != Goal::Script, ..Self::default() };
        program.functions.iter().for_each(|(id, code)| names.add(program, code, id == program.top_level));
        if program.goal == Goal::Script {
            let declared = program.symbols.values().filter(|symbol| symbol.owner == program.top_level);
            names.writes.names.extend(declared.map(|symbol| program.atoms[symbol.name].to_owned()));
        }
        names.called.retain(|name| !host::has(name));
        names.stored.retain(|name| !host::has(name));
        names.strings.retain(|text| !host::has(text));
        names
    }

    fn add(&mut self, program: &'a Program, code: &Function, is_top_level: bool) {
        code.walk_all(&mut |part| match *part {
            Part::Name(&Name::Global(name), _) => self.exports |= COMMONJS_NAMES.contains(&&program.atoms[name]),
            Part::Expr(&expr) => {
                match &code[expr] {
                    Expr::Literal(Value::String(text)) => self.strings.extend(text.to_utf8()),
                    Expr::This { .. } => self.exports |= is_top_level,
                    _ => {}
                }
                code[expr].keys(&mut |&key, usage| {
                    if let Key::Name(name) = key {
                        self.add_key(&program.atoms[name], usage);
                    }
                });
            }
            _ => {}
        });
    }

    fn add_key(&mut self, name: &'a str, usage: KeyUse) {
        match usage {
            KeyUse::Load(_) => {}
            KeyUse::Call(_) => _ = self.called.insert(name),
            _ => {
                self.defined.insert(name);
                self.stored.extend(matches!(usage, KeyUse::Store).then_some(name));
            }
        }
    }

    fn reads_global_of(&self, other: &Self) -> bool {
        let may_write = |name: &String| {
            other.writes.names.contains(name) || (other.writes.has_unknown_keys && other.strings.contains(name))
        };
        self.reads.names.iter().any(|name| may_write(name) || other.stored.contains(name.as_str()))
            || (self.reads.has_unknown_keys && self.strings.iter().any(may_write))
    }
}
