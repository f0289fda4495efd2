"""Runs beekeep with no transcript and no audit trail, as the baseline for what they cost."""

import runpy

from beekeep.runner.recorder import Recording
from beekeep.runner.stream import ActivityStream

ActivityStream.record = ActivityStream.on_prompt = lambda *_: None
Recording.store = lambda *_: None
runpy.run_module("beekeep", run_name="__main__")
