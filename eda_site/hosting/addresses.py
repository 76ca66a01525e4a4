"""This module finds the addresses at which other devices can reach the site."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Adapters of containers, virtual machines and VPNs, which a phone on the Wi-Fi cannot reach.
_VIRTUAL = (
    *("docker", "podman", "cni", "lxc", "lxd", "incus", "br-", "veth"),
    *("bridge", "virbr", "vmnet", "vmenet", "vnic", "vbox"),
    *("tun", "utun", "tap", "ppp", "ipsec", "wg", "tailscale", "zt"),
)
_VIRTUAL_ON_WINDOWS = ("virtual", "vpn", "wireguard", "zerotier")


def reachable_url(request: HttpRequest, path: str) -> str:
    """The absolute address of a path for a link or QR code that another device will open."""
    origin = settings.SITE_URL or ("" if _came_by_lan_address(request) else settings.LAN_URL)
    return f"{origin}{path}" if origin else request.build_absolute_uri(path)


def lan_addresses() -> list[str]:
    """This machine's addresses, the likeliest to be the table's network first."""
    return ranked(
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    )


def admit_lan(addresses: list[str], port: int) -> None:
    """Answer to these addresses and to this machine's name, and put the first into links."""
    name = socket.gethostname().removesuffix(".local")
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, *addresses, name, f"{name}.local"]
    if addresses:
        settings.LAN_URL = f"http://{addresses[0]}:{port}"


def ranked(adapters: Iterable[tuple[str, str]]) -> list[str]:
    found = ((name.lower(), IPv4Address(address)) for name, address in adapters)
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    return [str(ip) for _, ip in sorted(usable, key=lambda pair: _sort_key(*pair))]


def _came_by_lan_address(request: HttpRequest) -> bool:
    """The address that someone browses by is known to work, which beats our guess.

    A name does not count: a laptop can resolve its own where phones cannot.
    """
    try:
        return not IPv4Address(request.get_host().partition(":")[0]).is_loopback
    except ValueError:
        return False


def _sort_key(name: str, ip: IPv4Address) -> tuple[bool, bool, bool]:
    virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_ON_WINDOWS)
    return virtual, not ip.is_private, not str(ip).startswith("192.168.")
