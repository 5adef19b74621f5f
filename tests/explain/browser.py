"""Headless Chromium, driven through the DevTools protocol on a pipe. $CHROMIUM names another."""

import base64
import json
import os
import select
import subprocess
import tempfile

FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update", "--hide-scrollbars",
         "--remote-debugging-pipe"]
DESKTOP, PHONE = (1366, 900), (390, 800)
PATIENCE = 120


class Browser:
    def __init__(self):
        self.profile = tempfile.TemporaryDirectory(prefix="chromium-", ignore_cleanup_errors=True)
        command = [os.environ.get("CHROMIUM", "chromium"), *FLAGS,
                   f"--user-data-dir={self.profile.name}",
                   *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", *command], bufsize=0,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.unread, self.sent, self.events, self.session = b"", 0, [], None
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        self.profile.cleanup()

    def receive(self):
        while b"\0" not in self.unread:
            is_ready = select.select([self.process.stdout], [], [], PATIENCE)[0]
            chunk = self.process.stdout.read(1 << 20) if is_ready else b""
            if not chunk:
                raise RuntimeError("Chromium does not answer; is it installed?")
            self.unread += chunk
        text, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def send(self, method, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params}
        if self.session:
            message["sessionId"] = self.session
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        while (answer := self.receive()).get("id") != self.sent:
            pass
        if "error" in answer:
            raise RuntimeError(f"{method}: {answer['error']}")
        return answer["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, step=None, size=DESKTOP, scheme="light"):
        self.send("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=1, mobile=False)
        self.send("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        for url in ("about:blank", path.resolve().as_uri() + (f"#step={step}" if step else "")):
            self.events.clear()
            self.send("Page.navigate", url=url)
            while not self.seen("Page.loadEventFired"):
                self.receive()

    def evaluate(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["exceptionDetails"])
        return answer["result"].get("value")

    def texts(self, selector):
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map(e => e.textContent)")

    def click(self, selector, index=0):
        point = self.evaluate(f"""{{
            const target = document.querySelectorAll({json.dumps(selector)})[{index}];
            target.scrollIntoView({{block: "center", inline: "center"}});
            const box = target.getBoundingClientRect();
            ({{x: box.x + box.width / 2, y: box.y + box.height / 2}}) }}""")
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def press(self, key, shift=False):
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key, modifiers=8 * shift)

    def problems(self):
        """Errors, console messages, and requests for anything but the page itself."""
        self.evaluate("0")
        requests = [each["request"]["url"] for each in self.seen("Network.requestWillBeSent")]
        return (self.seen("Runtime.exceptionThrown") + self.seen("Runtime.consoleAPICalled")
                + self.seen("Log.entryAdded") + [url for url in requests[1:] if url != "data:,"])

    def screenshot(self, path, top=0, height=None):
        width, whole = self.evaluate("[innerWidth, document.documentElement.scrollHeight]")
        clip = {"x": 0, "y": top, "width": width, "height": height or whole - top, "scale": 1}
        picture = self.send("Page.captureScreenshot", clip=clip, captureBeyondViewport=True)
        path.write_bytes(base64.b64decode(picture["data"]))
