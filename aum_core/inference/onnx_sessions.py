"""Load an ONNX model so that it keeps no more memory than it needs."""

import ctypes
import os
import platform
from pathlib import Path
from typing import Any

# onnxruntime reports usage to its makers unless this is set before it is first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime


def load(path: Path, threads: int) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # An arena would keep, for good, all that the longest text needed.
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
    if platform.libc_ver()[0] == "glibc":
        # Loading frees a second copy of the weights, and glibc holds on to that memory.
        ctypes.CDLL(None).malloc_trim(0)
    return session
