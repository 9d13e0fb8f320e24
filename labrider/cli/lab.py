"""`labrider lab`"""

import argparse
import webbrowser
from contextlib import suppress
from pathlib import Path
from threading import Thread

from labrider.lab.server import LOOPBACK, lab_server
from labrider.lab.site import build_site, check_folder, write_site
from labrider.views.terminal import say

PORT = 8642  # always the same, because a browser keeps each address's saved work apart
EXAMPLES = """examples:
  labrider lab
  labrider lab --course my_course --out site/
  labrider lab --out site/ --mission clinic --mission week3.yaml --offline"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    about = "write the site into this folder, instead of serving it"
    parser.add_argument("--out", type=Path, metavar="FOLDER", help=about)
    about = "a course's folder, or one exercise's (default: the bundled course)"
    parser.add_argument("--course", metavar="PATH", help=about)
    about = "a mission file or a bundled name; may be repeated (default: each exercise's own)"
    parser.add_argument("--mission", action="append", default=[], help=about)
    about = "copy Python and the editor into the site, so that it needs no CDN (uses npm and pip)"
    parser.add_argument("--offline", action="store_true", help=about)
    about = f"the port to serve on (default: {PORT})"
    parser.add_argument("--port", type=int, default=PORT, metavar="N", help=about)
    parser.add_argument("--no-open", action="store_true", help="serve without opening a browser")


def main(args: argparse.Namespace) -> int:
    if args.out:
        check_folder(args.out)
    if args.offline:
        say("Fetching Pyodide, Ace, numpy and msgspec with npm and pip...")
    site = build_site(args.course, args.mission, args.offline)
    if args.out:
        write_site(site, args.out)
        megabytes = sum(map(len, site.values())) / 1e6
        say(f"Wrote {args.out} ({megabytes:.1f} MB). Put that folder on any web host.")
        return 0

    with lab_server(site, args.port) as server, suppress(KeyboardInterrupt):
        address = f"http://{LOOPBACK}:{server.server_port}/"
        say(f"The lab is at {address} and only this computer can reach it. Ctrl-C ends it.")
        if not args.no_open:
            # Opening can wait for the browser, which in turn waits for the server.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        server.serve_forever()
    return 0
