//! Where a request comes from, so that one client's wrong passwords delay no other.

use std::net::{IpAddr, SocketAddr};

use axum::Router;
use axum::extract::connect_info::IntoMakeServiceWithConnectInfo;
use axum::extract::{ConnectInfo, Request};
use axum::http::HeaderMap;
use axum::middleware::map_request;

/// Gives each request its client's [`IpAddr`] as an extension.
pub fn service(
    router: Router,
    is_behind_proxy: bool,
) -> IntoMakeServiceWithConnectInfo<Router, SocketAddr> {
    let note = move |ConnectInfo(peer): ConnectInfo<SocketAddr>, mut request: Request| async move {
        let forwarded = is_behind_proxy.then(|| forwarded_for(request.headers())).flatten();
        request.extensions_mut().insert(forwarded.unwrap_or(peer.ip()));
        request
    };
    router.layer(map_request(note)).into_make_service_with_connect_info()
}

/// Only the last entry is the proxy's own word. The client can make up those before it.
fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    let line = headers.get_all("x-forwarded-for").iter().next_back()?.as_bytes();
    let last = str::from_utf8(line.rsplit(|&byte| byte == b',').next()?).ok()?.trim();
    last.parse().or_else(|_| last.parse().map(|with_port: SocketAddr| with_port.ip())).ok()
}
