//! Computation off the main thread. The page and its workers run one and the same module.

mod export_worker;
mod message;
mod payload;
mod pool;
mod session;
mod spawn;
mod worker;

pub(crate) use export_worker::export;
pub(crate) use message::RunId;
pub(crate) use pool::Pool;
pub(crate) use session::Session;
pub(crate) use spawn::set_script_url;
pub use worker::serve;
