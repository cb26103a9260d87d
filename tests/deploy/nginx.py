"""A real nginx on loopback, running the shipped configuration."""

from pathlib import Path

from tests.servers import free_port, require_program, serving

SITE = Path(__file__).parents[2] / "deploy" / "nginx.conf"
DOCKERS_DNS = "127.0.0.11"
REPLICAS = "playground:8000 resolve"
TEMP_PATHS = ["client_body", "fastcgi", "proxy", "scgi", "uwsgi"]


def replace_once(text, old, new):
    assert text.count(old) == 1, f"{old!r} should stand once in {SITE.name}"
    return text.replace(old, new)


def nginx_before(upstream_urls, folder, prefix=""):
    """Only the addresses, which need no looking up, and the prefix differ from what the compose file runs."""
    site = SITE.read_text()
    [resolver] = [line for line in site.splitlines() if DOCKERS_DNS in line]
    [replica] = [line for line in site.splitlines() if REPLICAS in line]
    replicas = [replica.replace(REPLICAS, url.removeprefix("http://")) for url in upstream_urls]
    return nginx_with(site.replace(resolver, "").replace(replica, "\n".join(replicas)), folder, prefix)


def nginx_with(site, folder, prefix=""):
    assert DOCKERS_DNS not in site
    port = free_port()
    site = replace_once(site, "listen 80;", f"listen 127.0.0.1:{port};")
    site = replace_once(site, "location / {", f"location {prefix}/ {{")

    temp_paths = " ".join(f"{name}_temp_path {name};" for name in TEMP_PATHS)
    configuration = folder / "nginx.conf"
    # One process, as the user who runs the tests, so that it can write in their folder.
    configuration.write_text(
        f"daemon off; master_process off; pid nginx.pid; events {{}}\n"
        f"http {{ access_log off; {temp_paths}\n{site}}}"
    )
    command = [require_program("nginx"), "-p", folder, "-c", configuration, "-e", "stderr"]
    return serving(command, f"http://127.0.0.1:{port}{prefix}")
