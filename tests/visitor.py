"""A visitor to a served page without a browser: its HTML, and the messages of its widgets."""

import json
import re
import time
import uuid
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import websocket


def fetch(url, method="GET"):
    """The status and text of an answer, errors included."""
    try:
        response = build_opener(ProxyHandler({})).open(Request(url, method=method), timeout=180)
    except HTTPError as error:
        response = error
    with response:
        return response.status, response.read().decode()


def eventually(condition, seconds=60):
    """Does `condition()` come true?"""
    deadline = time.monotonic() + seconds
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.1)
    return bool(met)


class Visitor:
    def __init__(self, site, notebook):
        self.site = site.rstrip("/")
        status, self.html = fetch(f"{self.site}/voila/render/{notebook}")
        assert status == 200, status
        self.kernel = re.search(r'"kernelId": "(.*?)"', self.html)[1]
        self.session = uuid.uuid4().hex

    @property
    def seated(self):
        return fetch(f"{self.site}/api/kernels/{self.kernel}")[0] == 200

    def connect(self, **options):
        url = f"ws{self.site.removeprefix('http')}/api/kernels/{self.kernel}/channels"
        options |= {"timeout": 180, "http_no_proxy": ["*"], "skip_utf8_validation": True}
        self.socket = websocket.create_connection(f"{url}?session_id={self.session}", **options)
        return self

    def send(self, kind, content, channel="shell", metadata=None):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": self.session, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata or {}, "content": content}
        self.socket.send(json.dumps({**message, "channel": channel}))

    def receive(self, kind):
        """The content of the next message of this kind."""
        while True:
            frame = self.socket.recv()
            if isinstance(frame, str) and (message := json.loads(frame))["header"]["msg_type"] == kind:
                return message["content"]

    def leave(self):
        """Say goodbye, as a closing tab does."""
        fetch(f"{self.site}/voila/api/shutdown/{self.kernel}", "POST")
        if hasattr(self, "socket"):
            self.socket.shutdown()
