"""One short talk between two invented people, as each service or tool exports it."""

import json

from tests.sources.samples import zipped

MINE = ["Café at eight?\nI’ll bring the keys", "great"]
THEIRS = "works for me"


def telegram(*messages, kind="personal_chat"):
    numbered = [
        {"id": index, "type": "message", "date_unixtime": "1741003200", "from": "Ana"} | message
        for index, message in enumerate(messages)
    ]
    return {"name": "Bo", "type": kind, "id": 7, "messages": numbered}


def slack_day(*messages):
    return json.dumps(
        [
            {"type": "message", "user": "U1", "ts": f"{1741003200 + index}.000100"} | message
            for index, message in enumerate(messages)
        ]
    )


def slack(*messages, **others):
    users = [{"id": "U1", "real_name": "Ana"}, {"id": "U2", "real_name": "Bo"}]
    files = {
        "users.json": json.dumps(users),
        "dms.json": json.dumps([{"id": "D1", "members": ["U1", "U2"]}]),
        "D1/2025-03-03.json": slack_day(*messages),
    }
    return zipped(files | others)


_RULE = "=" * 62
TELEGRAM = json.dumps(
    telegram({"text": MINE[0]}, {"from": "Bo", "text": THEIRS}, {"text": MINE[1]}),
    ensure_ascii=False,
    indent=1,
)
SLACK = slack({"text": MINE[0]}, {"user": "U2", "text": THEIRS}, {"text": MINE[1]})
SIGNAL = (
    f"[2025-03-03 12:00:00] Me: {MINE[0]}\n(- Bo: 👍 -)\n"
    f"[2025-03-03 12:01:00] Bo: {THEIRS}\n"
    f"[2025-03-03 12:02:00] Me: \n\n> {THEIRS}\n\n{MINE[1]}  ![map](./media/map.jpg)  \n"
    "[2025-03-03 12:03:00] Me: Outgoing voice call\n"
)
IMESSAGE = (
    f"Mar 03, 2025 12:00:00 PM (Read by them after 4 seconds)\nMe\n{MINE[0]}\n"
    "Tapbacks:\nLoved by Bo\n\n"
    f"    Mar 03, 2025 12:01:00 PM\n    Bo\n    {THEIRS}\n\n"
    f"Mar 03, 2025 12:01:00 PM\nBo\n{THEIRS}\nThis message responded to an earlier message.\n\n"
    "Mar 03, 2025 12:02:00 PM\nMe\nMar 03, 2025 12:02:00 PM graet\n"
    f"Edited 5 seconds later: {MINE[1]}\n\n"
    f"Mar 03, 2025 12:03:00 PM\nMe\nLiked “{THEIRS}”\n\n"
    "Mar 03, 2025 12:04:00 PM\nMe\nattachments/3/41.jpeg\n"
)
DISCORD = (
    f"{_RULE}\nGuild: Direct Messages\nChannel: Private / Bo\n{_RULE}\n\n"
    f"[3/3/2025 12:00 PM] Ana\n{MINE[0]}\n\n{{Embed}}\nA page's own summary\n\n\n"
    f"[3/3/2025 12:01 PM] Bo\n{THEIRS}\n\n\n"
    "[3/3/2025 12:01 PM] Ana\nPinned a message.\n\n\n"
    f"[3/3/2025 12:02 PM] Ana (pinned)\n{MINE[1]}\n\n\n{_RULE}\nExported 4 message(s)\n{_RULE}\n"
)


def with_headings(first, second, third):
    return f"{first}{MINE[0]}\n{second}{THEIRS}\n{third}{MINE[1]}\n"
