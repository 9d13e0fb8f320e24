"""Works the lab's page as a student would. The tests and the benchmark share it."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

CHROMEBOOK = {"width": 1366, "height": 650}
TIMEOUT = 120_000  # milliseconds: Python is slow to start on a busy machine


class _PlainHost(SimpleHTTPRequestHandler):
    """Like many a school's server, it knows nothing of .mjs or .wasm."""

    extensions_map = {".mjs": "text/plain", ".wasm": "text/plain"}  # noqa: RUF012

    def log_message(self, *_):
        pass


@contextmanager
def serving(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def hosted(folder):
    """The address of a folder, below the top of an ordinary web host."""
    handler = partial(_PlainHost, directory=folder.parent)
    with serving(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as address:
        yield f"{address}{folder.name}/"


class Lab:
    def __init__(self, page, address):
        self.page = page
        page.set_default_timeout(TIMEOUT)
        page.goto(address)
        self.wait_until_loaded()

    def wait_until_loaded(self):
        self.page.wait_for_selector("#loading:is([hidden], .failed)", state="attached")
        assert self.page.is_hidden("#loading"), self.page.inner_text("#loading")
        self.page.wait_for_selector(".map canvas", state="attached")

    @property
    def source(self):
        return self.page.evaluate("ace.edit('editor').getValue()")

    def paste(self, source):
        self.page.evaluate("source => ace.edit('editor').setValue(source, -1)", source)

    def add(self, text):
        self.page.evaluate("text => ace.edit('editor').session.insert({row: 999}, text)", text)

    def go_to(self, exercise, step=None):
        self.page.click(f"[data-exercise={exercise}]")
        if self.page.is_visible("#tabs"):
            self.page.click("#tabs button")
        if step is not None:
            self.page.select_option("#steps", index=step)

    def type(self, source):
        """Key by key at the end, undoing the editor's own indent at the start of each line."""
        keyboard = self.page.keyboard
        self.page.click("#editor")
        keyboard.press("ControlOrMeta+End")
        for line in source.splitlines():
            keyboard.type(line)
            keyboard.press("Enter")
            if not self.source.endswith("\n"):
                keyboard.press("Shift+Home")
                keyboard.press("Delete")

    def press(self, button):
        self.page.click(f"#{button}")
        return self.result()

    def result(self):
        self.page.wait_for_selector("#stop:disabled")
        return self.page.text_content("#result")

    def run(self, source):
        self.paste(source)
        return self.press("run")

    def marked_line(self, kind):
        """The number in the margin that is lit as "current" or "failed"."""
        return int(self.page.locator(f"#editor .{kind}-number").inner_text())

    def ticks(self):
        return self.page.locator("#ticks button").all_inner_texts()

    def verdicts(self):
        """All the text that could say that the code has passed."""
        return "".join(map(self.page.inner_text, ("#ticks", "#console", "#checks", "#steps")))

    def checks(self):
        """Whether each check has its tick, in order."""
        rows = self.page.locator("#checks li").all()
        return [row.get_attribute("class") == "passed" for row in rows]
