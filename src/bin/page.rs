//! The WebAssembly module. www/boot.js calls one of these in the page, and the other in each worker.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn run_page(worker_url: String) {
    flipwise::web::start(worker_url);
}

#[wasm_bindgen]
pub fn run_worker() {
    flipwise::web::serve();
}

fn main() {}
