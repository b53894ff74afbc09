"""The paper's section 8: the product's selectors on synthetic instances, with no language model."""
