"""The sizes that keep reading quick and its memory flat."""

HEAD_BYTES = 32_768
"""This much of the start of a file tells its format."""

# Past one of these, the whole import is refused.
TOTAL_BYTES = 10_000_000_000
ZIP_EXPANSION = 200
ZIP_EXPANSION_FLOOR_BYTES = 50_000_000
"""A ZIP that unpacks to less than this does no harm, however well it is packed."""
JSON_DEPTH = 100

# Past one of these, the file is reported and the others are read.
ZIP_DEPTH = 3
PLAIN_FILE_BYTES = 2_000_000
DOCUMENT_BYTES = 100_000_000
"""An Outlook .msg, which is read whole with its attachments."""
XML_BYTES = 20_000_000
"""The text of a Word document, unpacked."""

# Past one of these, the record is counted as skipped.
TEXT_CHARS = 100_000
MAIL_BYTES = 2_000_000
"""The text must end within this much of a message. Attachments follow it and may be any size."""
HTML_DEPTH = 256
"""Each stray end tag makes the parser search the open elements, so deep nesting is slow."""
CONVERSATION_CHARS = 10_000_000
CONVERSATION_CONTAINERS = 400_000

FETCHED_BYTES = 300_000
"""This much of each message is fetched from a server. Its text comes before its attachments."""
FETCHED_AT_ONCE = 100

RECIPIENTS = 20
"""A message keeps the first of its recipients."""
CHAT_AHEAD = 20_000
"""A chat is read this many messages ahead, to learn who is in it and how it writes dates."""
MAIL_AHEAD = 500
"""Mail is read this many messages ahead, so that a signature is known from its first use."""
ENDINGS = 50_000
"""This many recent endings of messages are remembered, to see which recur."""
AHEAD_CHARS = 4_000_000
"""No reading ahead holds more text than this."""

AUTHORS = 50_000
"""Past this many senders, the rarest are forgotten."""
