//! From a request's bytes to a command, or to an error that names the field.

use serde_json::{Map, Value};

use crate::{action::Action, bad_request::BadRequest, json::to_value};

pub const MAX_BODY_BYTES: usize = 16 * 1024;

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
    let read = to_value(&action);
    let (sent, read) = name.map_or((&sent, &read), |name| (&sent[&name], &read[&name]));
    match find_problem(sent, read) {
        Some((path, problem)) => Err(BadRequest::at(&path, problem)),
        None => Ok(action),
    }
}

/// What serde lets through and we do not, with its path. Fields that were not read are not judged.
fn find_problem(sent: &Value, read: &Value) -> Option<(String, &'static str)> {
    let here = |problem| Some((String::new(), problem));
    // Postgres cannot store it.
    let nul = here("text may not contain U+0000");
    match (sent, read) {
        (Value::Array(_), Value::Object(_)) => here("expected an object"),
        (Value::Object(_), Value::String(_)) => here("expected a string"),
        (_, Value::String(text)) if text.contains('\0') => nul,
        (_, Value::Object(members)) if members.keys().any(|name| name.contains('\0')) => nul,
        (_, Value::Object(members)) => members.iter().find_map(|(name, member)| {
            find_problem(&sent[name], member).map(|(path, problem)| (format!(".{name}{path}"), problem))
        }),
        (_, Value::Array(items)) => items.iter().enumerate().find_map(|(index, item)| {
            find_problem(&sent[index], item).map(|(path, problem)| (format!("[{index}]{path}"), problem))
        }),
        _ => None,
    }
}
