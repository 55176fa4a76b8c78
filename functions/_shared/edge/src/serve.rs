//! A player's request, from its headers to its reply.

use futures_util::StreamExt;
use madang_rules::{
    RULES_HASH,
    actions::{Action, Command},
    request::{self, BadRequest, MAX_BODY_BYTES},
};
use serde_json::{Value, json};
use worker::{
    Env,
    wasm_bindgen::intern,
    web_sys::{Request, Response},
};

use crate::{
    auth,
    config::Config,
    content::CATALOG,
    fault::Fault,
    pipeline::Job,
    reply::{self, Reply, Trace},
    rooms::{ROOMS, Rooms},
    store::{Store, bytes_of, within},
};

/// Longer than the database's 8 s statement timeout, so that its own error is the one we log.
const DEADLINE_MS: u64 = 10_000;
const MAX_KEY_CHARS: usize = 128;

type Parser = fn(&[u8]) -> Result<Box<dyn Command>, BadRequest>;

fn parser<A: Action>(body: &[u8]) -> Result<Box<dyn Command>, BadRequest> {
    Ok(Box::new(request::parse::<A>(body)?))
}

pub async fn serve<A: Action>(request: Request, env: Env) -> worker::Result<Response> {
    serve_player(request, env, A::FUNCTION, parser::<A>, None).await
}

/// Links the word chain and its dictionary too.
pub async fn serve_with_rooms<A: Action>(request: Request, env: Env) -> worker::Result<Response> {
    serve_player(request, env, A::FUNCTION, parser::<A>, Some(&ROOMS)).await
}

// Not generic, and boxed, so that all of this is compiled once and not once for each function.
fn serve_player(
    request: Request,
    env: Env,
    function: &'static str,
    parse: Parser,
    rooms: Option<&'static Rooms>,
) -> std::pin::Pin<Box<dyn Future<Output = worker::Result<Response>>>> {
    Box::pin(async move {
        let act =
            async |request: &Request, trace: &Trace| act(request, &env, trace, function, parse, rooms).await;
        handle(request, &env, function, DEADLINE_MS, act).await
    })
}

/// What every function does, whoever calls it: methods, the deadline, the log line and CORS.
pub(crate) async fn handle(
    request: Request,
    env: &Env,
    function: &'static str,
    deadline_ms: u64,
    post: impl AsyncFnOnce(&Request, &Trace) -> Result<Reply, Fault>,
) -> worker::Result<Response> {
    let trace = Trace::start(function);
    let result = match request.method().as_str() {
        "OPTIONS" => return reply::preflight(),
        "POST" => within(deadline_ms, post(&request, &trace)).await.flatten(),
        "GET" => within(DEADLINE_MS, status(&request, env, &trace)).await.flatten(),
        _ => Err(Fault::WrongMethod),
    };
    trace.finish(result)
}

pub(crate) fn header(request: &Request, name: &'static str) -> Option<String> {
    request.headers().get(intern(name)).ok().flatten()
}

async fn act(
    request: &Request,
    env: &Env,
    trace: &Trace,
    function: &str,
    parse: Parser,
    rooms: Option<&'static Rooms>,
) -> Result<Reply, Fault> {
    let config = Config(env);
    let caller =
        auth::player(header(request, "authorization").as_deref(), &config, trace.started_ms()).await?;
    trace.player.set(Some(caller));
    // The limiter is approximate anyway, and its failure is no reason to stop the game.
    if let Ok(limiter) = env.rate_limiter(intern("RATE_LIMIT"))
        && limiter.limit(format!("{function}:{caller}")).await.is_ok_and(|verdict| !verdict.success)
    {
        return Err(Fault::RateLimited);
    }

    let command = parse(&read_body(request).await?)?;
    let key = header(request, "idempotency-key");
    if key.as_ref().is_some_and(|key| !(1..=MAX_KEY_CHARS).contains(&key.chars().count())) {
        return Err(BadRequest::new("Idempotency-Key", "expected 1 to 128 characters").into());
    }
    let job = Job {
        caller: Some(caller),
        needs: command.needs(),
        command: Some(&*command),
        key: key.as_deref(),
        rooms,
    };
    job.run(&Store::open(&config, trace)?).await
}

pub(crate) async fn read_body(request: &Request) -> Result<Vec<u8>, Fault> {
    let cut_short = || Fault::from(BadRequest::new("body", "it could not be read to its end"));
    let body = match header(request, "content-length").and_then(|length| length.parse::<u64>().ok()) {
        Some(length) if length > MAX_BODY_BYTES as u64 => return Err(Fault::TooLarge),
        Some(_) => bytes_of(request.array_buffer()).await.map_err(|_| cut_short())?,
        // Of unknown length, so it is read no further than the limit.
        None => {
            let mut body = Vec::new();
            if let Ok(mut chunks) = worker::Request::from(Clone::clone(request)).stream() {
                while body.len() <= MAX_BODY_BYTES
                    && let Some(chunk) = chunks.next().await
                {
                    body.extend(chunk.map_err(|_| cut_short())?);
                }
            }
            body
        }
    };
    if body.len() > MAX_BODY_BYTES { Err(Fault::TooLarge) } else { Ok(body) }
}

/// For `./x doctor`: what this Worker was built from, and whether it reaches the database.
async fn status(request: &Request, env: &Env, trace: &Trace) -> Result<Reply, Fault> {
    let config = Config(env);
    auth::scheduler(header(request, "authorization").as_deref(), &config).map_err(|_| Fault::WrongMethod)?;
    let database =
        async { Store::open(&config, trace)?.call::<Value>("madang_status", &json!({})).await }.await;
    let status = json!({
        "success": true,
        "rules": RULES_HASH,
        "catalog": CATALOG.hash,
        "dictionary": env!("DICTIONARY_HASH"),
        "database_error": database.as_ref().err().and_then(Fault::cause),
        "memory_bytes": memory_bytes(),
    });
    Ok(Reply::ok(status.to_string()))
}

fn memory_bytes() -> Option<f64> {
    use worker::js_sys::Reflect;
    let buffer = Reflect::get(&worker::wasm_bindgen::memory(), &"buffer".into()).ok()?;
    Reflect::get(&buffer, &"byteLength".into()).ok()?.as_f64()
}
