"""The review gate, builds by code owners, and contracts, in chat and on the command line.

`gate` runs the reviewers and `builds` the builder. In chat, `tools` stores a job and `job_loop`
runs it. `results` keeps every result in the ledger.
"""
