"""The `ladr-axler` command. Each subcommand is a module with `configure` and `run`.

A module imports its third-party packages inside `run`, so that `--help` loads none.
"""

import os
import sys
import warnings
from argparse import ArgumentParser
from collections.abc import Sequence

from . import audit, calibrate, compare, curriculum, export, grade, show, topics

COMMANDS = (topics, show, export, grade, audit, calibrate, compare, curriculum)


def main(argv: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(
        prog="ladr-axler", description="Linear algebra tasks with exact rewards."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.configure(command)
        command.set_defaults(run=module.run)
    arguments = parser.parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _say
            status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except (ValueError, OSError) as error:
        _say(error)
        return 2
    except ModuleNotFoundError as error:
        package = str(error.name).partition(".")[0].replace("_", "-")
        _say(f"this command needs the package {package}: pip install {package}")
        return 2
    except KeyboardInterrupt:
        return 130
    return status


def _say(message: object, *_: object, **__: object) -> None:
    print(f"ladr-axler: {message}", file=sys.stderr)
