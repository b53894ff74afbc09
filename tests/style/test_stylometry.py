"""The style measure, and the benchmark that judges it."""

from aum_core.style.stylometry import attribute, features, masked, signature, similarity
from tests.benchmarks.authorship import accuracies

VOICES = [
    "Dear Ann,\nI would be grateful if you could inspect the {}.\nKind regards,",
    "hey can u check the {} lol",
    "Ooh, the {} is here!! Can't wait!",
    "Bob: {} is late. Please advise.",
]
THINGS = ["kiln", "roof", "van", "lease", "drain"]


def test_topic_words_names_numbers_and_links_are_masked():
    assert masked("Ask Priya if the NHS's 42 kilns are at ex.org/a") == (
        "Ask Zz if the Zz 0 zz are at @"
    )


def test_texts_that_differ_only_in_topic_have_the_same_features():
    one = "Hi Priya, the kiln costs 40 pounds.\nCheers,\nMo"
    other = "Hi Bartholomew, the derivative yields 7 percent.\nCheers,\nAlexandra"
    assert features(one) == features(other)


def test_voice_counts_for_more_than_topic():
    signatures = [signature([voice.format(t)]) for voice, t in zip(VOICES, THINGS, strict=False)]
    text = "hey could u sort the kiln pls"
    scores = [similarity(each, text) for each in signatures]
    assert attribute(signatures, text) == scores.index(max(scores)) == 1


def test_similarity_runs_from_nothing_to_one():
    assert similarity(signature([]), "Hello") == 0
    assert similarity(signature(["Hello there."]), "Hello there.") == 1
    assert 0 <= similarity(signature(["Hello there."]), "") < 1


def test_the_benchmark_tells_plainly_different_voices_apart():
    authors = {voice: [voice.format(thing) for thing in THINGS * 5] for voice in VOICES}
    assert all(row == [1, 1, 1, 1] for row in accuracies(authors, splits=1, seed=0).values())
