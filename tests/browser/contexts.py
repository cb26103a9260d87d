"""Lends browser contexts to tests, emptied between them.

A new context starts a process that must compile the page's scripts again, which doubles the cost of a visit.
"""

from contextlib import contextmanager

MOST_IDLE = 6
RAISE_ON_CSP_VIOLATION = """
addEventListener("securitypolicyviolation", (event) => {
  throw new Error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI} in ${event.sourceFile}`);
});
"""


class Contexts:
    def __init__(self, browser, blank_address):
        """The blank address is on the tests' server, and runs no script."""
        self.browser = browser
        self.blank_address = blank_address
        self.idle = []

    def new(self, options):
        context = self.browser.new_context(**options)
        context.add_init_script(RAISE_ON_CSP_VIOLATION)
        return context

    @contextmanager
    def lend(self, options):
        context = self._take_idle(options) or self.new(options)
        yield context
        self._empty(context)
        self.idle.append((options, context))
        if len(self.idle) > MOST_IDLE:
            self.idle.pop(0)[1].close()

    def _take_idle(self, wanted):
        for place, (options, _) in reversed(list(enumerate(self.idle))):
            if options == wanted:
                return self.idle.pop(place)[1]
        return None

    def _empty(self, context):
        """Leaves one blank tab, as Chromium ends a site's process with its last tab."""
        used = [page for page in context.pages if page.url != self.blank_address]
        if len(used) == len(context.pages):
            context.new_page().goto(self.blank_address)
        for page in used:
            page.close()
        context.set_storage_state({"cookies": [], "origins": []})
