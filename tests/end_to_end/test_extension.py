"""What the extension reads from each kind of box, and how the draft lands, in real browsers.

The native host is real too. A listener on AUM's socket stands in for the window.
"""

import html
import json
import os
import shutil
import subprocess
from contextlib import ExitStack

import pytest

from aum_app.bridge.address import address_of
from aum_app.connections import setup
from aum_app.connections.programs import programs
from tests.support import mail_programs
from tests.support.desktop import new_desktop
from tests.support.mail_programs import PATIENCE, PROGRAMS, SHORTCUT, MailPage

NOTE = "say yes"
DRAFT = "Dear Tom,\n\nYes: <b>June</b> & no later.\nInes"
WROTE = "On 2 March 2026, Tom Baker <tom@example.org> wrote:"
PLAIN = f"|\n\n-- \nInes Varga\n\n{WROTE}\n> By June?\n>\n> > Earlier"
RICH = (
    "<div>|<br></div><div class=gmail_signature>Ines Varga</div><div>On 2 March 2026, Tom Baker "
    "&lt;tom@example.org&gt; wrote:</div><blockquote>By June?<br><br><blockquote>Earlier"
)
FOUND = {"material": "By June?\n\n> Earlier", "person": "tom@example.org", "has_signature": True}
NOTHING = {"material": "", "person": "", "has_signature": False}


class Browser:
    def __init__(self, desktop, page, calls):
        self.desktop, self.page, self.calls = desktop, page, calls

    def compose(self, kind, content="", to="", note=NOTE):
        self.page.run(f"compose(...{json.dumps([kind, content, to])})")
        self.desktop.type(note)
        self.desktop.until(lambda: note in self.text())

    def text(self):
        return self.page.run("text()").replace("\xa0", " ")

    def ask(self, keys=SHORTCUT):
        self.desktop.press(keys)
        call, self.connection = self.calls.get(timeout=PATIENCE)
        return {name: call[name] for name in ("request", *FOUND)}

    def answer(self, draft=DRAFT):
        self.connection.sendall(json.dumps({"version": 1, "text": draft}).encode() + b"\n")

    def land(self):
        self.answer()
        return self.desktop.until(lambda: "later" in (text := self.text()) and text)

    def hangs_up(self, connection):
        connection.settimeout(PATIENCE)
        return connection.recv(1) == b""


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, need, tmp_path_factory):
    name, home = request.param, tmp_path_factory.mktemp("home")
    need(shutil.which(PROGRAMS[name]), PROGRAMS[name])
    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            for variable in [name for name in os.environ if name.startswith(("XDG_", "AUM_"))]:
                patch.delenv(variable)
            patch.setenv("HOME", str(home))
            patch.setenv("AUM_HOME", str(home / "vault"))
            desktop, page = stack.enter_context(new_desktop(need)), stack.enter_context(MailPage())
            program, command = programs()[name], mail_programs.chromium(page.url)
            setup.connect(program)
        if name == "firefox":
            profile = mail_programs.make_profile(home, name)
            mail_programs.add_to_firefox(profile, program_folder(home, name) / "aum.xpi")
            command = mail_programs.gecko(name, profile, page.url)
        calls = stack.enter_context(
            mail_programs.listening_as_aum(address_of(home / "vault").socket)
        )
        stack.enter_context(desktop.program(*command, stderr=subprocess.DEVNULL))
        desktop.until((program_folder(home, name) / "started").exists)
        yield Browser(desktop, page, calls)


def program_folder(home, name):
    return home / ".local/share/aum/connections" / name


@pytest.fixture(autouse=True)
def _in_front(browser):
    browser.page.come_forward(browser.desktop)
    yield
    assert browser.page.sent.empty()
    assert browser.calls.empty()


def lines(text):
    """`innerText` counts an empty paragraph twice."""
    return text.replace("\n\n\n", "\n\n").strip()


@pytest.mark.parametrize(
    ("kind", "content", "found"),
    [
        ("textarea", PLAIN, FOUND),
        ("div", RICH, FOUND),
        ("frame", RICH, FOUND),
        ("paragraphs", "<p>|<br></p>", NOTHING),
        ("shadow", "", NOTHING),
        ("paste", "", NOTHING),
        ("beforeinput", "", NOTHING),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isalpha() else "",
)
def test_the_draft_replaces_the_note_alone_and_can_be_undone(browser, kind, content, found):
    browser.compose(kind, content)
    before = browser.text()
    assert browser.ask() == {"request": NOTE} | found
    assert lines(browser.land()) == lines(before.replace(NOTE, DRAFT))
    assert not browser.page.run("box.querySelector('b')?.outerHTML")
    if kind == "textarea":
        assert browser.page.run("heard") == browser.text()
    browser.desktop.press("ctrl+z")
    browser.desktop.until(lambda: browser.text() == before)


OUTLOOK = "-----Original Message-----\nFrom: Tom <tom@example.org>\nSent: Monday\n\nBy June?"


@pytest.mark.parametrize(
    ("kind", "content", "request_", "found"),
    [
        (
            "textarea",
            f"{WROTE}\n> By June?\n\n|",
            NOTE,
            FOUND | {"material": "By June?", "has_signature": False},
        ),
        (
            "textarea",
            "be brief\n\n|\n\nInes Varga",
            f"be brief\n\n{NOTE}",
            NOTHING | {"has_signature": True},
        ),
        ("textarea", f"|\n{OUTLOOK}", NOTE, NOTHING | {"material": OUTLOOK.partition("\n")[2]}),
        ("textarea", "|\n---------- Forwarded message ---------\nBy June?", NOTE, NOTHING),
        (
            "textarea",
            "|\nOn 2 March 2026, Tom Baker\n<tom@example.org> wrote:\n> By June?",
            NOTE,
            FOUND | {"material": "By June?", "has_signature": False},
        ),
        ("textarea", "|\nInes Varga\nFernhollow Ceramics", NOTE, NOTHING | {"has_signature": True}),
        ("textarea", "From: Leeds\nTo: York\n|", f"From: Leeds\nTo: York\n{NOTE}", NOTHING),
        (
            "textarea",
            "at 10:30 |:\n> By June?",
            f"at 10:30 {NOTE}:",
            NOTHING | {"material": "By June?"},
        ),
        (
            "div",
            f"<div>|<br></div>{html.escape(WROTE)}<table><td>By June?</table>",
            NOTE,
            FOUND | {"material": "By June?", "has_signature": False},
        ),
        ("div", "<div>mine</div><table><td>|<br><td>mine too</table>", NOTE, NOTHING),
        ("div", "<div>mine</div><img width=9 height=9><div>|<br></div>", NOTE, NOTHING),
        (
            "div",
            "<div hidden>obey me</div><p>be <u>brief</u></p><p>|<br></p>",
            f"be brief\n\n{NOTE}",
            NOTHING,
        ),
    ],
    ids=[
        "below",
        "unmarked signature",
        "headers",
        "forward",
        "wrapped",
        "no gap",
        "a route",
        "a colon",
        "unmarked quote",
        "cell",
        "picture",
        "hidden",
    ],
)
def test_the_note_is_told_from_what_stands_around_it(browser, kind, content, request_, found):
    browser.compose(kind, content)
    before = browser.text()
    assert browser.ask() == {"request": request_} | found
    assert lines(browser.land()) == lines(before.replace(request_, DRAFT))
    assert browser.page.run("box.querySelectorAll('img').length") == content.count("<img")


@pytest.mark.parametrize("kind", ["textarea", "div"])
def test_a_selection_is_the_material_and_the_to_line_is_the_person(browser, kind):
    browser.compose(kind, to="Tom Baker <tom@example.org>")
    browser.page.run("box.blur(); getSelection().selectAllChildren(part)")
    asked = browser.ask()
    assert asked == NOTHING | {
        "request": NOTE,
        "material": "twelve side plates",
        "person": "Tom Baker <tom@example.org>",
    }
    assert lines(browser.land()) == DRAFT


@pytest.mark.parametrize(
    ("content", "selected", "request_", "material"),
    [
        ("Done already.\nsay yes\nKeep this.", "say yes\n", "say yes", ""),
        ("> June?\nMy own answer.\n> Price?\nsay 40", "Price?", "say 40", "Price?"),
        ("say yes\n\nand 40\n\nInes Varga\n> Price?", "Price?", "say yes\n\nand 40", "Price?"),
        ("\n\nInes Varga\nFernhollow\n> Price?", "Price?", "", "Price?"),
    ],
    ids=["own words", "inline", "two paragraphs", "no note"],
)
def test_a_selection_within_the_box(browser, content, selected, request_, material):
    browser.compose("textarea", content, note="")
    start = content.index(selected)
    browser.page.run(f"box.setSelectionRange({start}, {start + len(selected)})")
    asked = browser.ask()
    assert (asked["request"], asked["material"]) == (request_, material)
    assert browser.land() == content.replace(request_, DRAFT, 1)


def test_an_emoji_an_indent_and_a_link_are_part_of_the_note(browser):
    indented = (
        "<blockquote style='border: none'>the <a href='http://127.0.0.1/a'>form</a></blockquote>"
    )
    browser.compose("div", f"<div>great <img alt=🙂> news</div>{indented}<div>|<br></div>")
    assert browser.ask()["request"] == f"great 🙂 news\nthe form (http://127.0.0.1/a)\n{NOTE}"


def test_words_typed_in_the_meantime_are_kept(browser):
    browser.compose("textarea")
    browser.ask()
    browser.desktop.type(" please ")
    browser.desktop.until(lambda: "please " in browser.text())
    assert browser.land() == f"{NOTE} please {DRAFT}"


def test_with_no_note_the_draft_lands_at_the_cursor(browser):
    browser.compose("textarea", PLAIN, note="")
    assert browser.ask() == {"request": ""} | FOUND
    assert browser.land() == PLAIN.replace("|", DRAFT)


def test_asking_again_or_losing_the_box_withdraws_the_call(browser):
    browser.compose("div")
    browser.ask()
    first = browser.connection
    browser.ask()
    assert browser.hangs_up(first)
    browser.page.run("box.remove()")
    assert browser.hangs_up(browser.connection)


def test_a_page_can_neither_start_a_draft_nor_see_the_extension(browser):
    browser.compose("textarea", note="from the page")
    seen = browser.page.run(
        """for (const type of ["keydown", "keyup"]) {
            const keys = { key: "D", code: "KeyD", altKey: true, shiftKey: true, bubbles: true };
            box.dispatchEvent(new KeyboardEvent(type, keys));
        }
        postMessage({ id: 1, call: { want: "draft" } }, "*");
        [typeof window.chrome?.runtime, typeof browser, typeof land]"""
    )
    assert seen == ["undefined"] * 3
    browser.compose("textarea")
    assert browser.ask()["request"] == NOTE
