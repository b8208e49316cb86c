"""The way from the page to its Python, which a test can break or stall."""


class ToServer:
    def __init__(self, page):
        self.page, self.dead, self.holding, self.held, self.routed = page, False, False, [], False

    def _route(self, route):
        if route.request.method == "POST" and self.dead:
            route.abort()
        elif route.request.method == "POST" and self.holding:
            self.held.append(route)
        else:
            route.continue_()

    def _intercept(self):
        if not self.routed:
            self.page.route("**/*", self._route)
        self.routed = True

    def cut_off(self):
        self._intercept()
        self.dead = True

    def restore(self):
        self.dead = False
        self.page.evaluate("dispatchEvent(new Event('online'))")

    def hold(self):
        self._intercept()
        self.holding = True

    def release(self):
        self.holding = False
        for route in self.held:
            route.continue_()


class ToWorker:
    """Cut off, every worker dies as it starts or is asked, and so it is after a reload too."""

    _SCRIPT = """{
        window.held = [];
        window.Worker = class extends Worker {
            constructor(...given) {
                super(...given);
                if (sessionStorage.worker === "dead") this.die();
            }
            die() { setTimeout(() => this.dispatchEvent(new Event("error"))); }
            postMessage(...message) {
                const send = () => super.postMessage(...message);
                if (sessionStorage.worker === "dead") this.die();
                else if (sessionStorage.worker === "held") held.push(send);
                else send();
            }
        };
    }"""

    def __init__(self, page):
        self.page = page
        page.add_init_script(self._SCRIPT)

    def cut_off(self):
        self.page.evaluate("sessionStorage.worker = 'dead'")

    def restore(self):
        self.page.evaluate("sessionStorage.worker = ''; dispatchEvent(new Event('online'))")

    def hold(self):
        self.page.evaluate("sessionStorage.worker = 'held'")

    def release(self):
        self.page.evaluate("sessionStorage.worker = ''; held.splice(0).forEach((send) => send())")
