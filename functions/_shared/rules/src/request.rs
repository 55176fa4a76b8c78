//! From a request's bytes to a command, or to an error that names the field.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::actions::Action;

pub const MAX_BODY_BYTES: usize = 16 * 1024;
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

    fn at(error: &serde_path_to_error::Error<serde_json::Error>, skip: usize) -> Self {
        let problem = error.inner().to_string();
        let known = error.path().iter().skip(skip).filter(|segment| !matches!(segment, Segment::Unknown));
        let mut path: Vec<String> = known.map(|segment| segment.to_string()).collect();
        path.extend(
            problem.strip_prefix("missing field `").map(|rest| rest.trim_end_matches('`').to_owned()),
        );
        Self::new(&if path.is_empty() { "body".to_owned() } else { path.join(".") }, problem)
    }
}

pub fn parse<A: Action>(body: &[u8]) -> Result<A, BadRequest> {
    let action: A = typed(fields(body)?, A::HAS_ACTIONS)?;
    action.validate()?;
    Ok(action)
}

/// The members of a JSON object. An empty body has none.
pub fn fields(body: &[u8]) -> Result<Map<String, Value>, BadRequest> {
    if body.is_empty() {
        return Ok(Map::new());
    }
    let fields: Map<String, Value> = serde_json::from_slice(body).map_err(|error| {
        // Read again, slowly, to learn where.
        let located =
            serde_path_to_error::deserialize::<_, Value>(&mut serde_json::Deserializer::from_slice(body));
        located.err().map_or_else(|| BadRequest::new("body", error), |error| BadRequest::at(&error, 0))
    })?;
    match fields.iter().find(|(_, value)| holds_nul(value)) {
        Some((field, _)) => Err(BadRequest::new(field, "text may not contain U+0000")),
        None => Ok(fields),
    }
}

/// Postgres cannot store it.
fn holds_nul(value: &Value) -> bool {
    match value {
        Value::String(text) => text.contains('\0'),
        Value::Array(items) => items.iter().any(holds_nul),
        Value::Object(members) => members.iter().any(|(key, value)| key.contains('\0') || holds_nul(value)),
        _ => false,
    }
}

/// `{action: "x", ..}` is read as `{x: {..}}`: serde's own internal tagging forgets which field was wrong.
fn typed<T: DeserializeOwned>(mut fields: Map<String, Value>, has_actions: bool) -> Result<T, BadRequest> {
    if has_actions {
        let Some(Value::String(action)) = fields.remove("action") else {
            return Err(BadRequest::new("action", "expected a string"));
        };
        fields = Map::from_iter([(action, Value::Object(fields))]);
    }
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
        if has_actions && error.path().iter().len() == 0 {
            BadRequest::new("action", error.inner())
        } else {
            BadRequest::at(&error, usize::from(has_actions))
        }
    })
}
