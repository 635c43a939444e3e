//! The algorithm itself, on real bit strings.
