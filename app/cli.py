"""The `moe-explainer` command. Each subcommand imports only what it needs, to start quickly."""

import os
import sys
import warnings
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from io import TextIOWrapper
from threading import Thread

from . import __version__, commands
from .loading import home_path, load_link
from .model.errors import InputError
from .model.scenario import Scenario
from .site.errors import BuildError

INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows has no ≈ otherwise
    warnings.formatwarning = lambda message, *_, **__: f"moe-explainer: {message}\n"
    options = _parser().parse_args(arguments)
    try:
        options.link = load_link(options.scenario)
        options.command(options.link.scenario, options)
    except (InputError, BuildError) as error:
        return _fail(str(error))
    except BrokenPipeError:  # its reader, such as `head`, has all that it wants
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    except KeyboardInterrupt:
        return _fail("Interrupted.", INTERRUPTED)
    return 0


def _fail(message: str, code: int = 1) -> int:
    print(f"moe-explainer: {message}", file=sys.stderr)
    return code


def _serve(scenario: Scenario, options: Namespace) -> None:
    import webbrowser

    from .site.assemble import Site, as_folder
    from .site.checkout import dev_site
    from .site.serve import HOST, make_server

    # The server comes first, so that a busy port fails at once.
    with make_server(options.port) as server:
        server.read = dev_site(scenario) if options.dev else as_folder(Site(scenario)).get
        address = f"http://{HOST}:{server.server_port}/"
        print(f"Serving at {address} (Ctrl-C stops it)", flush=True)
        if not options.no_open:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server.serve_forever()


def _build(scenario: Scenario, options: Namespace) -> None:
    from .site.assemble import Site, as_folder, as_single_file
    from .site.output import write_folder, write_single_file

    site = Site(scenario, options.show, options.theme)
    if options.output.suffix.lower() in (".html", ".htm"):
        write_single_file(options.output, as_single_file(site))
        print(f"Wrote {options.output}, which opens by double-click.")
    else:
        write_folder(options.output, as_folder(site))
        print(f"Wrote the folder {options.output}, for a web server.")


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise ArgumentTypeError("a port is a whole number up to 65535")
    return int(text)


def _panels(text: str) -> tuple[str, ...]:
    from .page.chapters import panels_named

    try:
        return panels_named(text)
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="moe-explainer", description="Dense FFN versus Mixture of Experts."
    )
    parser.add_argument("--version", action="version", version=__version__)
    subcommands = parser.add_subparsers(required=True)

    def add(
        command: Callable[[Scenario, Namespace], None], does: str, output: str = ""
    ) -> ArgumentParser:
        sub = subcommands.add_parser(command.__name__.lstrip("_"), help=does, description=does)
        sub.set_defaults(command=command)
        source = "a JSON file or a quoted share link (default: the worked example)"
        sub.add_argument("scenario", nargs="?", metavar="SCENARIO", help=source)
        if output:
            sub.add_argument(
                "-o", "--output", required=True, type=home_path, metavar="OUT", help=output
            )
        return sub

    serve = add(_serve, "serve the page on this computer")
    serve.add_argument("--port", type=_port, metavar="N", help="default: 8000, or any free port")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")
    serve.add_argument("--dev", action="store_true", help="unbuilt: a reload shows edited sources")
    build = add(_build, "build the static site", "a folder, or one file ending in .html")
    build.add_argument(
        "--show", type=_panels, default=(), metavar="PANELS", help="such as inputs,moe"
    )
    build.add_argument("--theme", choices=("light", "dark"), help="default: the reader's own")
    run = add(commands.run, "print the worked arithmetic")
    run.add_argument("--json", action="store_true", help="as JSON, at full precision")
    does = "print where the tiny trained model sends each token of a text"
    route = subcommands.add_parser("route", help=does, description=does)
    route.set_defaults(command=commands.route, scenario=None)
    route.add_argument("text", metavar="TEXT", help="in quotes")
    route.add_argument("--json", action="store_true", help="as JSON, at full precision")
    figure = add(commands.figure, "draw a figure", "a .pdf, .svg or .png file")
    figure.add_argument(
        "--show",
        type=str.lower,
        default="both",
        metavar="PANEL",
        help="such as moe (default: both)",
    )
    figure.add_argument("--step", type=int, metavar="N", help="as at this step of the guided walk")
    figure.add_argument("--bare", action="store_true", help="no title, legend or caption")
    worksheet = add(
        commands.worksheet, "make a fill-in sheet and its key", "a .pdf, or a set's folder"
    )
    worksheet.add_argument(
        "--seed", type=int, metavar="S", help="fresh numbers, different for each S"
    )
    worksheet.add_argument(
        "--groups", type=int, metavar="N", help="a class set, with seeds from S on"
    )
    worksheet.add_argument(
        "--address", default="", metavar="URL", help="your page, for a set's links"
    )
    return parser
