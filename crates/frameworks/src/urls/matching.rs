//! Which route serves a request.

use super::{UNKNOWN, split_method};

/// The endings by which a request may ask for a format.
const FORMATS: [&str; 7] = ["json", "xml", "html", "csv", "js", "atom", "pdf"];

/// A route, as far as matching goes.
#[derive(Debug, Clone, Copy)]
pub struct Served<'a> {
    /// Its method, unless any will do, and its pattern.
    pub label: &'a str,
    /// Whether nothing unknown stands before the pattern or in it.
    pub is_whole: bool,
    /// Whether its last parameter may take several segments.
    pub takes_rest: bool,
}

/// How well a route fits a request. The greater is the better.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fit {
    /// Neither had to be given a prefix that it does not show.
    pub is_aligned: bool,
    literals: usize,
    is_closed: bool,
    names_method: bool,
}

impl Fit {
    /// With `holds`, it no longer counts whether the route names its method.
    pub fn for_any_method(self, holds: bool) -> Self {
        Self { names_method: self.names_method || holds, ..self }
    }
}

/// A request, or a pattern that someone asks for. A segment with a `{` in it is not fully known.
#[derive(Debug)]
pub struct Url<'a> {
    method: Option<&'a str>,
    segments: Vec<&'a str>,
    /// Whether it continues a base that is not known.
    pub has_base: bool,
}

impl<'a> Url<'a> {
    /// `None` if it leads to another site, or has no path.
    pub fn parse(method: Option<&'a str>, text: &'a str) -> Option<Self> {
        let mut path = text;
        if let Some((_, rest)) = text.split_once("//").filter(|(scheme, _)| scheme.is_empty() || scheme.ends_with(':'))
        {
            let host = rest.split(['/', ':']).next()?;
            if host.contains('.') && !host.contains('{') && !matches!(host, "127.0.0.1" | "0.0.0.0") {
                return None;
            }
            path = rest.find('/').map_or("/", |at| &rest[at..]);
        }
        let has_base = !path.starts_with('/');
        while let Some(rest) = path.strip_prefix(UNKNOWN).or(path.strip_prefix("./")).or(path.strip_prefix('~')) {
            path = rest;
        }
        let query = path.match_indices(['?', '#']).find(|&(at, _)| !path[..at].ends_with('{'));
        let path = &path[..query.map_or(path.len(), |(at, _)| at)];
        let segments: Vec<_> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        (!has_base || !segments.is_empty()).then_some(Self { method, segments, has_base })
    }

    /// Its segments, of which a route's last known one must be one, or else start one.
    pub fn words(&self) -> impl Iterator<Item = String> {
        let known = self.segments.iter().map(|segment| segment.split(['{', '.']).next().unwrap_or_default());
        known.chain([""]).map(str::to_lowercase)
    }

    /// How well a route fits, if at all.
    pub fn fit(&self, route: Served) -> Option<Fit> {
        let (method, pattern) = split_method(route.label);
        if method.zip(self.method).is_some_and(|(served, sent)| served != sent && (served, sent) != ("GET", "HEAD")) {
            return None;
        }
        let mut wanted: Vec<_> = pattern.split('/').filter(|segment| !segment.is_empty()).collect();
        // What stands before something computed can't be lined up with the request.
        let computed = wanted.iter().rposition(|&segment| segment == UNKNOWN).filter(|&at| at + 1 < wanted.len());
        wanted.drain(..computed.map_or(0, |at| at + 1));
        let mut given = self.segments.clone();
        let rest = wanted.iter().rposition(|segment| segment.contains('{')).filter(|_| route.takes_rest);
        if let Some(at) = rest.filter(|_| given.len() > wanted.len()) {
            given.drain(at + 1..at + 1 + given.len() - wanted.len());
        }
        let mut literals = 0;
        for (position, (wanted, given)) in wanted.iter().rev().zip(given.iter().rev()).enumerate() {
            let bare = given
                .strip_suffix(UNKNOWN)
                .or(given.rsplit_once('.').filter(|it| FORMATS.contains(&it.1)).map(|it| it.0));
            if !(fits(wanted, given) || (position == 0 && bare.is_some_and(|bare| fits(wanted, bare)))) {
                return None;
            }
            literals += usize::from(!wanted.starts_with('{'));
        }
        let is_aligned = wanted.len() == given.len();
        let is_possible = match wanted.len().checked_sub(given.len()) {
            Some(0) => literals > 0 || (route.is_whole && !route.takes_rest && !self.has_base),
            // A client may have the start of the path in its base URL.
            Some(lacking) => {
                literals > 0
                    && !given[0].contains('{')
                    && !wanted[lacking].contains('{')
                    && !wanted[..lacking].concat().contains('{')
            }
            None => literals > 0 && !route.is_whole,
        };
        is_possible.then_some(Fit {
            is_aligned,
            literals,
            is_closed: !route.takes_rest,
            names_method: method.is_some(),
        })
    }
}

impl Served<'_> {
    /// One of the [words](Url::words) of any request that it fits.
    pub fn word(self) -> String {
        let mut segments = split_method(self.label).1.rsplit('/').take_while(|&segment| segment != UNKNOWN);
        let known = segments.find(|segment| !segment.is_empty() && !segment.contains('{'));
        known.and_then(|segment| segment.split('.').next()).unwrap_or_default().to_lowercase()
    }
}

/// A parameter takes anything. A known segment takes only itself.
fn fits(wanted: &str, given: &str) -> bool {
    let (Some((start, _)), Some((_, end))) = (wanted.split_once('{'), wanted.rsplit_once('}')) else {
        return wanted.eq_ignore_ascii_case(given);
    };
    let between = wanted.split('}').filter_map(|part| part.split_once('{')).skip(1).map(|(text, _)| text);
    !given.is_empty()
        && given.starts_with(start)
        && given.ends_with(end)
        && between.into_iter().all(|text| given.contains(text))
}
