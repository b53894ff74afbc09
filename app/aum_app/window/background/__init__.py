"""Work that runs off the window's thread: jobs, downloads and watching the vault."""
