"""What a writer answered, and the message that was in it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WriterReply:
    """One answer to a request. Hidden details are back in place in all of it."""

    whole: str
    """With the reasoning, the remarks and the marks that the draft is without."""
    draft: str
    """Empty if it held no message, or was a further try that did not finish."""
    subject: str = ""
    note: str = ""
    """What the user should know about its draft, such as that it stops early."""
