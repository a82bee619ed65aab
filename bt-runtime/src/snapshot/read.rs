//! Reading a snapshot's fields, each of which is checked before the next is read.

use super::engine::{Restore, Saved, innermost};
use super::key::{OwnedKey, START};
use super::refusal::Refusal;
use super::source::Unset;
use super::values::Filler;
use super::{Error, ErrorKind, FIELDS, NAME, VERSION};
use crate::description::kept::Kept;
use crate::engine::progress::Position;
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
    let restored = deserializer.deserialize_struct(
        NAME,
        &FIELDS,
        Snapshot { reading: Restoring(tree), refusal: &refusal },
    );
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
            Snapshot { reading: self, refusal: &Refusal::default() },
        )
    }
}

/// Makes something of a snapshot's fields.
pub(super) trait Reading {
    type Value;

    fn read<'de, F: Fields<'de>>(self, fields: &mut F, refusal: &Refusal) -> Result<Self::Value, F::Error>;
}

pub(super) struct Snapshot<'a, R> {
    pub reading: R,
    pub refusal: &'a Refusal,
}

impl<'de, R: Reading> Visitor<'de> for Snapshot<'_, R> {
    type Value = R::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a snapshot of a behavior tree")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<R::Value, A::Error> {
        self.reading.read(&mut InOrder(fields), self.refusal)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<R::Value, A::Error> {
        let (refusal, mut fields) = (self.refusal, ByName(fields, self.refusal));
        let tree = self.reading.read(&mut fields, refusal)?;
        match fields.0.next_key::<FieldName>()? {
            Some(FieldName(name)) => Err(refusal.raise(Error::damaged(format!("{name:?} follows `values`")))),
            None => Ok(tree),
        }
    }
}

impl<T: Restore> Reading for Restoring<T> {
    type Value = T;

    fn read<'de, F: Fields<'de>>(self, fields: &mut F, refusal: &Refusal) -> Result<T, F::Error> {
        let (mut tree, raise) = (self.0, |error| refusal.raise::<F::Error>(error));
        let fingerprint = read_fingerprint(fields, refusal)?;
        tree.choose(fingerprint);
        check_fingerprint(&tree.description(), fingerprint).map_err(raise)?;
        // A copy, since an interpreted tree's own is borrowed from the tree that is being changed.
        let mut description = Kept::default();
        description.follow(&tree.description());

        let (position, unset) = read_position(fields, description.get().node_count(), refusal)?;
        let saved =
            Saved { tree: description.get(), innermost: &position.innermost, starting: &position.starting };
        enter(&mut tree, &saved).map_err(raise)?;
        let mut filler = Filler::new(&mut tree, &saved, refusal).map_err(raise)?;
        unset.iter().try_for_each(|key| filler.fill(key, Unset)).map_err(raise)?;
        fields.next(FIELDS[4], filler)?;
        Ok(tree)
    }
}

/// Reads the first two fields.
pub(super) fn read_fingerprint<'de, F: Fields<'de>>(
    fields: &mut F,
    refusal: &Refusal,
) -> Result<u64, F::Error> {
    check_version(fields.next(FIELDS[0], PhantomData)?).map_err(|error| refusal.raise::<F::Error>(error))?;
    let text = fields.next(FIELDS[1], PhantomData::<String>)?;
    let is_well_formed = text.len() == 16 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    let fingerprint = u64::from_str_radix(&text, 16).ok().filter(|_| is_well_formed);
    fingerprint.ok_or_else(|| refusal.raise(Error::damaged("its fingerprint is not 16 hexadecimal digits")))
}

/// Reads the next two, of a tree of so many nodes. Gives where it was, and the keys of the values that were unset.
pub(super) fn read_position<'de, F: Fields<'de>>(
    fields: &mut F,
    nodes: usize,
    refusal: &Refusal,
) -> Result<(Position, Vec<OwnedKey>), F::Error> {
    let refuse = |fault: String| Err(refusal.raise(Error::damaged(fault)));
    let innermost: Vec<u32> = fields.next(FIELDS[2], PhantomData)?;
    if !innermost.is_sorted_by(|before, after| before < after) {
        return refuse("the ids in `running` do not rise".into());
    }
    if let Some(id) = innermost.last().filter(|&&id| id as usize >= nodes) {
        return refuse(format!("`running` has node {id}, and the tree has no such node"));
    }
    let (mut unset, mut starting) = (fields.next(FIELDS[3], PhantomData::<Vec<OwnedKey>>)?, Vec::new());
    unset.retain(|key| {
        let node = key.get().node.filter(|&node| key.get().name == START && (node as usize) < nodes);
        starting.extend(node);
        node.is_none()
    });
    starting.sort_unstable();
    Ok((Position { innermost, starting }, unset))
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

fn check_fingerprint(tree: &Description<'_>, saved: u64) -> Result<(), Error> {
    if saved == tree.fingerprint() {
        return Ok(());
    }
    let message = format!(
        "the snapshot is of another tree, or of `{}` before an edit: its fingerprint is {saved:016x}, and the tree's \
         is {:016x}",
        tree.name(),
        tree.fingerprint()
    );
    Err(Error::new(ErrorKind::OtherTree, message))
}

/// The engine enters what it can, and whatever is then not running could not have been.
pub(super) fn enter(tree: &mut impl Restore, saved: &Saved<'_>) -> Result<(), Error> {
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
pub(super) trait Fields<'de> {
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
