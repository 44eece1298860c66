"""Reads the command line. Each command imports its module only when it runs."""

import argparse
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from . import CommandError

_SERVERS = ("start", "present")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="lecture-lib", description="An interactive machine-learning course for JupyterLab."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        epilog = "Options at the end, such as --port 8890, go to Jupyter." * (name in _SERVERS)
        return commands.add_parser(name, help=summary, description=summary, epilog=epilog)

    command("start", "copy the notebooks to DIR and open JupyterLab there").add_argument(
        "directory", metavar="DIR", type=Path, nargs="?", default="ml-course", help="(ml-course)"
    )
    for name, summary in {
        "copy": "copy the notebooks to DIR, never overwriting a file",
        "solutions": "copy the notebooks to DIR with their exercises filled in",
        "site": "build the course as a static web site in DIR",
    }.items():
        command(name, summary).add_argument("directory", metavar="DIR", type=Path)
    command("present", "show one lecture with its labs live and its code hidden").add_argument(
        "lecture", metavar="N", help="a notebook's number, or the path of your own notebook"
    )
    command("doctor", "check the set-up and say how to mend it")
    command("refresh", "run notebooks and save them with their outputs").add_argument(
        "notebooks", metavar="NOTEBOOK", type=Path, nargs="*", help="(all in notebooks/)"
    )
    return parser


def _run(options: argparse.Namespace, for_jupyter: list[str]) -> int:
    match options.command:
        case "start":
            from .copy import copy_course
            from .launcher import launch

            copy_course(options.directory)
            launch(options.directory, for_jupyter)
        case "copy":
            from .copy import copy_course

            copy_course(options.directory)
        case "solutions":
            from .solutions import export_solutions

            export_solutions(options.directory)
        case "site":
            from .site import build_site

            build_site(options.directory)
        case "present":
            from .present import present

            present(options.lecture, for_jupyter)
        case "doctor":
            from .doctor import check_setup

            report = check_setup()
            print(report)
            return 1 if report.problems else 0
        case "refresh":
            from .refresh import refresh_all

            refresh_all(options.notebooks)
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    own = words
    if words and words[0] in _SERVERS and not {"-h", "--help"} & set(words):
        # argparse would take the 8890 of `start --port 8890` for DIR.
        own = list(takewhile(lambda word: not word.startswith("-"), words))
    try:
        return _run(_parser().parse_args(own), words[len(own) :])
    except (CommandError, OSError) as error:
        print(f"lecture-lib: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main())
