//! Reads a bundle as Metro writes it. This is the only part of the linker that knows that format.
//!
//! ```js
//! (function (global) { … })(globalThis);   // the loader, and polyfills
//! __d(function (global, require, importDefault, importAll, module, exports, dependencyMap) { … }, 0, [1, 2]);
//! __r(0);
//! ```

use burnish_analysis::Bindings;
use burnish_ir::shape::expr_of;
use burnish_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Module, Parameters, Registry, name_of, rename, text_of};
use crate::Linking;
use crate::context::log::Log;
use crate::variables::verbatim;

/// The directives by which Hermes, or a library for worklets, is asked to keep the text of a function.
const TEXT_DIRECTIVES: [&str; 2] = ["show source", "worklet"];
/// While this global exists, the outermost `require` catches what a factory throws.
const ERROR_HANDLER: &str = "ErrorUtils";

/// One call of `__d`, at the top level.
struct Definition {
    stmt: StmtId,
    define: Atom,
    factory: FuncId,
    key: Value,
    list: Option<ExprId>,
    dependencies: Vec<Value>,
    /// The list of dependencies has the paths of bundles that are loaded later.
    has_paths: bool,
}

pub fn read(program: &mut Program, linking: &Linking, log: &mut Log) -> Option<Registry> {
    let top = &program.functions[program.top_level];
    let all: Vec<_> = top[top.body].iter().filter_map(|&stmt| definition(program, top, stmt)).collect();
    let Some(first) = all.first() else {
        log.warn(
            Span::default(),
            "nothing was linked, since the file has no module in the form `__d(factory, id)`".into(),
        );
        return None;
    };
    let (define, place) = (first.define, first.stmt);
    if !log.rewrite(top.stmt_span(place), || format!("linked {} modules", all.len())) {
        return None;
    }
    intern_keys(program);
    let bindings = Bindings::of(program);
    let mut counts = FxHashMap::<String, u32>::default();
    all.iter().for_each(|it| *counts.entry(text_of(&it.key)).or_default() += 1);
    let (require, entries) = entries(program, define);
    let is_shared = linking.is_shared || {
        let reason = reason_to_share(program, &bindings, &all, &counts, &entries);
        reason
            .inspect(|reason| log.warn(Span::default(), format!("every module keeps its exports, since {reason}")))
            .is_some()
    };
    let is_polyfill =
        |id: FuncId| bindings.info(id).called_at_once && bindings.info(id).parent == Some(program.top_level);
    let catches_in_factories = bindings
        .nested(program.top_level)
        .any(|id| id != program.top_level && !is_polyfill(id) && installs_handler(program, id));
    let top = &program.functions[program.top_level];
    let starts = |stmt: StmtId| expr_of(top, stmt).is_some_and(|expr| call_of(program, top, expr, "__r").is_some());
    let late: FxHashSet<_> = top[top.body].iter().copied().skip_while(|&stmt| !starts(stmt)).collect();

    let (linked, others): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| {
        let (code, key) = (&program.functions[it.factory], it.key.to_js_string().to_utf8().unwrap_or_default());
        let obstacle = obstacle(program, &bindings, it.factory)
            .or((counts[&text_of(&it.key)] > 1 || it.define != define).then_some("is defined twice"))
            .or(late.contains(&it.stmt).then_some("is defined after the bundle starts"));
        obstacle
            .inspect(|obstacle| log.warn(code.span, format!("module {key} is left as it is, since it {obstacle}")))
            .is_none()
    });
    let public: FxHashSet<_> = others.iter().flat_map(|it| &it.dependencies).chain(&entries).map(text_of).collect();

    let factories: FxHashSet<_> = linked.iter().map(|it| it.factory).collect();
    let outside = bindings.census(program.top_level).children.iter().map(|child| child.function);
    let keeps_text = |&id: &FuncId| {
        let directives = &program.functions[id].directives;
        directives.iter().any(|directive| TEXT_DIRECTIVES.contains(&directive.trim_matches(['"', '\''])))
    };
    let inside = linked.iter().flat_map(|it| bindings.nested(it.factory)).filter(keeps_text);
    let untouched: Vec<_> = outside.filter(|id| !factories.contains(id)).chain(inside).collect();
    verbatim::keep(program, &untouched);

    let bundle = program.functions.push(Function::new(FunctionKind::Plain, Span::default()));
    program.functions[bundle].flags = program.functions[program.top_level].flags & FunctionFlags::STRICT;
    let name = program.atoms.intern("global");
    let global = Editor::new(program, bundle).temporary(name);
    let mut registry = Registry {
        bundle,
        global,
        call: place,
        modules: IdVec::default(),
        by_key: FxHashMap::default(),
        define,
        require: program.atoms.intern(&require),
        preamble: Vec::new(),
        catches_in_factories,
    };
    let moved: FxHashSet<_> = linked.iter().map(|it| it.stmt).collect();
    fill_bundle(program, &bindings, &mut registry, linked);
    for module in registry.modules.values_mut() {
        module.is_public = is_shared || public.contains(&text_of(&module.key));
        module.is_frozen = linking.excluded.contains(&module.name());
    }
    let top_level = program.top_level;
    let mut editor = Editor::new(program, top_level);
    let callee = editor.expr(Expr::Function(bundle));
    let call = super::rewrite::call(&mut editor, callee, Vec::new());
    let body = editor.function().body;
    let position = editor[body].iter().position(|&stmt| stmt == place).expect("it was found there");
    registry.call = editor.expr_stmt(call);
    editor[body].insert(position, registry.call);
    editor[body].retain(|stmt| !moved.contains(stmt));
    Some(registry)
}

/// Moves the definitions into the bundle's function. The factories read `global` from there, where its value is known.
fn fill_bundle(program: &mut Program, bindings: &Bindings, registry: &mut Registry, definitions: Vec<Definition>) {
    let (top_level, mut editor) = (program.top_level, Editor::new(program, registry.bundle));
    let (global, object) = (registry.global, editor.intern("globalThis"));
    let object = editor.expr(Expr::Name(Name::Global(object)));
    registry.preamble = vec![editor.store_stmt(global, object)];
    let mut stmts = registry.preamble.clone();
    for Definition { factory, key, list, dependencies, .. } in definitions {
        let code = &mut editor.annotate().functions[factory];
        code.flags |= FunctionFlags::RUNS_ONCE;
        let parameter = |index: usize| code.params[index].target.symbol().expect("the parameters are simple");
        let [own_global, require, module, exports, map] = [0, 1, 4, 5, 6].map(parameter);
        if bindings.usage(own_global).writes == 1 && editor.symbol(own_global).pins.is_empty() {
            rename(editor.annotate(), bindings, factory, own_global, global);
        }
        let list = list.map(|list| Copier::new(&mut editor, top_level).expr(list));
        let args =
            [editor.expr(Expr::Function(factory)), editor.literal(key.clone())].into_iter().chain(list).collect();
        let callee = editor.expr(Expr::Name(Name::Global(registry.define)));
        let call = super::rewrite::call(&mut editor, callee, args);
        let definition = editor.expr_stmt(call);
        stmts.push(definition);
        let (text, parameters) =
            (text_of(&key), Parameters { global: own_global, require, module, exports, dependencies: map });
        let id = registry.modules.push(Module {
            factory,
            definition,
            key,
            dependencies,
            list,
            parameters,
            is_public: false,
            is_frozen: false,
        });
        registry.by_key.insert(text, id);
    }
    let body = editor.function().body;
    editor[body] = stmts;
}

/// Gives an atom to each string that may be the name of an export, as in `exports["a"]` and
/// `defineProperty(exports, "a", …)`.
fn intern_keys(Program { functions, atoms, .. }: &mut Program) {
    for code in functions.values() {
        for expr in (0..code.expr_count()).map(|index| &code[ExprId::new(index)]) {
            let key = match (expr, expr.member()) {
                (Expr::Call(call), _) if let [_, key, _] = call.args[..] => key,
                (_, Some(&Member { key: Key::Computed(key), .. })) => key,
                _ => continue,
            };
            if let Some(Value::String(text)) = code[key].literal() {
                text.to_utf8().inspect(|text| _ = atoms.intern(text));
            }
        }
    }
}

/// The global that a call calls, if its name has this ending, and the arguments.
fn call_of<'c>(program: &Program, code: &'c Function, expr: ExprId, ending: &str) -> Option<(Atom, &'c [ExprId])> {
    let Expr::Call(call) = &code[expr] else { return None };
    let Callee::Value(callee) = call.callee else { return None };
    let Expr::Name(Name::Global(name)) = code[callee] else { return None };
    program.atoms[name].ends_with(ending).then_some((name, &call.args))
}

fn definition(program: &Program, top: &Function, stmt: StmtId) -> Option<Definition> {
    let (define, &[factory, key, ref rest @ ..]) = call_of(program, top, expr_of(top, stmt)?, "__d")? else {
        return None;
    };
    // `$SHBuiltin.moduleFactory(id, factory)` is the factory, with a hint for Hermes.
    let unwrapped = shape::method_call(top, factory).filter(|&(object, name, _)| {
        matches!(top[object], Expr::Name(Name::Global(it)) if program.atoms[it] == *"$SHBuiltin")
            && program.atoms[name] == *"moduleFactory"
    });
    let Expr::Function(factory) = top[unwrapped.map_or(Some(factory), |(.., args)| args.get(1).copied())?] else {
        return None;
    };
    let (key, list) = (top[key].literal()?.clone(), rest.first().copied());
    let (mut dependencies, mut has_paths) = (Vec::new(), false);
    match list.map(|list| &top[list]) {
        None | Some(Expr::Literal(_)) => {}
        Some(Expr::Array(items)) => {
            dependencies = items.iter().map(|&it| top[it].literal().cloned()).collect::<Option<_>>()?
        }
        Some(Expr::Object(properties)) => {
            for property in properties {
                let &Property::Value(key, value) = property else { return None };
                match name_of(program, top, key).map(|name| &program.atoms[name]) {
                    Some("paths") => has_paths = true,
                    _ => dependencies.push(top[value].literal()?.clone()),
                }
            }
        }
        Some(_) => return None,
    }
    Some(Definition { stmt, define, factory, key, list, dependencies, has_paths })
}

/// The name of the global `require`, and the keys that the top level passes to it.
fn entries(program: &Program, define: Atom) -> (String, Vec<Value>) {
    let top = &program.functions[program.top_level];
    let (mut require, mut keys) = (format!("{}r", program.atoms[define].trim_end_matches('d')), Vec::new());
    top.walk_all(&mut |part| {
        if let Part::Expr(expr) = part
            && let Some((name, &[key])) = call_of(program, top, **expr, "__r")
        {
            require = program.atoms[name].to_owned();
            keys.extend(top[key].literal().cloned());
        }
    });
    (require, keys)
}

/// Why a function cannot be linked as a factory.
fn obstacle(program: &Program, bindings: &Bindings, factory: FuncId) -> Option<&'static str> {
    let code = &program.functions[factory];
    let is_plain = code.kind == FunctionKind::Plain && !code.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR);
    if bindings
        .nested(factory)
        .any(|id| program.functions[id].is(FunctionFlags::FIXED_SCOPES | FunctionFlags::VERBATIM))
    {
        Some("has a direct `eval`, `with` or \"use asm\"")
    } else if code.arguments.is_some() || code.own_name.is_some() {
        Some("may use its factory as a value")
    } else if shape::disposes(code, code.body) {
        Some("has a `using` declaration")
    } else if !is_plain || !code.has_simple_params() || code.params.len() != 7 {
        Some("does not have Metro's seven parameters")
    } else {
        None
    }
}

/// Why the modules that may be loaded by their keys cannot be told from the others.
fn reason_to_share(
    program: &Program,
    bindings: &Bindings,
    definitions: &[Definition],
    defined: &FxHashMap<String, u32>,
    entries: &[Value],
) -> Option<&'static str> {
    if entries.is_empty() {
        return Some("the bundle has no entry point");
    }
    definitions.iter().find_map(|Definition { factory, dependencies, has_paths, .. }| {
        let parameters: Vec<_> = program.functions[*factory].params.iter().map(|param| param.target.symbol()).collect();
        let (loaders, map) = (parameters.get(1..4)?, (*parameters.get(6)?)?);
        let in_request = |code: &Function, expr: ExprId| {
            let Expr::Call(call) = &code[expr] else { return None };
            let Callee::Value(callee) = call.callee else { return None };
            code[callee].symbol().filter(|&callee| loaders.contains(&Some(callee)))?;
            match code[*call.args.first()?] {
                Expr::Literal(Value::Number(_) | Value::String(_)) => Some("ids are written in the code"),
                Expr::Member(Member { object, key: Key::Computed(index) }) if code[object].symbol() == Some(map) => {
                    let key = dependencies.get(code[index].literal()?.as_array_index()? as usize)?;
                    (!key.is_nullish() && !defined.contains_key(&text_of(key)))
                        .then_some("some modules are in another bundle")
                }
                _ => None,
            }
        };
        has_paths.then_some("some modules are in another bundle").or_else(|| {
            bindings.nested(*factory).find_map(|id| {
                bindings.census(id).outline.exprs.iter().find_map(|site| in_request(&program.functions[id], site.expr))
            })
        })
    })
}

/// Whether a function may install the error handler while a factory is running. React Native's is a polyfill.
fn installs_handler(program: &Program, id: FuncId) -> bool {
    let (code, mut installs) = (&program.functions[id], false);
    let is_handler = |name: Atom| program.atoms[name] == *ERROR_HANDLER;
    code.walk_all(&mut |part| {
        installs |= match *part {
            Part::Name(&Name::Global(name), access) => access.writes() && is_handler(name),
            Part::Expr(&expr) => match &code[expr] {
                Expr::Assign { target: Target::Member(Member { key: Key::Name(name), .. }), .. } => is_handler(*name),
                Expr::Object(properties) => {
                    properties.iter().any(|it| matches!(it.key(), Some(Key::Name(name)) if is_handler(name)))
                }
                Expr::Literal(Value::String(text)) => text.units().iter().copied().eq(ERROR_HANDLER.encode_utf16()),
                _ => false,
            },
            _ => false,
        }
    });
    installs
}
