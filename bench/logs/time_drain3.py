"""Reads lists of messages as JSON, and prints the CPU seconds that Drain3 needs to group them."""

import json
import sys
import time

from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig

systems = json.load(sys.stdin)
started = time.process_time()
for messages in systems:
    miner = TemplateMiner(config=TemplateMinerConfig())
    for message in messages:
        miner.add_log_message(message)
print(time.process_time() - started)
