//! What a debugger may do to an agent: force a leaf's result, and change a variable.

use super::{Host, Machine, Region};
use crate::code::{Action, Edge, Op};
use crate::value::{Slot, Stored, Values};
use bracetree_runtime::engine::{Lend, Probe};
use bracetree_syntax::types::Type;
use std::any::Any;
use std::time::Duration;

impl<V: Values, P: Probe> Region<'_, V, P> {
    /// Where an op leads if it would tick a leaf whose result is forced. A leaf that runs is halted first.
    #[inline]
    pub(super) fn force<E: ?Sized>(&mut self, op: &Op, env: &mut E) -> Option<Edge>
    where
        V: Host<E>,
    {
        let op = self.prepared_by(op).unwrap_or(op);
        let Action::Run(activity) = &op.action else { return None };
        let is_leaf = activity.control.is_none() && activity.children.is_empty();
        let succeeds = is_leaf.then(|| self.probe.forced(activity.node))??;
        if self.is_resuming(op) && activity.ending.is_some() {
            return Some(self.stop_itself_by(
                op,
                |stop| stop.forced_order(activity.node, Some(succeeds)),
                env,
            ));
        }
        if self.is_resuming(op) {
            self.halt(activity.node + 1, env);
        }
        Some(if succeeds { op.yes } else { op.no })
    }
}

impl<'r, V, P> Region<'r, V, P> {
    /// The call whose inputs an op computes.
    fn prepared_by(&self, op: &Op) -> Option<&'r Op> {
        let at = |edge: Edge| self.code.ops.get(edge.to.index());
        if let Action::Prepare | Action::PrepareAsking(_) = op.action {
            return at(op.yes);
        }
        at(at(op.fault()?).filter(|on_fault| matches!(on_fault.action, Action::Fail))?.yes)
    }
}

impl<V: Values> Machine<V> {
    pub(super) fn lend_each_plain(&mut self, visit: &mut Lend<'_>) {
        for variable in &self.code.variables {
            let Some(slot) = self.slots.get_mut(variable.operand.at.slot()) else { continue };
            let visit =
                &mut |value: &mut dyn Any| visit(variable.call, self.code.name(variable.operand.name), value);
            macro_rules! lend_integer {
                ($name:expr, $($ty:ident)*) => {
                    match $name {
                        $(stringify!($ty) => lend::<V, $ty>(slot, visit),)*
                        _ => {}
                    }
                };
            }
            match &self.code.types[variable.ty as usize] {
                Type::Bool => lend::<V, bool>(slot, visit),
                Type::Int(int) => {
                    lend_integer!(int.name(), i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize)
                }
                Type::F32 => lend::<V, f32>(slot, visit),
                Type::F64 => lend::<V, f64>(slot, visit),
                Type::Char => lend::<V, char>(slot, visit),
                Type::Duration => lend::<V, Duration>(slot, visit),
                Type::String => lend::<V, String>(slot, visit),
                Type::Enum(_) | Type::Array(..) | Type::Opaque { .. } | Type::DynDebug | Type::Unknown => {}
            }
        }
    }
}

fn lend<V, T: Stored<V> + 'static>(slot: &mut Slot<V>, visit: &mut dyn FnMut(&mut dyn Any)) {
    if let Some(value) = T::get_mut(slot) {
        return visit(value);
    }
    let mut value = None::<T>;
    visit(&mut value);
    if let Some(value) = value {
        slot.put(value);
    }
}
