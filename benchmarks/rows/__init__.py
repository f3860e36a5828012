"""Show one row, hand over the sheet: `record --rows` and `replay --rows`, judged by an order form's own log."""
