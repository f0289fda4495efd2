"""The bridge: from a mention on the relay, through a guarded turn, to an answer in its thread."""
