import asyncio
import socket
from types import SimpleNamespace

import httpx
import msgspec
import psutil
import pytest

from svm_playground.app.addresses import class_addresses
from svm_playground.app.http import offer
from svm_playground.app.main import create_app

# Name, address, and whether it is up. These are only listed, never contacted.
LAPTOP = [
    ("lo", "127.0.0.1", True),
    ("en5", "169.254.7.7", True),
    ("docker0", "172.17.0.1", True),
    ("vEthernet (WSL)", "172.29.0.1", True),
    ("eth0", "198.51.100.4", False),
    ("wlan0", "192.0.2.20", True),
]


@pytest.fixture(autouse=True)
def _laptop(monkeypatch):
    link_local = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    addresses = {
        name: [link_local, SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address, _ in LAPTOP
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(
        psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=up) for name, _, up in LAPTOP}
    )


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        ("0.0.0.0", ["http://192.0.2.20:8000/", "http://169.254.7.7:8000/"]),
        ("::", ["http://192.0.2.20:8000/", "http://169.254.7.7:8000/"]),
        ("192.0.2.20", ["http://192.0.2.20:8000/"]),
        ("2001:db8::5", ["http://[2001:db8::5]:8000/"]),
        ("127.0.0.1", []),
        ("::1", []),
        ("localhost", []),
    ],
)
def test_only_addresses_that_others_can_reach_are_offered(host, expected):
    assert class_addresses(host, 8000) == expected


@pytest.mark.parametrize(
    ("name", "hardware", "offered"),
    [
        ("VMware Network Adapter VMnet8", "00-50-56-C0-00-08", False),
        ("VirtualBox Host-Only Network", "0A-00-27-00-00-0C", False),
        ("Ethernet 2", "0A-00-27-00-00-0C", False),
        ("以太网 3", "00-50-56-C0-00-01", False),
        ("bridge100", "02:00:00:00:00:64", False),
        ("vEthernet (Default Switch)", "00-15-5D-00-00-01", False),
        ("vEthernet (WSL (Hyper-V firewall))", "00-15-5D-00-00-02", False),
        ("veth3f2a1c", "02:00:00:00:00:01", False),
        ("vEthernet (External)", "02-00-00-00-00-02", True),
        ("vEthernet (外部)", "02-00-00-00-00-02", True),
        ("Ethernet 2", "02-00-00-00-00-03", True),
        ("bridge0", "02:00:00:00:00:04", True),
        ("ens192", "00:50:56:9a:00:05", True),  # A server that is itself a VMware guest.
    ],
)
def test_adapters_of_virtual_machines_are_left_out(monkeypatch, name, hardware, offered):
    entries = [
        SimpleNamespace(family=psutil.AF_LINK, address=hardware),
        SimpleNamespace(family=socket.AF_INET, address="192.0.2.7"),
    ]
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: {name: entries})
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=True)})
    assert class_addresses("0.0.0.0", 8000) == (["http://192.0.2.7:8000/"] if offered else [])


@pytest.mark.parametrize(
    ("visitor", "host", "offer_interfaces", "listed"),
    [
        ("127.0.0.1", "localhost", True, True),
        ("127.0.0.1", "localhost", False, False),
        ("192.0.2.99", "localhost", True, False),
        ("127.0.0.1", "behind-a-proxy.test", True, False),
    ],
)
def test_interfaces_are_shown_only_at_the_machine(monkeypatch, visitor, host, offer_interfaces, listed):
    settings = msgspec.structs.replace(offer.settings, host="0.0.0.0", offer_interfaces=offer_interfaces)
    monkeypatch.setattr(offer, "settings", settings)

    async def visit():
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(create_app(), client=(visitor, 1))
        ) as client:
            return (await client.get(f"http://{host}/")).raise_for_status().text

    assert ("192.0.2.20" in asyncio.run(visit())) == listed
