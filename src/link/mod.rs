//! Links, and the settings that they hold.
