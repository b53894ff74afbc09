import re

from tests.docs.generate import DOCS, pages

WORDS_A_MINUTE = 220


def test_the_generated_pages_are_current():
    assert [path.name for path, text in pages() if path.read_text("utf-8") != text] == []


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    readme = DOCS.parent / "README.md"
    targets = {
        (page.parent / link).resolve()
        for page in (readme, *DOCS.glob("*.md"))
        for link in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text("utf-8"))
    }
    assert [target for target in targets if not target.exists()] == []
    assert [
        p.name for p in DOCS.glob("*.md") if f"docs/{p.name}" not in readme.read_text("utf-8")
    ] == []


def test_the_users_part_reads_in_fifteen_minutes():
    readme = (DOCS.parent / "README.md").read_text("utf-8")
    table = readme.partition("They take fifteen minutes.")[2].partition("| To look things up")[0]
    texts = [(DOCS.parent / link).read_text("utf-8") for link in re.findall(r"\((.+?)\)", table)]
    words = [word for text in texts for word in text.split() if re.search(r"\w", word)]
    assert len(texts) == 4
    assert len(words) <= 15 * WORDS_A_MINUTE
