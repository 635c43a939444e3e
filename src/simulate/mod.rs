//! The algorithm itself, on real bit strings. It shares no code with the exact laws, and so checks them.

mod algorithm;
mod mask;
mod mutation;

pub use algorithm::Algorithm;
pub use mutation::Mutation;
