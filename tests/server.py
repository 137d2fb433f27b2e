"""A chat endpoint on loopback, whose behaviour each test supplies."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Lock, Thread
from time import sleep
from typing import NamedTuple

DROP = object()
"""In place of a response: close the connection."""
DRIP = object()
"""In place of a response: a space every 50 ms, for 5 s or until the client leaves, then a reply."""


class Request(NamedTuple):
    number: int
    headers: dict
    body: dict

    @property
    def prompt(self):
        return self.body["messages"][-1]["content"]


def completion(content, finish="stop", **message):
    message = {"role": "assistant", "content": content, **message}
    choice = {"index": 0, "message": message, "finish_reason": finish}
    usage = {"prompt_tokens": 10, "completion_tokens": 7, "total_tokens": 17}
    about = {"id": "scripted", "object": "chat.completion", "created": 0, "model": "scripted"}
    return 200, about | {"choices": [choice], "usage": usage}


def with_usage(response, **counts):
    status, body = response
    return status, body | {"usage": counts}


def failure(status, message):
    return status, {"error": {"message": message}}


class Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, respond=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.requests, self.lock, self.respond = [], Lock(), respond
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        with self.server.lock:
            self.server.requests.append(
                request := Request(len(self.server.requests), headers, body)
            )
        response = self.server.respond(request)
        if response is DROP:
            return
        spaces = 100 if response is DRIP else 0
        status, content = completion("At last.") if spaces else response
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        media = "application/json"
        if body.get("stream"):
            choices = [{"delta": choice["message"], **choice} for choice in content["choices"]]
            chunk = content | {"object": "chat.completion.chunk", "choices": choices}
            data = f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode()
            media = "text/event-stream"
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", media)
            self.send_header("Content-Length", str(spaces + len(data)))
            self.send_header("Retry-After-Ms", "1")
            self.end_headers()
            for _ in range(spaces):
                self.wfile.write(b" ")
                sleep(0.05)
            self.wfile.write(data)

    def log_message(self, *_):
        pass
