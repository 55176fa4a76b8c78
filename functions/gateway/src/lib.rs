//! One URL for every function: `/functions/v1/<name>` goes to the service binding of that name.

use madang_edge::{
    fault::Fault,
    reply::{self, Reply, Trace},
};
use worker::{Context, Env, Method, Request, Result, event, web_sys::Response};

const OPENAPI: &str = include_str!("../../../client/openapi.json");

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    let trace = Trace::start("gateway");
    let path = request.path();
    let name = path.strip_prefix("/functions/v1/").unwrap_or_default();
    let result = match (request.method(), name) {
        (Method::Options, _) => return reply::preflight(),
        (Method::Get | Method::Head, "health") => {
            Ok(Reply::ok(r#"{"success":true,"status":"ok"}"#.to_owned()))
        }
        (Method::Get | Method::Head, "openapi.json") => Ok(Reply::ok(OPENAPI.to_owned())),
        _ => match forward(name, request, &env).await {
            // The function has logged it.
            Ok(response) => return Ok(response),
            Err(fault) => Err(fault),
        },
    };
    trace.finish(result)
}

async fn forward(name: &str, request: Request, env: &Env) -> std::result::Result<Response, Fault> {
    if !name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-') {
        return Err(Fault::UnknownFunction);
    }
    let service =
        env.service(&name.to_ascii_uppercase().replace('-', "_")).map_err(|_| Fault::UnknownFunction)?;
    Ok(service.fetch_request(request).await?.into())
}
