"""The people whom the user writes to, and how a message to each begins and ends."""

from dataclasses import dataclass

PERSON_PREFIX = "person:"


@dataclass(frozen=True)
class Ending:
    """What stands under a message. The name and the signature are added on the device."""

    sign_off: str = ""
    """As the user types it, such as "Cheers,"."""
    name: str = ""
    signature: str = ""
    gap: str = "\n"
    """What comes before the name, or with none the sign-off: a space, or one or two line breaks."""
    only_after_sign_off: bool = False
    """Whether the name is added only where the writer has left room for it."""


@dataclass(frozen=True)
class Person:
    """Someone whom the user has written to."""

    id: int
    name: str
    addresses: tuple[str, ...] = ()
    """Email addresses, and names in chats."""
    messages: int = 0
    """How many messages to them the library holds."""
    audience: str = ""
    called: str = ""
    """What the user calls them in a greeting, such as "Tom" or "Mr Baker"."""
    greeting: str = ""
    """As the user types it, such as "Hi Tom,"."""
    ending: Ending | None = None
    """`None` if no message shows how the user greets them and signs off."""
    language: str = ""
    """The one that the user mostly writes to them in, or "" if no message tells."""

    @property
    def key(self) -> str:
        """Names this person, and no namesake, wherever a name or an address is asked for."""
        return f"#{self.id}"

    @property
    def known_as(self) -> str:
        """Their name, or what the user calls them if the mail gave only an address or one word."""
        return self.called if self.called and len(self.name.split()) == 1 else self.name

    @property
    def label(self) -> str:
        """`known_as`, with the first address that says something more."""
        address = next((each for each in self.addresses if each != self.known_as), "")
        return f"{self.known_as} ({address})" if address else self.known_as


@dataclass(frozen=True)
class Addressee:
    """Who a request is for, as far as AUM can tell, and the audience whose voice it gets."""

    person: Person | None = None
    audience: str = ""
    name: str = ""
    """The name or the role by which the request or the pasted message speaks of them."""
    namesakes: tuple[Person, ...] = ()
    """The people who fit `name`, if AUM cannot be sure of one. The user has to say which."""
    unknown: bool = False
    """Whether the user chose `name`, and AUM knows nobody by it."""
