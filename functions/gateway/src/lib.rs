//! One URL for every function: `/functions/v1/<name>` goes to the service binding of that name.

use madang_edge::{
    CATALOG_DOCUMENT,
    fault::Fault,
    reply::{self, Reply, Trace},
};
use worker::{
    Context, Env, Result, event,
    wasm_bindgen::JsCast,
    web_sys::{Request, Response},
    worker_sys::Fetcher,
};

const OPENAPI: &str = include_str!("../../../client/openapi.json");

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    let trace = Trace::start("gateway");
    let url = request.url();
    // The runtime has normalised it, so the path lies between the host and any query.
    let path = url.split('?').next().and_then(|url| url.splitn(4, '/').nth(3));
    let name = path.and_then(|path| path.strip_prefix("functions/v1/")).unwrap_or_default();
    let result = match (request.method().as_str(), name) {
        ("OPTIONS", _) => return reply::preflight(),
        ("GET" | "HEAD", "health") => Ok(Reply::ok(r#"{"success":true,"status":"ok"}"#.to_owned())),
        ("GET" | "HEAD", "openapi.json") => Ok(Reply::ok(OPENAPI.to_owned())),
        // `functions.invoke` posts unless it is told otherwise.
        ("GET" | "HEAD" | "POST", "catalog") => return CATALOG_DOCUMENT.serve(&request, &trace),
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
    let answer = async { service.into_rpc::<Fetcher>().fetch(&request)?.await };
    Ok(answer.await.map_err(worker::Error::from)?.unchecked_into())
}
