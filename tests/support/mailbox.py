"""A small mailbox of a fictional person, and of those who write to her."""

from email.message import EmailMessage

ME = "noor@example.org"
_PEOPLE = ["Sam", "Femi", "Jo", "Carol", "Wilf", "Ada", "Ravi", "Tess"]
_NEWS = [
    "can you send the rota by friday? no rush though.",
    "the van is booked for 14 may. keys are at the desk.",
    "sorry, can't make lunch. stuck with the auditors. next week?",
    "thanks for the notes. really useful. will pass them on.",
    "invoice 2291 is paid now. shout if it doesn't show up.",
]


def _message(number, sender, text):
    message = EmailMessage()
    message["From"], message["To"] = sender, "someone@example.org"
    message["Message-ID"] = f"<{number}.{sender}>"
    message.set_content(text)
    return b"From x Mon Jan  5 09:00:00 2026\n" + message.as_bytes() + b"\n"


def write_mailbox(path):
    with path.open("wb") as mailbox:
        for number in range(40):
            name = _PEOPLE[number % len(_PEOPLE)]
            theirs = f"Dear Noor,\n\nI hope this finds you well. Item {number}.\n\nRegards,\n{name}"
            quoted = "\n".join(f"> {line}" for line in theirs.splitlines())
            own = f"hey {name.lower()},\n\n{_NEWS[number % len(_NEWS)]}\n\nta,\nnoor"
            mailbox.write(_message(number, f"{name.lower()}@example.org", theirs))
            mailbox.write(_message(number, ME, f"{own}\n\nOn Monday, {name} wrote:\n{quoted}"))
    return path
