//! Computation off the main thread. The page and its workers run one and the same module.

mod export_worker;
mod message;
mod payload;
mod pool;
mod session;
mod spawn;
mod worker;

pub use export_worker::export;
pub use message::RunId;
pub use pool::Pool;
pub use session::Session;
pub use spawn::set_script_url;
pub use worker::serve;
