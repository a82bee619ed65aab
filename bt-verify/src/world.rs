//! One root's IR, and the tables that every search of it shares.

use crate::liveness::live_registers;
use crate::value::{Known, Slot, nanoseconds};
use bracetree_compiler::ir::{
    ActivityId, ActivityKind, Expr, ExprKind, Holding, Home, IndexVec, Op, OpId, Pattern, Program, RegionId,
    RegisterId, Test, Unit, VariableId,
};
use bracetree_compiler::lower::{Engine, lower};
use bracetree_compiler::model::{Model, Node, TreeId};
use bracetree_compiler::outline::{Outline, outline};
use bracetree_runtime::Description;
use bracetree_syntax::ast::Direction;
use bracetree_syntax::source::{Position, Span};
use bracetree_syntax::types::Type;
use rustc_hash::FxHashMap;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

/// The most nodes, variables and parts of expressions in a root with its subtrees expanded.
pub const LARGEST: usize = 500_000;

pub struct World<'m> {
    pub model: &'m Model,
    pub root: TreeId,
    pub program: Program<'m>,
    pub outline: Arc<Outline>,
    /// By id.
    pub nodes: Vec<&'m Node>,
    /// Each register's region.
    pub homes: IndexVec<RegisterId, RegionId>,
    pub live: IndexVec<RegionId, IndexVec<OpId, Vec<RegisterId>>>,
    /// Each activity's words among those of all.
    pub words: IndexVec<ActivityId, Range<u32>>,
    pub starts: IndexVec<ActivityId, OpId>,
    /// What each region's own ops may write.
    pub writes: IndexVec<RegionId, Vec<VariableId>>,
    /// The variables that each is computed from.
    pub sources: IndexVec<VariableId, Vec<VariableId>>,
    /// The counts of the loops over each variable.
    pub loops: IndexVec<VariableId, Vec<RegisterId>>,
    variants: FxHashMap<&'m str, usize>,
}

impl<'m> World<'m> {
    /// `None` if the root is larger than [`LARGEST`].
    pub fn new(model: &'m Model, root: TreeId, locate: &dyn Fn(Span) -> (String, Position)) -> Option<Self> {
        let nodes = expand(model, root)?;
        let program = lower(model, root, Engine::Interpreted);
        let (unit, mut next_word) = (program.root(), 0);
        let words = unit.activities.iter().map(|activity| {
            let first = next_word;
            for holding in &activity.holdings {
                if let Holding::Progress(_, count) = holding {
                    next_word += *count as u32;
                }
            }
            first..next_word
        });
        let mut world = World {
            model,
            root,
            outline: Arc::new(outline(model, root, locate)),
            homes: unit.registers.iter().map(|_| unit.top()).collect(),
            live: unit.regions.iter().map(|region| live_registers(unit, region)).collect(),
            nodes,
            words: words.collect(),
            starts: unit.activities.iter().map(|_| OpId::new(0)).collect(),
            writes: unit.regions.iter().map(|_| Vec::new()).collect(),
            sources: unit.variables.iter().map(|_| Vec::new()).collect(),
            loops: unit.variables.iter().map(|_| Vec::new()).collect(),
            variants: model.enums.iter().map(|known| (&*known.name.text, known.variants.len())).collect(),
            program: Program { units: IndexVec::new(), notes: Default::default() },
        };
        for (region, ops) in unit.regions.iter_enumerated() {
            ops.registers.iter().for_each(|&register| world.homes[register] = region);
            ops.ops.iter_enumerated().for_each(|(at, op)| world.survey(unit, region, at, op));
        }
        Some(World { program, ..world })
    }

    fn survey(&mut self, unit: &Unit<'m>, region: RegionId, at: OpId, op: &Op<'m>) {
        if let Op::Start { activity, .. } = op {
            self.starts[*activity] = at;
            if let ActivityKind::Declared(id, arguments) = &unit.activities[*activity].kind {
                let bound = self.model.declarations[*id].ports.iter().zip(arguments);
                let written = bound.filter(|(port, _)| port.direction != Direction::In);
                self.writes[region]
                    .extend(written.filter_map(|(_, to)| Some(to.as_ref()?.lender()?.variable)));
            }
        }
        let Op::Test { test, .. } = op else { return };
        if let Test::Assign(place, value) | Test::HasElement(_, value, Some(place)) = &**test {
            self.flow(region, place.variable, Some(value));
        }
        if let Test::Bind(variable, value) = &**test {
            self.flow(region, *variable, Some(value));
        } else if let Test::Unset(place) = &**test {
            self.flow(region, place.variable, None);
        } else if let Test::AssignField(field, _) = &**test {
            self.writes[region].extend(field.lender().map(|place| place.variable));
        } else if let Test::HasElement(count, list, None) = &**test {
            list.lender().into_iter().for_each(|place| self.loops[place.variable].push(*count));
        } else if let Test::Match(choice) = &**test {
            let mut patterns: Vec<_> = choice.arms.iter().collect();
            while let Some(pattern) = patterns.pop() {
                match pattern {
                    Pattern::Holds(_) => {}
                    Pattern::All(parts) | Pattern::Any(parts) => patterns.extend(parts),
                    Pattern::Bind(place, value) => {
                        self.flow(region, place.variable, choice.subject.as_ref().or(Some(value)))
                    }
                }
            }
        }
    }

    fn flow(&mut self, region: RegionId, to: VariableId, from: Option<&Expr<'m>>) {
        self.writes[region].push(to);
        from.into_iter().for_each(|value| variables_of(value, &mut self.sources[to]));
    }

    pub fn unit(&self) -> &Unit<'m> {
        self.program.root()
    }

    pub fn description(&self) -> Description<'_> {
        describe(&self.outline)
    }

    /// Whether the host may change a variable between ticks.
    pub fn is_input(&self, variable: VariableId) -> bool {
        let parameter = self.model.trees[self.root].parameters.get(variable.index());
        parameter.is_some_and(|parameter| parameter.direction != Direction::Out)
    }

    /// Every value of a type.
    pub fn any(&self, ty: &Type) -> Known<'m> {
        match ty {
            Type::Bool => Known::Range(0, 1),
            Type::Int(int) => {
                i128::try_from(int.max()).map_or(Known::Opaque, |max| Known::Range(int.min(), max))
            }
            Type::Duration => Known::Range(0, nanoseconds(Duration::MAX)),
            Type::Enum(name) => {
                self.variants.get(&**name).map_or(Known::Opaque, |&n| Known::Range(0, n as i128 - 1))
            }
            Type::F32
            | Type::F64
            | Type::Char
            | Type::String
            | Type::Array(..)
            | Type::Opaque { .. }
            | Type::DynDebug
            | Type::Unknown => Known::Opaque,
        }
    }

    /// A literal or a constant. Rust's constants are not known.
    pub fn fixed(&self, expr: &Expr<'m>) -> Known<'m> {
        let constant = if let ExprKind::Constant(id) = expr.kind {
            self.model.constants[id].value.as_ref()
        } else {
            None
        };
        expr.value().or(constant).map_or_else(|| self.any(expr.ty), Known::of)
    }

    /// Whatever a variable can hold.
    pub fn anything(&self, variable: VariableId) -> Slot<'m> {
        let variable = &self.unit().variables[variable];
        Slot { is_set: variable.is_always_set().then_some(true), value: self.any(variable.ty), is_free: true }
    }

    /// What a variable holds in a new tree, before the host has touched it.
    pub fn initial(&self, variable: VariableId) -> Slot<'m> {
        match &self.unit().variables[variable].home {
            Home::Owned(Some(value)) => Slot::holding(self.fixed(value)),
            Home::Owned(None) | Home::Borrowed | Home::Lent { .. } => Slot::UNSET,
        }
    }
}

pub fn describe(outline: &Outline) -> Description<'_> {
    Description::from_outline(&outline.rows, &outline.text, outline.fingerprint, outline.revision)
}

pub fn variables_of(expr: &Expr<'_>, found: &mut Vec<VariableId>) {
    found.extend(expr.place().map(|place| place.variable));
    expr.operands().for_each(|operand| variables_of(operand, found));
}

fn expand(model: &Model, root: TreeId) -> Option<Vec<&Node>> {
    let (mut nodes, mut open, mut size) = (Vec::new(), vec![model.trees[root].nodes.iter()], 0);
    while let Some(rest) = open.last_mut() {
        let Some(node) = rest.next() else {
            open.pop();
            continue;
        };
        nodes.push(node);
        size += 1 + node.declaration().map_or(0, |id| model.declarations[id].ports.len());
        node.expressions().for_each(|expr| expr.walk(&mut |_| size += 1));
        if let Some(callee) = node.callee() {
            size += model.trees[callee].variables.len();
            open.push(model.trees[callee].nodes.iter());
        }
        if size > LARGEST {
            return None;
        }
    }
    Some(nodes)
}
