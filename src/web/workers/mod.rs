//! Computation off the main thread. The page and its workers run one and the same module.

mod message;
mod parcel;
mod pool;
mod scribe;
mod session;
mod spawn;
mod worker;

pub use message::RunId;
pub use pool::Pool;
pub use scribe::commission;
pub use session::{Session, Tempo};
pub use spawn::set_script_url;
pub use worker::serve;
