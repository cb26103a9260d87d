"""nginx follows a replica whose address changes, as after a reboot. A stand-in plays Docker's DNS."""

import re
import socket
import socketserver
import struct
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from http.server import BaseHTTPRequestHandler

import pytest

from tests.app.processes import until
from tests.deploy.nginx import DOCKERS_DNS, SITE, nginx_with, replace_once
from tests.servers import client_for, free_port, require_program

OLD, NEW = "127.0.0.2", "127.0.0.3"


class Replica(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200, self.server.server_address[0])
        self.end_headers()

    def log_message(self, *_):
        pass


class Dns(socketserver.BaseRequestHandler):
    def handle(self):
        query, sender = self.request
        header = query[:2] + struct.pack(">5H", 0x8180, 1, 1, 0, 0)
        answer = struct.pack(">3HIH", 0xC00C, 1, 1, 600, 4) + socket.inet_aton(self.server.replica)
        sender.sendto(header + query[12:] + answer, self.client_address)


@contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.mark.skipif(sys.platform != "linux", reason="needs several loopback addresses")
def test_nginx_looks_the_replicas_up_again(tmp_path):
    printed = subprocess.check_output([require_program("nginx"), "-v"], stderr=subprocess.STDOUT, text=True)
    if [int(part) for part in re.findall(r"\d+", printed)[:3]] < [1, 27, 3]:
        pytest.skip("this nginx is older than 1.27.3")
    port = free_port()
    with ExitStack() as stack:
        for address in (OLD, NEW):
            stack.enter_context(running(socketserver.TCPServer((address, port), Replica)))
        dns = stack.enter_context(running(socketserver.UDPServer(("127.0.0.1", 0), Dns)))
        dns.replica = OLD
        site = replace_once(SITE.read_text(), DOCKERS_DNS, f"127.0.0.1:{dns.server_address[1]}")
        proxy = stack.enter_context(nginx_with(replace_once(site, ":8000", f":{port}"), tmp_path))
        client = stack.enter_context(client_for(proxy.url))
        assert client.get("/").reason_phrase == OLD
        dns.replica = NEW
        until(lambda: client.get("/").reason_phrase == NEW)
