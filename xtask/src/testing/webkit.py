"""WebKitGTK behind the few methods of Chromium's DevTools protocol that the tests use.

Each line of standard input is a request, and each line of standard output its reply. WebKit's own driver
will not do, since its sessions keep nothing on disk and can store no Blob. The argument is the profile's folder.
"""

import base64
import json
import mimetypes
import sys
import threading
from pathlib import Path
from typing import Any

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import GLib, Gtk, WebKit2

Json = dict[str, Any]

CLICK = """{
  const found = document.elementFromPoint(%(x)f, %(y)f);
  found.closest('input, button')?.focus();
  found.dispatchEvent(new MouseEvent('click', {bubbles: true, cancelable: true, detail: %(clickCount)d}));
}"""

CHOOSE = """{
  const input = %s, chosen = new DataTransfer();
  for (const [name, type, text] of %s) {
    chosen.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name, {type}));
  }
  input.files = chosen.files;
  input.dispatchEvent(new Event('change'));
}"""


def reply(request: Json, result: Json) -> None:
    print(json.dumps({"id": request["id"], "result": result}), flush=True)


def described(path: Path) -> list[str]:
    kind = mimetypes.guess_type(path)[0] or ""
    return [path.name, kind, base64.b64encode(path.read_bytes()).decode()]


def script_of(method: str, params: Json) -> str | None:
    """What the page must run to do as a method says, if that is how it is done."""
    if method == "Runtime.evaluate":
        return str(params["expression"])
    if method == "Input.dispatchMouseEvent" and params["type"] == "mouseReleased":
        return CLICK % params
    if method == "Input.insertText":
        return f"document.execCommand('insertText', false, {json.dumps(params['text'])})"
    if method == "Input.dispatchKeyEvent" and params.get("text") == "\r":
        return "document.activeElement.form.requestSubmit()"
    if method == "DOM.setFileInputFiles":
        files = [described(Path(name)) for name in params["files"]]
        return CHOOSE % (params["objectId"], json.dumps(files))
    return None


class Browser:
    def __init__(self, profile: str) -> None:
        data = WebKit2.WebsiteDataManager(base_data_directory=profile, base_cache_directory=profile)
        # The desk signs its own certificate.
        data.set_tls_errors_policy(WebKit2.TLSErrorsPolicy.IGNORE)
        self.view = WebKit2.WebView(
            web_context=WebKit2.WebContext.new_with_website_data_manager(data)
        )
        self.view.get_settings().set_enable_media_stream(True)
        self.view.get_settings().set_enable_mock_capture_devices(True)
        self.view.connect("permission-request", lambda _, request: request.allow() or True)
        self.window = Gtk.Window()
        self.window.add(self.view)
        self.window.show_all()

    def evaluate(self, request: Json, script: str) -> None:
        def done(view: Any, outcome: Any) -> None:
            try:
                value = json.loads(view.evaluate_javascript_finish(outcome).to_json(0) or "null")
            except GLib.Error:
                value = None
            # An element is known by the expression that finds it.
            reply(request, {"result": {"value": value, "objectId": script[:200]}})

        self.view.evaluate_javascript(script, -1, None, None, None, done)

    def handle(self, request: Json) -> None:
        method, params = request["method"], request.get("params", {})
        if script := script_of(method, params):
            return self.evaluate(request, script)
        if method == "Page.navigate":
            self.view.load_uri(params["url"])
        elif method == "Page.reload":
            self.view.reload()
        elif method == "Emulation.setDeviceMetricsOverride":
            self.window.resize(params["width"], params["height"])
        elif method == "Browser.close":
            Gtk.main_quit()
        reply(request, {})


def listen(browser: Browser) -> None:
    for line in sys.stdin:
        GLib.idle_add(browser.handle, json.loads(line))
    GLib.idle_add(Gtk.main_quit)


threading.Thread(target=listen, args=[Browser(sys.argv[1])], daemon=True).start()
Gtk.main()
