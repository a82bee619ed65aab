//! Reading a snapshot's fields, each of which is checked before the next is read.

use super::engine::{Restore, Saved, innermost};
use super::key::OwnedKey;
use super::refusal::Refusal;
use super::values::Filler;
use super::{Error, ErrorKind, FIELDS, NAME, VERSION};
use crate::description::kept::Kept;
use crate::{Description, NodeId};
use alloc::{format, string::String, vec::Vec};
use core::{fmt, marker::PhantomData};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Makes a new tree, of either engine, into the one that a snapshot holds.
///
/// No node's method is called. If `tree` is running, its nodes are forgotten without a halt.
///
/// # Errors
/// If the snapshot is of another tree, of a later version, or damaged.
pub fn restore<'de, T: Restore, D: Deserializer<'de>>(tree: T, deserializer: D) -> Result<T, Error> {
    let refusal = Refusal::default();
    let restored = deserializer.deserialize_struct(NAME, &FIELDS, Snapshot { tree, refusal: &refusal });
    restored.map_err(|error| refusal.take().unwrap_or_else(|| Error::damaged(error)))
}

/// [`restore`] as a `DeserializeSeed`, for a snapshot that lies within other data.
#[derive(Debug)]
pub struct Restoring<T>(T);

impl<T: Restore> Restoring<T> {
    /// A seed that gives `tree`, restored.
    pub fn new(tree: T) -> Self {
        Restoring(tree)
    }
}

impl<'de, T: Restore> DeserializeSeed<'de> for Restoring<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_struct(
            NAME,
            &FIELDS,
            Snapshot { tree: self.0, refusal: &Refusal::default() },
        )
    }
}

struct Snapshot<'a, T> {
    tree: T,
    refusal: &'a Refusal,
}

impl<'de, T: Restore> Visitor<'de> for Snapshot<'_, T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of a behavior tree")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        self.read(&mut InOrder(fields))
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        let (refusal, mut fields) = (self.refusal, ByName(fields, self.refusal));
        let tree = self.read(&mut fields)?;
        match fields.0.next_key::<FieldName>()? {
            Some(FieldName(name)) => Err(refusal.raise(Error::damaged(format!("{name:?} follows `values`")))),
            None => Ok(tree),
        }
    }
}

impl<T: Restore> Snapshot<'_, T> {
    fn read<'de, F: Fields<'de>>(self, fields: &mut F) -> Result<T, F::Error> {
        let Snapshot { mut tree, refusal } = self;
        let raise = |error| refusal.raise::<F::Error>(error);
        let [bracetree, fingerprint, running, unset, values] = FIELDS;
        // A copy, since an interpreted tree's own is borrowed from the tree that is being changed.
        let mut description = Kept::default();
        description.follow(&tree.description());

        check_version(fields.next(bracetree, PhantomData)?).map_err(raise)?;
        check_fingerprint(&description.get(), &fields.next(fingerprint, PhantomData::<String>)?)
            .map_err(raise)?;
        let running: Vec<u32> = fields.next(running, PhantomData)?;
        let saved = Saved { tree: description.get(), innermost: &running };
        enter(&mut tree, &saved).map_err(raise)?;
        let mut filler = Filler::new(&mut tree, &saved, refusal).map_err(raise)?;
        for key in fields.next(unset, PhantomData::<Vec<OwnedKey>>)? {
            filler.unset(&key).map_err(raise)?;
        }
        fields.next(values, filler)?;
        Ok(tree)
    }
}

fn check_version(version: u32) -> Result<(), Error> {
    match version {
        0 => Err(Error::damaged("there is no format version 0")),
        VERSION => Ok(()),
        _ => Err(Error::new(
            ErrorKind::LaterVersion,
            format!(
                "the snapshot has format version {version}, and this release reads up to version {VERSION}"
            ),
        )),
    }
}

fn check_fingerprint(tree: &Description<'_>, text: &str) -> Result<(), Error> {
    let is_well_formed = text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    match u64::from_str_radix(text, 16).ok().filter(|_| is_well_formed) {
        None => Err(Error::damaged("its fingerprint is not 16 hexadecimal digits")),
        Some(saved) if saved == tree.fingerprint() => Ok(()),
        Some(_) => Err(Error::new(
            ErrorKind::OtherTree,
            format!(
                "the snapshot is of another tree, or of `{}` before an edit: its fingerprint is {text}, and \
                 the tree's is {:016x}",
                tree.name(),
                tree.fingerprint()
            ),
        )),
    }
}

/// The engine enters what it can, and whatever is then not running could not have been.
fn enter(tree: &mut impl Restore, saved: &Saved<'_>) -> Result<(), Error> {
    if !saved.innermost.is_sorted_by(|before, after| before < after) {
        return Err(Error::damaged("the ids in `running` do not rise"));
    }
    if let Some(id) = saved.innermost.last().filter(|&&id| id as usize >= saved.tree.node_count()) {
        return Err(Error::damaged(format!("`running` has node {id}, and the tree has no such node")));
    }
    tree.enter(saved);
    let entered = innermost(tree);
    let missed = saved.innermost.iter().find(|id| entered.binary_search(id).is_err());
    match missed.and_then(|&id| saved.tree.node(NodeId::new(id))) {
        Some(node) if saved.innermost.len() > 1 => Err(Error::damaged(format!(
            "node {node:?} cannot be left running together with the other nodes in `running`"
        ))),
        Some(node) => Err(Error::damaged(format!("node {node:?} cannot be left running by itself"))),
        None => Ok(()),
    }
}

/// The fields of a struct, however the format gives them.
trait Fields<'de> {
    type Error: de::Error;

    fn next<S: DeserializeSeed<'de>>(&mut self, name: &'static str, seed: S)
    -> Result<S::Value, Self::Error>;
}

struct InOrder<A>(A);

impl<'de, A: SeqAccess<'de>> Fields<'de> for InOrder<A> {
    type Error = A::Error;

    fn next<S: DeserializeSeed<'de>>(&mut self, name: &'static str, seed: S) -> Result<S::Value, A::Error> {
        self.0.next_element_seed(seed)?.ok_or_else(|| de::Error::missing_field(name))
    }
}

struct ByName<'a, A>(A, &'a Refusal);

impl<'de, A: MapAccess<'de>> Fields<'de> for ByName<'_, A> {
    type Error = A::Error;

    fn next<S: DeserializeSeed<'de>>(&mut self, name: &'static str, seed: S) -> Result<S::Value, A::Error> {
        Err(self.1.raise(Error::damaged(match self.0.next_key::<FieldName>()? {
            Some(FieldName(found)) if found == name => return self.0.next_value_seed(seed),
            Some(FieldName(found)) => {
                format!(
                    "it has {found:?} in place of `{name}`; its fields are {}, in that order",
                    FIELDS.join(", ")
                )
            }
            None => format!("it has no `{name}`"),
        })))
    }
}

/// Some formats give a field's name only as an identifier, and some give its number.
struct FieldName(String);

impl<'de> Deserialize<'de> for FieldName {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_identifier(FieldName(String::new()))
    }
}

impl Visitor<'_> for FieldName {
    type Value = FieldName;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name of a field")
    }

    fn visit_str<E: de::Error>(self, name: &str) -> Result<FieldName, E> {
        Ok(FieldName(name.into()))
    }

    fn visit_bytes<E: de::Error>(self, name: &[u8]) -> Result<FieldName, E> {
        Ok(FieldName(String::from_utf8_lossy(name).into()))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<FieldName, E> {
        let name = usize::try_from(number).ok().and_then(|number| FIELDS.get(number));
        Ok(FieldName(name.map_or_else(|| format!("{number}"), |&name| name.into())))
    }
}
