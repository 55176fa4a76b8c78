use madang_edge::rules::mud::actions::skirmish::SkirmishCommand;
use worker::{
    Context, Env, Result, event,
    web_sys::{Request, Response},
};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    madang_edge::serve::<SkirmishCommand>(request, env).await
}
