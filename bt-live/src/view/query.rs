//! Reading the parameters of a request.

use crate::http::{Request, Response};
use std::str::FromStr;

pub(super) fn number<N: FromStr>(request: &Request, name: &str) -> Result<N, Response> {
    optional_number(request, name)?.ok_or_else(|| not_a_number(name))
}

pub(super) fn optional_number<N: FromStr>(request: &Request, name: &str) -> Result<Option<N>, Response> {
    request.query(name).map(|text| text.parse().map_err(|_| not_a_number(name))).transpose()
}

fn not_a_number(name: &str) -> Response {
    Response::error(400, &format!("`{name}` must be a whole number"))
}

/// Empty if it is missing.
pub(super) fn text(request: &Request, name: &str) -> String {
    percent_encoding::percent_decode_str(request.query(name).unwrap_or_default())
        .decode_utf8_lossy()
        .into_owned()
}
