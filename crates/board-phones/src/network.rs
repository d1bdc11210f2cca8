//! The addresses at which phones may find this computer.

use std::net::IpAddr;

/// Routers in homes and clubs mostly give out the first kind. Containers and virtual machines often use the last.
fn rank(address: &IpAddr) -> u8 {
    match address {
        IpAddr::V4(address) => match address.octets() {
            [192, 168, ..] => 0,
            [10, ..] => 1,
            [169, 254, ..] => 3,
            _ => 2,
        },
        IpAddr::V6(_) => 4,
    }
}

/// The addresses at which a phone may reach a server that listens on one, the likeliest first.
pub fn addresses(listened: IpAddr) -> Vec<IpAddr> {
    if !listened.is_unspecified() {
        return vec![listened];
    }
    let all = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|found| found.ip());
    let mut usable: Vec<_> =
        all.filter(|found| !found.is_loopback() && found.is_ipv4() == listened.is_ipv4()).collect();
    usable.sort_by_key(rank);
    usable
}
