//! The IR to [`Code`].

mod activities;
mod arguments;
mod checks;
mod conditions;
mod direct;
mod holdings;
mod operands;
mod ops;
mod rich;
mod row;
mod shortcuts;

use crate::code::{
    Action, Address, Callee, Code, Edge, IDLE, Initial, Op, Operand, Point, Points, Rich, Sleep, Twin,
    Variable,
};
use crate::moment;
use crate::value::{Direct, Enum, Plain};
use bracetree_compiler::ir::{self, Home, IndexVec, RegisterKind};
use bracetree_compiler::lower::{Engine, lower, lower_editable};
use bracetree_compiler::model::{Model, TreeId};
use bracetree_compiler::outline::outline;
use bracetree_compiler::shape::outline_text;
use bracetree_compiler::sleep::SleepTables;
use bracetree_syntax::source::Sources;
use bracetree_syntax::types::Type;
use operands::Origin;
use shortcuts::Shortcuts;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, OnceLock};

pub(crate) use operands::plain;

/// What compiling needs to know of the host.
#[derive(Clone, Default)]
pub(crate) struct Catalog {
    /// The place of each type among the host's, by its text.
    pub types: HashMap<&'static str, u32>,
    /// The value of each constant, unless it is of one of the host's types.
    pub constants: Vec<Option<Plain>>,
    /// For a simulation, the value of each constant of a type and each variant without data.
    pub associated: HashMap<usize, Plain>,
    /// The host's types whose values lie apart from their slots.
    pub large: Vec<u32>,
    /// Those that are `Copy`, and lie in their slots.
    pub light: Vec<u32>,
    /// What the host can do straight from slot to slot.
    pub direct: HashMap<Direct, Callee>,
    /// Whether its nodes can borrow a field.
    pub lends: bool,
}

/// Compiles one tree of a model that has no errors.
pub(crate) fn compile(model: &Arc<Model>, sources: &Arc<Sources>, root: TreeId, catalog: &Catalog) -> Code {
    let (shared, sources_shared, catalog_shared) = (model.clone(), sources.clone(), catalog.clone());
    let twin = move || {
        let program = lower_editable(&shared, root, Engine::Interpreted);
        compile_program(&shared, &sources_shared, &catalog_shared, program)
    };
    let code = compile_program(model, sources, catalog, lower(model, root, Engine::Interpreted));
    Code { twin: Some(Twin::new(twin)), ..code }
}

fn compile_program(
    model: &Arc<Model>,
    sources: &Arc<Sources>,
    catalog: &Catalog,
    program: ir::Program<'_>,
) -> Code {
    let root = program.root().tree;
    let unit = program.root();
    let mut compiler = Compiler::new(model, catalog, &program);
    let variables = compiler.variables();
    for region in &unit.regions {
        compiler.region(region);
    }
    compiler.enter_at(IDLE, compiler.regions[unit.top()].start);
    let slots = compiler.place_states_and_memories();
    let (words, holdings) = (compiler.regions[unit.top()].words as usize, compiler.holdings(&variables));
    let enums = model.enums.iter().map(|declared| Enum {
        name: declared.name.text.clone(),
        variants: declared.variants.iter().map(|variant| variant.name.text.clone()).collect(),
    });
    let Compiler { ops, points, literals, names, types, initial, shortcuts: Shortcuts { joins, .. }, .. } =
        compiler;
    let (described, sources) = (model.clone(), sources.clone());
    let describe = move || {
        outline(&described, root, |span| (sources[span.file].name().to_owned(), sources.position(span)))
    };
    let lingers = unit.regions[unit.top()].lingers;
    let (surveyed, notes) = (model.clone(), Arc::new(program.notes));
    let surveyed_notes = notes.clone();
    let outlined = model.clone();
    let write_outline =
        move || outline_text(&outlined, &lower_editable(&outlined, root, Engine::Interpreted));
    Code {
        program: 0,
        tree: model.trees[root].path.clone(),
        ops,
        points: points.into(),
        literals: literals.into(),
        names: names.list.into_iter().map(Box::from).collect(),
        enums: enums.collect(),
        types: types.list.into_iter().cloned().collect(),
        variables,
        initial: initial.into(),
        slots,
        words,
        lingers,
        successors: Mutex::default(),
        holdings,
        identities: OnceLock::new(),
        outline_text: LazyLock::new(Box::new(write_outline)),
        shape: OnceLock::new(),
        arrivals: Default::default(),
        twin: None,
        notes,
        sleep: Sleep::new(move || SleepTables::joining(&surveyed, root, &surveyed_notes, &joins)),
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
    shortcut: Edge,
    words: u32,
    /// The region that runs it, and the place of its words among that one's.
    home: Option<(ir::RegionId, u32)>,
    /// The slot for the state of whichever of its nodes is running.
    state: Option<u32>,
}

struct Compiler<'a, 'm> {
    model: &'m Model,
    catalog: &'a Catalog,
    unit: &'a ir::Unit<'m>,
    ops: Vec<Op>,
    shortcuts: Shortcuts,
    /// The op that runs each activity.
    activity_ops: IndexVec<ir::ActivityId, u32>,
    points: Vec<Point>,
    literals: Vec<Plain>,
    initial: Vec<(Operand, Initial)>,
    names: Numbering<&'m str>,
    types: Numbering<&'m Type>,
    enums: HashMap<&'m str, u32>,
    /// The host's type for each of `types`.
    host_types: Vec<Option<u32>>,
    /// Each of the IR's variables.
    places: IndexVec<ir::VariableId, Operand>,
    /// For each of their slots, whether it can be without a value.
    may_be_unset: Vec<bool>,
    /// The slots of the host's values that are literals or constants.
    borrowed: HashMap<Option<Origin>, u32>,
    literal_indices: HashMap<Origin, u32>,
    /// The slots for a node's computed inputs, by their place and, if it is large, their type.
    scratch: HashMap<(usize, Option<u32>), u32>,
    /// What stands for the subject of the match that is being compiled.
    subject: Option<Rich>,
    /// Whether an expression of the test that is being compiled needs the host.
    asks: bool,
    /// The slots so far, but for states and memories.
    slots: u32,
    states: u32,
    memories: u32,
    /// The last is being compiled.
    regions: IndexVec<ir::RegionId, Region>,
    /// Each register's place among its region's words, once an op has used it.
    registers: IndexVec<ir::RegisterId, Option<u32>>,
}

impl<'a, 'm> Compiler<'a, 'm> {
    fn new(model: &'m Model, catalog: &'a Catalog, program: &'a ir::Program<'m>) -> Self {
        let unit = program.root();
        let point = |point: &ir::Point<'_>| Point {
            node: point.node,
            path: point.path.0,
            is_threshold: unit.thresholds.contains(&point.node),
            ..Point::default()
        };
        let mut points = vec![Point::default()];
        points.extend(unit.regions.iter().flat_map(|region| &region.points).map(point));
        points[1..].sort_by_key(|point| point.node);
        let count: usize = unit.regions.iter().map(|region| region.ops.len()).sum();
        // With room for the shortcuts, since to grow a list of an aligned type is to copy it.
        let mut ops = Vec::with_capacity(points.len() + 2 * count);
        ops.resize(points.len(), Op::step(Action::Jump, Edge::RUNNING));
        Compiler {
            model,
            catalog,
            unit,
            ops,
            shortcuts: Shortcuts::new(count, program.notes.lists()),
            activity_ops: vec![0; unit.activities.len()].into(),
            points,
            literals: vec![Plain::Unset],
            initial: Vec::new(),
            names: Numbering::new(),
            types: Numbering::new(),
            enums: model.enums.iter().map(|declared| declared.name.text.as_str()).zip(0..).collect(),
            host_types: Vec::new(),
            places: IndexVec::new(),
            may_be_unset: Vec::new(),
            borrowed: HashMap::new(),
            literal_indices: HashMap::new(),
            scratch: HashMap::new(),
            subject: None,
            asks: false,
            slots: unit.variables.len() as u32,
            states: 0,
            memories: 0,
            regions: IndexVec::new(),
            registers: vec![None; unit.registers.len()].into(),
        }
    }

    fn variables(&mut self) -> Box<[Variable]> {
        let mut order: Vec<_> = self.unit.variables.iter_enumerated().collect();
        order.sort_by_key(|(_, variable)| (variable.is_scratch, variable.call));
        let written = order.partition_point(|(_, variable)| !variable.is_scratch);
        self.places = vec![Operand { at: Address::UNBOUND, ty: None, name: 0 }; order.len()].into();
        self.may_be_unset = order.iter().map(|(_, variable)| !variable.is_always_set()).collect();
        let arguments = self.unit.arguments();
        let compile = |((id, variable), slot): ((ir::VariableId, &ir::Variable<'m>), u32)| {
            let operand = Operand {
                at: Address::of_slot(slot),
                ty: self.host_type(variable.ty),
                name: self.names.number(variable.name),
            };
            self.places[id] = operand;
            if let Home::Owned(Some(value)) = &variable.home {
                let initial = self.initial(value);
                self.initial.push((operand, initial));
            } else if self.is_large(variable.ty) {
                self.initial.push((operand, Initial::Room));
            }
            let ty = self.types.number(variable.ty);
            Variable {
                operand,
                call: variable.call,
                ty,
                is_always_set: variable.is_always_set(),
                is_argument: arguments.contains(&id),
            }
        };
        let mut variables: Vec<_> = order.into_iter().zip(0..).map(compile).collect();
        variables.truncate(written);
        variables.into()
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
        if let Some(at) = self.registers[id] {
            return at;
        }
        let is_moment = self.unit.registers[id].kind == RegisterKind::Moment;
        let at = self.words(if is_moment { moment::WORDS as u32 } else { 1 }).start;
        *self.registers[id].insert(at)
    }

    /// Moves states and memories after the other slots, and returns the number of all slots.
    fn place_states_and_memories(&mut self) -> usize {
        for op in self.ops.iter_mut().filter(|op| matches!(op.action, Action::Run(_))) {
            op.state += self.slots;
            op.memory += self.slots + self.states;
        }
        (self.slots + self.states + self.memories) as usize
    }
}
