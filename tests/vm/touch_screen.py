"""In the virtual machine: a touch screen that plays each line of gestures on its input.

The rig's own comes and goes with each gesture, which a viewer in mid-frame would miss.
"""

import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "shared/rig"))

import touch

if "VITRINE_RIG" not in os.environ:
    sys.exit("outside the virtual machine this would touch a real screen")

# A busy viewer must not stretch the time between two taps.
os.nice(-20)
with touch.TouchScreen() as screen, Path(sys.argv[1]).open("r+b", buffering=0) as lines:
    print("ready", flush=True)
    for line in lines:
        words = iter(line.decode().split())
        for name in words:
            getattr(screen, name)(*(parse(next(words)) for parse in touch.GESTURES[name]))
        print("ready", flush=True)
