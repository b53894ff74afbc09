"""Small exports, built in memory."""

import io
import json
import zipfile

from aum_core.domain.writing import Tally
from aum_core.sources import pasted_texts

ME = "ana@example.org"
ENVELOPE = "From 17@xxx Mon Mar 03 09:00:00 +0000 2025\n"
CHAT = "3/9/25, 8:15 PM - Ana: on my way\n3/9/25, 8:16 PM - Bo: good\n"


def mail(body, *headers, sender=f"Ana Ruiz <{ME}>"):
    return "\n".join([f"From: {sender}", "To: bo@example.net", *headers, "", body, ""])


def multipart(kind, *parts):
    body = "".join(f"--cut\n{part}\n" for part in parts) + "--cut--"
    return mail(body, f"Content-Type: multipart/{kind}; boundary=cut")


def mailbox(*messages):
    return "".join(f"{ENVELOPE}{message}\n" for message in messages)


def claude(*texts, uuid="c1"):
    """The texts alternate between the user and the assistant."""
    messages = [
        {"uuid": f"m{index}", "sender": "assistant" if index % 2 else "human", "text": text}
        for index, text in enumerate(texts)
    ]
    return {"uuid": uuid, "chat_messages": messages}


def export(*conversations):
    return json.dumps(conversations)


def zipped(members, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def pasted(text, me=()):
    return [own.text for own in pasted_texts(text, me, Tally())]
