"""Prints the CPU seconds that Drain3 needs to group the lines of each file, starting afresh with each."""

import sys
import time
from pathlib import Path

from drain3 import TemplateMiner
from drain3.template_miner_config import TemplateMinerConfig

files = [Path(path).read_text(encoding="utf-8").splitlines() for path in sys.argv[1:]]
started = time.process_time()
for lines in files:
    miner = TemplateMiner(config=TemplateMinerConfig())
    for line in lines:
        miner.add_log_message(line)
print(time.process_time() - started)
