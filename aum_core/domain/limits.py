"""The sizes past which input is refused. Nothing is ever cut to fit."""

FIELD_CHARS = 1_000
SAMPLE_CHARS = 2_000
REQUEST_CHARS = 100_000
NAME_CHARS = 60
K_MIN = 1
K_MAX = 32
SAMPLES_PER_PAYLOAD = 3

LIBRARY_MESSAGES = 100_000
MESSAGE_CHARS = 20_000
SIGNATURE_CHARS = 1_000
CARD_MESSAGES = 20
CARD_WORDS = 1_500
ALL_CARDS_WORDS = 4_500
"""The cards share this, so that a provider which gets them all has still had little."""
FIELDS_BESIDE_CARD = 3
FIELDS_BESIDE_ALL_CARDS = 12
"""Once a provider has this many fields, a vault with cards adds no other by itself."""
MODEL_FILE_BYTES = 5_000_000
REPLY_BYTES = 2_000_000
REPLY_SECONDS = 600.0
REPLY_BYTES_WITH_FRAMING = 20_000_000
"""Servers wrap each word in a few hundred bytes of JSON."""
LOCAL_DRAFTS = 3
LOCAL_CONTEXT_TOKENS = 8192

CALL_BYTES = 1_000_000
CALLS_A_MINUTE = 20
WAITING_CALLS = 3
CALL_SECONDS = 120.0
"""How long a call waits for the user to unlock, and then for them to do anything about it."""
TO_LINE_CHARS = 5_000
