use madang_edge::rules::word::actions::word_room::RoomCommand;
use worker::{
    Context, Env, Result, event,
    web_sys::{Request, Response},
};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    madang_edge::serve::<RoomCommand>(request, env).await
}
