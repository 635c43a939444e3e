//! Exact solvers and graders.
