//! Bit-string problems, operators and their exact laws.
