//! Models, action sets and policies.
