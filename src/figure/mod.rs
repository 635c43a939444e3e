//! Figures and tables as plain data, and their drawing.
