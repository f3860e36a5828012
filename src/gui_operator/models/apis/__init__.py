"""One thin client for each API: it words a request and reads the answer, and knows nothing of retries."""
