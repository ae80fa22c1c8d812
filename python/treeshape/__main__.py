"""The `treeshape` command."""

import signal
import sys

from treeshape._treeshape import run_command


def main() -> int:
    # Python's own handler would wait for the command to end.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    program = "treeshape" if __name__ == "__main__" else sys.argv[0]
    return run_command([program, *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
