"""`beekeep eval`: one harness, and three experiments: `review`, `build` and `boundaries`.

An experiment turns a frozen task set into trials, one for each task and arm. An arm is one of the
set-ups being compared. The harness runs the trials that its journal lacks, and the report is made
from the journal's records alone. Start reading at experiments.py.
"""
