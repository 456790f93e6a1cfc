import json
import threading
import traceback
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from postdoc_lib.errors import PostDocError
from postdoc_lib.study import paths
from postdoc_lib.study.baselines import local_chat, pretrained, tiny
from postdoc_lib.study.baselines.brio import Brio
from postdoc_lib.study.baselines.endpoint import KEY_VARIABLE, Endpoint
from postdoc_lib.study.baselines.writers import AtOnce, Chunking, chunks
from postdoc_lib.study.corpora import sample
from postdoc_lib.study.predictions import Generative

KEY = "a-made-up-key"


@pytest.fixture
def service(monkeypatch):
    """A local chat endpoint that numbers its answers, and quotes the key back at model "bad"."""
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            requests.append((self.headers["Authorization"], body["messages"][0]["content"]))
            status, reply = {
                "good": (200, {"choices": [{"message": {"content": f"Answer {len(requests)}."}}]}),
                "bad": (401, {"error": {"message": self.headers["Authorization"]}}),
                "mute": (200, {"choices": []}),
            }[body["model"]]
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(reply).encode())

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    monkeypatch.setenv(KEY_VARIABLE, KEY)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    yield f"http://127.0.0.1:{server.server_port}/v1", requests
    server.shutdown()
    server.server_close()


def test_chunks_keep_every_sentence_in_even_parts():
    sentences = [f"Sentence number {at} {{text}}." for at in range(50)]
    parts = chunks(sentences, 90)
    assert " ".join(parts) == " ".join(sentences)
    assert [len(part.split()) for part in parts] == [68, 68, 64]


def test_chunking_summarises_each_part_then_rewrites_once(service):
    url, requests = service
    found = Chunking(Endpoint(url, "good"), 3)([["One {a} two.", "Three four five."]], 50)
    assert [draft.text for draft in found] == ["Answer 3."]
    wanted = ["One {a} two.", "Three four five.", "Answer 1. Answer 2."]
    assert all(text in prompt for text, (_, prompt) in zip(wanted, requests, strict=True))
    assert {header for header, _ in requests} == {f"Bearer {KEY}"}


def test_the_key_is_not_stored(service):
    Generative(Chunking(Endpoint(service[0], "good"))).predict(sample.load("test"))
    stored = [file.read_text() for file in paths.CACHE.rglob("*.json")]
    assert stored
    assert KEY not in "".join(stored)


@pytest.mark.parametrize("model", ["bad", "mute"])
def test_a_failure_is_one_line_without_the_key(service, model):
    with pytest.raises(PostDocError, match=r"^[^\n]*127\.0\.0\.1[^\n]*$") as caught:
        Endpoint(service[0], model)(["Hello"], 5)
    assert KEY not in "".join(traceback.format_exception(caught.value))


def test_a_key_for_another_service_is_not_sent(service, monkeypatch):
    url, requests = service
    monkeypatch.delenv(KEY_VARIABLE)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    Endpoint(url, "good")(["Hello"], 5)
    assert KEY not in requests[0][0]


def test_batched_local_chat_answers_as_the_library_does_one_at_a_time(tmp_path, monkeypatch):
    monkeypatch.setattr(pretrained, "PRECISION", torch.float32)
    name = tiny.llama(tmp_path)
    tokenizer, plain = (
        AutoTokenizer.from_pretrained(name),
        AutoModelForCausalLM.from_pretrained(name),
    )
    prompts = ["a short one", "a prompt that runs over several blocks " * 12]
    expected = []
    for prompt in prompts:
        ids = tokenizer(f"{prompt} [SEP]", return_tensors="pt")["input_ids"]
        answer = plain.generate(ids, max_new_tokens=12, do_sample=False)[0, ids.shape[1] :]
        expected.append(tokenizer.decode(answer, skip_special_tokens=True))
    assert all(expected)
    assert local_chat.LocalChat(name, repetition_penalty=1.0)(prompts, 12) == expected
    assert "[SEP]" not in local_chat._plain("a [SEP] b", tokenizer)


def test_brio_reads_only_its_window_and_its_version_follows_the_model(tmp_path):
    name = tiny.bart(tmp_path)
    model = Brio(name, min_tokens=5)
    opening = ["Many words come first."] * 80
    first, second = AtOnce(model, 8)([[*opening, "One end."], [*opening, "Another."]], 400)
    assert first.text == second.text != ""
    version = model.version
    Path(name, "generation_config.json").write_text("{}")
    assert Brio(name, min_tokens=5).version != version


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(PostDocError, match="could not load"):
        local_chat.LocalChat(str(tmp_path))(["Hello"], 1)
