//! An index has the type of what it indexes. A bare `u32` in the IR is a node's id.

macro_rules! ids {
    ($($name:ident $letter:literal $about:literal,)*) => {$(
        index_vec::define_index_type! {
            #[doc = $about]
            pub struct $name = u32;
            DISPLAY_FORMAT = $letter;
        }
    )*};
}

ids! {
    UnitId "u{}" "A unit of a program.",
    RegionId "g{}" "A region of a unit.",
    ActivityId "a{}" "An activity of a unit.",
    VariableId "v{}" "A variable of a unit.",
    RegisterId "r{}" "A register of a unit.",
    OpId "o{}" "An op of a region.",
    PointId "p{}" "A point of a region.",
}
