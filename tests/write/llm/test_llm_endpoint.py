import json
import logging
import subprocess
import sys
import traceback
from dataclasses import replace

import pytest

from postdoc_lib.errors import PostDocError
from postdoc_lib.write.llm import Endpoint

KEY = "sk-made-up-0123456789"
QUOTES_THE_KEY = json.dumps({"error": {"message": f"Incorrect API key: {KEY}"}})


@pytest.fixture
def chat(server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    return Endpoint.from_environment("tiny")


def failure(chat):
    with pytest.raises(PostDocError) as caught:
        chat.ask("Hello")
    shown = traceback.TracebackException.from_exception(caught.value, capture_locals=True)
    assert KEY not in "".join(shown.format())
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_the_key_goes_to_the_server(chat, server):
    server.says("Hi")
    assert chat.ask("Hello", "Be brief") == "Hi"
    [(authorization, body)] = server.requests
    assert authorization == f"Bearer {KEY}"
    assert [message["content"] for message in body["messages"]] == ["Be brief", "Hello"]


def test_a_local_server_needs_no_key(server):
    server.says("Hi")
    assert Endpoint.from_environment("tiny").ask("Hello") == "Hi"


@pytest.mark.parametrize(
    ("status", "cause"),
    [
        (400, "context"),
        (401, "OPENAI_API_KEY"),
        (404, "no such model"),
        (429, "rate limit"),
        (503, "503"),
    ],
)
def test_a_refusal_is_one_line_without_the_key(chat, server, caplog, status, cause):
    server.sends(status, QUOTES_THE_KEY)
    with caplog.at_level(logging.DEBUG):
        message = failure(chat)
    assert message.startswith("tiny at 127.0.0.1:") and cause in message
    assert KEY not in caplog.text
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("<html>Welcome</html>", "text/html"),
        ('{"choices": [{"mess', "application/json"),
        ('{"choices": []}', "application/json"),
        ('{"choices": [{"message": null}]}', "application/json"),
        ("[1]", "application/json"),
        (QUOTES_THE_KEY, "application/json"),
    ],
)
def test_something_else_than_a_completion_is_malformed(chat, server, body, kind):
    server.sends(200, body, kind)
    assert "malformed" in failure(chat)


@pytest.mark.parametrize(
    ("text", "ending", "cause"),
    [
        ("Half a", "length", "cut off"),
        ("Half", "content_filter", "filter"),
        (None, "stop", "empty"),
    ],
)
def test_an_unfinished_reply_is_refused(chat, server, text, ending, cause):
    server.says(text, ending)
    assert cause in failure(chat)


def test_a_silent_server_times_out(chat, server):
    server.sends(None)
    assert "timed out" in failure(replace(chat, timeout=0.05))


def test_a_server_that_hangs_up_cannot_be_reached(chat, server):
    server.sends(None)
    server.released.set()
    assert "cannot be reached" in failure(chat)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("OPENAI_BASE_URL", ""),
        ("OPENAI_BASE_URL", "localhost:8000"),
        ("OPENAI_BASE_URL", KEY),
        ("OPENAI_API_KEY", f"{KEY}\n{KEY}"),
        ("POSTDOC_LLM_TIMEOUT", "soon"),
        ("POSTDOC_LLM_TIMEOUT", "0"),
    ],
)
def test_a_bad_setting_is_named_before_anything_is_sent(server, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(PostDocError, match=variable) as caught:
        Endpoint.from_environment("tiny")
    assert KEY not in str(caught.value)


def test_no_endpoint_is_made_without_a_key_or_a_url():
    with pytest.raises(PostDocError, match=r"OPENAI_API_KEY.*OPENAI_BASE_URL"):
        Endpoint.from_environment("tiny")


def test_only_the_host_of_a_url_is_shown(server):
    chat = Endpoint("tiny", server.url.replace("//", f"//me:{KEY}@") + f"?key={KEY}", KEY)
    assert KEY not in f"{chat} {chat!r}"


def test_openai_is_imported_only_when_asked():
    code = "import sys, postdoc_lib.write.llm; assert 'openai' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
