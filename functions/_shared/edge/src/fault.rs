//! Every way a request can fail other than by the game's own refusal.

use madang_rules::{actions::Failure, request::BadRequest};

#[derive(Debug, Clone)]
pub enum Fault {
    BadRequest(BadRequest),
    /// The text in these is for the log alone.
    Unauthorized(&'static str),
    UnknownFunction,
    WrongMethod,
    TooLarge,
    KeyReused,
    RateLimited,
    Internal(String),
    Unavailable(String),
    Contended,
}

impl Fault {
    /// Its HTTP status, its stable code and its message for the player.
    fn terms(&self) -> (u16, &'static str, &'static str) {
        match self {
            Self::BadRequest(_) => (400, "bad_request", "요청 형식이 올바르지 않습니다"),
            Self::Unauthorized(_) => (401, "unauthorized", "로그인이 필요합니다"),
            Self::UnknownFunction => (404, "unknown_function", "존재하지 않는 기능입니다"),
            Self::WrongMethod => (405, "method_not_allowed", "POST로 요청해주세요"),
            Self::TooLarge => (413, "body_too_large", "요청이 너무 큽니다"),
            Self::KeyReused => (422, "idempotency_key_reused", "이미 다른 요청에 쓰인 키입니다"),
            Self::RateLimited => (429, "rate_limited", "요청이 너무 잦습니다. 잠시 후 다시 시도해주세요"),
            Self::Internal(_) => (500, "internal_error", "서버에 문제가 생겼습니다"),
            Self::Unavailable(_) => {
                (503, "unavailable", "서버에 연결할 수 없습니다. 잠시 후 다시 시도해주세요")
            }
            Self::Contended => (503, "contended", "요청이 몰리고 있습니다. 잠시 후 다시 시도해주세요"),
        }
    }

    pub fn status(&self) -> u16 {
        self.terms().0
    }

    pub fn cause(&self) -> Option<&str> {
        match self {
            Self::Unauthorized(cause) => Some(cause),
            Self::Internal(cause) | Self::Unavailable(cause) => Some(cause),
            _ => None,
        }
    }

    pub fn failure(&self) -> Failure {
        let (_, code, message) = self.terms();
        match self {
            Self::BadRequest(BadRequest { field, problem }) => Failure {
                code,
                message: format!("{message}: {field}"),
                field: Some(field.clone()),
                detail: Some(problem.clone()),
                ..Failure::default()
            },
            _ => Failure { code, message: message.to_owned(), ..Failure::default() },
        }
    }
}

impl From<BadRequest> for Fault {
    fn from(bad: BadRequest) -> Self {
        Self::BadRequest(bad)
    }
}

impl From<worker::Error> for Fault {
    fn from(error: worker::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}
