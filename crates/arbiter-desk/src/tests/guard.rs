//! Who may see and correct.

use std::path::Path;

use axum::http::{HeaderMap, header};

use crate::page::guard::Guard;

fn admits(guard: &Guard, host: &str, origin: Option<&str>, key: &str) -> bool {
    let mut headers = HeaderMap::new();
    headers.insert(header::HOST, host.parse().unwrap());
    headers.extend(origin.map(|origin| (header::ORIGIN, origin.parse().unwrap())));
    guard.refusal(&headers, key).is_none()
}

#[test]
fn on_loopback_the_host_and_the_origin_must_be_its_own() {
    let guard = Guard::new("127.0.0.1:8064".parse().unwrap(), Path::new("unused"), None).unwrap();
    assert!(admits(&guard, "localhost:8064", Some("http://localhost:8064"), ""));
    assert!(admits(&guard, "[::1]:8064", None, ""));
    assert!(!admits(&guard, "127.0.0.1.example.com:8064", None, ""));
    assert!(!admits(&guard, "localhost:8064", Some("http://localhost:9"), ""));
    assert!(!admits(&guard, "localhost:8064", Some("null"), ""));
}

#[test]
fn elsewhere_it_takes_the_key_that_it_prints() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let open = |index: usize| {
        Guard::new("192.0.2.1:8064".parse().unwrap(), folders[index].path(), None).unwrap()
    };
    let (guard, other) = (open(0), open(1));
    let address = guard.address();
    assert_eq!(open(0).address(), address, "it survives a restart");
    assert!(!guard.is_public);
    let key = address.strip_prefix("http://192.0.2.1:8064/?key=").unwrap();
    assert!(admits(&guard, "192.0.2.1:8064", None, key));
    assert!(!admits(&guard, "192.0.2.1:8064", Some("http://example.com"), key));
    assert!(!admits(&other, "192.0.2.1:8064", None, key));
    for wrong in ["", &key[..31]] {
        assert!(!admits(&guard, "localhost:8064", None, wrong));
    }
}
