"""Put a server's refusal into words that say what to do."""

import json
import re
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from aum_core.domain.text import counted, storable
from aum_core.transports.base import TOO_LONG

_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|prompt is too long|maximum number of tokens", re.IGNORECASE
)
_BAD_KEY = re.compile(r"api[ _-]?key|authentication", re.IGNORECASE)
_QUOTED_CHARS = 300


def explain(status: int, detail: Any, retry_after: str, key: str) -> str:
    """`detail` is the reply's JSON, if it had any. The result never holds `key`."""
    error = detail[0] if isinstance(detail, list) and detail else detail  # Gemini wraps it
    error = error.get("error", error) if isinstance(error, dict) else error
    everything = json.dumps(error)
    if 300 <= status < 400:
        return "The server redirected the request, and AUM follows no redirect. Check the address."
    if isinstance(detail, dict) and "signin_url" in detail:
        return "Ollama wants you to sign in before it runs a cloud model. Run: ollama signin"
    if "anthropic-workspace-id" in everything:
        return (
            "This API key belongs to no workspace, so Anthropic refuses it. Create a key inside a "
            "workspace in Anthropic's console, and enter that one."
        )
    if status == 401 or (status in (200, 400, 403) and _BAD_KEY.search(everything)):
        # Not quoted: these messages often repeat part of the key.
        problem = "did not accept the API key" if key else "needs an API key"
        return f"The server {problem}. Enter one in Settings or with `aum destination key`."
    if status == 402 or "insufficient_quota" in everything:
        return "Your account with this provider is out of credit, so waiting will not help."
    if status == 413 or _OVERFLOW.search(everything):
        return TOO_LONG
    if status == 429:
        summary = f"The server is limiting your requests (429). Try again {_when(retry_after)}."
    elif status == 404:
        summary = "The server knows no such model or address (404). Check both."
    elif status >= 500:
        summary = f"The server is overloaded or failing ({status}). Try again {_when(retry_after)}."
    elif status == 200:
        summary = "The server reported an error."
    else:
        summary = f"The server refused the request ({status})."
    said = error.get("message") if isinstance(error, dict) else error
    return f"{summary} It said: “{_quotable(said, key)}”" if isinstance(said, str) else summary


def _quotable(text: str, key: str) -> str:
    text = " ".join(storable(text.replace(key, "[key]") if key else text).split())
    return text if len(text) <= _QUOTED_CHARS else text[:_QUOTED_CHARS] + "…"


def _when(retry_after: str) -> str:
    """The header holds either seconds or a date."""
    try:
        if retry_after.isdigit():
            seconds = int(retry_after)
        else:
            seconds = round(
                (parsedate_to_datetime(retry_after) - datetime.now(UTC)).total_seconds()
            )
    except (ValueError, TypeError):
        return "later"
    if seconds >= 120:
        return f"in {counted(seconds // 60, 'minute')}"
    return f"in {counted(max(seconds, 1), 'second')}"
