"""The project as pip installs it, run from outside the checkout."""

import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from tests.deploy.textbook import assert_fits
from tests.servers import client_for, require_program, running_server

ROOT = Path(__file__).parents[2]
SHIPPED = ["app", "solver", "static", "templates"]


def run(*command, **options):
    subprocess.run(command, check=True, **options)


def files_under(root):
    paths = [path for folder in SHIPPED for path in (root / folder).rglob("*")]
    return {path.relative_to(root) for path in paths if path.is_file() and "__pycache__" not in path.parts}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy to build from, since a build leaves files behind that would go into the next one."""
    copy = tmp_path_factory.mktemp("source") / "svm-playground"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules", "build"))
    return copy


def as_wheel(source, folder):
    run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "--no-build-isolation", "-w", folder, source)
    [wheel] = folder.glob("*.whl")
    return wheel


def as_git_url(source, _folder):
    git = [require_program("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    run(*git, "init", "-q")
    run(*git, "add", ".", ":!build")
    run(*git, "commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "Test")
    return f"git+{source.as_uri()}"


def environment_with_our_dependencies(folder):
    """A new virtual environment that sees the libraries already installed, but not the checkout."""
    venv.create(folder)
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    (Path(paths["purelib"]) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return Path(paths["scripts"]), Path(paths["purelib"])


def borrow_compiled_solver(installed):
    """numba's cache goes by the source's content, so the checkout's saves compiling again."""
    for cached in ROOT.glob("solver/**/__pycache__/*.nb[ic]"):
        copy = installed / cached.relative_to(ROOT)
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(cached, copy)


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_an_install_is_whole_under_one_name_and_runs(package, source, tmp_path):
    scripts, libraries = environment_with_our_dependencies(tmp_path / "venv")
    install = ["install", "-q", "--no-deps", "--no-build-isolation", "--no-compile", "--ignore-installed"]
    run(scripts / "python", "-m", "pip", *install, package(source, tmp_path), cwd=tmp_path)

    top_level = {path.name for path in libraries.iterdir() if not path.match("svm_playground-*.dist-info")}
    assert top_level == {"borrowed.pth", "svm_playground"}
    assert files_under(libraries / "svm_playground") == files_under(source)

    borrow_compiled_solver(libraries / "svm_playground")
    with running_server(scripts=scripts, cwd=tmp_path) as server, client_for(server.url) as client:
        assert_fits(client)
        for path in ["/", "/docs", "/lessons", "/join?lang=zh", "/static/vendor/katex.js"]:
            assert client.get(path).status_code == 200, path
