"""What the vault and the embedder say at the moment of preparing a request."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from aum_core.compose.candidates import Candidates, Vector
from aum_core.compose.closest import Nearby
from aum_core.compose.language import Languages
from aum_core.compose.voice import VoiceChoice
from aum_core.domain.profile import Sample
from aum_core.domain.settings import Settings
from aum_core.domain.tasks import TaskType


@dataclass(frozen=True)
class Context:
    """All that a preview is made from, apart from the conversation itself."""

    candidates: Candidates
    settings: Settings
    task: TaskType
    query: Vector
    seed: str
    """The opening request, so that a follow-up gets the same draw."""
    voice: VoiceChoice
    embed: Callable[[Sequence[Sample]], Mapping[str, Vector]]
    """The embedding of each sample's request, by key. Slow the first time."""
    with_topic: tuple[str, ...] = ()
    """The requests that keep their topic: none if the task may as well be a message."""
    names: tuple[str, ...] = ()
    """The names in the conversation of people whom AUM knows, and the user's own."""
    nearby: Nearby | None = None
    """Real messages, for a writer on this device."""
    languages: Languages = field(default_factory=Languages)
