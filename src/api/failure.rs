//! Why a request failed.

use crate::{arcade::Refusal, table::Refused};

#[derive(Debug)]
pub(crate) struct Failure {
    /// As in HTTP.
    pub status: u16,
    /// In words for a person.
    pub why: String,
}

impl Failure {
    pub fn unknown(what: &str) -> Self {
        Self { status: 404, why: format!("there is no such {what}") }
    }

    pub fn conflict(why: impl Into<String>) -> Self {
        Self { status: 409, why: why.into() }
    }

    pub fn not_made() -> Self {
        Self { status: 500, why: "the file could not be made".to_owned() }
    }
}

impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        Self { status: 422, why: refusal.to_string() }
    }
}

impl From<Refused> for Failure {
    fn from(refused: Refused) -> Self {
        match refused {
            Refused::Untimely(why) => Self::conflict(why),
            Refused::Illegal(why) => Refusal::from(why).into(),
        }
    }
}

/// A body that lacks a field, or has a wrong one.
impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self { status: 400, why: error.to_string() }
    }
}
