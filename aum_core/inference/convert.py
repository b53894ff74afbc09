"""Turn a SmolLM2 checkpoint into a Q8_0 GGUF file, with numpy alone."""

import json
import math
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches numpy bfloat16, the checkpoint's type)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

_Q8 = gguf.GGMLQuantizationType.Q8_0


def convert_to_gguf(
    folder: Path, target: Path, name: str, report: Callable[[int, int], None]
) -> None:
    """Write `target`. `report` gets tensors done and in all, and may raise to stop."""
    config = _read(folder / "config.json")
    writer = gguf.GGUFWriter(target, "llama")
    try:
        writer.add_name(name)
        _add_shape(writer, config)
        _add_tokenizer(writer, folder, config)
        _write(writer, folder / "model.safetensors", config, report)
    finally:
        writer.close()


def _read(path: Path) -> Any:
    return json.loads(path.read_text("utf-8"))


def _add_shape(writer: gguf.GGUFWriter, config: dict[str, Any]) -> None:
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_vocab_size(config["vocab_size"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])


def _add_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer = _read(folder / "tokenizer.json")
    vocabulary: dict[str, int] = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.__getitem__)
    control = {token["content"] for token in tokenizer["added_tokens"] if token["special"]}
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges(tokenizer["model"]["merges"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(_read(folder / "tokenizer_config.json")["chat_template"])


def _write(
    writer: gguf.GGUFWriter, path: Path, config: dict[str, Any], report: Callable[[int, int], None]
) -> None:
    """The header lists every tensor first, so that only one at a time need be in memory."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    with safe_open(path, framework="numpy") as checkpoint:
        shapes = {key: checkpoint.get_slice(key).get_shape() for key in checkpoint.offset_keys()}
    for key, shape in shapes.items():
        kind = _Q8 if len(shape) > 1 else gguf.GGMLQuantizationType.F32
        size = math.prod(gguf.quant_shape_to_byte_shape(shape, kind))
        name = str(names.get_name(key, try_suffixes=(".weight",)))
        writer.add_tensor_info(name, shape, np.dtype(np.float32), size, kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_ti_data_to_file()
    for done, key in enumerate(shapes):
        report(done, len(shapes))
        writer.write_tensor_data(_converted(path, key, config))


def _converted(path: Path, key: str, config: dict[str, Any]) -> NDArray[Any]:
    # The file is mapped into memory, and what was read stays there until it is closed.
    with safe_open(path, framework="numpy") as checkpoint:
        tensor: NDArray[np.float32] = checkpoint.get_tensor(key).astype(np.float32)
    if key.endswith("q_proj.weight"):
        tensor = _interleave_rotary(tensor, config["num_attention_heads"])
    elif key.endswith("k_proj.weight"):
        tensor = _interleave_rotary(tensor, config["num_key_value_heads"])
    return gguf.quantize(tensor, _Q8) if tensor.ndim > 1 else tensor


def _interleave_rotary(weights: NDArray[np.float32], heads: int) -> NDArray[np.float32]:
    """llama.cpp rotates neighbouring rows of a head; the checkpoint pairs its two halves."""
    rows, columns = weights.shape
    halves = weights.reshape(heads, 2, rows // heads // 2, columns)
    return halves.transpose(0, 2, 1, 3).reshape(rows, columns)
