//! The model as short texts, for tools and observers. What is printed as source reads back as the same.

mod declaration;
mod expr;
mod node;
mod rust;
