use madang_edge::actions::word_room::RoomCommand;
use worker::{
    Context, Env, Result, event,
    web_sys::{Request, Response},
};

#[event(fetch)]
async fn fetch(request: Request, env: Env, _: Context) -> Result<Response> {
    madang_edge::serve_with_rooms::<RoomCommand>(request, env).await
}
