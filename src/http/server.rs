//! The server around the routes: its workers, its timeouts and CORS.

use std::any::Any;
use std::io;
use std::net::TcpListener;
use std::time::Duration;

use actix_cors::Cors;
use actix_web::dev::Server;
use actix_web::middleware::{Condition, from_fn};
use actix_web::web::Data;
use actix_web::{App, HttpServer};

use super::{State, observe, routes};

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
