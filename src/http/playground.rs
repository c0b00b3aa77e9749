//! The playground: a page and its few files, built into the binary.

use actix_web::HttpResponse;
use actix_web::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use actix_web::web::{self, resource};

const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! asset {
    ($name:literal, $content_type:expr) => {
        (
            concat!("/playground/", $name),
            $content_type,
            include_str!(concat!("../../playground/", $name)),
        )
    };
}

/// The route, the content type and the content of each.
const FILES: [(&str, &str, &str); 11] = [
    ("/", "text/html; charset=utf-8", include_str!("../../playground/index.html")),
    asset!("style.css", "text/css; charset=utf-8"),
    asset!("api.js", SCRIPT),
    asset!("board.js", SCRIPT),
    asset!("dom.js", SCRIPT),
    asset!("input.js", SCRIPT),
    asset!("main.js", SCRIPT),
    asset!("panel.js", SCRIPT),
    asset!("setup.js", SCRIPT),
    asset!("view.js", SCRIPT),
    asset!("ways.js", SCRIPT),
];

pub fn routes(app: &mut web::ServiceConfig) {
    for (route, content_type, content) in FILES {
        let serve = move || async move {
            HttpResponse::Ok()
                .content_type(content_type)
                .insert_header((CONTENT_SECURITY_POLICY, "default-src 'self'; img-src data:"))
                .insert_header((X_CONTENT_TYPE_OPTIONS, "nosniff"))
                // The files must change together when the service is upgraded.
                .insert_header((CACHE_CONTROL, "no-cache"))
                .body(content)
        };
        app.service(resource(route).get(serve).head(serve));
    }
}
