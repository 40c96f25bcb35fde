"""The download on bad lines, behind proxies and over TLS. Every server is on this machine."""

import select
import socket
import ssl
import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

import pytest
import trustme

from wordpilot.engine import WordPilotError
from wordpilot.engine.neural.download import install


def ignore(count):
    pass


def starts(hub):
    """Give where each request for the weights began."""
    requests = zip(hub.paths, hub.headers, strict=True)
    return [int(headers["Range"][6:-1]) for path, headers in requests if "safetensors" in path]


def test_a_line_that_keeps_dropping_still_brings_each_byte_once(tiny_neural, hub):
    hub.spoil = lambda content: content[:50_000]
    counts = []
    install(tiny_neural, counts.append)
    assert starts(hub) == list(range(0, tiny_neural.files["model.safetensors"].size, 50_000))
    assert (sum(counts), tiny_neural.is_installed) == (tiny_neural.download_bytes, True)


@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_cancelled_download_goes_on_next_time(tiny_neural, hub, takes_ranges):
    def cancel(count):
        counts.append(count)
        if sum(counts) > 200_000:
            raise KeyboardInterrupt

    counts = []
    with pytest.raises(KeyboardInterrupt):
        install(tiny_neural, cancel)
    assert not tiny_neural.is_installed
    counts.clear()
    hub.takes_ranges = takes_ranges
    install(tiny_neural, counts.append)
    assert starts(hub)[1] > 150_000
    assert (sum(counts), tiny_neural.is_installed) == (tiny_neural.download_bytes, True)
    assert not list(tiny_neural.folder.glob("*.part"))


def test_a_busy_hub_is_asked_again_ever_more_slowly(tiny_neural, hub):
    hub.first_statuses = [429, 503, 502]
    install(tiny_neural, ignore)
    assert (hub.waits, tiny_neural.is_installed) == ([1, 2, 4], True)


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ({"spoil": lambda content: b""}, "without sending complete message"),
        ({"spoil": lambda content: content[:99], "takes_ranges": False}, "peer closed"),
        ({"status": 404}, r"refused \(404 Not Found\)\.$"),
        ({"status": 503}, r"refused \(503 Service Unavailable\)\. Try later"),
    ],
)
def test_a_lasting_fault_is_named(tiny_neural, hub, faults, message):
    vars(hub).update(faults)
    with pytest.raises(WordPilotError, match=message):
        install(tiny_neural, ignore)
    assert (tiny_neural.is_installed, len(hub.paths) < 10) == (False, True)


def test_wrong_bytes_are_not_kept(tiny_neural, hub):
    hub.spoil = lambda content: content[::-1]
    with pytest.raises(WordPilotError, match="checksum is wrong"):
        install(tiny_neural, ignore)
    assert list(tiny_neural.folder.iterdir()) == []


def test_no_network_is_said_at_once(tiny_neural, hub):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(WordPilotError, match=r"refused.* Check your internet connection"):
        install(tiny_neural, ignore)
    assert hub.waits == []


def test_nothing_but_the_request_is_sent(tiny_neural, hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    connect, reached = socket.socket.connect, set()
    monkeypatch.setattr(socket.socket, "connect", lambda s, to: reached.add(to) or connect(s, to))
    install(tiny_neural, ignore)
    assert reached == {hub.server_address}
    assert {name.lower() for headers in hub.headers for name in headers} == {
        *"accept accept-encoding connection host range user-agent".split(),
        "x-amzn-trace-id",
    }
    assert len({headers["X-Amzn-Trace-Id"] for headers in hub.headers}) == len(hub.paths)
    assert hub.headers[0]["User-Agent"].startswith("python-httpx")


@pytest.fixture
def authority(hub, tmp_path, monkeypatch):
    """Put the hub behind TLS, and give the file of the authority that vouches for it."""
    issuer, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    issuer.issue_cert("127.0.0.1").configure_cert(context)
    hub.shutdown()
    hub.socket = context.wrap_socket(hub.socket, server_side=True)
    threading.Thread(target=hub.serve_forever, args=(0.01,)).start()
    monkeypatch.setenv("HF_ENDPOINT", f"https://127.0.0.1:{hub.server_port}")
    issuer.cert_pem.write_to_path(tmp_path / "authority.pem")
    return tmp_path / "authority.pem"


def test_a_certificate_counts_once_the_computer_trusts_it(tiny_neural, authority, monkeypatch):
    with pytest.raises(WordPilotError, match="does not trust its certificate"):
        install(tiny_neural, ignore)
    monkeypatch.setenv("SSL_CERT_FILE", f"{authority}.missing")
    with pytest.raises(WordPilotError, match="Cannot read the certificates"):
        install(tiny_neural, ignore)
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    install(tiny_neural, ignore)
    assert tiny_neural.is_installed


@pytest.fixture
def proxy(hub, authority, monkeypatch):
    """Speaks SOCKS 5 and HTTP's CONNECT, and leads only to the hub."""

    class Handler(StreamRequestHandler):
        rbufsize = 0

        def handle(self):
            if self.rfile.read(1) == b"\x05":
                self.rfile.read(self.rfile.read(1)[0])
                self.wfile.write(b"\x05\x00")
                self.rfile.read(10)
                self.wfile.write(b"\x05\x00\x00\x01" + bytes(6))
            else:
                while self.rfile.readline().strip():
                    pass
                self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
            server.tunnels += 1
            with socket.create_connection(hub.server_address) as onward:
                other = {self.connection: onward, onward: self.connection}
                while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                    other[ready].sendall(data)

    monkeypatch.delenv("NO_PROXY")
    monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    with ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.tunnels, server.address = 0, "{}:{}".format(*server.server_address)
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize(("variable", "kind"), [("https_proxy", "http"), ("ALL_PROXY", "socks5")])
def test_a_proxy_is_used(tiny_neural, proxy, monkeypatch, variable, kind):
    monkeypatch.setenv(variable, f"{kind}://{proxy.address}")
    install(tiny_neural, ignore)
    assert (proxy.tunnels, tiny_neural.is_installed) == (3, True)


@pytest.mark.parametrize("kind", ["http", "socks5", "socks4"])
def test_a_bad_proxy_is_named_without_its_password(tiny_neural, proxy, monkeypatch, kind):
    proxy.shutdown()
    proxy.server_close()
    monkeypatch.setenv("ALL_PROXY", f"{kind}://ingrid:ferry@{proxy.address}")
    with pytest.raises(WordPilotError, match=f"proxy .*{proxy.address}") as failure:
        install(tiny_neural, ignore)
    assert "ferry" not in str(failure.value)
