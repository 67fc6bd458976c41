//! What the site's worker calls.

use wasm_bindgen::prelude::wasm_bindgen;

/// The answer to a request.
#[wasm_bindgen(getter_with_clone)]
pub struct Answer {
    /// JSON with the status, the media type, any file name, and any game to store.
    pub head: String,
    /// The bytes that a server would send.
    pub body: Vec<u8>,
}

/// Answers a request that is given as JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> Answer {
    let reply = super::answer(request);
    Answer { head: serde_json::to_string(&reply).expect("it is plain data"), body: reply.body }
}
