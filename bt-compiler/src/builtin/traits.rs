//! The columns of the table of built-in nodes.

/// What sort of node it is, for observers, pictures and palettes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Class {
    /// It runs a list of children.
    Composite,
    /// Its first child or a value chooses among its children.
    Branch,
    /// It has one child.
    Decorator,
    /// A leaf that waits, or gives a fixed result.
    Action,
    /// A leaf that tests a value.
    Condition,
    /// A leaf that writes a variable.
    Assignment,
}

/// How a node comes by its success or failure. A fault in a value on its ports may fail it besides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Gives {
    /// It goes on to its next child after a success, and ends at a failure.
    Sequence,
    /// It goes on to its next child after a failure, and ends at a success.
    Fallback,
    /// Its child's result.
    Child,
    /// The opposite of its child's result.
    Opposite,
    /// Its child's result, or a failure of its own.
    ChildOrFailure,
    /// Its child's failure, or success after its last round.
    Repeated,
    /// Its child's success, or failure after its last round.
    Retried,
    /// Only its child's failure.
    ChildsFailure,
    /// Its first child's result once its second has succeeded, or else failure.
    CleanedUp,
    /// Success, once any child has ended.
    Success,
    /// Failure, once any child has ended.
    Failure,
    /// Success or failure, by a rule of its own.
    Either,
    /// Neither.
    Nothing,
}

/// How a node spreads its work over ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pace {
    /// It is running only when a child is, and resumes that child.
    Follows,
    /// It is running only when a child is, and ticks its earlier children again before it resumes that one.
    Reacts,
    /// It is also running between one round or child and the next.
    Pauses,
    /// It is running from its start until a time or a count has passed, if ever.
    Waits,
}

/// What a node keeps beyond which of its children are running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Holds {
    /// Nothing.
    Nothing,
    /// A count, a timer, an order or a result, which is lost when it ends or is halted.
    Progress,
    /// A place, a moment or a result that outlasts its end, so that one run bears on the next.
    History,
}

/// The attribute by which a node rates its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rating {
    /// `#[weight = ...]`, which a child may leave out.
    Weight,
    /// `#[score = ...]`, which each child must have.
    Score,
}

impl Rating {
    /// Both.
    pub const ALL: [Rating; 2] = [Rating::Weight, Rating::Score];

    /// The attribute's name.
    pub fn attribute(self) -> &'static str {
        match self {
            Rating::Weight => "weight",
            Rating::Score => "score",
        }
    }
}
