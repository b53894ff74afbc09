"""What Qt cannot do on macOS: hear that the user has gone, and mark a secret on the clipboard."""

from collections.abc import Callable

import AppKit

_CONCEALED = "org.nspasteboard.ConcealedType"


def watch(gone: Callable[[], object]) -> list[object]:
    """Call `gone` on screen lock, sleep and a switch of user, for as long as the result is kept."""

    def heard(_notification: object) -> None:
        gone()

    everyone = AppKit.NSDistributedNotificationCenter.defaultCenter()
    workspace = AppKit.NSWorkspace.sharedWorkspace().notificationCenter()
    return [
        centre.addObserverForName_object_queue_usingBlock_(name, None, None, heard)
        for centre, name in (
            (everyone, "com.apple.screenIsLocked"),
            (workspace, AppKit.NSWorkspaceWillSleepNotification),
            (workspace, AppKit.NSWorkspaceSessionDidResignActiveNotification),
        )
    ]


def copy_concealed(text: str) -> None:
    """Qt would rename the mark, and clipboard managers would not know it."""
    board = AppKit.NSPasteboard.generalPasteboard()
    board.clearContents()
    board.setString_forType_("", _CONCEALED)
    board.setString_forType_(text, AppKit.NSPasteboardTypeString)
