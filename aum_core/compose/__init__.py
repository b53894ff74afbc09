"""Request in, Outbound out: sharing rules, the payload, masks and the body. Private."""
