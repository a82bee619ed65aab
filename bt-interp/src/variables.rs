//! How the host reads and writes the variables of a loaded tree.

use crate::agent::Agent;
use crate::code::{Code, Variable};
use crate::declarations::{AnyProgram, Declarations};
use crate::error::{Error, ErrorKind};
use crate::program::Program;
use crate::value::{Stored, Values};
use bracetree_syntax::types::Type;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

/// A variable whose name and type have been checked once, so that using it takes constant time.
///
/// It serves every agent of the tree. With another tree, or after a reload, it works as its name would.
pub struct Handle<T> {
    code: Arc<Code>,
    slot: u32,
    ty: PhantomData<fn(T) -> T>,
}

impl<T> Handle<T> {
    fn new<V: Values>(code: Arc<Code>, name: &str) -> Result<Self, Error>
    where
        T: Stored<V>,
    {
        let slot = slot_named::<V, T>(&code, name)?;
        Ok(Handle { code, slot, ty: PhantomData })
    }

    /// The variable's name.
    #[must_use]
    pub fn name(&self) -> &str {
        self.code.name(self.code.variables[self.slot as usize].operand.name)
    }
}

impl<T> Clone for Handle<T> {
    fn clone(&self) -> Self {
        Handle { code: self.code.clone(), ..*self }
    }
}

impl<T> fmt::Debug for Handle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Handle").field(&self.name()).finish()
    }
}

/// Names a variable of type `T`. It is made from a `&str`, a `&String` or a `&Handle<T>`.
#[derive(Debug)]
pub struct Key<'a, T>(Result<&'a Handle<T>, &'a str>);

impl<'a, T> From<&'a str> for Key<'a, T> {
    fn from(name: &'a str) -> Self {
        Key(Err(name))
    }
}

impl<'a, T> From<&'a String> for Key<'a, T> {
    fn from(name: &'a String) -> Self {
        Key(Err(name))
    }
}

impl<'a, T> From<&'a Handle<T>> for Key<'a, T> {
    #[inline]
    fn from(handle: &'a Handle<T>) -> Self {
        Key(Ok(handle))
    }
}

impl<V: Declarations> Program<V> {
    /// A handle to a parameter or a variable of a tree.
    ///
    /// # Errors
    /// If there is no such tree or variable, or its type is not `T`.
    pub fn handle<T: Stored<V>>(&self, tree: &str, variable: &str) -> Result<Handle<T>, Error> {
        Handle::new(self.code(tree)?, variable)
    }
}

/// The parameters and variables of the tree itself. Those of its subtrees are their own.
impl<P: AnyProgram> Agent<P> {
    /// A handle to a variable.
    ///
    /// # Errors
    /// If there is no such variable, or its type is not `T`.
    pub fn handle<T: Stored<P::Values>>(&self, variable: &str) -> Result<Handle<T>, Error> {
        Handle::new(self.machine.code.clone(), variable)
    }

    /// The value of a variable, or `None` if it is unset.
    ///
    /// # Errors
    /// If there is no such variable, or its type is not `T`.
    #[inline]
    pub fn get<'k, T: Stored<P::Values> + 'k>(
        &self,
        variable: impl Into<Key<'k, T>>,
    ) -> Result<Option<&T>, Error> {
        Ok(T::get(&self.machine.slots[self.slot(&variable.into())?]))
    }

    /// The value of a variable, to change in place, or `None` if it is unset.
    ///
    /// # Errors
    /// If there is no such variable, or its type is not `T`.
    #[inline]
    pub fn get_mut<'k, T: Stored<P::Values> + 'k>(
        &mut self,
        variable: impl Into<Key<'k, T>>,
    ) -> Result<Option<&mut T>, Error> {
        let slot = self.slot(&variable.into())?;
        Ok(T::get_mut(&mut self.machine.slots[slot]))
    }

    /// Sets a variable.
    ///
    /// # Errors
    /// If there is no such variable, or its type is not `T`.
    #[inline]
    pub fn set<'k, T: Stored<P::Values> + 'k>(
        &mut self,
        variable: impl Into<Key<'k, T>>,
        value: T,
    ) -> Result<(), Error> {
        let slot = self.slot(&variable.into())?;
        self.machine.slots[slot].put(value);
        Ok(())
    }

    /// Unsets a variable, and returns the value that it had.
    ///
    /// # Errors
    /// If there is no such variable, its type is not `T`, or it has an initial value and so is always set.
    pub fn take<'k, T: Stored<P::Values> + 'k>(
        &mut self,
        variable: impl Into<Key<'k, T>>,
    ) -> Result<Option<T>, Error> {
        let slot = self.slot(&variable.into())?;
        let variable = &self.machine.code.variables[slot];
        if variable.is_always_set {
            let name = self.machine.code.name(variable.operand.name);
            return Err(Error::new(
                ErrorKind::WrongType,
                format!("`{name}` has an initial value, so it cannot be unset"),
            ));
        }
        Ok(self.machine.slots[slot].take_value())
    }

    #[inline]
    fn slot<T: Stored<P::Values>>(&self, key: &Key<'_, T>) -> Result<usize, Error> {
        let code = &self.machine.code;
        let slot = match key.0 {
            Ok(handle) if Arc::ptr_eq(&handle.code, code) => handle.slot,
            // The twin of its code has the same slots.
            Ok(handle) if handle.code.program == code.program && handle.code.tree == code.tree => handle.slot,
            Ok(handle) => slot_named::<P::Values, T>(code, handle.name())?,
            Err(name) => slot_named::<P::Values, T>(code, name)?,
        };
        Ok(slot as usize)
    }
}

fn slot_named<V: Values, T: Stored<V>>(code: &Code, name: &str) -> Result<u32, Error> {
    let variable = code.root_variable(name)?;
    if stored_name::<V>(code, variable) == Some(T::NAME) {
        return Ok(variable.operand.at.slot() as u32);
    }
    let message = format!("`{name}` is `{}`, not `{}`", code.types[variable.ty as usize], T::NAME);
    Err(Error::new(ErrorKind::WrongType, message))
}

/// The [`Stored::NAME`] of a variable's type, unless only the loaded text knows that type.
fn stored_name<V: Values>(code: &Code, variable: &Variable) -> Option<&'static str> {
    Some(match &code.types[variable.ty as usize] {
        Type::Bool => "bool",
        Type::Int(int) => int.name(),
        Type::F32 => "f32",
        Type::F64 => "f64",
        Type::Char => "char",
        Type::Duration => "Duration",
        Type::String => "String",
        Type::Enum(_) | Type::Array(..) | Type::Opaque { .. } | Type::DynDebug | Type::Unknown => {
            V::type_of(variable.operand.ty)?.name
        }
    })
}
