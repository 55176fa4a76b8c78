//! From a request's bytes to a command, or to an error that names the field.

use std::fmt::Display;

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

    /// `path` is steps such as `.name` and `[0]`, and none for the whole body.
    fn at(path: &str, problem: impl Display) -> Self {
        Self::new(path.strip_prefix('.').filter(|field| !field.is_empty()).unwrap_or("body"), problem)
    }

    fn from_serde(error: &serde_path_to_error::Error<serde_json::Error>, skip: usize) -> Self {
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

pub fn parse<A: Action>(body: &[u8]) -> Result<A, BadRequest> {
    let action: A = typed(fields(body)?)?;
    action.validate()?;
    Ok(action)
}

/// The members of a JSON object. An empty body has none.
pub fn fields(body: &[u8]) -> Result<Map<String, Value>, BadRequest> {
    if body.is_empty() {
        return Ok(Map::new());
    }
    let body = str::from_utf8(body).map_err(|_| BadRequest::at("", "expected UTF-8"))?;
    serde_json::from_str(body).map_err(|error| {
        // Read again, slowly, to learn where.
        let located =
            serde_path_to_error::deserialize::<_, Value>(&mut serde_json::Deserializer::from_str(body));
        located.err().map_or_else(|| BadRequest::at("", error), |error| BadRequest::from_serde(&error, 0))
    })
}

/// `{action: "x", ..}` is read as `{x: {..}}`: serde's own internal tagging forgets which field was wrong.
fn typed<A: Action>(mut fields: Map<String, Value>) -> Result<A, BadRequest> {
    let name = match A::HAS_ACTIONS.then(|| fields.remove("action")) {
        None => None,
        Some(Some(Value::String(name))) => Some(name),
        Some(_) => return Err(BadRequest::new("action", "expected a string")),
    };
    let mut sent = Value::Object(fields);
    if let Some(name) = &name {
        sent = Value::Object(Map::from_iter([(name.clone(), sent)]));
    }
    let action: A = serde_path_to_error::deserialize(&sent).map_err(|error| {
        if A::HAS_ACTIONS && error.path().iter().len() == 0 {
            BadRequest::new("action", error.inner())
        } else {
            BadRequest::from_serde(&error, usize::from(A::HAS_ACTIONS))
        }
    })?;
    let read = serde_json::to_value(&action).unwrap_or_default();
    let flaw = name.map_or_else(|| flaw(&sent, &read), |name| flaw(&sent[&name], &read[&name]));
    flaw.map_or(Ok(action), |(path, problem)| Err(BadRequest::at(&path, problem)))
}

/// What serde lets through and we do not, with its path. Fields that were not read are not judged.
fn flaw(sent: &Value, read: &Value) -> Option<(String, &'static str)> {
    let here = |problem| Some((String::new(), problem));
    // Postgres cannot store it.
    let nul = here("text may not contain U+0000");
    match (sent, read) {
        (Value::Array(_), Value::Object(_)) => here("expected an object"),
        (Value::Object(_), Value::String(_)) => here("expected a string"),
        (_, Value::String(text)) if text.contains('\0') => nul,
        (_, Value::Object(members)) if members.keys().any(|name| name.contains('\0')) => nul,
        (_, Value::Object(members)) => members.iter().find_map(|(name, member)| {
            flaw(&sent[name], member).map(|(path, problem)| (format!(".{name}{path}"), problem))
        }),
        (_, Value::Array(items)) => items.iter().enumerate().find_map(|(index, item)| {
            flaw(&sent[index], item).map(|(path, problem)| (format!("[{index}]{path}"), problem))
        }),
        _ => None,
    }
}
