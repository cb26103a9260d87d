"""The addresses at which other devices can reach this server."""

import re
import socket
from ipaddress import IPv4Address, ip_address

import psutil

# Adapters that lead to containers and virtual machines, which no other device can reach.
VIRTUAL_NAME = re.compile(
    r"""docker|br-|virbr|vmnet|vboxnet|podman|cni|lx[cd]br|vnic
    | veth(?!ernet)
    | bridge1\d\d  # macOS numbers its virtual machines' bridges from 100.
    | vmware | virtualbox
    # Hyper-V moves the real address to an external switch, which has whatever name its owner gave it.
    | vethernet\ \((wsl|default\ switch|nat\)|docker|internal)""",
    re.IGNORECASE | re.VERBOSE,
)
# Windows may call VirtualBox's and VMware's adapters just "Ethernet 2", but their hardware addresses tell.
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0")


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _is_virtual(name: str, addresses: list[str]) -> bool:
    by_hardware = any(each.lower().replace("-", ":").startswith(VIRTUAL_HARDWARE) for each in addresses)
    return by_hardware or bool(VIRTUAL_NAME.match(name))


def interface_addresses() -> list[IPv4Address]:
    """Read from the system's own table, so it works with no internet and sends nothing."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        if name in up and not _is_virtual(name, [entry.address for entry in entries])
        for entry in entries
        if entry.family == socket.AF_INET
    ]
    # A self-assigned 169.254 address is right only where there is no router, so it comes last.
    return sorted((ip for ip in found if not ip.is_loopback), key=lambda ip: ip.is_link_local)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def class_addresses(host: str, port: int) -> list[str]:
    """URLs that students could use for a server bound to host, likeliest first; never loopback."""
    if is_loopback(host):
        return []
    if host in {"0.0.0.0", "::", ""}:
        return [url_of(str(ip), port) for ip in interface_addresses()]
    return [url_of(host, port)]
