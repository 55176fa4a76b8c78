use worker::{Context, Env, Request, Result, event, web_sys::Response};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    madang_edge::sweep(request, env).await
}
