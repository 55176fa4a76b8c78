use madang_edge::rules::word::actions::submit_word::SubmitWord;
use worker::{
    Context, Env, Result, event,
    web_sys::{Request, Response},
};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    madang_edge::serve::<SubmitWord>(request, env).await
}
