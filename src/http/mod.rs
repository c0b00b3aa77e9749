//! The HTTP face of the service: its routes, and the middleware around them.

mod access;
mod batch;
pub mod body;
mod cache;
mod catalog;
mod docs;
mod errors;
mod jobs;
mod observe;
pub mod openapi;
mod operations;
mod playground;
mod probes;

use std::any::Any;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::dev::Server;
use actix_web::middleware::{Condition, from_fn};
use actix_web::web::{self, Data, resource};
use actix_web::{App, HttpServer};

use crate::jobs::{Clock, Queue};
use crate::service::Service;
pub use access::{Access, Caller};

/// What the handlers share.
pub struct State {
    pub service: Arc<Service>,
    pub jobs: Arc<dyn Queue>,
    pub job_clock: Clock,
    pub access: Access,
    pub client_timeout: Duration,
    pub cors_origins: Vec<String>,
}

/// Each route is also described in [`openapi`]. A resource answers 405 by itself.
fn routes(app: &mut web::ServiceConfig) {
    let v1 = web::scope("/v1")
        .configure(operations::routes)
        .service(resource("/batch").post(batch::batch))
        .configure(jobs::routes)
        .service(resource("/games").get(catalog::games))
        .service(resource("/boards").get(catalog::boards))
        .service(resource("/cache").get(cache::status))
        .service(resource("/cache/export").get(cache::export));
    app.service(resource("/health").get(probes::health).head(probes::health))
        .service(v1.wrap(from_fn(access::admit)))
        .service(resource("/ready").get(probes::ready).head(probes::ready))
        .service(resource("/metrics").get(probes::metrics).wrap(from_fn(access::authenticate)))
        .service(resource("/openapi.json").get(docs::document))
        .service(resource("/docs").get(docs::redirect))
        .service(resource("/docs/{file:.*}").get(docs::browser))
        .configure(playground::routes)
        .default_service(web::to(errors::no_route));
}

/// Serves until it is stopped through its handle, and then gives open connections `drain`.
pub fn serve(listener: TcpListener, state: State, drain: Duration) -> io::Result<Server> {
    let (timeout, workers) = (state.client_timeout, state.service.limits.threads.clamp(2, 8));
    let state = Data::new(state);
    let app = move || {
        App::new()
            .app_data(state.clone())
            .configure(routes)
            .wrap(Condition::new(!state.cors_origins.is_empty(), cors(&state.cors_origins)))
            .wrap(from_fn(observe::observe))
    };
    let server = HttpServer::new(app)
        .workers(workers)
        .disable_signals()
        .shutdown_timeout(drain.as_secs())
        .tcp_nodelay(true)
        // Otherwise a handler, and its search, would outlive a client that left.
        .h1_allow_half_closed(false)
        .client_request_timeout(timeout)
        .on_connect(move |connection, _| drop_if_stalled(connection, timeout));
    Ok(server.listen(listener)?.run())
}

fn cors(origins: &[String]) -> Cors {
    let cors = Cors::default()
        .allowed_methods(["GET", "POST", "DELETE"])
        .allow_any_header()
        .expose_headers(["link", "location", "retry-after", "x-request-id"])
        .max_age(3600);
    if origins.iter().any(|origin| origin == "*") {
        return cors.allow_any_origin().send_wildcard();
    }
    let origins = origins.to_vec();
    cors.allowed_origin_fn(move |origin, _| {
        origins.iter().any(|allowed| allowed.as_bytes().eq_ignore_ascii_case(origin.as_bytes()))
    })
}

/// actix has no timeout for a client that stops reading, but Linux has.
fn drop_if_stalled(connection: &dyn Any, timeout: Duration) {
    #[cfg(target_os = "linux")]
    if let Some(stream) = connection.downcast_ref::<actix_web::rt::net::TcpStream>() {
        let _ = socket2::SockRef::from(stream).set_tcp_user_timeout(Some(timeout));
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (connection, timeout);
}
