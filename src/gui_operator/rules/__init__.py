"""Pure verdicts on a proposed call. Nothing here touches the desktop."""
