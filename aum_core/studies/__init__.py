"""The paper's two studies, run on the product's own parts. Private: use `aum study`."""
