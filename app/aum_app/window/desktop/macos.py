"""What Qt cannot do on macOS: hear that the user has gone, and mark a secret on the clipboard."""

from collections.abc import Callable

import AppKit

_CONCEALED = "org.nspasteboard.ConcealedType"


def watch(gone: Callable[[], object]) -> Callable[[], None]:
    """Call `gone` on screen lock, sleep and a switch of user, until the result is called."""

    def heard(_notification: object) -> None:
        gone()

    everyone = AppKit.NSDistributedNotificationCenter.defaultCenter()
    workspace = AppKit.NSWorkspace.sharedWorkspace().notificationCenter()
    observers = [
        (centre, centre.addObserverForName_object_queue_usingBlock_(name, None, None, heard))
        for centre, name in (
            (everyone, "com.apple.screenIsLocked"),
            (workspace, AppKit.NSWorkspaceWillSleepNotification),
            (workspace, AppKit.NSWorkspaceSessionDidResignActiveNotification),
        )
    ]

    def stop() -> None:
        for centre, observer in observers:
            centre.removeObserver_(observer)

    return stop


def copy_concealed(text: str) -> None:
    """Qt would rename the mark, and clipboard managers would not know it."""
    board = AppKit.NSPasteboard.generalPasteboard()
    board.clearContents()
    board.setString_forType_("", _CONCEALED)
    board.setString_forType_(text, AppKit.NSPasteboardTypeString)
