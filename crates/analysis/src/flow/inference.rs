//! Types across functions: what captured variables hold, what functions return, and what arrives in the parameters
//! of those whose callers are all known.
//!
//! Every type starts empty and widens until a fixed point. If that takes too much work, precision is given up in steps.

use burnish_ir::*;
use smallvec::SmallVec;

use crate::effects::{EffectModel, Facts, Summaries};
use crate::flow::Flow;

/// The work allowed before each step of giving up precision: this much for each event of the program, plus
/// [`BASE_BUDGET`].
const BUDGET_PER_EVENT: usize = 3;
const BASE_BUDGET: usize = 20_000;
/// With fewer functions than this, each is solved by itself, which takes less work in all.
const FEWEST_FOR_BATCHES: usize = 300;
/// The arguments of a function with more parameters than this are not inferred, since each call costs a step for each.
const MOST_PARAMETERS: usize = 64;

/// Fills in `facts.summaries`, and solves the flow of each function in `order`.
pub(crate) fn infer(program: &Program, facts: &mut Facts, order: &[FuncId], flows: &mut [Flow]) {
    let mut inference = Inference::new(program, facts, order);
    let budget = BUDGET_PER_EVENT * flows.iter().map(|flow| flow.events().len() + 1).sum::<usize>() + BASE_BUDGET;
    let mut batches = batches(facts, order, flows);
    let (mut work, mut steps) = (0, 0);
    while order.iter().any(|&id| inference.stale[id]) {
        if work > budget * (steps + 1) {
            steps += 1;
            inference.give_up(facts, order, steps);
        }
        for batch in &mut batches {
            let is_stale = |(id, _): &&mut (FuncId, &mut Flow)| std::mem::take(&mut inference.stale[*id]);
            let solved = parallel::map(batch.iter_mut().filter(is_stale).collect(), |(id, flow)| {
                flow.solve(EffectModel::new(program, facts, *id));
                (*id, &**flow)
            });
            for (id, flow) in solved {
                inference.publish(facts, id, flow);
                work += flow.events().len();
            }
        }
        // Arguments flow to callees and results to callers, so the direction alternates.
        batches.reverse();
        work += order.len();
    }
}

/// Groups the functions that are solved in parallel, before any of them publishes its results. In a large file, a batch
/// has the functions at one depth of nesting.
fn batches<'f>(facts: &Facts, order: &[FuncId], flows: &'f mut [Flow]) -> Vec<Vec<(FuncId, &'f mut Flow)>> {
    let mut batches: Vec<Vec<_>> = Vec::new();
    for (position, (&id, flow)) in order.iter().zip(flows).enumerate() {
        let batch = if order.len() < FEWEST_FOR_BATCHES { position } else { facts.bindings.info(id).depth as usize };
        batches.resize_with(batches.len().max(batch + 1), Vec::new);
        batches[batch].push((id, flow));
    }
    batches
}

struct Inference<'p> {
    program: &'p Program,
    /// The functions that read each symbol.
    readers: IdVec<SymbolId, SmallVec<[FuncId; 4]>>,
    stale: IdVec<FuncId, bool>,
    /// A type that widens at all becomes [`Type::ANY`].
    widens_to_any: bool,
}

impl<'p> Inference<'p> {
    fn new(program: &'p Program, facts: &mut Facts, order: &[FuncId]) -> Self {
        let mut readers = IdVec::filled(SmallVec::new(), program.symbols.len());
        facts.summaries = Summaries {
            variables: IdVec::filled(Type::NEVER, program.symbols.len()),
            arguments: IdVec::filled(None, program.functions.len()),
            returns: IdVec::filled(Type::NEVER, program.functions.len()),
        };
        for &id in order {
            for entry in facts.bindings.census(id).uses.iter().filter(|entry| entry.reads > 0 && entry.foreign) {
                readers[entry.symbol].push(id);
            }
            let function = &program.functions[id];
            if function.params.len() <= MOST_PARAMETERS && facts.bindings.is_only_called(program, id) {
                facts.summaries.arguments[id] = Some(vec![Type::NEVER; function.params.len()]);
            }
            if function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR) {
                facts.summaries.returns[id] = Type::of(Kinds::OBJECT);
            }
        }
        Self { program, readers, stale: IdVec::filled(true, program.functions.len()), widens_to_any: false }
    }

    /// Gives up precision. Step 1 makes the types that are still empty [`Type::ANY`], step 2 also those that widen from
    /// then on, and step 3 all of them.
    fn give_up(&mut self, facts: &mut Facts, order: &[FuncId], step: usize) {
        let Summaries { variables, arguments, returns } = &mut facts.summaries;
        let all = variables.values_mut().chain(returns.values_mut()).chain(arguments.values_mut().flatten().flatten());
        all.filter(|ty| step > 2 || ty.is_never()).for_each(|ty| *ty = Type::ANY);
        order.iter().for_each(|&id| self.stale[id] = true);
        self.widens_to_any = step > 1;
    }

    fn widen(&self, slot: &mut Type, ty: Type) -> bool {
        let widened = slot.widen(ty);
        let grew = widened != *slot;
        if grew {
            *slot = if self.widens_to_any { Type::ANY } else { widened };
        }
        grew
    }

    fn invalidate_readers(&mut self, symbol: SymbolId) {
        self.readers[symbol].iter().for_each(|&reader| self.stale[reader] = true);
    }

    fn publish(&mut self, facts: &mut Facts, id: FuncId, flow: &Flow) {
        for (symbol, _, ty) in flow.stores() {
            if self.widen(&mut facts.summaries.variables[symbol], ty) {
                self.invalidate_readers(symbol);
                let owner = self.program.symbols[symbol].owner;
                self.stale[owner] |= owner != id || !flow.follows(symbol);
            }
        }
        let function = &self.program.functions[id];
        for &(expr, callee) in flow.calls() {
            if let Expr::Call(call) = &function[expr] {
                self.pass_arguments(
                    facts,
                    callee,
                    call.args.iter().map(|&arg| (&function[arg], flow.solved_type(arg))),
                );
            }
        }
        if !function.is(FunctionFlags::ASYNC | FunctionFlags::GENERATOR)
            && self.widen(&mut facts.summaries.returns[id], flow.returned())
        {
            let (holder, info) = (facts.bindings.holder(self.program, id), facts.bindings.info(id));
            [holder, function.own_name].into_iter().flatten().for_each(|symbol| self.invalidate_readers(symbol));
            self.stale[id] |= function.own_name.is_some();
            info.parent
                .into_iter()
                .filter(|_| holder.is_some() || info.called_at_once)
                .for_each(|parent| self.stale[parent] = true);
        }
    }

    fn pass_arguments<'e>(
        &mut self,
        facts: &mut Facts,
        callee: FuncId,
        mut args: impl Iterator<Item = (&'e Expr, Type)>,
    ) {
        let mut after_spread = false;
        for slot in facts.summaries.arguments[callee].iter_mut().flatten() {
            let arg = args.next();
            after_spread |= matches!(arg, Some((Expr::Spread(_), _)));
            let ty = if after_spread { Type::ANY } else { arg.map_or(Type::UNDEFINED, |(_, ty)| ty) };
            self.stale[callee] |= self.widen(slot, ty);
        }
    }
}
