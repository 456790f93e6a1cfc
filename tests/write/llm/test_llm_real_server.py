"""Against `transformers serve`. Slow, so it runs only when POSTDOC_SLOW_TESTS is set."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

from postdoc_lib.embed.minilm import encode
from postdoc_lib.errors import PostDocError
from postdoc_lib.write.llm import Endpoint, rewrite

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
pytestmark = pytest.mark.skipif(not os.environ.get("POSTDOC_SLOW_TESTS"), reason="slow")


@pytest.fixture(scope="module")
def chat():
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = spare.getsockname()
    command = [Path(sys.executable).with_name("transformers"), "serve", MODEL, "--device", "cpu"]
    command += ["--dtype", "float32", "--host", address[0], "--port", str(address[1])]
    with subprocess.Popen(command) as process:
        try:
            while not listens(address):
                assert process.poll() is None, "the server did not start"
                time.sleep(1)
            yield Endpoint(MODEL, f"http://{address[0]}:{address[1]}/v1", timeout=1200)
        finally:
            process.kill()


def listens(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) == 0


def test_a_real_cut_off_is_recognised(chat):
    assert chat.ask("Count to fifty.", whole=False, max_tokens=3)
    with pytest.raises(PostDocError, match="cut off"):
        chat.ask("Count to fifty.", max_tokens=3)


def test_a_tiny_model_gives_a_whole_poster_or_a_clear_error(chat, draft):
    try:
        new, note = rewrite(draft, draft.poster, encode, chat)
    except PostDocError as error:
        print(error)
        assert "cut off" in str(error) or "no bullets" in str(error)
    else:
        print(note)
        assert len(new.poster.panels) >= 5 and all(bullet.source for bullet in new.bullets)
