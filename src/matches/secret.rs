//! Ids, invitations and keys, and the forms in which they are safe to store.

use base64::{Engine, prelude::BASE64_STANDARD as BASE64};
use chacha20poly1305::{KeyInit, XChaCha20Poly1305, aead::Aead};
use serde::{Deserialize, Serialize};

/// 32 random hex digits, for an id, an invitation or a key.
pub(crate) fn new_secret() -> String {
    format!("{:032x}", rand::random::<u128>())
}

pub(crate) fn is_secret(text: &str) -> bool {
    text.len() == 32 && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}

/// A hash by which `secret` is recognised, and from which it cannot be worked out.
pub(crate) fn fingerprint(secret: &str) -> String {
    let hash = blake3::derive_key("battleship 2026 fingerprint", secret.as_bytes());
    blake3::Hash::from(hash).to_hex()[..32].to_owned()
}

/// Text that is encrypted, so that only the holder of a secret can read it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sealed(String);

impl Sealed {
    pub fn new(text: &str, secret: &str) -> Self {
        let nonce: [u8; 24] = rand::random();
        let encrypted = cipher(secret).encrypt(&nonce.into(), text.as_bytes());
        Self(BASE64.encode([&nonce[..], &encrypted.expect("the text is short")].concat()))
    }

    /// `None` if it was sealed with another secret, or is damaged.
    pub fn open(&self, secret: &str) -> Option<String> {
        let bytes = BASE64.decode(&self.0).ok()?;
        let (nonce, encrypted) = bytes.split_first_chunk::<24>()?;
        String::from_utf8(cipher(secret).decrypt(nonce.into(), encrypted).ok()?).ok()
    }
}

fn cipher(secret: &str) -> XChaCha20Poly1305 {
    XChaCha20Poly1305::new(&blake3::derive_key("battleship 2026 seal", secret.as_bytes()).into())
}

#[test]
fn only_its_secret_opens_a_seal_and_the_fingerprint_does_not() {
    let secret = new_secret();
    let sealed = Sealed::new("B4", &secret);
    assert_eq!(sealed.open(&secret).as_deref(), Some("B4"));
    assert_eq!([new_secret(), fingerprint(&secret)].map(|other| sealed.open(&other)), [None, None]);
    assert_ne!(sealed, Sealed::new("B4", &secret));
}
