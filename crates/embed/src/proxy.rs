//! Which proxy a request goes through. The variables rank as they do for curl.

use ureq::Proxy;
use ureq::http::Uri;

/// The proxy that the variables name for `url`. One that can't be used is an error, since the request must not go
/// around it. Errors never quote a variable, which may hold a password.
pub(crate) fn choose(url: &Uri, variable: impl Fn(&str) -> Option<String>) -> Result<Option<Proxy>, String> {
    let either_case = |name: &str| variable(&name.to_ascii_lowercase()).or_else(|| variable(name));
    // HTTP_PROXY comes last for HTTPS, as a network that names only that one seldom has another way out.
    let names = match url.scheme_str() {
        Some("https") => &["HTTPS_PROXY", "ALL_PROXY", "HTTP_PROXY"][..],
        _ => &["HTTP_PROXY", "ALL_PROXY"],
    };
    let Some((name, address)) = names.iter().find_map(|name| Some((name, either_case(name)?))) else { return Ok(None) };
    let malformed = |_| format!("{name} is not the address of a proxy");
    let named = Proxy::new(address.trim()).map_err(malformed)?;

    // Only the builder takes exceptions.
    let mut builder = Proxy::builder(named.protocol()).host(named.host()).port(named.port());
    if let Some(username) = named.username() {
        builder = builder.username(username).password(named.password().unwrap_or_default());
    }
    for host in either_case("NO_PROXY").unwrap_or_default().split([',', ' ']).filter(|host| !host.is_empty()) {
        builder = builder.no_proxy(host).no_proxy(&format!(".{host}"));
    }
    let proxy = builder.build().map_err(malformed)?;
    match proxy.uri().scheme_str() {
        Some(scheme) if !scheme.to_ascii_lowercase().starts_with("socks") => Ok(Some(proxy)),
        _ if proxy.is_no_proxy(url) => Ok(None),
        _ => Err(format!("{name} names a SOCKS proxy, which is not supported; name an HTTP proxy in {}", names[0])),
    }
}

/// These only read settings, and send nothing.
#[cfg(test)]
mod tests {
    use super::choose;

    fn route(url: &str, variables: &str) -> String {
        let variable = |name: &str| {
            variables.split(' ').find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.to_owned()))
        };
        let url = url.parse().unwrap();
        match choose(&url, variable) {
            Ok(Some(proxy)) if !proxy.is_no_proxy(&url) => {
                format!("{}:{} {}", proxy.host(), proxy.port(), proxy.password().unwrap_or("-"))
            }
            Ok(_) => "direct".to_owned(),
            Err(problem) => problem,
        }
    }

    #[test]
    fn the_proxy_of_the_scheme_comes_first_and_none_is_gone_around() {
        let (secure, plain) = ("https://hub.example.invalid", "http://hub.example.invalid");
        for (url, variables, expected) in [
            (secure, "", "direct"),
            (secure, "ALL_PROXY=socks5://all:1 HTTPS_PROXY=http://me:p%40ss@secure:2", "secure:2 p@ss"),
            (secure, "all_proxy=all:1 HTTP_PROXY=plain:3", "all:1 -"),
            (plain, "HTTPS_PROXY=secure:2 http_proxy=plain:3", "plain:3 -"),
            (plain, "HTTPS_PROXY=secure:2", "direct"),
            (secure, "HTTPS_PROXY=secure:2 NO_PROXY=other,example.invalid", "direct"),
            (secure, "HTTPS_PROXY=secure:2 NO_PROXY=ample.invalid", "secure:2 -"),
            (secure, "ALL_PROXY=socks5h://all:1 no_proxy=*", "direct"),
            (secure, "HTTPS_PROXY=ftp://secure:2", "HTTPS_PROXY is not the address of a proxy"),
            (
                secure,
                "ALL_PROXY=socks5://all:1",
                "ALL_PROXY names a SOCKS proxy, which is not supported; name an HTTP proxy in HTTPS_PROXY",
            ),
        ] {
            assert_eq!(route(url, variables), expected, "{url} {variables}");
        }
    }
}
