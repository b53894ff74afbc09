"""Setting up a browser, Thunderbird or an assistant to call AUM, and undoing that."""
