"""The turn proxy: ACP framing, agent processes, and the guards on a turn.

The guards (`guards/`) are pure. Two drivers feed them: `session`, which is the bridge's ACP client,
and `alone/`, which sits between any other client and its agent as `beekeep proxy`.
"""
