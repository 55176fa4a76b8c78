//! Each function still runs as a Worker of its own, with its own bindings and isolate. They only share this module.

use worker::{
    Context, Env, Result, event,
    web_sys::{Request, Response},
};

include!(concat!(env!("OUT_DIR"), "/functions.rs"));

#[event(fetch)]
async fn fetch(request: Request, env: Env, context: Context) -> Result<Response> {
    // The gateway has checked that the path ends in this Worker's name.
    let url = request.url();
    let name = url.split('?').next().and_then(|url| url.rsplit('/').next());
    dispatch(name.unwrap_or_default(), request, env, context).await
}
