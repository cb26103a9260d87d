"""The addresses at which other devices can reach this server."""

import socket
from ipaddress import IPv4Address, ip_address

import psutil

# Bridges to containers and virtual machines, which no other device can reach.
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "podman", "cni")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def interface_addresses() -> list[IPv4Address]:
    """Read from the system's own table, so it works with no internet and sends nothing."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in up and not name.lower().startswith(VIRTUAL_INTERFACES)
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    # A self-assigned 169.254 address is right only where there is no router, so it comes last.
    return sorted((ip for ip in found if not ip.is_loopback), key=lambda ip: ip.is_link_local)


def class_addresses(host: str, port: int) -> list[str]:
    """URLs that students could use for a server bound to host, likeliest first; never loopback."""
    if is_loopback(host):
        return []
    if host in {"0.0.0.0", "::", ""}:
        return [f"http://{ip}:{port}/" for ip in interface_addresses()]
    return [f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"]
