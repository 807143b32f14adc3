"""The command shares its cache with huggingface_hub, and downloads over TLS."""

import json
import os
import ssl
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from huggingface_hub import (
    _CACHED_NO_EXIST,
    hf_hub_download,
    scan_cache_dir,
    try_to_load_from_cache,
)
from tokenizers import Tokenizer

MODEL = "distilbert/distilgpt2"
TEXT = "One cache serves both programs."


@pytest.fixture
def tokenize(halfstep, tmp_path):
    (tmp_path / "text.txt").write_text(TEXT)

    def run(inherited, status=0, **variables):
        variables |= {"HF_HOME": tmp_path, "HF_HUB_CACHE": tmp_path / "hub"}
        words = ["tokenize", "--model", MODEL, tmp_path / "text.txt"]
        return halfstep(*words, status=status, env={**inherited, **variables})

    return run


def ids_from(path):
    return Tokenizer.from_file(str(path)).encode(TEXT).ids


def test_huggingface_hub_reads_what_the_command_downloaded(tokenize, tmp_path, snapshot):
    cache = tmp_path / "hub"
    ids = json.loads(tokenize(os.environ).stdout)

    path = Path(hf_hub_download(MODEL, "tokenizer.json", cache_dir=cache, local_files_only=True))
    assert ids == ids_from(path)
    assert path.readlink() == (snapshot(MODEL) / "tokenizer.json").readlink()
    assert try_to_load_from_cache(MODEL, "chat_template.jinja", cache) is _CACHED_NO_EXIST
    scan = scan_cache_dir(cache)
    assert not scan.warnings
    assert [(repo.repo_id, list(repo.refs)) for repo in scan.repos] == [(MODEL, ["main"])]


def test_the_command_reads_and_completes_what_huggingface_hub_downloaded(tokenize, tmp_path):
    path = Path(hf_hub_download(MODEL, "tokenizer.json", cache_dir=tmp_path / "hub"))

    offline = tokenize(os.environ, HF_HUB_OFFLINE="1")
    assert json.loads(offline.stdout) == ids_from(path)
    assert "tokenizer_config.json" in offline.stderr

    assert "downloading tokenizer.json" not in tokenize(os.environ).stderr
    assert path.with_name("tokenizer_config.json").is_file()
    assert "warning" not in tokenize(os.environ, HF_HUB_OFFLINE="1").stderr


@pytest.fixture
def certificate(tmp_path):
    path = tmp_path / "loopback.pem"
    request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=loopback"
    request += " -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        [*request.split(), "-keyout", path.with_suffix(".key"), "-out", path],
        check=True,
        capture_output=True,
    )
    return path


@contextmanager
def serving(folder, certificate=None, redirect=None):
    """Gives the URL of a mirror on loopback, and the list of the tokens that it gets."""
    tokens = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            tokens.append(self.headers["Authorization"])
            file = folder / Path(self.path).name
            body = file.read_bytes() if file.is_file() and not redirect else b""
            self.send_response(302 if redirect else 200 if body else 404)
            self.send_header("Content-Length", str(len(body)))
            if redirect:
                self.send_header("Location", redirect + self.path)
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}", tokens
        finally:
            server.shutdown()


@pytest.mark.parametrize("variable", ["SSL_CERT_FILE", "CURL_CA_BUNDLE"])
def test_a_certificate_must_be_trusted(tokenize, certificate, snapshot, variable):
    with serving(snapshot(MODEL), certificate) as (url, tokens):
        assert "certificate" in tokenize({}, 1, HF_ENDPOINT=url, HF_TOKEN="hf_x").stderr
        assert not tokens
        done = tokenize({variable: certificate}, HF_ENDPOINT=url, HF_TOKEN="hf_x")
    assert json.loads(done.stdout) == ids_from(snapshot(MODEL) / "tokenizer.json")
    assert set(tokens) == {"Bearer hf_x"}


def test_https_never_leads_to_http(tokenize, certificate, snapshot):
    with (
        serving(snapshot(MODEL)) as (plain, requests),
        serving(snapshot(MODEL), certificate, redirect=plain) as (url, _),
    ):
        done = tokenize({}, 1, HF_ENDPOINT=url, SSL_CERT_FILE=certificate)
    assert "from https to http" in done.stderr
    assert not requests
