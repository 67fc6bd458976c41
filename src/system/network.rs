//! This machine's address on the local network.

use std::net::{IpAddr, Ipv4Addr};

/// The address that a friend nearby is likeliest to reach. It sends nothing to find out.
pub(crate) fn local_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let addresses = interfaces.iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) => Some((&*interface.name, interface.is_oper_up(), address)),
        IpAddr::V6(_) => None,
    });
    likeliest(addresses)
}

fn likeliest<'a>(addresses: impl Iterator<Item = (&'a str, bool, Ipv4Addr)>) -> Option<Ipv4Addr> {
    /// How the interfaces of containers, virtual machines and VPNs begin their names.
    const VIRTUAL: [&str; 10] =
        ["docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg", "tailscale"];
    let doubts = |&(name, is_up, address): &(&str, bool, Ipv4Addr)| {
        let is_virtual = VIRTUAL.iter().any(|start| name.to_lowercase().starts_with(start));
        (!is_up, is_virtual, address.is_link_local(), !address.is_private())
    };
    addresses
        .filter(|(.., address)| !address.is_loopback())
        .min_by_key(doubts)
        .map(|(.., address)| address)
}

#[test]
fn a_home_network_comes_before_containers_and_dead_links() {
    let all = [
        ("lo", true, [127, 0, 0, 1]),
        ("docker0", true, [172, 17, 0, 1]),
        ("eth0", false, [10, 0, 0, 2]),
        ("wlan0", true, [192, 168, 1, 7]),
    ];
    let first = |count| {
        likeliest(
            all.into_iter().take(count).map(|(name, is_up, address)| (name, is_up, address.into())),
        )
    };
    assert_eq!(
        [1, 3, 4].map(first),
        [None, Some([172, 17, 0, 1].into()), Some([192, 168, 1, 7].into())]
    );
}
