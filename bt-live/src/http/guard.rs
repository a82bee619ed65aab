//! Keeps other web sites out: they can make a browser send requests to any local port.

use super::{Request, Response};
use std::net::IpAddr;

/// Refuses a request that names another host, or that another site caused.
pub(super) fn admit(request: &Request, bound: IpAddr, names: &[String]) -> Result<(), Response> {
    let mut hosts = request.headers("host");
    let (Some(host), None) = (hosts.next(), hosts.next()) else {
        return Err(Response::error(400, "a request needs exactly one Host header"));
    };
    if !is_ours(host, bound, names) {
        return Err(Response::error(403, "the Host header names another server"));
    }
    let foreign_origin = request.headers("origin").any(|origin| !is_own_origin(origin, host, names));
    // A browser sends no Origin when another site embeds a script or an image. A link may still lead here.
    let embedded = request.headers("sec-fetch-site").any(|site| site != "same-origin" && site != "none")
        && !request.headers("sec-fetch-dest").any(|destination| destination == "document");
    if foreign_origin || embedded {
        return Err(Response::error(403, "the request comes from another origin"));
    }
    Ok(())
}

/// A proxy that adds TLS may pass the `Host` on, or put the server's address in its place.
fn is_own_origin(origin: &str, host: &str, names: &[String]) -> bool {
    match origin.split_once("://") {
        Some(("http" | "https", site)) if site.eq_ignore_ascii_case(host) => true,
        Some(("https", site)) => names.iter().any(|name| name.eq_ignore_ascii_case(site)),
        _ => false,
    }
}

/// Any port will do, since a tunnel changes it. A name can be made to resolve here, but an address cannot.
fn is_ours(host: &str, bound: IpAddr, names: &[String]) -> bool {
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    let bare = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name);
    match bare.parse::<IpAddr>() {
        Ok(address) => address.is_loopback() || !bound.is_loopback(),
        Err(_) => {
            names.iter().map(String::as_str).chain(["localhost"]).any(|ours| ours.eq_ignore_ascii_case(name))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::net::Ipv4Addr;

    #[test]
    fn other_addresses_count_only_off_loopback() {
        assert!(!is_ours("192.0.2.1:80", Ipv4Addr::LOCALHOST.into(), &[]));
        assert!(is_ours("192.0.2.1:80", Ipv4Addr::UNSPECIFIED.into(), &[]));
    }

    #[test]
    fn other_names_count_only_when_listed() {
        assert!(!is_ours("robot.test:80", Ipv4Addr::UNSPECIFIED.into(), &[]));
        assert!(is_ours("Robot.test:80", Ipv4Addr::UNSPECIFIED.into(), &["robot.test".to_owned()]));
    }
}
