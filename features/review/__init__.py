"""The review gate, builds by code owners, and contracts, in chat and on the command line.

`gate` shows the steps of a review, and `builds` those of a build. In chat, `tools` stores a job and
`job_loop` runs it. `results` keeps every result in the ledger.

Every bridge with a repository imports `feature`. The gate and the code index take 2 MB, so the
modules that `feature` imports leave those until they are used.
"""
