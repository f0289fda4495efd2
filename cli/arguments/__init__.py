"""The arguments and help of the commands that cli/app.py does not declare itself.

Each imports the command's module only when it runs, so that `--help` is quick.
"""
