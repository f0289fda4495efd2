"""The tests' puppet, with two more verbs, so that one script suits both programs."""

import os
import re
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.support import puppet

EVENT = re.compile(r"^Event ID: (\w{64})\nChannel: [^\n]*?([0-9a-f-]{36}).*?^Tags: ", re.M | re.S)


class Play(puppet.Play):
    def answer(self, text):
        """Answer as the program asks. buzz-acp gives the agent the key, and has it run `buzz`."""
        if "BUZZ_PRIVATE_KEY" not in os.environ:
            self.say(text)
            return
        for event, channel in EVENT.findall(self.text):
            place = ["--channel", channel, "--reply-to", event]
            send = [os.environ["BUZZ_COMMAND"], "messages", "send", *place, "--content", text]
            subprocess.run(send, stdout=subprocess.DEVNULL)

    def same_call(self):
        puppet.log({"call": "make test"})
        self.tool("make test", "1 failed")


puppet.Play = Play
puppet.main()
