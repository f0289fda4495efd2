"""The bridge's speed and memory, with an instant agent, on the Buzz double with no quotas."""
