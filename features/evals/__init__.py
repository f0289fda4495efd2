"""One harness, and three experiments that it runs: `review`, `build` and `boundaries`.

An experiment turns a frozen task set into trials. The harness runs those that its journal lacks,
and the report is made from the records alone.
"""
