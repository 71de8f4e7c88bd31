//! Shows the [heap analysis](super::heap) what the modules in webpack's chunks import from each other.
//!
//! ```js
//! 12(module, exports, require) {                          12(module, exports, require) {
//!   require.d(exports, { A: () => Point }); …               getA = () => Point; …
//! }                                                  →    }
//! var shapes = require(12); new shapes.A();               var shapes = require(12); new (getA())();
//! ```
//!
//! Only the merged program is rewritten. A module is linked if that accounts for every mention of its id and of its
//! exports object, since by the contract no other code asks the registry for an id.

use burnish_analysis::{Bindings, Role};
use burnish_ir::shape::method_call;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::graph::Graph;
use super::merge::{Merged, call_host};

const REQUIRE: &str = "__webpack_require__";
/// The members of `require` that define exports, that mark a module as an ES module, and that hold all loaded modules.
const DEFINE: &str = "d";
const MARK: &str = "r";
const CACHE: &str = "c";

type Place = (FuncId, ExprId);

#[derive(Clone, Copy)]
struct Export {
    name: Atom,
    /// The getter, or the value.
    source: ExprId,
    is_getter: bool,
}

/// A call of `require.d`, and what it defines.
type Definition = (Place, Vec<Export>);

#[derive(Default)]
struct Module {
    /// The definitions of each copy. Several chunks may have one.
    copies: Vec<Vec<Definition>>,
    /// The variables that hold its exports object.
    importers: Vec<SymbolId>,
    /// How many of the literals that equal its id are accounted for.
    mentions: usize,
    is_public: bool,
}

/// A module to link, with the loads and calls of its exports.
struct Linked {
    module: Module,
    accesses: Vec<(Place, Atom)>,
}

struct Finder<'a> {
    program: &'a Program,
    bindings: Bindings,
    /// By the text of the id.
    modules: FxHashMap<JsString, Module>,
    literals: FxHashMap<JsString, usize>,
    /// The loads and calls by name on each variable.
    loads: FxHashMap<SymbolId, Vec<(Place, Atom)>>,
    factories: FxHashSet<FuncId>,
}

/// Returns the accesses to exports objects that were rewritten.
pub fn link(merged: &mut Merged, graph: &Graph<'_>) -> FxHashSet<Place> {
    let roots: Vec<(FuncId, bool)> = merged.files().map(|(file, root)| (root, graph.is_compiled(file))).collect();
    let linked = find(&mut merged.program, &roots).unwrap_or_default();
    let (top_level, mut rewritten) = (merged.program.top_level, FxHashSet::default());
    let mut editor = Editor::new(&mut merged.program, top_level);
    for Linked { module, accesses } in linked {
        let mut variables = FxHashMap::default();
        for ((id, call), exports) in module.copies.into_iter().flatten() {
            editor.switch_to(id);
            // The runtime and the exports object escape, since the analysis no longer sees what the call does to them.
            let (require, _, args) = method_call(editor.function(), call).expect("it is a call of `require.d`");
            let operands = vec![require, args[0]];
            let mut steps = vec![call_host(&mut editor, operands)];
            for Export { name, source, is_getter } in exports {
                let variable =
                    variables.entry(name).or_insert_with(|| (editor.variable_of(top_level, name), is_getter));
                steps.push(editor.store(variable.0, source));
            }
            steps.push(editor.expr(Expr::UNDEFINED));
            editor.replace_with_sequence(call, steps);
        }
        for (place @ (id, access), name) in accesses {
            editor.switch_to(id);
            rewrite_access(&mut editor, access, variables[&name]);
            rewritten.insert(place);
        }
    }
    rewritten
}

/// Makes `module.name` give the export's value, and `module.name(…)` call it. The load stays, since it may throw.
fn rewrite_access(editor: &mut Editor<'_>, access: ExprId, (variable, is_getter): (SymbolId, bool)) {
    let member = *editor[access].member().expect("it is a load or a call");
    let value = if is_getter {
        let callee = Callee::Value(editor.read(variable));
        Expr::Call(Box::new(Call { callee, args: Vec::new(), annotations: Annotations::empty() }))
    } else {
        // A value is defined last, so a module that throws or is in a cycle lacks it.
        Expr::Name(Name::Local(Local { symbol: variable, early: true }))
    };
    let steps = vec![editor.expr(Expr::Member(member)), editor.expr(value)];
    let Expr::Call(mut call) = editor[access].clone() else { return editor[access] = Expr::Sequence(steps) };
    let receiver = editor[member.object].clone();
    call.args.insert(0, editor.expr(receiver));
    call.callee = Callee::Method(Member { object: editor.sequence(steps), key: Key::Name(editor.intern("call")) });
    editor[access] = Expr::Call(call);
}

/// The modules to link. `roots` has the function of each file, and whether the file
/// is compiled. `None` if the chunks are not laid out as expected.
fn find(program: &mut Program, roots: &[(FuncId, bool)]) -> Option<Vec<Linked>> {
    let (top_level, bindings) = (program.top_level, Bindings::of(program));
    let (modules, literals, loads, factories) = Default::default();
    let mut finder = Finder { program, bindings, modules, literals, loads, factories };
    for &(root, is_compiled) in roots {
        for id in finder.bindings.nested(root).collect::<Vec<_>>() {
            finder.scan(id, is_compiled)?;
        }
    }
    let is_stray =
        |id: FuncId| finder.takes_require(id) && !finder.factories.contains(&id) && finder.defines_exports(id);
    if finder.bindings.nested(top_level).any(is_stray) {
        return None;
    }
    let mut modules: Vec<_> = std::mem::take(&mut finder.modules).into_iter().collect();
    modules.sort_by_key(|(_, module)| module.copies.iter().flatten().next().map(|definition| definition.0));
    Some(modules.into_iter().filter_map(|(id, module)| finder.with_loads(&id, module)).collect())
}

impl Finder<'_> {
    fn is_require(&self, code: &Function, expr: ExprId) -> bool {
        code[expr].symbol().is_some_and(|symbol| &self.program.atoms[self.program.symbols[symbol].name] == REQUIRE)
    }

    fn takes_require(&self, id: FuncId) -> bool {
        let third = self.program.functions[id].params.get(2).and_then(|param| param.target.symbol());
        third.is_some_and(|symbol| &self.program.atoms[self.program.symbols[symbol].name] == REQUIRE)
    }

    fn defines_exports(&self, id: FuncId) -> bool {
        let code = &self.program.functions[id];
        self.bindings.census(id).outline.exprs.iter().any(|site| self.helper_call(code, site.expr, DEFINE).is_some())
    }

    /// The arguments of `require.name(…)`.
    fn helper_call<'c>(&self, code: &'c Function, expr: ExprId, name: &str) -> Option<&'c [ExprId]> {
        let (object, method, args) = method_call(code, expr)?;
        (self.is_require(code, object) && &self.program.atoms[method] == name).then_some(args)
    }

    /// The id in `require(id)`.
    fn required(&self, code: &Function, expr: ExprId) -> Option<JsString> {
        let Expr::Call(call) = &code[expr] else { return None };
        let (Callee::Value(callee), &[id]) = (&call.callee, &call.args[..]) else { return None };
        code[id].literal().filter(|_| self.is_require(code, *callee)).map(Value::to_js_string)
    }

    fn scan(&mut self, id: FuncId, is_compiled: bool) -> Option<()> {
        let code = &self.program.functions[id];
        let (mut imports, mut tables) = (Vec::new(), Vec::new());
        for site in &self.bindings.census(id).outline.exprs {
            match code[site.expr] {
                Expr::Literal(ref value @ (Value::Number(_) | Value::String(_))) => {
                    *self.literals.entry(value.to_js_string()).or_default() += 1
                }
                Expr::Member(_) | Expr::Call(_) if let Some(&Member { object, key }) = code[site.expr].member() => {
                    let Some((symbol, name)) = code[object].symbol().zip(self.name_of(code, key)) else { continue };
                    if self.is_require(code, object) && &self.program.atoms[name] == CACHE {
                        return None;
                    }
                    self.loads.entry(symbol).or_default().push(((id, site.expr), name));
                }
                Expr::Object(ref properties) => {
                    tables.extend(properties.iter().filter_map(|it| self.factory(code, it)))
                }
                _ if site.role == Role::Unused => imports.extend(self.required(code, site.expr).map(|key| (key, None))),
                _ => {}
            }
        }
        for &stmt in self.bindings.census(id).outline.blocks.iter().flat_map(|site| &code[site.block]) {
            if let Stmt::Declare { ref target, value: Some(value), .. } = code[stmt]
                && let Some(importer) = target.symbol().filter(|_| is_compiled)
            {
                imports.extend(self.required(code, value).map(|key| (key, Some(importer))));
            }
        }
        for (key, importer) in imports {
            let module = self.modules.entry(key).or_default();
            module.mentions += 1;
            module.importers.extend(importer);
        }
        for (key, is_literal, factory) in tables {
            // A module that holds a bundle of its own has another registry, with the same ids.
            let parents = std::iter::successors(Some(id), |&id| self.bindings.info(id).parent);
            if parents.into_iter().any(|parent| self.factories.contains(&parent)) {
                return None;
            }
            self.factories.insert(factory);
            let definitions = self.definitions(factory).filter(|_| is_compiled);
            let module = self.modules.entry(key).or_default();
            module.mentions += usize::from(is_literal);
            module.is_public |= definitions.is_none();
            module.copies.extend(definitions);
        }
        Some(())
    }

    fn name_of(&self, code: &Function, key: Key) -> Option<Atom> {
        match key {
            Key::Name(name) => Some(name),
            Key::Computed(key) => match code[key].literal()? {
                Value::String(text) => self.program.atoms.find(&text.to_utf8()?),
                _ => None,
            },
            Key::Private(_) => None,
        }
    }

    /// The id and the function of an entry in a table of modules, and whether that id is a literal of the tree.
    fn factory(&self, code: &Function, property: &Property) -> Option<(JsString, bool, FuncId)> {
        let (key, function) = match *property {
            Property::Method(key, function) => (key, function),
            Property::Value(key, value) if let Expr::Function(function) = code[value] => (key, function),
            _ => return None,
        };
        match key {
            _ if !self.takes_require(function) => None,
            Key::Name(name) => Some((self.program.atoms[name].into(), false, function)),
            Key::Computed(key) => Some((code[key].literal()?.to_js_string(), true, function)),
            Key::Private(_) => None,
        }
    }

    /// The calls by which a factory defines its exports, if it does nothing else to its exports object, and defines the
    /// getters before it runs any other code.
    fn definitions(&self, factory: FuncId) -> Option<Vec<Definition>> {
        let code = &self.program.functions[factory];
        let [module, exports] = [code.params[0].target.symbol()?, code.params[1].target.symbol()?];
        let is_exports = |expr: ExprId| code[expr].symbol() == Some(exports);
        let (mut definitions, mut marks, mut has_started) = (Vec::new(), 0, false);
        for &stmt in code[code.body].iter().filter(|&&stmt| !matches!(code[stmt], Stmt::Function(..))) {
            let arguments =
                |name| shape::expr_of(code, stmt).and_then(|it| Some((it, self.helper_call(code, it, name)?)));
            match (arguments(MARK), arguments(DEFINE)) {
                (Some((_, &[object])), _) if is_exports(object) => marks += 1,
                (_, Some((call, &[object, table]))) if is_exports(object) => {
                    let listed =
                        self.exports_in(code, table).filter(|all| !(has_started && all.iter().any(|it| it.is_getter)));
                    definitions.push(((factory, call), listed?));
                }
                _ => has_started = true,
            }
        }
        let reads = |symbol: SymbolId| self.bindings.usage(symbol).reads as usize;
        let is_unseen = [module, exports].iter().all(|&it| self.program.symbols[it].pins.is_empty())
            && code.arguments.is_none()
            && !self.bindings.uses_receiver(self.program, factory)
            && (reads(module), reads(exports)) == (0, marks + definitions.len());
        is_unseen.then_some(definitions)
    }

    /// Reads `{ name: getter }`, or `["name", getter, "other", 0, value]`.
    fn exports_in(&self, code: &Function, table: ExprId) -> Option<Vec<Export>> {
        let getter = |key: Key, source: ExprId| match code[source] {
            Expr::Function(function) if !self.bindings.uses_receiver(self.program, function) => {
                Some(Export { name: self.name_of(code, key)?, source, is_getter: true })
            }
            _ => None,
        };
        let mut items = match &code[table] {
            Expr::Object(properties) => {
                let export =
                    |it: &Property| if let Property::Value(key, value) = *it { getter(key, value) } else { None };
                return properties.iter().map(export).collect();
            }
            Expr::Array(items) if !shape::has_spread(code, items) => items.iter().copied(),
            _ => return None,
        };
        let mut exports = Vec::new();
        while let Some(key) = items.next().map(Key::Computed) {
            let next = items.next()?;
            exports.push(match code[next].literal() {
                Some(Value::Number(0.0)) => {
                    Export { name: self.name_of(code, key)?, source: items.next()?, is_getter: false }
                }
                _ => getter(key, next)?,
            });
        }
        Some(exports)
    }

    /// Whether an export is a function that does not use its `this`. `None` if it is not known to be one function.
    fn ignores_receiver(&self, factory: FuncId, export: &Export) -> Option<bool> {
        let (mut code, mut value) = (&self.program.functions[factory], export.source);
        if let (&Expr::Function(getter), true) = (&code[value], export.is_getter) {
            code = &self.program.functions[getter];
            let [only] = code[code.body][..] else { return None };
            let Stmt::Return(Some(returned)) = code[only] else { return None };
            value = returned;
        }
        let function = self.bindings.function_in(self.program, code[value].symbol()?)?;
        Some(
            self.program.functions[function].kind == FunctionKind::Arrow
                || !self.bindings.uses_receiver(self.program, function),
        )
    }

    /// A module and the loads of its exports, if those are all that is done with it.
    fn with_loads(&self, id: &JsString, module: Module) -> Option<Linked> {
        let names = |copy: &Vec<Definition>| -> Vec<(Atom, bool)> {
            copy.iter().flat_map(|(_, exports)| exports).map(|it| (it.name, it.is_getter)).collect()
        };
        let defined = names(module.copies.first()?);
        let is_accounted_for = self.literals.get(id).copied().unwrap_or(0) == module.mentions;
        if module.is_public || !is_accounted_for || module.copies.iter().any(|copy| names(copy) != defined) {
            return None;
        }
        // A call passes the exports object as `this`, through which the callee could reach exports unseen.
        let is_understood = |&((function, access), name): &(Place, Atom)| {
            let exports = module.copies.iter().flatten().flat_map(|(at, all)| all.iter().map(|it| (at.0, it)));
            let mut named = exports.filter(|(_, export)| export.name == name);
            let is_call = matches!(self.program.functions[function][access], Expr::Call(_));
            defined.iter().filter(|it| it.0 == name).count() == 1
                && (!is_call || named.all(|(factory, export)| self.ignores_receiver(factory, export) == Some(true)))
        };
        let mut all = Vec::new();
        for &importer in &module.importers {
            let (usage, loads) =
                (self.bindings.usage(importer), self.loads.get(&importer).map_or(&[][..], Vec::as_slice));
            let is_only_loaded = usage.writes == 1 && usage.reads as usize == loads.len();
            if !is_only_loaded || !self.program.symbols[importer].pins.is_empty() || !loads.iter().all(is_understood) {
                return None;
            }
            all.extend(loads);
        }
        Some(Linked { module, accesses: all })
    }
}
