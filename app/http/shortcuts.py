"""Two additions to ASGI that app/serving offers in a request's scope. Under other servers both are absent.

The timer on an upload, and a reply sent as two messages, would take a sixth of a small fit's time.
"""

from collections.abc import Callable

# True once the whole request is here, so that `receive` will not wait.
HAS_ARRIVED = "svm_playground.has_arrived"

# A function that sends a whole 200 reply in one write, from its header lines and its body, or declines.
SEND_AT_ONCE = "svm_playground.send_at_once"
SendAtOnce = Callable[[bytes, bytes], bool]
