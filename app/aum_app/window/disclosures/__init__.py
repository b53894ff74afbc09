"""The Disclosures page."""
