//! The moving peak of Fu, Lewis and Yao.
