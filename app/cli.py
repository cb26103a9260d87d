"""The `svm-playground` command. It imports nothing heavy: the workers do that."""

import argparse
import errno
import http.client
import os
import socket
import threading
import webbrowser
from contextlib import closing

import uvicorn
from uvicorn.supervisors import Multiprocess

from svm_playground.app.cpus import claim_cpus, cpu_quota
from svm_playground.app.join.addresses import class_addresses, is_loopback
from svm_playground.app.settings import Settings, read_settings, settings

MOST_DEFAULT_WORKERS = 4
SHUTDOWN_SECONDS = 3


def main() -> None:
    options = vars(_parser().parse_args())
    open_browser = not options.pop("no_browser")
    # The workers read their settings from the environment.
    os.environ.update({f"SVM_{name.upper()}": str(value) for name, value in options.items()})
    chosen = read_settings(os.environ)
    with _listen(chosen.host, chosen.port) as listener:
        port = listener.getsockname()[1]
        os.environ["SVM_PORT"] = str(port)
        print("Starting SVM Playground. The first start compiles the solver, in about a minute.", flush=True)
        threading.Thread(target=_announce, args=(chosen, port, open_browser), daemon=True).start()
        _serve(listener, chosen)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="svm-playground", description="Start the SVM Playground.")
    add = parser.add_argument
    add("--host", default=settings.host, help="0.0.0.0 lets other devices in (default: %(default)s)")
    add("--port", type=int, default=settings.port, help="0 takes any free port (default: %(default)s)")
    add("--workers", type=int, default=settings.workers, metavar="N", help="default: to suit the machine")
    add("--public-url", default=settings.public_url, metavar="URL", help="the address that students use")
    add("--no-browser", action="store_true", help="do not open the playground in a browser")
    return parser


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except (OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise SystemExit(f"Port {port} is already in use. Choose another with --port.") from None
        raise SystemExit(f"Cannot listen on {host}, port {port}: {error}") from None


def _serve(listener: socket.socket, chosen: Settings) -> None:
    cpus = claim_cpus(cpu_quota())
    config = uvicorn.Config(
        "svm_playground.app.main:create_app",
        factory=True,
        workers=chosen.workers or (1 if is_loopback(chosen.host) else min(cpus, MOST_DEFAULT_WORKERS)),
        lifespan="on",
        ws="none",
        log_level="warning",
        access_log=False,
        server_header=False,
        proxy_headers=False,
        # Longer than a proxy keeps an idle connection, so that it never reuses one that is closing.
        timeout_keep_alive=75,
        # A new connection goes to a worker that is idle, so renewing them evens out the load.
        limit_connection_max_age=10,
        timeout_graceful_shutdown=SHUTDOWN_SECONDS,
        # Compiling on a slow machine must not be taken for a hang.
        timeout_worker_healthcheck=30,
    )
    # Supervised even when there is one worker, so that it is replaced if it dies.
    supervisor = Multiprocess(config, sockets=[listener])
    supervisor.run()
    if any(worker.exitcode == uvicorn.config.STARTUP_FAILURE for worker in supervisor.processes):
        raise SystemExit("SVM Playground could not start.")


def _announce(chosen: Settings, port: int, open_browser: bool) -> None:
    host = "127.0.0.1" if chosen.host in {"0.0.0.0", "::"} else chosen.host
    # The request waits in the socket's queue until a worker is ready.
    with closing(http.client.HTTPConnection(host, port)) as connection:
        try:
            connection.request("GET", "/health")
            connection.getresponse().read()
        except OSError:
            return
    url = f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
    lines = [f"Ready at {url} (Ctrl+C stops it)"]
    if chosen.public_url:
        lines.append(f"Students join at: {chosen.public_url}")
    elif chosen.offer_interfaces:
        lines += [f"Students join at: {address}" for address in class_addresses(chosen.host, port)]
    if not is_loopback(chosen.host):
        lines.append(f"Projector screen: {url}join")
    print(*lines, sep="\n", flush=True)
    if open_browser:
        webbrowser.open(url)
