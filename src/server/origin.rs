//! Refusing the changes that a page on another site has a visitor's browser ask for.

use axum::{
    extract::Request,
    http::{HeaderMap, header},
};

use super::error::ApiError;

pub(super) fn refuse_other_sites(request: &Request) -> Result<(), ApiError> {
    if !request.method().is_safe() && is_from_another_site(request.headers()) {
        return Err(ApiError::forbidden("a page on another site cannot change games here"));
    }
    Ok(())
}

fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name: &str| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    match (text("sec-fetch-site"), text(header::ORIGIN.as_str())) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        // Over plain HTTP a browser gives only the origin, and a proxy may have changed the host.
        // But another site cannot call its body JSON without asking first, which is never granted.
        (None, Some(origin)) => {
            let media_type = text(header::CONTENT_TYPE.as_str()).unwrap_or_default();
            let host = origin.split_once("://").map(|(_, host)| host);
            !media_type.starts_with("application/json") && host != text(header::HOST.as_str())
        }
        (None, None) => false,
    }
}
