//! Giving a repeated request what the first one was given, without storing anything that could be used.

use serde::{Deserialize, Serialize};

use super::{Sealed, fingerprint};

/// A request that has an `Idempotency-Key`.
#[derive(Clone)]
pub(crate) struct Repeatable {
    pub key: String,
    /// Its JSON body, with the fields sorted.
    pub body: String,
}

/// The secrets that a request was given.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Grant {
    pub id: String,
    /// The key of a seat in a match between people.
    pub key: Option<String>,
}

/// What is stored of a request that made a game or took a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Receipt {
    /// The fingerprint of its `Idempotency-Key`.
    pub key: String,
    /// The [`Grant`]. It opens only with the same key and the same body.
    grant: Sealed,
}

impl Repeatable {
    pub fn receipt(&self, grant: &Grant) -> Receipt {
        let json = serde_json::to_string(grant).expect("it is plain data");
        Receipt { key: fingerprint(&self.key), grant: Sealed::new(&json, &self.secret()) }
    }

    pub fn has_key_of(&self, receipt: &Receipt) -> bool {
        receipt.key == fingerprint(&self.key)
    }

    /// `None` unless this is a repeat of the request that `receipt` is for.
    pub fn redeem(&self, receipt: &Receipt) -> Option<Grant> {
        serde_json::from_str(&receipt.grant.open(&self.secret())?).ok()
    }

    fn secret(&self) -> String {
        format!("{}\n{}", self.key, self.body)
    }
}
