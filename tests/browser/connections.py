"""These classes let a test break or stall the link between the page and its Python.

There is one for each host, with the same methods. After `cut_off`, every request fails until
`restore`. After `hold`, every request waits for its answer until `release`.
"""


class ServerConnection:
    """This link is the page's POST requests to the server."""

    def __init__(self, page):
        self._page = page
        self._is_intercepting = False
        self._is_cut_off = False
        self._is_holding = False
        self._held_routes = []

    def _handle(self, route):
        if route.request.method == "POST" and self._is_cut_off:
            route.abort()
        elif route.request.method == "POST" and self._is_holding:
            self._held_routes.append(route)
        else:
            route.continue_()

    def _intercept(self):
        """Route requests through this class. That slows them, so it waits until it is needed."""
        if not self._is_intercepting:
            self._page.route("**/*", self._handle)
            self._is_intercepting = True

    def cut_off(self):
        self._intercept()
        self._is_cut_off = True

    def restore(self):
        self._is_cut_off = False
        self._page.evaluate("dispatchEvent(new Event('online'))")

    def hold(self):
        self._intercept()
        self._is_holding = True

    def release(self):
        self._is_holding = False
        while self._held_routes:
            self._held_routes.pop(0).continue_()


class WorkerConnection:
    """This link is the site's messages to the web worker that runs Python.

    While it is cut off, every worker dies as it starts or is sent a message. The state is kept in
    sessionStorage, so that it outlasts a reload.
    """

    _BREAKABLE_WORKER = """{
        window.heldMessages = [];
        window.Worker = class extends Worker {
            constructor(...parameters) {
                super(...parameters);
                if (sessionStorage.worker === "dead") this.die();
            }
            die() { setTimeout(() => this.dispatchEvent(new Event("error"))); }
            postMessage(...message) {
                const send = () => super.postMessage(...message);
                if (sessionStorage.worker === "dead") this.die();
                else if (sessionStorage.worker === "held") heldMessages.push(send);
                else send();
            }
        };
    }"""

    def __init__(self, page):
        self._page = page
        page.add_init_script(self._BREAKABLE_WORKER)

    def cut_off(self):
        self._page.evaluate("sessionStorage.worker = 'dead'")

    def restore(self):
        self._page.evaluate("sessionStorage.worker = ''; dispatchEvent(new Event('online'))")

    def hold(self):
        self._page.evaluate("sessionStorage.worker = 'held'")

    def release(self):
        self._page.evaluate("sessionStorage.worker = ''")
        self._page.evaluate("heldMessages.splice(0).forEach((send) => send())")
