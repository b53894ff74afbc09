"""Proposals made from the user's writing and edits: fields and samples. Private."""
