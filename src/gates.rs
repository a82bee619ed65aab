//! Macros that keep or drop generated code by this crate's features, which the code's own crate cannot test.

// rustfmt indents the inner macros further on each run.
#[rustfmt::skip]
macro_rules! gate {
    ($dollar:tt $name:ident, $keeps:meta) => {
        #[cfg($keeps)]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            ($dollar($dollar items:tt)*) => { $dollar($dollar items)* };
        }

        #[cfg(not($keeps))]
        #[doc(hidden)]
        #[macro_export]
        macro_rules! $name {
            ($dollar($dollar items:tt)*) => {};
        }
    };
}

gate!($ __with_serde, feature = "serde");
gate!($ __without_serde, not(feature = "serde"));
gate!($ __with_testing, feature = "testing");
