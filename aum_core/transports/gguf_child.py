"""The local writer's process.

It loads the model named by its argument and answers `{"ready": true}`. Then, for each body that
it reads (a line with the length, then the bytes), it writes lines of `{"text": ...}` and one of
`{"finish": "stop" | "length" | "overflow"}`. After `{"error": ...}` it ends.
"""

import codecs
import json
import os
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from aum_core.domain.limits import LOCAL_CONTEXT_TOKENS

_LEAST_REPLY_TOKENS = 64


class _Writer:
    def __init__(self, path: str) -> None:
        import llama_cpp
        from llama_cpp.llama_chat_format import Jinja2ChatFormatter

        cores = os.cpu_count() or 1
        self._model = model = llama_cpp.Llama(
            path,
            n_ctx=LOCAL_CONTEXT_TOKENS,
            n_gpu_layers=-1,
            # The default of half the cores assumes that the other half are hyperthreads.
            n_threads=cores if cores <= 4 else cores // 2,
            verbose=False,
        )
        trained = model.metadata.get(f"{model.metadata['general.architecture']}.context_length")
        self._context = min(LOCAL_CONTEXT_TOKENS, int(trained or LOCAL_CONTEXT_TOKENS))
        vocabulary = llama_cpp.llama_model_get_vocab(model.model)
        self._ends_reply = partial(llama_cpp.llama_vocab_is_eog, vocabulary)
        self.template = model.metadata.get("tokenizer.chat_template", "")
        self._formatter = Jinja2ChatFormatter(
            self.template, self._spelling(model.token_eos()), self._spelling(model.token_bos())
        )

    def answer(self, body: dict[str, Any]) -> Iterator[dict[str, str]]:
        prompt = self._prompt(body["messages"])
        room = min(body["max_tokens"], self._context - len(prompt))
        if room < min(_LEAST_REPLY_TOKENS, body["max_tokens"]):
            yield {"finish": "overflow"}
            return
        # A character can span several tokens.
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._model.set_seed(int.from_bytes(os.urandom(3)))
        tokens = self._model.generate(prompt, temp=body["temperature"], repeat_penalty=1.05)
        for _, token in zip(range(room), tokens, strict=False):
            if self._ends_reply(token):
                yield {"finish": "stop"}
                return
            # Some models mark their reasoning with control tokens, so these are spelt out.
            yield {"text": decoder.decode(self._model.detokenize([token], special=True))}
        yield {"finish": "length"}

    def _spelling(self, token: int) -> str:
        return self._model.detokenize([token], special=True).decode() if token >= 0 else ""

    def _prompt(self, messages: Any) -> list[int]:
        """Only the template may use control tokens; in a message they are spelt out as text."""
        try:
            rest = self._formatter(messages=messages, enable_thinking=False).prompt
        except ValueError:
            # Some templates, such as Gemma 2's, refuse a system turn.
            system, first, *later = messages
            messages = [first | {"content": f"{system['content']}\n\n{first['content']}"}, *later]
            rest = self._formatter(messages=messages, enable_thinking=False).prompt
        tokens: list[int] = []
        for content in (message["content"] for message in messages):
            if content in rest and self._tokens(content, True) != self._tokens(content, False):
                before, _, rest = rest.partition(content)
                tokens += self._tokens(before, True) + self._tokens(content, False)
        tokens += self._tokens(rest, True)
        opening: list[int] = self._model.tokenize(b"", add_bos=True)[:1]
        return tokens if tokens[: len(opening)] == opening else opening + tokens

    def _tokens(self, text: str, control: bool) -> list[int]:
        tokens: list[int] = self._model.tokenize(text.encode(), add_bos=False, special=control)
        return tokens


def _messages(path: str) -> Iterator[dict[str, Any]]:
    try:
        writer = _Writer(path)
    except Exception as error:  # the library raises several kinds, none of them its own
        yield {"error": f"The local writer could not load its model: {error}"}
        return
    if not writer.template:
        yield {"error": "This GGUF file has no chat template. Choose a chat or instruct model."}
        return
    yield {"ready": True}
    while length := sys.stdin.buffer.readline():
        try:
            yield from writer.answer(json.loads(sys.stdin.buffer.read(int(length))))
        except Exception as error:
            yield {"error": f"The local writer failed: {error}"}
            return


def main(path: str) -> None:
    # Native code may print, so the protocol gets a descriptor of its own.
    with os.fdopen(os.dup(1), "wb", buffering=0) as parent:
        os.dup2(2, 1)
        for message in _messages(path):
            parent.write(json.dumps(message).encode() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1])
