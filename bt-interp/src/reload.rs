//! Moving an agent to another program.

use crate::agent::Agent;
use crate::code::{Code, Identity, Variable};
use crate::declarations::Declarations;
use crate::engine::{Audience, Host, Machine};
use crate::error::Error;
use crate::program::Program;
use crate::value::{Plain, Scalar, Slot, Values};
use bracetree_runtime::{NodeId, NodeKind, Observer};
use std::collections::HashMap;
use std::sync::{Arc, MutexGuard, PoisonError};

impl<V: Declarations> Agent<Program<V>> {
    /// Halts what runs, and goes over to the tree of the same name in `program`. Returns `false` at once if
    /// the agent already runs that program, so it can be called on every frame.
    ///
    /// Variables whose name and type are unchanged keep their values. All else is as new. If the halt takes
    /// time, the agent goes over in the `tick` or the `stop` that finds it quiet.
    ///
    /// # Errors
    /// If `program` has no such tree. The agent is then untouched.
    #[inline]
    pub fn reload<E: ?Sized>(&mut self, program: &Program<V>, env: &mut E) -> Result<bool, Error>
    where
        V: Host<E>,
    {
        self.reload_before(program, env, Audience::none())
    }

    /// Like `reload`, and tells `observer` of the halts.
    ///
    /// # Errors
    /// As for `reload`.
    pub fn reload_with<E: ?Sized>(
        &mut self,
        program: &Program<V>,
        env: &mut E,
        observer: &mut dyn Observer,
    ) -> Result<bool, Error>
    where
        V: Host<E>,
    {
        self.reload_before(program, env, Audience::observed(observer))
    }

    #[inline]
    fn reload_before<E: ?Sized>(
        &mut self,
        program: &Program<V>,
        env: &mut E,
        audience: Audience<'_>,
    ) -> Result<bool, Error>
    where
        V: Host<E>,
    {
        let machine = &mut self.machine;
        let Some(code) = machine.code_in(program)? else { return Ok(false) };
        if machine.stop(env, audience).is_running() {
            machine.wait_for(code, false);
        } else {
            machine.move_to(code);
        }
        Ok(true)
    }
}

/// Marks a machine's successor as that of an update.
const UPDATES: u32 = 1 << 31;

impl Code {
    fn identities(&self) -> &HashMap<Identity, u32> {
        self.identities.get_or_init(|| {
            let (tree, mut calls) = (self.description(), HashMap::<&str, u32>::new());
            let mut ordinals = HashMap::<NodeId, _>::new();
            for call in tree.nodes().filter(|node| node.kind() == NodeKind::Subtree) {
                let before = calls.entry(call.title()).or_default();
                ordinals.insert(call.id(), (call.title(), *before));
                *before += 1;
            }
            let identity = |variable: &Variable| {
                let call = variable.call.and_then(|call| ordinals.get(&NodeId::new(call)));
                (
                    call.map(|&(tree, ordinal)| (tree.to_owned(), ordinal)),
                    self.name(variable.operand.name).to_owned(),
                )
            };
            self.variables.iter().map(identity).zip(0..).collect()
        })
    }
}

impl<V: Values> Machine<V> {
    fn successors(&self) -> MutexGuard<'_, Vec<Arc<Code>>> {
        self.code.successors.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The code that it goes over to once it is quiet.
    #[inline]
    fn successor(&self) -> Option<Arc<Code>> {
        (self.successor & !UPDATES).checked_sub(1).map(|place| self.successors()[place as usize].clone())
    }

    /// The code for it in `program`, unless it runs that or waits for it. It then waits for no other.
    #[inline]
    pub(crate) fn code_in(&mut self, program: &Program<V>) -> Result<Option<Arc<Code>>, Error> {
        if self.successor().as_ref().unwrap_or(&self.code).program == program.serial() {
            return Ok(None);
        }
        let code = program.code(&self.code.tree)?;
        self.successor = 0;
        Ok(Some(code))
    }

    pub(crate) fn wait_for(&mut self, code: Arc<Code>, updates: bool) {
        if Arc::ptr_eq(&code, &self.code) {
            return;
        }
        let mut successors = self.successors();
        let known = successors.iter().position(|known| Arc::ptr_eq(known, &code));
        let place = known.unwrap_or(successors.len());
        successors.extend(known.is_none().then_some(code));
        drop(successors);
        self.successor = (place as u32 + 1) | if updates { UPDATES } else { 0 };
    }

    /// Goes over to the code that it has waited for, if there is any.
    pub(crate) fn take_successor(&mut self) {
        match self.successor() {
            Some(code) if self.successor & UPDATES != 0 => self.update_to(code),
            Some(code) => self.move_to(code),
            None => {}
        }
    }

    /// Gives a halted machine other code.
    pub(crate) fn move_to(&mut self, code: Arc<Code>) {
        let mut old = std::mem::replace(self, Machine::new(code));
        for (identity, &slot) in self.code.identities() {
            let Some(&old_slot) = old.code.identities().get(identity) else { continue };
            let (was, is) = (&old.code.variables[old_slot as usize], &self.code.variables[slot as usize]);
            // What a call has computed must not outlast the argument that computed it.
            if old.code.types[was.ty as usize] != self.code.types[is.ty as usize]
                || was.is_argument != is.is_argument
            {
                continue;
            }
            let kept = match old.slots[old_slot as usize].take() {
                Slot::Plain(plain) => translate(plain, &old.code, &self.code).map(Slot::Plain),
                host @ Slot::Host(_) => Some(host).filter(|host| !host.is_unset()),
            };
            if let Some(value) = kept {
                self.slots[slot as usize] = value;
            }
        }
    }
}

/// A value for the new code, unless it is unset or names a variant that is gone.
pub(crate) fn translate(value: Plain, old: &Code, new: &Code) -> Option<Plain> {
    Some(match value {
        Plain::Unset => return None,
        Plain::Scalar(Scalar::Variant { of, index }) => {
            let known = &old.enums[of as usize];
            let of = new.enum_named(&known.name)?;
            let index =
                new.enums[of].variants.iter().position(|name| *name == known.variants[index as usize])?;
            Plain::Scalar(Scalar::Variant { of: of as u32, index: index as u32 })
        }
        Plain::List(items) => {
            Plain::List(items.iter().map(|item| translate(item.clone(), old, new)).collect::<Option<_>>()?)
        }
        other @ (Plain::Scalar(_) | Plain::Text(_) | Plain::Data(_)) => other,
    })
}
