"""Uptime Kuma's alarms, as one thread for each incident. No model is involved.

    webhook ─▶ kuma (read, scrub) ─▶ incidents (store) ─▶ news (what is untold) ─▶ outbox

The webhook only changes the stored state of monitors. Posts are made from the difference between
that state and what has been told, which is what folds bursts, resends and flaps together.
"""
