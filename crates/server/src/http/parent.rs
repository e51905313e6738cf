//! The trace that a request belongs to.

/// The caller's span, from a W3C `traceparent`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Parent {
    pub trace: u128,
    pub span: u64,
    pub is_sampled: bool,
}

impl Parent {
    pub fn parse(text: &str) -> Option<Self> {
        let mut fields = text.split('-');
        let mut next = |digits: usize| {
            let is_hex = |field: &&str| field.len() == digits && field.bytes().all(|byte| byte.is_ascii_hexdigit());
            u128::from_str_radix(fields.next().filter(is_hex)?, 16).ok()
        };
        let (version, trace, span, flags) = (next(2)?, next(32)?, next(16)?.try_into().ok()?, next(2)?);
        (version != 0xff && trace != 0 && span != 0).then_some(Self { trace, span, is_sampled: flags & 1 == 1 })
    }
}
