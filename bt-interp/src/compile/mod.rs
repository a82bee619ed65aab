//! The IR to [`Code`].

mod activities;
mod operands;
mod ops;

use crate::code::{Action, Code, Edge, Enum, Op, Operand, Point, Points, Register, Source, Variable};
use crate::value::Plain;
use bracetree_compiler::ir::{self, Home, RegisterKind};
use bracetree_compiler::lower::{Engine, lower};
use bracetree_compiler::model::{Model, TreeId};
use bracetree_compiler::outline::outline;
use bracetree_syntax::source::Sources;
use bracetree_syntax::types::Type;
use operands::Origin;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

pub(crate) use operands::plain;

/// What compiling needs to know of the host.
#[derive(Default)]
pub(crate) struct Catalog {
    /// The place of each type among the host's, by its text.
    pub types: HashMap<&'static str, u32>,
    /// The value of each constant, unless it is of one of the host's types.
    pub constants: Vec<Option<Plain>>,
}

/// Compiles one tree of a model that has no errors.
pub(crate) fn compile(model: &Arc<Model>, sources: &Arc<Sources>, root: TreeId, catalog: &Catalog) -> Code {
    let program = lower(model, root, Engine::Interpreted);
    let unit = program.root();
    let mut compiler = Compiler::new(model, catalog, unit);
    let variables = compiler.variables();
    for region in &unit.regions {
        compiler.region(region);
    }
    compiler.points[0].entry = compiler.regions[unit.top()].start;
    let slots = compiler.place_states_and_memories();
    let (words, registers) = (compiler.regions[unit.top()].words as usize, compiler.place_words());
    let enums = model.enums.iter().map(|declared| Enum {
        name: declared.name.text.clone(),
        variants: declared.variants.iter().map(|variant| variant.name.text.clone()).collect(),
    });
    let Compiler { ops, points, literals, actions, names, types, initial, .. } = compiler;
    let (described, sources) = (model.clone(), sources.clone());
    let describe = move || {
        outline(&described, root, |span| (sources[span.file].name().to_owned(), sources.position(span)))
    };
    Code {
        program: 0,
        tree: model.trees[root].path.clone(),
        ops,
        points: points.into(),
        literals: literals.into(),
        actions: actions.into(),
        names: names.list.into_iter().map(Box::from).collect(),
        enums: enums.collect(),
        types: types.list.into_iter().cloned().collect(),
        variables,
        initial: initial.into(),
        slots,
        words,
        registers,
        identities: OnceLock::new(),
        holdings: OnceLock::new(),
        notes: program.notes,
        outline: LazyLock::new(Box::new(describe)),
    }
}

/// Numbers things in the order in which they are first seen.
struct Numbering<T> {
    list: Vec<T>,
    numbers: HashMap<T, u32>,
}

impl<T: Copy + Eq + std::hash::Hash> Numbering<T> {
    fn new() -> Self {
        Numbering { list: Vec::new(), numbers: HashMap::new() }
    }

    fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.list.push(item);
            self.list.len() as u32 - 1
        })
    }
}

/// A compiled region.
#[derive(Clone, Copy, Default)]
struct Region {
    start: Edge,
    words: u32,
    /// The region that runs it, and the place of its words among that one's.
    home: Option<(usize, u32)>,
    /// The slot for the state of whichever of its nodes is running.
    state: Option<u32>,
}

struct Compiler<'a, 'm> {
    model: &'m Model,
    catalog: &'a Catalog,
    unit: &'a ir::Unit<'m>,
    ops: Vec<Op>,
    actions: Vec<Action>,
    points: Vec<Point>,
    literals: Vec<Plain>,
    initial: Vec<(Operand, Source)>,
    names: Numbering<&'m str>,
    types: Numbering<&'m Type>,
    enums: HashMap<&'m str, u32>,
    /// The host's type for each of `types`.
    host_types: Vec<u32>,
    /// Each of the IR's variables.
    places: Vec<Operand>,
    /// The slots of the host's values that are literals or constants.
    borrowed: HashMap<Option<Origin>, u32>,
    literal_indices: HashMap<Origin, u32>,
    /// The slots for a node's computed inputs.
    scratch: Vec<u32>,
    /// The slots so far, but for states and memories.
    slots: u32,
    states: u32,
    memories: u32,
    /// The last is being compiled.
    regions: Vec<Region>,
    /// Each register's region and its place there.
    registers: Vec<Option<(usize, u32)>>,
}

impl<'a, 'm> Compiler<'a, 'm> {
    fn new(model: &'m Model, catalog: &'a Catalog, unit: &'a ir::Unit<'m>) -> Self {
        let point =
            |point: &ir::Point<'_>| Point { node: point.node, path: point.path.0, ..Point::default() };
        let mut points = vec![Point::default()];
        points.extend(unit.regions.iter().flat_map(|region| &region.points).map(point));
        points[1..].sort_by_key(|point| point.node);
        let ops = unit.regions.iter().map(|region| region.ops.len()).sum();
        Compiler {
            model,
            catalog,
            unit,
            ops: Vec::with_capacity(ops),
            actions: Vec::with_capacity(ops),
            points,
            literals: vec![Plain::Unset],
            initial: Vec::new(),
            names: Numbering::new(),
            types: Numbering::new(),
            enums: model.enums.iter().map(|declared| declared.name.text.as_str()).zip(0..).collect(),
            host_types: Vec::new(),
            places: Vec::new(),
            borrowed: HashMap::new(),
            literal_indices: HashMap::new(),
            scratch: Vec::new(),
            slots: unit.variables.len() as u32,
            states: 0,
            memories: 0,
            regions: Vec::new(),
            registers: vec![None; unit.registers.len()],
        }
    }

    fn variables(&mut self) -> Box<[Variable]> {
        let mut order: Vec<_> = self.unit.variables.iter().enumerate().collect();
        order.sort_by_key(|(_, variable)| variable.call);
        self.places = vec![Operand { slot: 0, ty: 0, name: 0 }; order.len()];
        let compile = |((id, variable), slot): ((usize, &ir::Variable<'m>), u32)| {
            let operand =
                Operand { slot, ty: self.host_type(variable.ty), name: self.names.number(variable.name) };
            self.places[id] = operand;
            if let Home::Owned(Some(value)) = &variable.home {
                let source = self.source(value);
                self.initial.push((operand, source));
            }
            let ty = self.types.number(variable.ty);
            Variable { operand, call: variable.call, ty, is_always_set: variable.is_always_set() }
        };
        order.into_iter().zip(0..).map(compile).collect()
    }

    /// The points of the nodes with these ids.
    fn points_of(&self, ids: &Range<u32>) -> Points {
        let first_from = |id| 1 + self.points[1..].partition_point(|point| point.node < id) as u32;
        let first = first_from(ids.start);
        Points { first, count: first_from(ids.end) - first }
    }

    fn open_region(&mut self) -> &mut Region {
        self.regions.last_mut().expect("a region is being compiled")
    }

    /// Takes words from the open region.
    fn words(&mut self, count: u32) -> Range<u32> {
        let region = self.open_region();
        region.words += count;
        region.words - count..region.words
    }

    fn register(&mut self, id: ir::RegisterId) -> u32 {
        if let Some((_, at)) = self.registers[id] {
            return at;
        }
        let is_moment = self.unit.registers[id].kind == RegisterKind::Moment;
        let at = self.words(if is_moment { crate::engine::MOMENT_WORDS as u32 } else { 1 }).start;
        self.registers[id] = Some((self.regions.len() - 1, at));
        at
    }

    /// Finds where each region's words are among all, for what looks at an agent between ticks.
    fn place_words(&mut self) -> Box<[Register]> {
        let mut bases = vec![0; self.regions.len()];
        for (id, region) in self.regions.iter().enumerate().rev() {
            bases[id] = region.home.map_or(0, |(outer, at)| bases[outer] + at);
        }
        let register =
            |(&ir::Register { node, name, kind, life }, place): (_, &Option<(usize, u32)>)| Register {
                node,
                name,
                kind,
                life,
                at: place.map_or(0, |(region, at)| bases[region] + at),
                points: 0..0,
            };
        let mut registers: Box<[_]> = self.unit.registers.iter().zip(&self.registers).map(register).collect();
        for (region, base) in self.unit.regions.iter().zip(bases) {
            for point in &region.points {
                let id = self.point(point);
                self.points[id as usize].base = base;
                for &register in point.registers.iter() {
                    let Range { start, end } = registers[register].points;
                    registers[register].points =
                        if end == 0 { id..id + 1 } else { start.min(id)..end.max(id + 1) };
                }
            }
        }
        registers
    }

    /// Moves states and memories after the other slots, and returns the number of all slots.
    fn place_states_and_memories(&mut self) -> usize {
        for op in &mut self.ops {
            op.state += self.slots;
            op.memory += self.slots + self.states;
            if let Some(Action::Run(activity)) = self.actions.get(op.action as usize)
                && let Some(ty) = activity.memory
            {
                self.initial.push((Operand { slot: op.memory, ty, name: 0 }, Source::Default));
            }
        }
        (self.slots + self.states + self.memories) as usize
    }
}
