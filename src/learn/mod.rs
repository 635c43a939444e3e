//! Learners, which see samples alone.
