//! Resolves imports, and finds the exports that are needed.
//!
//! An import is *bound* if it leads to one variable of a file that has run to its end before the importer starts. Every
//! other import of a file in the set makes that export *escape*, as do namespaces and the exports of entries.

use burnish_ir::*;
use petgraph::graph::{DiGraph, NodeIndex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::interface::{Export, Interface, Reference};
use super::verdict::Constant;
use super::{File, FileId, Layout, LiveImports, Role};

/// A variable of a file.
pub type Binding = (FileId, SymbolId);

pub struct Graph<'a> {
    interfaces: &'a IdVec<FileId, Interface>,
    /// Each file comes after those that it imports, cycles apart.
    pub order: Vec<FileId>,
    /// See [`Self::starts_in_order`].
    in_order: IdVec<FileId, bool>,
    bound: IdVec<FileId, FxHashMap<SymbolId, Binding>>,
    /// The variables that those lead to.
    imported: FxHashSet<Binding>,
    is_compiled: IdVec<FileId, bool>,
    needed: FxHashSet<(FileId, JsString)>,
    /// The files whose namespace is needed, and those that `export *` brings into one.
    whole: FxHashSet<FileId>,
    /// The variables and imports that a needed export gives.
    exported: FxHashSet<Binding>,
    live_imports: LiveImports,
}

impl<'a> Graph<'a> {
    /// Under `is_whole_program`, no package imports these files. Only escaping exports count as needed until
    /// [`Self::keep_imports`] is called.
    pub fn new(
        files: &IdVec<FileId, File<'_>>,
        interfaces: &'a IdVec<FileId, Interface>,
        layout: Layout,
        is_whole_program: bool,
    ) -> Self {
        let roles = roles_of(files, interfaces, layout);
        let (order, components, is_cyclic) = components_of(interfaces, is_whole_program);
        let has_exports = |id: FileId| !interfaces[id].exports.is_empty() || !interfaces[id].stars.is_empty();
        let mut in_order: IdVec<FileId, bool> =
            files.ids().map(|id| !(is_cyclic[id] || (roles[id] == Role::Entry && has_exports(id)))).collect();
        for &id in order.iter().rev() {
            if !in_order[id] {
                interfaces[id].dependencies.iter().for_each(|&dependency| in_order[dependency] = false);
            }
        }
        let (imported, needed, whole, exported, live_imports) = Default::default();
        let is_compiled = files.values().map(|file| file.is_compiled).collect();
        let bound = IdVec::filled(FxHashMap::default(), files.len());
        let mut graph =
            Self { interfaces, order, in_order, bound, imported, is_compiled, needed, whole, exported, live_imports };

        for (id, interface) in interfaces.iter() {
            if roles[id] != Role::Internal || !interface.is_edited {
                graph.need(&Reference { module: Some(id), imported: Imported::Namespace });
            }
            for (&symbol, reference) in &interface.imports {
                let has_run = reference.module.is_some_and(|module| components[module] != components[id]);
                // An import that may gain members, as in `Base.prototype.m = f`, stays unbound, since the exporter
                // would not see `m` replace its own method. The store then counts as spelling the name.
                let adds_members = is_whole_program && interface.is_extended(symbol);
                let can_bind = interface.is_edited && interface.is_only_read(symbol) && has_run && !adds_members;
                match can_bind.then(|| graph.resolve(reference)).flatten() {
                    Some(binding) => {
                        graph.bound[id].insert(symbol, binding);
                        graph.imported.insert(binding);
                    }
                    None => graph.need(reference),
                }
            }
            // A re-export that leads nowhere is an error at link time, which stays.
            for (name, export) in &interface.exports {
                if matches!(export, Export::From(reference) if graph.resolve(reference).is_none()) {
                    graph.need(&Reference { module: Some(id), imported: Imported::Name(name.clone()) });
                }
            }
        }
        graph
    }

    /// Whether the file's code runs only after the files that it imports, and its exports are read only after it has
    /// run. Otherwise an import cycle may call a hoisted function of this file, or of a file that imports it.
    pub fn starts_in_order(&self, id: FileId) -> bool {
        self.in_order[id]
    }

    pub fn is_edited(&self, id: FileId) -> bool {
        self.interfaces[id].is_edited
    }

    pub fn is_compiled(&self, id: FileId) -> bool {
        self.is_compiled[id]
    }

    /// Whether the file is loaded only by the static imports of the others, and so runs at most once.
    pub fn is_private(&self, id: FileId) -> bool {
        !self.whole.contains(&id)
    }

    pub fn dependencies(&self, id: FileId) -> &[FileId] {
        &self.interfaces[id].dependencies
    }

    /// Whether a bound import leads to this variable.
    pub fn is_imported(&self, binding: Binding) -> bool {
        self.imported.contains(&binding)
    }

    /// The bound imports of a file, each with the variable that it reads.
    pub fn bound_imports(&self, id: FileId) -> impl Iterator<Item = (SymbolId, Binding)> {
        self.bound[id].iter().map(|(&symbol, &binding)| (symbol, binding))
    }

    pub fn is_exported(&self, binding: Binding) -> bool {
        self.exported.contains(&binding)
    }

    pub fn needed_names(&self) -> impl Iterator<Item = &JsString> {
        self.needed.iter().map(|(_, name)| name)
    }

    /// Removes and returns the bound imports of a file that can become local constants, by symbol index.
    pub fn take_constants(&mut self, id: FileId) -> Vec<(usize, Constant)> {
        let interface = &self.interfaces[id];
        let exported: FxHashSet<SymbolId> = interface
            .exports
            .values()
            .filter_map(|it| if let Export::Local(symbol) = it { Some(*symbol) } else { None })
            .collect();
        let is_plain = |symbol| self.in_order[id] && interface.is_read(symbol) && !exported.contains(&symbol);
        let mut found: Vec<(SymbolId, Constant)> = self
            .bound_imports(id)
            .filter(|&(symbol, _)| is_plain(symbol))
            .filter_map(|(symbol, (file, variable))| {
                Some((symbol, Constant::of(self.interfaces[file].constants.get(&variable)?)?))
            })
            .collect();
        found.sort_by_key(|&(symbol, _)| symbol);
        for (symbol, _) in &found {
            self.bound[id].remove(symbol);
        }
        found.into_iter().map(|(symbol, constant)| (symbol.index(), constant)).collect()
    }

    /// Records the bound imports that reachable code reads, and marks their exports as needed.
    pub fn keep_imports(&mut self, imports: LiveImports) {
        let interfaces = self.interfaces;
        imports.iter().for_each(|(id, symbol)| self.need(&interfaces[*id].imports[symbol]));
        self.live_imports = imports;
    }

    pub fn unused_imports(&self, id: FileId) -> impl Iterator<Item = SymbolId> {
        let is_unused =
            move |&symbol: &SymbolId| !self.live_imports.contains(&(id, symbol)) && !self.is_exported((id, symbol));
        self.bound[id].keys().copied().filter(is_unused)
    }

    pub fn unused_exports(&self, id: FileId) -> impl Iterator<Item = &JsString> {
        self.interfaces[id].exports.keys().filter(move |&name| !self.needed.contains(&(id, name.clone())))
    }

    /// The one variable that a reference leads to, through files that are all edited.
    fn resolve(&self, reference: &Reference) -> Option<Binding> {
        let (mut found, mut seen, mut work) = (None, FxHashSet::default(), vec![(reference.clone(), true)]);
        while let Some((Reference { module, imported }, must_exist)) = work.pop() {
            let (Some(id), Imported::Name(name)) = (module, &imported) else { return None };
            let interface = Some(&self.interfaces[id]).filter(|interface| interface.is_edited)?;
            if !seen.insert((id, name.clone())) {
                continue;
            }
            match interface.exports.get(name) {
                Some(Export::From(next)) => work.push((next.clone(), true)),
                Some(Export::Local(symbol)) if let Some(next) = interface.imports.get(symbol) => {
                    work.push((next.clone(), true))
                }
                Some(&Export::Local(symbol)) if *found.get_or_insert((id, symbol)) == (id, symbol) => {}
                Some(Export::Local(_)) => return None,
                None if name == "default" || (must_exist && interface.stars.is_empty()) => return None,
                None => {
                    work.extend(
                        interface.stars.iter().map(|&module| (Reference { module, imported: imported.clone() }, false)),
                    );
                }
            }
        }
        found
    }

    /// Marks every export on the way from a reference to its variables.
    fn need(&mut self, reference: &Reference) {
        let mut work = vec![reference.clone()];
        while let Some(Reference { module, imported }) = work.pop() {
            let Some(id) = module else { continue };
            let interface = &self.interfaces[id];
            let through_stars = interface.stars.iter().map(|&module| Reference { module, imported: imported.clone() });
            match &imported {
                Imported::Namespace if self.whole.insert(id) => {
                    let named = |name: &JsString| Reference { module, imported: Imported::Name(name.clone()) };
                    work.extend(interface.exports.keys().map(named).chain(through_stars));
                }
                Imported::Name(name) if self.needed.insert((id, name.clone())) => match interface.exports.get(name) {
                    Some(Export::From(next)) => work.push(next.clone()),
                    Some(&Export::Local(symbol)) => {
                        self.exported.insert((id, symbol));
                        work.extend(interface.imports.get(&symbol).cloned());
                    }
                    None => work.extend(through_stars),
                },
                _ => {}
            }
        }
    }
}

/// The role of each file: the given one, raised if another file may load it in a way that is not analysed.
fn roles_of(
    files: &IdVec<FileId, File<'_>>,
    interfaces: &IdVec<FileId, Interface>,
    layout: Layout,
) -> IdVec<FileId, Role> {
    let least = if interfaces.values().any(|interface| interface.is_unknown) {
        Role::Entry
    } else if layout == Layout::Authored && interfaces.values().any(|interface| interface.loads_any) {
        Role::Lazy
    } else {
        Role::Internal
    };
    let mut roles: IdVec<FileId, Role> = files.values().map(|file| file.role.max(least)).collect();
    for &(id, role) in interfaces.values().flat_map(|interface| &interface.exposes) {
        roles[id] = roles[id].max(role);
    }
    for id in implied_entries(interfaces, layout) {
        if files[id].role == Role::Internal {
            roles[id] = Role::Entry;
        }
    }
    roles
}

/// The files whose exports can only be meant for other code.
fn implied_entries(interfaces: &IdVec<FileId, Interface>, layout: Layout) -> Vec<FileId> {
    match layout {
        Layout::Authored | Layout::Folder => {
            let named =
                interfaces.values().flat_map(|it| it.dependencies.iter().chain(it.exposes.iter().map(|(id, _)| id)));
            let named: FxHashSet<&FileId> = named.collect();
            interfaces.ids().filter(|id| !named.contains(id)).collect()
        }
        // A bundler gives a chunk no export that its chunks do not import. So another tool has added it.
        Layout::Bundled | Layout::Webpack => {
            let named: FxHashSet<(Option<FileId>, &JsString)> = (interfaces.values().flat_map(Interface::references))
                .filter_map(|it| if let Imported::Name(name) = &it.imported { Some((it.module, name)) } else { None })
                .collect();
            let has_others = |&id: &FileId| {
                !interfaces[id].stars.is_empty()
                    || interfaces[id].exports.keys().any(|name| !named.contains(&(Some(id), name)))
            };
            interfaces.ids().filter(has_others).collect()
        }
    }
}

/// The order of the files, the strongly connected component of each, and whether it is in a cycle. An extra node stands
/// for all outside modules, which may import any file.
fn components_of(
    interfaces: &IdVec<FileId, Interface>,
    is_whole_program: bool,
) -> (Vec<FileId>, IdVec<FileId, usize>, IdVec<FileId, bool>) {
    let (node, outside) = (|id: FileId| NodeIndex::new(id.index()), NodeIndex::new(interfaces.len()));
    let edges = interfaces.iter().flat_map(|(id, interface)| {
        let reaches_outside = interface.imports_unknown || (interface.imports_package && !is_whole_program);
        let imported = interface.dependencies.iter().map(move |&it| node(it)).chain(reaches_outside.then_some(outside));
        imported.map(move |to| (node(id), to)).chain([(outside, node(id))])
    });
    let mut order = Vec::new();
    let (mut components, mut is_cyclic) = (IdVec::filled(0, interfaces.len()), IdVec::filled(false, interfaces.len()));
    for (number, nodes) in petgraph::algo::kosaraju_scc(&DiGraph::<(), ()>::from_edges(edges)).iter().enumerate() {
        for id in nodes.iter().filter(|&&node| node != outside).map(|node| FileId::new(node.index())) {
            order.push(id);
            components[id] = number;
            is_cyclic[id] = nodes.len() > 1 || interfaces[id].dependencies.contains(&id);
        }
    }
    (order, components, is_cyclic)
}
