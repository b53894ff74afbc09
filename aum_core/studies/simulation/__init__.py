"""The paper's sections 6 and 7: fictional people, played by one model and judged by another."""
