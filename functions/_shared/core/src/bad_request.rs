//! A body that is no command, with the field at fault.

use std::fmt::Display;

use schemars::JsonSchema;
use serde::Serialize;

use serde_path_to_error::Segment;

const MAX_PROBLEM_CHARS: usize = 300;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct BadRequest {
    /// A dotted path, or `body` for the whole.
    pub field: String,
    /// In English, for the developer.
    pub problem: String,
}

impl BadRequest {
    pub fn new(field: &str, problem: impl Display) -> Self {
        let short = |text: &str| text.chars().take(MAX_PROBLEM_CHARS).collect();
        Self { field: short(field), problem: short(&problem.to_string()) }
    }

    /// `path` is steps such as `.name` and `[0]`, and none for the whole body.
    pub(crate) fn at(path: &str, problem: impl Display) -> Self {
        Self::new(path.strip_prefix('.').filter(|field| !field.is_empty()).unwrap_or("body"), problem)
    }

    /// `skip` is how many steps at the head of the error's path were not in the body.
    pub(crate) fn from_serde(error: &serde_path_to_error::Error<serde_json::Error>, skip: usize) -> Self {
        let problem = error.inner().to_string();
        let steps = error.path().iter().skip(skip).filter_map(|segment| match segment {
            Segment::Seq { index } => Some(format!("[{index}]")),
            Segment::Map { key } | Segment::Enum { variant: key } => Some(format!(".{key}")),
            Segment::Unknown => None,
        });
        let missing =
            problem.strip_prefix("missing field `").map(|rest| format!(".{}", rest.trim_end_matches('`')));
        Self::at(&steps.chain(missing).collect::<String>(), problem)
    }
}

/// What its reply adds to the common fields.
#[derive(Debug, Serialize, JsonSchema)]
pub struct BadRequestDetails {
    /// With status 400: the field at fault.
    pub field: String,
    /// With status 400: what is wrong with it, in English.
    pub detail: String,
}
