"""Turn a BERT word tagger's safetensors into an int8 ONNX file, without torch."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import safe_open

# x86 processors without VNNI add pairs of products in 16 bits, which full 8-bit weights overflow.
_WEIGHT_RANGE = 63
_FUSED = "com.microsoft"


class _Graph:
    """Each method adds one step of the network, and returns the name of its result."""

    def __init__(self, read: Callable[[str], NDArray[np.float32]], config: dict[str, Any]) -> None:
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []
        self._read = read
        self._config = config

    def constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"constant_{len(self.constants)}"))
        return self.constants[-1].name

    def step(self, operator: str, *inputs: str, output: str = "", **attributes: Any) -> str:
        output = output or f"step_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def embeddings(self) -> str:
        words, scales = _quantised(self._read("bert.embeddings.word_embeddings.weight"), 127)
        rows = self.step("Gather", self.constant(words), "ids")
        row_scales = self.step("Gather", self.constant(scales[:, None]), "ids")
        rows = self.step("Mul", self.step("Cast", rows, to=TensorProto.FLOAT), row_scales)
        places = self._read("bert.embeddings.position_embeddings.weight")
        places = places + self._read("bert.embeddings.token_type_embeddings.weight")[0]
        placed = self.step("Gather", self.constant(places), "positions")
        return self._normalised_sum(rows, placed, "bert.embeddings.LayerNorm")

    def layer(self, state: str, number: int) -> str:
        name = f"bert.encoder.layer.{number}"
        attended = self.step(
            "MultiHeadAttention",
            *(self._dense(state, f"{name}.attention.self.{p}") for p in ("query", "key", "value")),
            domain=_FUSED,
            num_heads=self._config["num_attention_heads"],
        )
        attended = self._dense(attended, f"{name}.attention.output.dense")
        state = self._normalised_sum(state, attended, f"{name}.attention.output.LayerNorm")
        wide = self.step("Gelu", self._dense(state, f"{name}.intermediate.dense"), domain=_FUSED)
        narrow = self._dense(wide, f"{name}.output.dense")
        return self._normalised_sum(
            state, narrow, f"{name}.output.LayerNorm", f"layer_{number + 1}"
        )

    def labels(self, state: str) -> str:
        scores = self.step("MatMul", state, self.constant(self._read("classifier.weight").T))
        scores = self.step("Add", scores, self.constant(self._read("classifier.bias")))
        return self.step("Softmax", scores, output="labels")

    def _dense(self, state: str, name: str) -> str:
        weights, scales = _quantised(self._read(f"{name}.weight"), _WEIGHT_RANGE)
        bias = self.constant(self._read(f"{name}.bias"))
        inputs = (state, self.constant(weights.T), self.constant(scales), "", bias)
        return self.step("DynamicQuantizeMatMul", *inputs, domain=_FUSED)

    def _normalised_sum(self, one: str, other: str, name: str, output: str = "") -> str:
        return self.step(
            "LayerNormalization",
            self.step("Add", one, other),
            self.constant(self._read(f"{name}.weight")),
            self.constant(self._read(f"{name}.bias")),
            output=output,
            epsilon=self._config["layer_norm_eps"],
        )


def _quantised(rows: NDArray[np.float32], most: int) -> tuple[NDArray[np.int8], NDArray[Any]]:
    """Whole numbers up to `most`, and for each row the scale that brings them back."""
    scales = np.maximum(np.abs(rows).max(axis=1), np.float32(1e-8)) / np.float32(most)
    return np.round(rows / scales[:, None]).astype(np.int8), scales


def convert_to_onnx(folder: Path, target: Path, report: Callable[[int, int], None]) -> None:
    """The result takes `ids` and `positions`, and gives `labels` and each `layer_N`.

    It holds the vocabulary too, so the downloaded files are not needed afterwards.
    """
    config = json.loads((folder / "config.json").read_text("utf-8"))
    layers = config["num_hidden_layers"]
    with safe_open(folder / "model.safetensors", framework="numpy") as tensors:
        graph = _Graph(tensors.get_tensor, config)
        states = [graph.embeddings()]
        for number in range(layers):
            report(number, layers)
            states.append(graph.layer(states[-1], number))
        outputs = [graph.labels(states[-1]), *states[1:]]
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.INT64, [1, "tokens"])
        for name in ("ids", "positions")
    ]
    results = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "tagger", inputs, results, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)],
        ir_version=8,
    )
    labels = [config["id2label"][str(number)] for number in range(len(config["id2label"]))]
    vocabulary = (folder / "vocab.txt").read_text("utf-8")
    helper.set_model_props(model, {"labels": " ".join(labels), "vocabulary": vocabulary})
    target.write_bytes(model.SerializeToString())
