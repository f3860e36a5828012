"""One round of the loop: observe, check the rules, act, settle, verify, record."""
