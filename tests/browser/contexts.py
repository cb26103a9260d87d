"""Lends browser contexts to tests, and empties them in between.

A new context starts a process that must compile the page's scripts again, which doubles the cost of a visit.
"""

from contextlib import contextmanager

MOST_IDLE = 6
LASTING_CHANGES = ["add_init_script", "grant_permissions", "route", "set_extra_http_headers", "set_offline"]
RAISE_ON_CSP_VIOLATION = """
addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`);
});
"""
EMPTY_STORAGE = """async () => {
  localStorage.clear();
  for (const { name } of await indexedDB.databases()) {
    const deleting = indexedDB.deleteDatabase(name);
    await new Promise((onsuccess, onerror) => Object.assign(deleting, { onsuccess, onerror }));
  }
}"""


def _refuse(*_, **__):
    raise RuntimeError("This would outlast the test. Open the page with new_page(own_context=True).")


class Contexts:
    def __init__(self, browser, server):
        self.browser = browser
        self.server = server
        # Pairs of a context's options and its one tab. Chromium would end the process with its last tab.
        self.idle = []

    def new(self, options):
        context = self.browser.new_context(**options)
        context.add_init_script(RAISE_ON_CSP_VIOLATION)
        return context

    @contextmanager
    def lend(self, options):
        blank = self._take_idle(options)
        context = blank.context if blank else self._new_to_lend(options)
        visited = set()

        def note_visit(frame):
            visited.add(frame.url)

        context.on("framenavigated", note_visit)
        yield context
        context.remove_listener("framenavigated", note_visit)
        # The blank tab can empty only its own server's storage.
        if all(address.startswith((f"{self.server}/", "about:")) for address in visited):
            self._keep(options, blank or self._open_blank(context))
        else:
            context.close()

    def _new_to_lend(self, options):
        context = self.new(options)
        for name in LASTING_CHANGES:
            setattr(context, name, _refuse)
        return context

    def _take_idle(self, wanted):
        places = [place for place, (options, _) in enumerate(self.idle) if options == wanted]
        return self.idle.pop(places[-1])[1] if places else None

    def _open_blank(self, context):
        blank = context.new_page()
        blank.goto(f"{self.server}/health")
        return blank

    def _keep(self, options, blank):
        for page in blank.context.pages:
            if page != blank:
                page.close()
        blank.evaluate(EMPTY_STORAGE)
        blank.context.clear_cookies()
        self.idle.append((options, blank))
        if len(self.idle) > MOST_IDLE:
            self.idle.pop(0)[1].context.close()
