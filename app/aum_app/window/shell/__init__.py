"""The frame around the pages: main window, menus, sidebar and tray."""
