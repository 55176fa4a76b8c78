//! Every way a request can fail other than by the game's own refusal.

use std::fmt::Display;

use madang_rules::{
    bad_request::{BadRequest, BadRequestDetails},
    json::to_json,
    refusal::Failure,
};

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

struct Terms {
    status: u16,
    code: &'static str,
    /// For the player.
    message: &'static str,
}

impl Fault {
    fn terms(&self) -> Terms {
        let (status, code, message) = match self {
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
        };
        Terms { status, code, message }
    }

    pub fn status(&self) -> u16 {
        self.terms().status
    }

    pub fn cause(&self) -> Option<&str> {
        match self {
            Self::Unauthorized(cause) => Some(cause),
            Self::Internal(cause) | Self::Unavailable(cause) => Some(cause),
            _ => None,
        }
    }

    pub fn code(&self) -> &'static str {
        self.terms().code
    }

    /// The reply's JSON.
    pub fn reply(&self) -> String {
        let Terms { code, message, .. } = self.terms();
        match self {
            Self::BadRequest(BadRequest { field, problem }) => {
                Failure::new(code, format!("{message}: {field}"))
                    .to_json_with(&BadRequestDetails { field: field.clone(), detail: problem.clone() })
            }
            _ => to_json(&Failure::new(code, message.to_owned())),
        }
    }

    /// The database's `function` answered with something that is not what it promises.
    pub(crate) fn unreadable(function: &str, error: &dyn Display) -> Self {
        Self::Internal(format!("{function}: {error}"))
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
