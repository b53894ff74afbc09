"""The windows in which the user approves, or declines, what another program asks for."""
