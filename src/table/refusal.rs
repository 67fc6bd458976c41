//! Why an action is not allowed.

use crate::model::{FireError, FleetError};

/// Why an action was refused. It changed nothing, and displays as a message for the player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refused {
    /// The action came at the wrong time: it is the other side's turn, or the match is over.
    #[error("{0}")]
    Untimely(String),
    /// The action is against the rules, or is no move at all.
    #[error("{0}")]
    Illegal(String),
}

impl From<String> for Refused {
    fn from(cause: String) -> Self {
        Self::Illegal(cause)
    }
}

impl From<&str> for Refused {
    fn from(cause: &str) -> Self {
        Self::Illegal(cause.to_owned())
    }
}

impl From<FleetError> for Refused {
    fn from(error: FleetError) -> Self {
        match error {
            FleetError::NotDue => Self::Untimely(error.to_string()),
            _ => Self::Illegal(error.to_string()),
        }
    }
}

impl From<FireError> for Refused {
    fn from(error: FireError) -> Self {
        match error {
            FireError::Outside(_) => Self::Illegal(error.to_string()),
            _ => Self::Untimely(error.to_string()),
        }
    }
}
