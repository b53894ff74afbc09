import pytest

from aum_core.domain.work import Cancellation, ignore
from aum_core.domain.writing import Tally
from aum_core.sources import own_texts


@pytest.fixture
def save(tmp_path):
    """Write a file. Its name says nothing about its format unless the test gives one."""

    def write(content, name=None):
        path = tmp_path / (name or f"file{len(list(tmp_path.iterdir()))}")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(save):
    """Read paths, or contents as files, into their texts and the tally."""

    def run(*files, me=()):
        paths = [save(file) if isinstance(file, str | bytes) else file for file in files]
        tally = Tally()
        texts = [own.text for own in own_texts(paths, me, tally, ignore, Cancellation())]
        assert tally.used.total() == len(texts)
        return texts, tally

    return run


@pytest.fixture
def whole(save):
    """Read one path or content into its texts, each with its recipients and date."""

    def run(file, me=()):
        path = save(file) if isinstance(file, str | bytes) else file
        tally = Tally()
        found = list(own_texts([path], me, tally, ignore, Cancellation()))
        assert not tally.problems
        return found

    return run
