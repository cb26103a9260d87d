"""Join a style sheet and all that it imports into one."""

import re

from svm_playground.app.http.assets.modules import resolve
from svm_playground.app.http.assets.snapshot import Snapshot

IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
RELATIVE_URL = re.compile(r"""url\((["']?)([\w./-]+)\1\)""")


def join_styles(snapshot: Snapshot, name: str) -> str:
    def inlined(sheet: str) -> str:
        def moved(url: re.Match[str]) -> str:
            return f'url("{"../" * name.count("/")}{resolve(url[2], sheet)}")'

        text = RELATIVE_URL.sub(moved, snapshot.files[sheet].decode())
        return IMPORT.sub(lambda imported: inlined(resolve(imported[1], sheet)), text)

    return inlined(name)
